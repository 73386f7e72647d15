//! How a run ends: one name, one wording and one exit status for each way.

use std::fmt;

use asmlab_core::text::{capitalised, counted};
use asmlab_core::{Address, Content, Diagnostic, Fault, Machine, Program, Shortage, Target};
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
                let (pc, message) = (machine.pc(), limit.to_string());
                let error = if program.placed_at(pc).is_some() {
                    program.error_at(pc, message).with_label("this would have run next")
                } else {
                    let call = system_caller(program, machine).unwrap_or(pc);
                    let note =
                        format!("it stopped at {}, which has no source line", program.space.literal(pc));
                    program.error_at(call, message).with_label("within this call").with_note(note)
                };
                (error, pc)
            }
            _ => return None,
        };
        Some(with_callers(error, address, program, machine))
    }
}

/// The program's `call` that has led into the memory of CP/M, by the nearest return address on the stack.
fn system_caller(program: &Program, machine: &dyn Machine) -> Option<Address> {
    const DEEPEST: Address = 4;
    let (conventions, pc) = (machine.abilities().rules?.conventions(), machine.pc());
    let is_in_system = program.space.pointer_size() == 2
        && conventions.set_memory.iter().any(|own| own.contains(&pc.into()));
    let top = machine.register_value(conventions.stack_pointer.filter(|_| is_in_system)?) as Address;
    (0..DEEPEST).map(|depth| top + 2 * depth).find_map(|slot| {
        let way_back = Address::from(u16::from_le_bytes([machine.peek(slot)?, machine.peek(slot + 1)?]));
        let call = way_back.checked_sub(3).filter(|&call| program.content_at(call) == Some(Content::Code))?;
        machine.peek(call).filter(|&opcode| opcode == 0xcd || opcode & 0xc7 == 0xc4).map(|_| call)
    })
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.words() {
            (verb, Some(cause)) => write!(out, "{verb}: {cause}"),
            (verb, None) => out.write_str(&verb),
        }
    }
}
