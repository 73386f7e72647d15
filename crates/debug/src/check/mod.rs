//! Checks for the mistakes that a machine lets pass.

use std::sync::Arc;

use asmlab_core::{Diagnostic, Effects, Machine, Program, Target};

use crate::Subject;

/// Follows a run from its start. The debugger keeps a copy with each checkpoint.
#[derive(Clone)]
pub struct Checker {
    findings: Vec<Diagnostic>,
}

impl Checker {
    /// A checker for a machine that has not yet run.
    pub fn new(_target: &'static dyn Target, _program: Arc<Program>, _machine: &dyn Machine) -> Self {
        Self { findings: Vec::new() }
    }

    /// Takes in a move, which has left `machine` as it is.
    pub fn see(&mut self, _effects: &Effects, _machine: &dyn Machine) {}

    /// Takes in that someone outside the program has given a register or memory a value.
    pub fn note_edit(&mut self, _subject: &Subject, _machine: &dyn Machine) {}

    /// Whether [`Checker::take_findings`] has any.
    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    /// Takes the warnings since the last call. No place gets the same kind twice.
    pub fn take_findings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.findings)
    }

    /// About how many bytes of our memory a copy holds.
    pub fn size(&self) -> usize {
        0
    }
}
