//! Words that are legal, and almost never do what was meant. Both the loader and the machine warn of them.

use asmlab_core::{Address, Fault};

use crate::isa::{self, ONE_CELL, Operation, RETURN_CELL, Word};

pub(crate) fn fault(address: Address, message: impl Into<String>, note: &str, help: &str) -> Fault {
    Fault { notes: vec![note.to_owned()], ..Fault::new(address, message, help) }
}

/// What is wrong with executing `word` at `address`, whatever the machine's state.
pub(crate) fn in_instruction(address: Address, word: Word) -> Option<Fault> {
    match isa::decode(word)? {
        (Operation::Jmp, RETURN_CELL) => Some(fault(
            address,
            "`899` does not return from a subroutine",
            "every JMP overwrites cell 99 before it jumps, so this one lands on the cell after itself",
            "begin the subroutine with `199` and `6xx`, where xx is its last cell: that cell then jumps back",
        )),
        (Operation::Sto, ONE_CELL) => Some(fault(
            address,
            "`600` stores nothing",
            "cell 00 always holds 001",
            "store the accumulator in a cell that the program does not otherwise use",
        )),
        _ => None,
    }
}
