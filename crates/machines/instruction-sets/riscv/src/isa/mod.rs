//! The instruction set. One table drives the assembler, the disassembler, the processor and the help text.

mod compressed;
pub(crate) mod registers;
mod slot;
mod table;

use std::sync::LazyLock;

pub(crate) use self::compressed::{COMPRESSED, Compressed, size_of_instruction};
pub(crate) use self::slot::Slot;
pub(crate) use self::table::INSTRUCTIONS;
use crate::cpu::{FloatOp, Kind};

pub(crate) const OPCODE_MASK: u32 = 0x7f;
/// The major opcode of `ecall`, `mret` and the CSR instructions.
pub(crate) const SYSTEM_OPCODE: u32 = 0x73;
/// What the name of an atomic instruction ends in, by the value of its [`Slot::AtomicAt`].
pub(crate) const ORDERINGS: [&str; 4] = ["", ".rl", ".aq", ".aqrl"];

/// The width of the integer registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Xlen {
    Rv32 = 32,
    Rv64 = 64,
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub(crate) name: &'static str,
    /// Its operands, in source order.
    pub(crate) slots: &'static [Slot],
    /// Its encoding with every operand zero.
    pub(crate) bits: u32,
    /// What it does on RV32, if it exists there.
    pub(crate) rv32: Option<Kind>,
    /// What it does on RV64.
    pub(crate) rv64: Kind,
    /// The operation, where the kind is one of the float kinds.
    pub(crate) float: FloatOp,
    /// What it does, in words.
    pub(crate) help: &'static str,
}

/// For each major opcode, its instructions and the masks of their fixed bits.
static BY_OPCODE: LazyLock<Vec<Vec<(u32, &Instruction)>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); OPCODE_MASK as usize + 1];
    for instruction in INSTRUCTIONS {
        let operand_bits = instruction.slots.iter().fold(0, |mask, slot| mask | slot.mask());
        table[(instruction.bits & OPCODE_MASK) as usize].push((!operand_bits, instruction));
    }
    table
});

impl Instruction {
    /// The instruction that `word` encodes.
    pub(crate) fn decode(word: u32, xlen: Xlen) -> Option<&'static Self> {
        let candidates = &BY_OPCODE[(word & OPCODE_MASK) as usize];
        let &(_, instruction) =
            candidates.iter().find(|(mask, instruction)| word & mask == instruction.bits)?;
        let is_valid = |slot: &Slot| match slot {
            Slot::Shift => slot.extract(word) < xlen as i64,
            Slot::Rounding => !registers::ROUNDING_MODES[slot.extract(word) as usize].is_empty(),
            _ => true,
        };
        (instruction.kind(xlen).is_some() && instruction.slots.iter().all(is_valid)).then_some(instruction)
    }

    /// The word that some bits are, or that they stand for if they start with a compressed instruction.
    pub(crate) fn expanded(bits: u32, xlen: Xlen) -> Option<u32> {
        if size_of_instruction(bits) == 4 {
            Some(bits)
        } else {
            Some(Compressed::decode(bits as u16, xlen)?.1)
        }
    }

    /// The table's entry of this name, which must exist.
    pub(crate) fn named(name: &str) -> &'static Self {
        INSTRUCTIONS.iter().find(|instruction| instruction.name == name).expect("a name from the table")
    }

    pub(crate) fn kind(&self, xlen: Xlen) -> Option<Kind> {
        match xlen {
            Xlen::Rv32 => self.rv32,
            Xlen::Rv64 => Some(self.rv64),
        }
    }
}

/// The bits of each instruction in some code.
pub(crate) fn instructions(mut code: &[u8]) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let size = size_of_instruction((*code.first()?).into());
        Some(code.split_off(..size as usize)?.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte)))
    })
}
