//! How a run ends: one name, one wording and one exit status for each way.

use std::fmt;

use asmlab_core::text::{capitalised, counted};
use asmlab_core::{Diagnostic, Fault, Machine, Program, Shortage, Target};
use asmlab_declarations::with_callers;

use crate::Limit;

/// How a run ended. It is shown as what the program did, as in "exited with status 3".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The guest ended itself with this status.
    Exit(i32),
    /// The guest halted, or ran past its last instruction.
    Halt,
    /// The machine stopped for lack of input, as it does in the normal way.
    Short(Shortage),
    /// The subroutine of [`crate::Session::call`] came back.
    Returned,
    /// It has run for as long as was planned.
    TimeUp,
    /// The guest made a fatal mistake.
    Fault(Box<Fault>),
    /// It was stopped at a limit.
    Limit(Limit),
    /// It was stopped from outside, with the exit status that stands for that.
    Interrupted(u8),
}

impl Ending {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Exit(_) => "exit",
            Self::Halt | Self::Returned => "halt",
            Self::Short(shortage) => shortage.name,
            Self::Fault(_) => "fault",
            Self::Limit(_) | Self::TimeUp => "limit",
            Self::Interrupted(_) => "interrupted",
        }
    }

    /// The exit status of a command whose guest has ended so.
    pub fn status(&self) -> u8 {
        match *self {
            Self::Exit(status) => status as u8,
            Self::Halt | Self::Short(_) | Self::Returned | Self::TimeUp => 0,
            Self::Fault(_) => 70,
            Self::Limit(_) => 124,
            Self::Interrupted(status) => status,
        }
    }

    /// What the program did, and why if that needs saying.
    fn words(&self) -> (String, Option<String>) {
        let (verb, cause) = match self {
            Self::Exit(status) => return (format!("exited with status {status}"), None),
            Self::Halt => ("halted", None),
            Self::Short(shortage) => ("stopped", Some(shortage.cause.to_owned())),
            Self::Returned => ("returned", None),
            Self::TimeUp => ("stopped as planned", None),
            Self::Fault(fault) => ("faulted", Some(fault.message.clone())),
            Self::Limit(limit) => ("stopped", Some(limit.to_string())),
            Self::Interrupted(_) => ("stopped", None),
        };
        (verb.to_owned(), cause)
    }

    /// The wording as a line of its own.
    pub fn headline(&self) -> String {
        capitalised(self.to_string())
    }

    /// The same, with what the run took.
    pub fn summary(&self, target: &dyn Target, machine: &dyn Machine) -> String {
        let ((verb, cause), steps) = (self.words(), counted(machine.steps(), "instruction"));
        let cycles =
            machine.cycles().map(|cycles| format!(" and {}", counted(cycles, target.facts().cycle_name)));
        let cause = cause.map(|cause| format!(": {cause}"));
        capitalised(format!(
            "{verb} after {steps}{}{}",
            cycles.unwrap_or_default(),
            cause.unwrap_or_default()
        ))
    }

    /// The error at its source line, if the ending is a failure.
    pub fn diagnostic(&self, program: &Program, machine: &dyn Machine) -> Option<Diagnostic> {
        let (error, address) = match self {
            Self::Fault(fault) => (fault.diagnostic(program), fault.address),
            Self::Limit(limit) => {
                let error = program.error_at(machine.pc(), limit.to_string());
                (error.with_label("this would have run next"), machine.pc())
            }
            _ => return None,
        };
        Some(with_callers(error, address, program, machine))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.words() {
            (verb, Some(cause)) => write!(out, "{verb}: {cause}"),
            (verb, None) => out.write_str(&verb),
        }
    }
}
