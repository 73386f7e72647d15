//! Comparing a run with what its block expects.

use asmlab_core::text::quoted;
use asmlab_core::{Address, Ending, Machine, Target};

use crate::testcase::Number;
use crate::{Book, Outcome, Prepared, Role, Written};

/// Output as it is compared: with no carriage returns, and no white space at the end.
pub(crate) fn plain(output: &[u8]) -> Vec<u8> {
    output.trim_ascii_end().iter().copied().filter(|&byte| byte != b'\r').collect()
}

fn output_difference(expected: &[u8], printed: &[u8]) -> Option<String> {
    if printed.len() >= Written::MOST {
        return Some("the output reaches 1 MiB, which is too much to compare".to_owned());
    }
    let (expected, printed) = (plain(expected), plain(printed));
    let [mut expected, mut printed] =
        [&expected, &printed].map(|text| text.split(|&byte| byte == b'\n').filter(|_| !text.is_empty()));
    let pairs = std::iter::repeat_with(|| (expected.next(), printed.next()));
    let (index, (expected, printed)) =
        pairs.take_while(|pair| *pair != (None, None)).enumerate().find(|(_, (a, b))| a != b)?;
    let spelt = |line: &[u8]| -> String {
        line.utf8_chunks()
            .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
            .collect()
    };
    let shown = |line: Option<&[u8]>| line.map_or("nothing".to_owned(), |line| quoted(&spelt(line)));
    Some(format!("line {} of the output is {}, but should be {}", index + 1, shown(printed), shown(expected)))
}

/// A register's usual name, `number` at its width, and its value.
pub(crate) fn register<'n>(
    target: &dyn Target,
    machine: &dyn Machine,
    name: &'n str,
    number: Number,
) -> Result<(&'n str, u64, u64), String> {
    let name = target.register_named(name).unwrap_or(name);
    let (value, bits) =
        machine.register(name).ok_or_else(|| format!("the machine has no register {}", quoted(name)))?;
    let wanted =
        number.within(bits.into()).ok_or_else(|| format!("{} does not fit in `{name}`", number.0 as i64))?;
    Ok((name, wanted, value))
}

impl Prepared {
    /// What is wrong with a run. Nothing is, if it passes.
    pub fn failures(&self, outcome: &Outcome) -> Vec<String> {
        let ending = match outcome.ending {
            Some(Ending::Fault(fault)) if !self.spec.faults => Some(format!("it faults: {}", fault.message)),
            Some(Ending::Fault(_)) => None,
            _ if self.spec.faults => Some("it should fault, but does not".to_owned()),
            Some(Ending::StepLimit) if !self.has_step_limit() => Some(format!(
                "it does not end in {} steps; if it is not meant to, give it `steps=N`",
                self.max_steps
            )),
            _ => None,
        };
        let output = self
            .spec
            .expected_output
            .as_ref()
            .and_then(|expected| output_difference(expected.as_bytes(), &outcome.written.output));
        let state = self.mismatches(outcome.machine).unwrap_or_else(|cause| vec![cause]);
        ending.into_iter().chain(output).chain(state).collect()
    }

    /// The registers and memory that are not as expected. The error is a check that cannot be made.
    pub(crate) fn mismatches(&self, machine: &dyn Machine) -> Result<Vec<String>, String> {
        let mut mismatches = Vec::new();
        for (name, &number) in &self.spec.expected_registers {
            let (name, expected, value) = register(self.target, machine, name, number)?;
            if value != expected {
                mismatches.push(format!(
                    "register {name} is {value} ({value:#x}), but should be {expected} ({expected:#x})"
                ));
            }
        }
        for cells in &self.spec.expected_memory {
            let (start, expected) = (self.address(&cells.address())?, cells.expectation(self.target)?);
            let found = |offset: usize| machine.cell(start.checked_add(offset as Address)?);
            if let Some(offset) = (0..expected.len()).find(|&offset| found(offset) != Some(expected[offset]))
            {
                let address = self.target.address_width().literal(start.wrapping_add(offset as Address));
                let found: Vec<_> =
                    (offset..expected.len()).take(8).map(|at| self.cell_text(found(at))).collect();
                let expected: Vec<_> =
                    expected[offset..].iter().take(8).map(|&cell| self.cell_text(Some(cell))).collect();
                let unit = if self.target.decimal_cells().is_some() { "cells" } else { "bytes" };
                mismatches.push(format!(
                    "the {unit} at {address} are {}, but should be {}",
                    found.join(" "),
                    expected.join(" ")
                ));
            }
        }
        Ok(mismatches)
    }

    /// What a cell holds, in the machine's own base.
    pub(crate) fn cell_text(&self, cell: Option<i64>) -> String {
        match cell {
            Some(word) if self.target.decimal_cells().is_some() => format!("{word:03}"),
            Some(byte) => format!("{byte:02x}"),
            None => "--".to_owned(),
        }
    }

    /// What is wrong with the book, given what is wrong with this run.
    pub(crate) fn verdict(&self, failures: Vec<String>) -> Vec<String> {
        match self.role {
            Role::Exercise if failures.is_empty() => {
                vec!["this exercise passes its checks as it is given".to_owned()]
            }
            Role::Exercise => Vec::new(),
            _ => failures,
        }
    }
}

impl Book {
    /// Runs a run block, and returns what is wrong with it. `max_steps` replaces the usual step limit.
    pub fn test(&self, block: usize, max_steps: Option<u64>) -> Vec<String> {
        // By now only an exercise can be unfit to run, and it is meant to fail.
        let Ok(mut prepared) = self.workbook.prepare(block) else { return Vec::new() };
        prepared.max_steps = max_steps.unwrap_or(prepared.max_steps);
        prepared
            .record(|outcome| prepared.verdict(prepared.failures(outcome)))
            .unwrap_or_else(|cause| vec![cause])
    }
}
