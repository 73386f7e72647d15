//! What a compiler tells the machine, so that results and faults appear in the terms of its language.

use asmlab_core::{Address, Content, Placed, Program, Segment, Span};

use super::{Datum, Instruction};
use crate::InstructionSet;
use crate::code_store::{CodeStore, SPACE};

/// A compiler's knowledge of the program that it made. `None` leaves a thing in the machine's own terms.
pub trait Annotations: Send + Sync {
    /// The text of a value that the `DBUG` at `address` prints.
    fn printed(&self, address: Address, value: Datum) -> Option<String>;

    /// The text of the value with which the program halts.
    fn result(&self, value: Datum) -> Option<String>;

    /// What a fault of the instruction at `address` means.
    fn fault(&self, address: Address) -> Option<String>;

    /// The name of the variable that `LD up slot` would load at `address`.
    fn variable(&self, address: Address, up: u32, slot: u32) -> Option<Span>;

    /// Whether the instruction at `address` is a library's, so that its caller is to blame for a fault.
    fn is_library(&self, address: Address) -> bool;

    /// Whether the program has a player's type, so that a game can run it.
    fn is_player(&self) -> bool;

    /// Checks the values that a user gives the program. The error is a cause, for a message.
    fn check_arguments(&self, arguments: &[Datum]) -> Result<(), String>;
}

/// A program of these instructions, each made by the source at its span. The caller adds sources and symbols.
pub fn compiled_program(code: &[(Instruction, Span)], annotations: Box<dyn Annotations>) -> Program {
    let mut program = Program { space: SPACE, is_compiled: true, ..Program::default() };
    program.own.set(annotations);
    for (address, &(instruction, span)) in (0..).zip(code) {
        program.own.edit::<CodeStore>().push(instruction.record().as_ref());
        let content = Some(Content::Code);
        program.placed.push(Placed { address, size: 1, item_size: 1, content, span, expansion: None });
    }
    let bytes = code.iter().map(|(instruction, _)| instruction.opcode as u8).collect();
    program.segments.push(Segment { address: 0, bytes, content: Content::Code, in_text: true });
    program
}

pub(super) fn annotations(program: &Program) -> Option<&dyn Annotations> {
    program.own.get::<Box<dyn Annotations>>().map(Box::as_ref)
}

/// Checks that a compiled program is meant to play the game. The error is a cause, for a message.
pub fn check_player(program: &Program) -> Result<(), &'static str> {
    if annotations(program).is_none_or(|known| known.is_player()) {
        return Ok(());
    }
    Err("it is no player: that needs `(define (main world ghosts) (pair first-state step-function))`")
}
