//! The keys of a test, once its table has been filled in.

use std::collections::BTreeMap;

use asmlab_core::text::{decode, quoted};
use asmlab_core::{BootOptions, Encoding, Frame, Machine, Target};
use serde::Deserialize;

use super::values::{Block, Counts, Keys, Names, Pattern, Quantity, Same, Text};
use crate::output::{Printed, typed};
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

    pub(crate) output: Option<Printed>,
    pub(super) output_file: Option<String>,
    pub(crate) output_words: Option<Printed>,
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
    /// The same as text, if its bytes depend on an encoding.
    #[serde(skip)]
    pub(crate) console_text: Option<String>,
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
        let mut colours =
            self.screen_cells.iter().map(|cell| cell.2).chain(self.screen_counts.iter().map(|it| it.0));
        if let Some(colour) = colours.find(|&colour| colour > 0xff_ffff) {
            return Err(format!("no cell has the colour {colour:#x}: write it as 0xRRGGBB"));
        }
        if self.judges_instructions() && (self.run_steps == Some(0) || self.run_ms == Some(0)) {
            return Err("a run of no length executes nothing to require or to forbid".to_owned());
        }
        if self.points.is_some_and(|points| !(0.0..=1e9).contains(&points)) {
            return Err("`points` is a number from 0 up".to_owned());
        }
        let read = |name: &str| read(name).map_err(|cause| format!("cannot read {}: {cause}", quoted(name)));
        let bytes = |(name, text): (String, Text)| (name, text.0.into_bytes());
        (self.console, self.console_text) = match (&self.input, &self.input_file) {
            (_, Some(name)) => input_in(read(name)?),
            (input, _) => {
                (input.clone().unwrap_or_default().0.into_bytes(), input.clone().map(|text| text.0))
            }
        };
        self.console_text.take_if(|text| text.is_ascii());
        if let Some(name) = &self.output_file {
            self.output = Some(Printed::in_file(&read(name)?));
        }
        self.given_files = std::mem::take(&mut self.files).into_iter().map(bytes).collect();
        for name in &self.files_from.0 {
            self.given_files.push((name.clone(), read(name)?));
        }
        self.expected_files = std::mem::take(&mut self.written).into_iter().map(bytes).collect();
        Ok(())
    }

    pub(crate) fn with_console(&self, console: Vec<u8>) -> Self {
        Self { console, ..self.clone() }
    }

    /// The bytes of its input, files and expected output.
    pub(crate) fn size(&self) -> usize {
        let files: usize = self.given_files.iter().map(|(_, bytes)| bytes.len()).sum();
        self.console.len() + files + self.output.as_ref().map_or(0, |text| text.exact.len())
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

    /// Refuses what every program for this machine would pass, or none could.
    /// `blank` is the machine with nothing loaded.
    pub(super) fn suit(&self, target: &dyn Target, blank: Option<&dyn Machine>) -> Result<(), String> {
        let usual = |mnemonic: &String| known_instruction(target, mnemonic);
        let forbidden = self.forbids.0.iter().map(usual).collect::<Result<Vec<_>, _>>()?;
        for (mnemonic, _) in &self.requires.0 {
            if forbidden.contains(&usual(mnemonic)?) {
                return Err(format!("this test both requires and forbids {}", quoted(mnemonic)));
            }
        }
        let Some(blank) = blank else { return Ok(()) };
        for name in self.set.keys() {
            register(target, blank, name)?;
        }
        for name in self.registers.keys() {
            if register(target, blank, name)?.0.trim_start_matches('$') == "zero" {
                return Err(format!("{} always holds 0, so there is nothing to check in it", quoted(name)));
            }
        }
        if self.check && blank.conventions().is_none() {
            return Err(format!("{} has no checks, so `check` would find nothing", target.name()));
        }
        self.max_cycles.map_or(Ok(()), |_| cycles(target, blank).map(drop))
    }

    /// Refuses arguments for a guest that cannot take them.
    pub(super) fn suit_arguments(&self, target: &dyn Target) -> Result<(), String> {
        if self.args.0.is_empty() {
            return Ok(());
        }
        let options = BootOptions { arguments: self.args.0.clone(), ..BootOptions::default() };
        target.boot(Default::default(), &options).map(drop)
    }

    /// Whether it needs to know which instructions were executed.
    pub(crate) fn judges_instructions(&self) -> bool {
        !(self.requires.0.is_empty() && self.forbids.0.is_empty())
    }
}

/// A file's bytes as a guest would get them from a keyboard, and its text. A file of data stays as it is.
fn input_in(bytes: Vec<u8>) -> (Vec<u8>, Option<String>) {
    match Encoding::for_bom(&bytes) {
        Some(_) => (decode(&bytes).into_bytes(), Some(decode(&bytes))),
        None if bytes.contains(&0) => (bytes, None),
        None => (typed(&bytes), Some(decode(&bytes))),
    }
}
