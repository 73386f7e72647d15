//! The instruction set. One table drives the assembler, the disassembler, the processor and the help text.

pub(crate) mod registers;
mod slot;
mod table;

use std::sync::LazyLock;

pub(crate) use self::slot::Slot;
pub(crate) use self::table::INSTRUCTIONS;
use crate::cpu::{FloatOp, Kind};

#[derive(Debug)]
pub(crate) struct Instruction {
    pub(crate) name: &'static str,
    /// Its operands, in source order.
    pub(crate) slots: &'static [Slot],
    /// Its encoding with every operand zero.
    pub(crate) bits: u32,
    pub(crate) kind: Kind,
    /// The operation, where the kind is one of the float kinds.
    pub(crate) float: FloatOp,
    /// What it does, in words.
    pub(crate) help: &'static str,
}

/// For each major opcode, its instructions and the masks of their fixed bits.
static BY_OPCODE: LazyLock<Vec<Vec<(u32, &Instruction)>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); 64];
    for instruction in INSTRUCTIONS {
        let operand_bits = instruction.slots.iter().fold(0, |mask, slot| mask | slot.mask());
        table[instruction.bits as usize >> 26].push((!operand_bits, instruction));
    }
    table
});

impl Instruction {
    /// The instruction that `word` encodes.
    pub(crate) fn decode(word: u32) -> Option<&'static Self> {
        let candidates = &BY_OPCODE[word as usize >> 26];
        candidates.iter().find(|(mask, instruction)| word & mask == instruction.bits).map(|found| found.1)
    }
}
