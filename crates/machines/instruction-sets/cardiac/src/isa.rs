//! The ten instructions, and the cells with a meaning of their own.

use asmlab_core::Address;

/// A sign and three digits.
pub(crate) type Word = i16;

pub(crate) const CELLS: Address = 100;
pub(crate) const LARGEST_WORD: Word = 999;
/// The cell that always holds 001.
pub(crate) const ONE_CELL: Address = 0;
/// The cell in which every `JMP` leaves the way back.
pub(crate) const RETURN_CELL: Address = 99;

/// The first digit of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Inp,
    Cla,
    Add,
    Tac,
    Sft,
    Out,
    Sto,
    Sub,
    Jmp,
    Hrs,
}

/// Each operation with its mnemonic, its operand and its effect, in the order of their digits.
const TABLE: [(Operation, &str, &str, &str); 10] = [
    (Operation::Inp, "INP", "cell", "Read a card into the cell"),
    (Operation::Cla, "CLA", "cell", "Clear the accumulator and add the cell"),
    (Operation::Add, "ADD", "cell", "Add the cell to the accumulator"),
    (Operation::Tac, "TAC", "cell", "Jump to the cell if the accumulator is below zero"),
    (Operation::Sft, "SFT", "left, right", "Shift the accumulator's four digits left, then right"),
    (Operation::Out, "OUT", "cell", "Print the cell on a card"),
    (Operation::Sto, "STO", "cell", "Store the accumulator's sign and last three digits in the cell"),
    (Operation::Sub, "SUB", "cell", "Subtract the cell from the accumulator"),
    (Operation::Jmp, "JMP", "cell", "Jump to the cell, and leave the way back in cell 99"),
    (Operation::Hrs, "HRS", "cell", "Halt, with the program counter at the cell"),
];

impl Operation {
    pub(crate) fn mnemonics() -> impl Iterator<Item = &'static str> {
        TABLE.iter().map(|row| row.1)
    }

    /// The operation of a mnemonic in any letter case. Courses also write `HALT`.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = if word.eq_ignore_ascii_case("HALT") { "HRS" } else { word };
        TABLE.iter().find(|row| row.1.eq_ignore_ascii_case(word)).map(|row| row.0)
    }

    pub(crate) fn mnemonic(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// How it is written, and what it does.
    pub(crate) fn help(self) -> (String, String) {
        let (_, mnemonic, operand, effect) = TABLE[self as usize];
        (format!("{mnemonic} {operand}"), format!("{effect} (opcode {})", self as usize))
    }

    /// The instruction with this operand, which is below 100.
    pub(crate) const fn on(self, operand: Address) -> Word {
        self as Word * 100 + operand as Word
    }

    pub(crate) fn reads_its_cell(self) -> bool {
        matches!(self, Self::Cla | Self::Add | Self::Sub | Self::Out)
    }

    pub(crate) fn jumps(self) -> bool {
        matches!(self, Self::Tac | Self::Jmp)
    }
}

/// The operation and operand of a word, unless it is negative.
pub(crate) fn decode(word: Word) -> Option<(Operation, Address)> {
    let word = u16::try_from(word).ok()?;
    Some((TABLE.get(usize::from(word / 100))?.0, (word % 100).into()))
}

/// The cell that the program counter moves on to.
pub(crate) fn after(address: Address) -> Address {
    (address + 1) % CELLS
}
