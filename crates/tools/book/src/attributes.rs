//! The words after a fence's opening.

use asmlab_core::parse_key_script;
use asmlab_core::text::{parse_number, quoted};
use asmlab_expect::{Bound, Measure};
use asmlab_models::Choice;
use asmlab_project::{KEYS, Key, Settings};

use crate::testcase::Number;
use crate::{Role, RunSpec};

/// The attributes that take no value, and those that need one. The settings are attributes too.
const SWITCHES: [&str; 10] = [
    "run",
    "standalone",
    "hidden",
    "ignore",
    "play",
    "trace",
    "no-registers",
    "faults",
    "exercise",
    "solution",
];
const VALUED: [&str; 7] = ["program", "input", "keys", "steps", "seed", "dump", "expect"];
/// With these, asm-editor chooses the panels of its own page.
const LAYOUT_WORDS: [&str; 8] =
    ["memory", "console", "tests", "pc", "no-flags", "large", "tall", "allow-open"];

#[derive(Default)]
pub(crate) struct Attributes {
    pub(crate) run: Option<RunSpec>,
    pub(crate) role: Role,
    pub(crate) program: Option<String>,
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) standalone: bool,
    pub(crate) hidden: bool,
    pub(crate) ignored: bool,
}

/// The language, and each attribute with its value.
pub(crate) type Words = (String, Vec<(String, Option<String>)>);

/// Of the line that opens a fence.
pub(crate) fn opening_words(line: &str) -> Words {
    words(line.trim_start().trim_start_matches(['`', '~']))
}

/// It counts in the language's place too, where a fence names none.
pub(crate) fn has_word((language, attributes): &Words, word: &str) -> bool {
    language == word || attributes.iter().any(|(name, _)| name.eq_ignore_ascii_case(word))
}

/// Pandoc's `{.z80 .run}` is read too.
pub(crate) fn words(info: &str) -> Words {
    let mut words: Vec<(String, Option<String>)> = Vec::new();
    let (mut characters, mut in_word, mut quote) = (info.chars(), false, None);
    while let Some(next) = characters.next() {
        let in_value = in_word && words.last().is_some_and(|(_, value)| value.is_some());
        if quote.is_none() && (next.is_whitespace() || "|{}".contains(next) || (next == ',' && !in_value)) {
            in_word = false;
            continue;
        }
        if !std::mem::replace(&mut in_word, true) {
            words.push(Default::default());
        }
        let Some((name, value)) = words.last_mut() else { continue };
        match (value, next) {
            (value @ None, '=') => *value = Some(String::new()),
            (None, '.') if name.is_empty() => {}
            (None, _) => name.push(next),
            (Some(_), _) if quote == Some(next) => quote = None,
            (Some(value), '"' | '\'') if quote.is_none() && value.is_empty() => quote = Some(next),
            (Some(value), '“') if quote.is_none() && value.is_empty() => quote = Some('”'),
            (Some(value), '‘') if quote.is_none() && value.is_empty() => quote = Some('’'),
            (Some(value), '\\') => value.extend(characters.next().map(unescape)),
            (Some(value), _) => value.push(next),
        }
    }
    let language = if words.is_empty() { String::new() } else { words.remove(0).0 };
    (language.to_lowercase(), words)
}

fn unescape(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        other => other,
    }
}

impl Attributes {
    /// The error is a cause, for a message.
    pub(crate) fn apply(&mut self, name: &str, value: Option<String>) -> Result<(), String> {
        let lower = name.to_lowercase();
        match (lower.as_str(), &value) {
            ("hidden", None) => self.hidden = true,
            ("ignore", None) => self.ignored = true,
            ("program", Some(_)) => self.program = value,
            (word, None) if LAYOUT_WORDS.contains(&word) => {}
            ("machine", _) => return Err("a fence names its machine first, as in ```z80".to_owned()),
            ("encoding", _) => return Err("the encoding of a page is named by `--encoding`".to_owned()),
            ("screen" | "start", _) => return self.apply_to_run(name, &lower, value),
            (word, _) if Choice::KEYS.contains(&word) => {
                let value = value.unwrap_or_default();
                Choice::default().set(word, &value)?;
                self.run.get_or_insert_default().models.push((lower, value));
            }
            (word, _) if let Some(key) = Key::named(word) => {
                let implied = key.value.is_none().then(|| "true".to_owned());
                let value = value.or(implied).ok_or_else(|| needs_value(name))?;
                for value in value.split(|c| c == ',' && key.is_list) {
                    Settings::default().set(key, value)?;
                    self.settings.push((key.name.to_owned(), value.to_owned()));
                }
            }
            _ => return self.apply_to_run(name, &lower, value),
        }
        Ok(())
    }

    fn apply_to_run(&mut self, name: &str, lower: &str, value: Option<String>) -> Result<(), String> {
        let run = self.run.get_or_insert_default();
        let number = |text: &str| {
            parse_number(&text.replace('_', ""))
                .ok_or_else(|| format!("`{name}` needs a number, not {}", quoted(text)))
        };
        match (lower, value) {
            // Advent of Z80 has the other two. Its own pages take `ztrace` for a trace that is switched off.
            ("run" | "execute" | "ztrace", None) => {}
            ("standalone", None) => self.standalone = true,
            ("playground", None) => (self.standalone, run.starts_at_main) = (true, true),
            ("exercise", None) => self.role = Role::Exercise,
            ("solution", None) => self.role = Role::Solution,
            ("play", None) => run.play = true,
            ("trace", None) => run.trace = true,
            ("faults", None) => run.faults = true,
            ("no-registers", None) => run.hides_registers = true,
            ("screen", settings) => run.screen = Some(settings.unwrap_or_default()),
            ("start", label @ Some(_)) => run.start = label,
            ("input", text @ Some(_)) => run.input = text,
            ("expect", Some(text)) => run.expect_output(text)?,
            ("keys", Some(script)) => run.keys = Some(parse_key_script(&script).map(|_| script)?),
            ("steps" | "max-steps", Some(text)) => run.steps = Some(number(&text)?),
            ("seed", Some(text)) => run.seed = Number(number(&text)?),
            ("dump", Some(range)) => run.dumps.push(range),
            (_, value) if is_bound(lower) => {
                let count = number(&value.ok_or_else(|| needs_value(name))?)?;
                run.bounds.push((lower.replace('-', "_"), Number(count)));
            }
            (_, None) if lower.starts_with("dump_") => run.dumps.push(name["dump_".len()..].to_owned()),
            (_, None) if VALUED.contains(&lower) || lower == "start" => return Err(needs_value(name)),
            (_, Some(_)) if SWITCHES.contains(&lower) => return Err(format!("`{name}` takes no value")),
            _ => {
                let known = SWITCHES.into_iter().chain(VALUED).chain(KEYS.iter().map(|key| key.name));
                let limits = Measure::LIMITS.into_iter().flat_map(|(key, _)| [key, &key["max_".len()..]]);
                return Err(Key::unknown(name, known.chain(limits)));
            }
        }
        Ok(())
    }
}

/// Whether an attribute says what a run must cost.
pub(crate) fn is_bound(name: &str) -> bool {
    Bound::named(&name.to_lowercase().replace('-', "_"), 0).is_some()
}

fn needs_value(name: &str) -> String {
    format!("`{name}` needs a value, as in `{name}=\"...\"`")
}
