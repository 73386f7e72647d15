//! A guest's mistakes.

use crate::{Address, Diagnostic, Program};

/// A guest's mistake, which is fatal unless it comes from [`crate::Machine::take_warnings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub address: Address,
    /// What happened, in one line.
    pub message: String,
    pub notes: Vec<String>,
    /// The likely cause, and what to try.
    pub help: Option<String>,
}

/// What went wrong, as coarsely as an operating system would tell it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FaultKind {
    /// An access or a jump to an address that does not allow it.
    Address,
    Alignment,
    Arithmetic,
    /// No instruction, or one that may not be executed here.
    Instruction,
    NoSuchCall,
    /// An instruction whose purpose is to stop the program.
    Trap,
    #[default]
    Other,
}

impl Fault {
    pub fn new(address: Address, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (kind, notes) = Default::default();
        Self { kind, address, message: message.into(), notes, help: Some(help.into()) }
    }

    pub fn of_kind(self, kind: FaultKind) -> Self {
        Self { kind, ..self }
    }

    /// The fault as an error at its source line.
    pub fn diagnostic(&self, program: &Program) -> Diagnostic {
        let address = program.space.literal(self.address);
        let place = match program.describe(self.address) {
            Some(label) => format!("at {address} ({label})"),
            None => format!("at {address}"),
        };
        let error = program.error_at(self.address, &self.message).with_optional_help(self.help.clone());
        let error = if error.span().is_some() { error.with_label(place) } else { error.with_note(place) };
        self.notes.iter().fold(error, Diagnostic::with_note)
    }
}
