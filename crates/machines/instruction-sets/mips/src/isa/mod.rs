//! The instruction set. One table drives the assembler, the disassembler, the processor and the help text.

pub(crate) mod registers;
mod release2;
mod slot;
mod table;

use std::sync::LazyLock;

pub(crate) use self::slot::Slot;
use asmlab_core::Sorting;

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
    /// Whether it is a branch that skips its delay slot unless it is taken.
    pub(crate) is_likely: bool,
    /// What it does, in words.
    pub(crate) help: &'static str,
}

/// Every instruction, with whether MARS has it.
pub(crate) fn instructions() -> impl Iterator<Item = (&'static Instruction, bool)> {
    let others = release2::OTHERS.iter().chain(release2::COMPARISONS);
    table::OF_MARS.iter().map(|it| (it, true)).chain(others.map(|it| (it, false)))
}

/// The mask of an instruction's fixed bits, the instruction, and whether MARS has it.
type Candidate = (u32, &'static Instruction, bool);

/// The instructions of each major opcode. Of two that share an encoding, the one with fewer operands comes first.
static BY_OPCODE: LazyLock<Vec<Vec<Candidate>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); 64];
    for (instruction, is_of_mars) in instructions() {
        let operand_bits = instruction.slots.iter().fold(0, |mask, slot| mask | slot.mask());
        table[instruction.bits as usize >> 26].push((!operand_bits, instruction, is_of_mars));
    }
    // `sll` is the only one of MARS's rows that a later row is a special case of.
    table[0].order_by_key(|(_, instruction, _): &Candidate| instruction.kind != Kind::Nop);
    table
});

impl Instruction {
    /// The instruction that `word` encodes.
    pub(crate) fn decode(word: u32) -> Option<&'static Self> {
        // The architecture repeats the destination of `clz` and `clo` in `rt`, where MARS has 0.
        let repeats = word & 0xfc00_07fe == 0x7000_0020 && Slot::Rt.extract(word) == Slot::Rd.extract(word);
        let (_, found, _) = Self::matching(if repeats { word & !Slot::Rt.mask() } else { word }).next()?;
        match found.slots {
            [.., size @ (Slot::Size | Slot::SizeByEnd)] => {
                (1..=32 - Slot::Shift.extract(word)).contains(&size.extract(word)).then_some(found)
            }
            _ => Some(found),
        }
    }

    /// The same, among those of MARS.
    pub(crate) fn decode_as_mars(word: u32) -> Option<&'static Self> {
        Self::matching(word).find_map(|(_, found, is_of_mars)| is_of_mars.then_some(found))
    }

    fn matching(word: u32) -> impl Iterator<Item = Candidate> {
        BY_OPCODE[word as usize >> 26].iter().copied().filter(move |(mask, it, _)| word & mask == it.bits)
    }
}
