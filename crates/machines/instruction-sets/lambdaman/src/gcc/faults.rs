//! What can go wrong in a call, and how to say it.

use asmlab_core::text::counted;
use asmlab_core::{Address, Fault, FaultKind};

use super::annotations::annotations;
use super::value::{CLOSURE, DUMMY, INTEGER, PAIR};
use super::{Instruction, MOST_CELLS, Opcode, Operand, Processor, Value};

const MOST_CALLERS: usize = 6;

/// The faults, by the names that the contest's simulator gives them. It has no memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    TagMismatch,
    RtnMismatch,
    FrameMismatch,
    FrameSizeMismatch,
    IllegalFrame,
    IllegalFrameEntry,
    DataStackEmpty,
    DivByZero,
    IllegalAddr,
    OutOfMemory,
}

/// A fault's message, and its help if it has any.
type Account = (String, Option<&'static str>);

impl Processor {
    /// Explains the failure with which the processor has just stopped.
    pub(crate) fn fault(&self, failure: Failure) -> Fault {
        let Some(&instruction) = self.code.instructions.get(self.at.pc) else { return self.stray_jump() };
        let known = annotations(&self.program).filter(|_| failure != Failure::OutOfMemory);
        if let Some(explanation) = known.and_then(|known| known.fault(self.at.pc as Address)) {
            return self.fault_here(explanation);
        }
        let (message, help) = self.account(failure, instruction);
        Fault { help: help.map(str::to_owned), ..self.fault_here(format!("{message} ({failure:?})")) }
    }

    /// A fault at the program counter, or in a library at the call that led there, with the calls under way.
    pub(crate) fn fault_here(&self, message: String) -> Fault {
        let returns = self.control[..self.at.control].iter().rev().filter(|entry| entry.tag() == CLOSURE);
        let mut places: Vec<Address> =
            std::iter::once(self.at.pc as Address).chain(returns.map(|entry| entry.high() - 1)).collect();
        let is_library =
            |&address: &Address| annotations(&self.program).is_some_and(|it| it.is_library(address));
        places.drain(..places.iter().position(|place| !is_library(place)).unwrap_or(0));
        let calls = places[1..].chunk_by(|a, b| a == b).filter_map(|same| {
            let place = self.program.sources.place(self.program.placed_at(same[0])?.span);
            let times = if same.len() > 1 { format!(", {} times over", same.len()) } else { String::new() };
            Some(format!("called from {place}{times}"))
        });
        let notes = calls.take(MOST_CALLERS).collect();
        Fault { kind: FaultKind::Other, address: places[0], message, notes, help: None }
    }

    fn stray_jump(&self) -> Fault {
        let (target, instructions) = (self.at.pc as Address, &self.code.instructions);
        let names_it = |it: &Instruction| {
            it.opcode.operands().iter().zip(it.operands).any(|operand| operand == (&Operand::Address, target))
        };
        let Some(address) = instructions.iter().position(names_it) else {
            let last = instructions.len().saturating_sub(1) as Address;
            let message = "the program ran past its last instruction (IllegalAddr)";
            return Fault::new(last, message, "end it with `RTN`");
        };
        let message = format!("there is no instruction at address {target} (IllegalAddr)");
        let count = counted(instructions.len() as u64, "instruction");
        Fault::new(address as Address, message, format!("the program has {count}, counted from 0"))
    }

    fn account(&self, failure: Failure, instruction: Instruction) -> Account {
        let (name, [first, second]) = (instruction.opcode.mnemonic(), instruction.operands);
        let slots = |frame: usize| counted((self.heap.words[frame].high() & !DUMMY).into(), "slot");
        let frame = || self.heap.frames_from(self.at.frame).nth(first as usize);
        match failure {
            Failure::TagMismatch => self.wrong_kind(instruction.opcode),
            Failure::RtnMismatch if instruction.opcode == Opcode::Rtn => (
                "`RTN` came before the `JOIN` of a `SEL`".to_owned(),
                Some("end each branch of a `SEL` with `JOIN`, or use `TSEL`"),
            ),
            Failure::RtnMismatch => (
                "this `JOIN` has no `SEL` to go back to".to_owned(),
                Some("the branches of a `TSEL` end with `RTN`, `TAP` or another `TSEL`"),
            ),
            Failure::FrameMismatch => (
                format!("`{name}` needs a closure of the current frame, and that must be a dummy"),
                Some("the order is `DUM n`, the n values, `LDF`, and then `RAP n`"),
            ),
            Failure::FrameSizeMismatch => {
                (format!("`{instruction}` does not fit a dummy frame of {}", slots(self.at.frame)), None)
            }
            Failure::IllegalFrame | Failure::IllegalFrameEntry => match frame() {
                None => (format!("`{instruction}` reaches past the outermost frame"), None),
                Some(_) if failure == Failure::IllegalFrame => (
                    format!("`{instruction}` uses a dummy frame that `RAP` has yet to fill"),
                    Some("after `DUM`, the frame that was 0 is 1"),
                ),
                Some(frame) => (format!("there is no slot {second} in a frame of {}", slots(frame)), None),
            },
            Failure::DataStackEmpty => {
                let held = counted(self.at.data as u64, "value");
                (format!("`{instruction}` runs out of values: the data stack holds {held}"), None)
            }
            Failure::DivByZero => ("division by zero".to_owned(), None),
            Failure::OutOfMemory | Failure::IllegalAddr => (
                format!("the {MOST_CELLS} cells of memory are used up"),
                Some("look for a recursion that never ends, or a structure that only grows"),
            ),
        }
    }

    fn wrong_kind(&self, opcode: Opcode) -> Account {
        let (tag, wanted, count) = match opcode {
            Opcode::Car | Opcode::Cdr => (PAIR, "a pair", 1),
            Opcode::Ap | Opcode::Tap | Opcode::Rap | Opcode::Trap => (CLOSURE, "a closure", 1),
            Opcode::Sel | Opcode::Tsel => (INTEGER, "an integer", 1),
            _ => (INTEGER, "integers", 2),
        };
        let mut operands = self.data[..self.at.data].iter().rev().take(count).copied();
        let found = operands.find(|value| value.tag() != tag).unwrap_or_default();
        let help = match tag {
            PAIR if found == Value::NIL => Some("0 ends a list: test for it with `ATOM`"),
            CLOSURE => Some("the closure goes on top, after its arguments"),
            _ => None,
        };
        let kind = ["the integer", "the pair", "the closure", ""][found.tag() as usize];
        let found = self.heap.datum(found);
        (format!("`{}` needs {wanted}, but finds {kind} {found:.40}", opcode.mnemonic()), help)
    }
}
