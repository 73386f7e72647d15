//! The keys of a test, once its table has been filled in.

use std::collections::BTreeMap;

use asmlab_core::text::{decode, quoted};
use asmlab_core::{Frame, Machine, Target};
use serde::Deserialize;

use super::values::{Block, Counts, Keys, Names, Pattern, Quantity, Same, Text};
use crate::output::as_text;
use crate::run::state::{cycles, known_instruction, register};

/// One run of a program, and what must come of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Case {
    pub(crate) name: Text,
    pub(crate) points: Option<f64>,
    pub(crate) partial: bool,
    pub(crate) hidden: bool,
    pub(crate) hint: Option<Text>,

    pub(crate) input: Option<Text>,
    pub(super) input_file: Option<String>,
    pub(crate) args: Names,
    pub(super) files: BTreeMap<String, Text>,
    pub(super) files_from: Names,
    pub(crate) keys: Keys,
    pub(crate) seed: u64,
    pub(crate) screen: Option<String>,
    pub(crate) start: Option<Text>,
    pub(crate) call: Option<Text>,
    pub(crate) set: BTreeMap<String, Quantity>,
    pub(crate) set_memory: Vec<Block>,
    pub(crate) resume: bool,
    pub(crate) self_modifying: bool,
    pub(crate) run_ms: Option<u64>,
    pub(crate) run_steps: Option<u64>,

    pub(crate) output: Option<Text>,
    pub(super) output_file: Option<String>,
    pub(crate) output_words: Option<Text>,
    pub(crate) output_pattern: Option<Pattern>,
    pub(crate) status: Option<i32>,
    pub(crate) faults: bool,
    pub(crate) registers: BTreeMap<String, Quantity>,
    pub(crate) memory: Vec<Block>,
    pub(super) written: BTreeMap<String, Text>,
    pub(crate) screen_cells: Vec<(usize, usize, u32)>,
    pub(crate) screen_counts: Vec<(u32, usize)>,
    #[serde(deserialize_with = "super::values::sames")]
    pub(crate) same: Vec<Same>,

    pub(crate) check: bool,
    pub(crate) max_steps: Option<u64>,
    pub(crate) max_cycles: Option<u64>,
    pub(crate) max_size: Option<u64>,
    pub(crate) requires: Counts,
    pub(crate) forbids: Names,

    /// Its columns and their values, for a message.
    #[serde(skip)]
    pub(crate) row: String,
    /// The console's input, from `input` or `input_file`.
    #[serde(skip)]
    pub(crate) console: Vec<u8>,
    /// The guest's files, from `files` and `files_from`.
    #[serde(skip)]
    pub(crate) given_files: Vec<(String, Vec<u8>)>,
    /// The files that it must leave, from `written` or the reference solution.
    #[serde(skip)]
    pub(crate) expected_files: Vec<(String, Vec<u8>)>,
    /// The reference solution's picture.
    #[serde(skip)]
    pub(crate) expected_screen: Option<Frame>,
}

impl Case {
    /// Reads the files that it names, and refuses keys that contradict each other.
    pub(super) fn complete(&mut self, read: impl Fn(&str) -> Result<Vec<u8>, String>) -> Result<(), String> {
        for (first, second, both) in [
            ("input", "input_file", self.input.is_some() && self.input_file.is_some()),
            ("output", "output_file", self.output.is_some() && self.output_file.is_some()),
            ("start", "call", self.start.is_some() && self.call.is_some()),
            ("status", "faults", self.status.is_some() && self.faults),
        ] {
            if both {
                return Err(format!("a test has `{first}` or `{second}`, not both"));
            }
        }
        // In a table, an empty list is one case among others.
        if self.row.is_empty() && self.memory.iter().any(|block| block.numbers.is_empty()) {
            return Err("an empty block of `memory` checks nothing".to_owned());
        }
        if self.points.is_some_and(|points| !(0.0..=1e9).contains(&points)) {
            return Err("`points` is a number from 0 up".to_owned());
        }
        let read = |name: &str| read(name).map_err(|cause| format!("cannot read {}: {cause}", quoted(name)));
        let bytes = |(name, text): (String, Text)| (name, text.0.into_bytes());
        self.console = match (&self.input, &self.input_file) {
            (_, Some(name)) => console_text(read(name)?),
            (input, _) => input.clone().unwrap_or_default().0.into_bytes(),
        };
        if let Some(name) = &self.output_file {
            self.output = Some(Text(as_text(&console_text(read(name)?))));
        }
        self.given_files = std::mem::take(&mut self.files).into_iter().map(bytes).collect();
        for name in &self.files_from.0 {
            self.given_files.push((name.clone(), read(name)?));
        }
        self.expected_files = std::mem::take(&mut self.written).into_iter().map(bytes).collect();
        Ok(())
    }

    /// The bytes of its input, files and expected output.
    pub(super) fn size(&self) -> usize {
        let files: usize = self.given_files.iter().map(|(_, bytes)| bytes.len()).sum();
        self.console.len() + files + self.output.as_ref().map_or(0, |text| text.0.len())
    }

    /// Whether it says anything about what the program computes, besides its status.
    pub(super) fn expects_results(&self) -> bool {
        self.output.is_some()
            || self.output_words.is_some()
            || self.output_pattern.is_some()
            || self.faults
            || !(self.registers.is_empty() && self.memory.is_empty() && self.expected_files.is_empty())
            || !(self.screen_cells.is_empty() && self.screen_counts.is_empty() && self.same.is_empty())
    }

    /// Refuses what no program for this machine could pass. `blank` is the machine with nothing loaded.
    pub(super) fn suit(&self, target: &dyn Target, blank: &dyn Machine) -> Result<(), String> {
        for mnemonic in self.requires.0.iter().map(|(name, _)| name).chain(&self.forbids.0) {
            known_instruction(target, mnemonic)?;
        }
        for name in self.set.keys().chain(self.registers.keys()) {
            register(target, blank, name)?;
        }
        self.max_cycles.map_or(Ok(()), |_| cycles(target, blank).map(drop))
    }

    /// Whether it needs to know which instructions were executed.
    pub(crate) fn judges_instructions(&self) -> bool {
        !(self.requires.0.is_empty() && self.forbids.0.is_empty())
    }
}

/// A file's bytes as a guest would get them from a keyboard: a byte order mark is the editor's.
fn console_text(bytes: Vec<u8>) -> Vec<u8> {
    match bytes[..] {
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => decode(&bytes).into_bytes(),
        _ => bytes,
    }
}
