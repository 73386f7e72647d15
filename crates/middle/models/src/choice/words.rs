//! Reading the settings of a model: a preset, `key=value` words, or both.

use std::ops::RangeInclusive;

use asmlab_core::text::{did_you_mean, parse_number, quoted};

/// The words after the preset. A later one overrules an earlier one with its key.
pub(super) struct Words<'t>(Vec<(&'t str, &'t str)>);

impl<'t> Words<'t> {
    /// Gives the preset, which is the first of `presets` if the text names none. The error is a cause, for a message.
    pub(super) fn read<P: Copy>(
        text: &'t str,
        presets: &[(&str, P)],
        keys: &[&str],
    ) -> Result<(P, Self), String> {
        let mut words =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).peekable();
        let is_preset =
            |word: &&str| !word.contains('=') && !keys.iter().any(|key| key.eq_ignore_ascii_case(word));
        let preset = match words.next_if(is_preset) {
            Some(name) => one_of(name, presets)
                .map_err(|advice| format!("there is no preset {}: {advice}", quoted(name)))?,
            None => presets[0].1,
        };
        let known: Vec<_> = keys.iter().map(|&key| (key, ())).collect();
        let mut pairs = Vec::new();
        while let Some(word) = words.next() {
            // Spaces may stand around the sign.
            let (key, rest) = word.split_once('=').map_or((word, None), |(key, value)| (key, Some(value)));
            one_of(key, &known).map_err(|advice| format!("unknown key {}: {advice}", quoted(key)))?;
            let rest = rest.or_else(|| words.next_if(|next| next.starts_with('=')).map(|next| &next[1..]));
            let value = rest.and_then(|rest| {
                if rest.is_empty() { words.next_if(|it| !it.contains('=')) } else { Some(rest) }
            });
            pairs.push((key, value.ok_or_else(|| format!("`{key}` needs a value, as in `{key}=...`"))?));
        }
        Ok((preset, Self(pairs)))
    }

    pub(super) fn get(&self, key: &str) -> Option<&'t str> {
        self.0.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    /// A number may end in K or M, for multiples of 1024.
    pub(super) fn number(&self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, String> {
        let number = |text: &str| {
            let lower = text.to_ascii_lowercase();
            let units = [("kib", 10), ("kb", 10), ("k", 10), ("mib", 20), ("mb", 20), ("m", 20), ("", 0)];
            let scaled = units
                .into_iter()
                .find_map(|(unit, bits)| parse_number(lower.strip_suffix(unit)?)?.checked_mul(1 << bits));
            let wrong = || {
                format!("`{key}` is a number from {} to {}, not {}", range.start(), range.end(), quoted(text))
            };
            scaled.and_then(|it| it.try_into().ok()).filter(|it| range.contains(it)).ok_or_else(wrong)
        };
        self.get(key).map(number).transpose()
    }

    pub(super) fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, String> {
        let choice = |text| {
            one_of(text, choices).map_err(|advice| format!("`{key}` cannot be {}: {advice}", quoted(text)))
        };
        self.get(key).map(choice).transpose()
    }

    pub(super) fn switch(&self, key: &str) -> Result<Option<bool>, String> {
        match self.get(key).map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes") => Ok(Some(true)),
            Some("false" | "no") => Ok(Some(false)),
            _ => self.choice(key, &[("on", true), ("off", false)]),
        }
    }
}

/// Letter case and hyphens do not count. The error is advice.
fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let plain = |text: &str| text.to_ascii_lowercase().replace(['-', '_'], "");
    let found = choices.iter().find(|(name, _)| plain(name) == plain(word));
    let names = || choices.iter().map(|&(name, _)| name);
    let all = || format!("choose from {}", Vec::from_iter(names()).join(", "));
    found.map(|&(_, choice)| choice).ok_or_else(|| did_you_mean(word, names()).unwrap_or_else(all))
}
