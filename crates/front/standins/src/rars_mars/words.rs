//! The words of the command line.

use std::path::Path;
use std::slice::Iter;

use asmlab_mars_dialect::java::integers::{decode, pattern};
use asmlab_mars_dialect::original::{Original, Reserved};
use asmlab_risc::layout;

use super::habits::Habits;
use super::show::Notation;

/// Java's status after an exception that nothing catches.
const CRASHED: u8 = 1;

#[derive(Default)]
pub(super) struct Words {
    pub files: Vec<String>,
    pub arguments: Vec<String>,
    pub dumps: Vec<Dump>,
    pub registers: Vec<String>,
    /// The first and the last address of each, signed as the tools compare them.
    pub ranges: Vec<(i32, i32)>,
    pub notation: Notation,
    pub layout: usize,
    /// No limit unless it is above 0.
    pub step_limit: i32,
    pub assembly_status: u8,
    pub fault_status: u8,
    pub runs: bool,
    pub is_brief: bool,
    pub is_project: bool,
    pub is_wide: bool,
    pub delay_slots: bool,
    pub basic_only: bool,
    pub warnings_are_errors: bool,
    pub starts_at_main: bool,
    pub self_modifying: bool,
    pub counts: bool,
    pub wants_window: bool,
    /// Whether a mistake among them ends the command, and with which status.
    pub are_wrong: bool,
    pub wrong_status: u8,
}

pub(super) struct Dump {
    pub segment: String,
    pub format: String,
    pub file: String,
}

impl Words {
    /// The words, and what the tool says about the wrong ones.
    pub(super) fn parse(
        arguments: &[String],
        original: &dyn Original,
        habits: &Habits,
    ) -> (Self, Vec<String>) {
        let mut words =
            Self { runs: true, step_limit: -1, wants_window: arguments.is_empty(), ..Self::default() };
        let (mut rest, mut complaints) = (arguments.iter(), Vec::new());
        while let Some(word) = rest.next() {
            let lower = word.to_lowercase();
            let is_file = Path::new(word).exists();
            let register =
                [word.clone(), format!("{}{word}", habits.register_prefix)].into_iter().find(|name| {
                    matches!(
                        original.reserved(name),
                        Some(Reserved::Integer | Reserved::Float | Reserved::Control)
                    )
                });
            let outcome = if words.switch(&lower, habits) {
                Ok(())
            } else if let Some(outcome) = words.with_operands(&lower, &mut rest) {
                outcome
            } else if is_file && (habits.files_come_first || register.is_none()) {
                words.files.push(word.clone());
                Ok(())
            } else if let Some(register) = register {
                words.registers.push(register);
                Ok(())
            } else if word.starts_with(habits.register_mark) {
                complaints.push(format!("Invalid Register Name: {word}"));
                Ok(())
            } else {
                words.numbers(word)
            };
            words.are_wrong |= outcome.is_err();
            complaints.extend(outcome.err());
        }
        (words, complaints)
    }

    /// Takes a word that stands alone, and returns whether it is one.
    fn switch(&mut self, word: &str, habits: &Habits) -> bool {
        let is_own = habits.own_words.contains(&word);
        let status = |prefix| word.strip_prefix(prefix).and_then(decode).map(|status| status as u8);
        match word {
            "me" | "nc" | "d" => {}
            "a" | "ad" | "da" => self.runs = false,
            "p" => self.is_project = true,
            "dec" => self.notation = Notation::Decimal,
            "hex" => self.notation = Notation::Hexadecimal,
            "ascii" => self.notation = Notation::Ascii,
            "b" => self.is_brief = true,
            "np" | "ne" => self.basic_only = true,
            "we" => self.warnings_are_errors = true,
            "sm" => self.starts_at_main = true,
            "smc" => self.self_modifying = true,
            "ic" => self.counts = true,
            "rv64" if is_own => self.is_wide = true,
            "db" if is_own => self.delay_slots = true,
            "g" if is_own => self.wants_window = true,
            _ => match (status("ae"), status("se")) {
                (Some(status), _) => self.assembly_status = status,
                (_, Some(status)) => self.fault_status = status,
                _ => return false,
            },
        }
        true
    }

    /// Takes a word that others belong to. `None` if it is no such word.
    fn with_operands(&mut self, word: &str, rest: &mut Iter<String>) -> Option<Result<(), String>> {
        match (word, rest.as_slice()) {
            ("pa", _) => self.arguments = rest.cloned().collect(),
            ("dump", [segment, format, file, ..]) => {
                let [segment, format, file] = [segment, format, file].map(String::clone);
                self.dumps.push(Dump { segment, format, file });
                rest.nth(2);
            }
            ("dump", _) => {
                return Some(Err(
                    "Dump command line argument requires a segment, format and file name.".into()
                ));
            }
            ("mc", _) => {
                let name = rest.next().map_or("", String::as_str);
                let Some(index) = layout::NAMES.iter().position(|&known| known == name) else {
                    self.wrong_status = if name.is_empty() { CRASHED } else { self.wrong_status };
                    return Some(Err(format!("Invalid memory configuration: {name}")));
                };
                self.layout = index;
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    /// Takes the step limit or a range of addresses.
    fn numbers(&mut self, word: &str) -> Result<(), String> {
        if let Some(limit) = decode(word) {
            self.step_limit = limit;
        } else if word.find('-').is_some_and(|dash| dash > 0 && dash + 1 < word.len()) {
            let range =
                range(word).ok_or_else(|| format!("Invalid/unaligned address or invalid range: {word}"));
            self.ranges.push(range?);
        } else {
            return Err(format!("Invalid Command Argument: {word}"));
        }
        Ok(())
    }
}

/// `LOW-HIGH`, both multiples of 4.
pub(super) fn range(word: &str) -> Option<(i32, i32)> {
    let (low, high) = word.split_once('-')?;
    let [low, high] = [low, high].map(|end| pattern(end).or_else(|| decode(end)).filter(|end| end % 4 == 0));
    low.zip(high).filter(|(low, high)| low <= high)
}
