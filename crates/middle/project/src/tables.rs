//! Reading the TOML of project files and test specs, so that each mistake has its place.

use std::collections::BTreeMap;
use std::ops::Range;

use asmlab_core::{Diagnostic, Sources, Span};
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use crate::{KEYS, Key, Settings};

/// A place in the text, and what is wrong there. Lines after the first are notes.
pub struct Problem(pub Range<usize>, pub String);

/// A mistake in a file, with the text that it points into.
#[derive(Debug)]
pub struct Mistake {
    pub diagnostic: Diagnostic,
    pub sources: Sources,
}

impl Problem {
    /// The mistake in the one file of `sources`.
    pub fn within(self, sources: Sources) -> Box<Mistake> {
        let mut lines = self.1.splitn(2, '\n');
        let mut error = Diagnostic::unplaced(lines.next().unwrap_or_default());
        if let Some((id, _)) = sources.files().next() {
            error = error.with_related(Span::new(id, self.0), "");
        }
        Box::new(Mistake { diagnostic: lines.fold(error, Diagnostic::with_note), sources })
    }
}

/// The keys of a table, each with its place.
pub type Entries = BTreeMap<Spanned<String>, Value>;

/// A table whose keys are taken one by one. Those that are left over are unknown.
pub struct Table {
    /// What has not been taken.
    pub entries: Entries,
    known: Vec<&'static str>,
}

impl Table {
    /// A table of which nothing has been taken.
    pub fn new(entries: Entries) -> Self {
        Self { entries, known: Vec::new() }
    }

    /// The top of a file in this `version` of its format. `what` is what such a file is called.
    pub fn of_file(text: &str, what: &str, version: i64) -> Result<Self, Problem> {
        let mut table = Self::new(parse(text)?);
        let is_known = |value: Value| match value.as_integer() {
            Some(given) if given == version => Ok(()),
            Some(_) => Err(format!("this asmlab reads {what}s of version {version}")),
            None => Err(format!("the version is a whole number without quotes, as in `version = {version}`")),
        };
        let missing = Problem(0..0, format!("start the {what} with `version = {version}`"));
        table.take("version", is_known)?.ok_or(missing).map(|()| table)
    }

    pub fn place(&self, key: &str) -> Range<usize> {
        self.entries.get_key_value(key).map_or(0..0, |(key, _)| key.span())
    }

    /// Takes a key, if it is there. The error of `convert` is a cause, for a message.
    pub fn take<T>(
        &mut self,
        key: &'static str,
        convert: impl FnOnce(Value) -> Result<T, String>,
    ) -> Result<Option<T>, Problem> {
        self.known.push(key);
        let converted = |(key, value): (Spanned<String>, Value)| {
            convert(value).map_err(|cause| Problem(key.span(), cause))
        };
        self.entries.remove_entry(key).map(converted).transpose()
    }

    /// Takes a key whose value needs no conversion of ours, or else gives the default.
    pub fn plain<T: Default + DeserializeOwned>(&mut self, key: &'static str) -> Result<T, Problem> {
        Ok(self.take(key, typed)?.unwrap_or_default())
    }

    pub fn settings(&mut self) -> Result<Settings, Problem> {
        let mut settings = Settings::default();
        for key in &KEYS {
            self.take(key.name, |value| values(key, value)?.iter().try_for_each(|it| settings.set(key, it)))?;
        }
        Ok(settings)
    }

    /// Refuses any key that is left.
    pub fn finish(self) -> Result<(), Problem> {
        let unknown = |key: &Spanned<String>| {
            Problem(key.span(), Key::unknown(key.get_ref(), self.known.iter().copied()))
        };
        self.entries.keys().min_by_key(|key| key.span().start).map(unknown).map_or(Ok(()), Err)
    }
}

/// A value as any type that serde can make of it. The error is a cause, for a message.
pub fn typed<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    value.try_into().map_err(|error: toml::de::Error| reworded(error.message()))
}

/// A string or a number, as text.
pub fn word(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(_) | Value::Float(_) => Ok(value.to_string()),
        _ => Err("give a string or a number".to_owned()),
    }
}

/// The items of a list, or else the value alone.
pub fn items<T>(value: Value, convert: impl Fn(Value) -> Result<T, String>) -> Result<Vec<T>, String> {
    if let Value::Array(items) = value { items } else { vec![value] }.into_iter().map(convert).collect()
}

pub fn names(value: Value) -> Result<Vec<String>, String> {
    items(value, word)
}

/// The values of a setting, as its flag takes them.
fn values(key: &Key, value: Value) -> Result<Vec<String>, String> {
    match value {
        _ if key.value.is_none() => Ok(vec![typed::<bool>(value)?.to_string()]),
        Value::Table(table) if key.name == "defines" => {
            table.into_iter().map(|(name, value)| Ok(format!("{name}={}", word(value)?))).collect()
        }
        _ if key.is_list => names(value),
        _ => Ok(vec![word(value)?]),
    }
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    // A value takes a hundred times the room in memory that it takes in a file.
    const MOST_TOKENS: usize = 2_000_000;
    if let Some(token) = toml_parser::Source::new(text).lex().nth(MOST_TOKENS) {
        let cause = format!("the file has more than {MOST_TOKENS} words, numbers and signs");
        return Err(Problem(token.span().start()..token.span().start(), cause));
    }
    toml::from_str(text).map_err(|error| match text.find('\u{a0}') {
        // TOML's own message would point elsewhere.
        Some(first) if toml::from_str::<T>(&text.replace('\u{a0}', " ")).is_ok() => Problem(
            first..first + 2,
            "the file has non-breaking spaces, of which this is the first".to_owned(),
        ),
        _ if let Some(quote) = error.span().and_then(|span| curly_quote_on_line(text, span.start)) => {
            Problem(quote, reworded(error.message()))
        }
        _ => Problem(error.span().unwrap_or(0..0), reworded(error.message())),
    })
}

/// The first in the line around `place`, unless it is within straight quotes. TOML stumbles further on.
fn curly_quote_on_line(text: &str, place: usize) -> Option<std::ops::Range<usize>> {
    let start = text.get(..place)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].split(['\n', '#']).next()?;
    let is_bare = |&(at, _): &(usize, &str)| {
        line.matches('"').count() % 2 == 1 || line[..at].matches('"').count() % 2 == 0
    };
    let (at, quote) = line.match_indices(['“', '”']).find(is_bare)?;
    Some(start + at..start + at + quote.len())
}

/// A message of serde's in our words.
fn reworded(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    match names.next().filter(|_| message.starts_with("unknown field")) {
        Some(name) => Key::unknown(name, names),
        None => message.trim_end().replace("missing field", "missing key"),
    }
}
