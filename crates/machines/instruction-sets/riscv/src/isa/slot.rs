//! Operands, and where their bits lie in an instruction.

use std::ops::RangeInclusive;

use super::Xlen;

/// An operand's place in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Rd,
    Rs1,
    Rs2,
    Fd,
    Fs1,
    Fs2,
    Fs3,
    /// A signed 12-bit immediate.
    Imm,
    /// A shift amount below the register width.
    Shift,
    /// A shift amount below 32.
    WordShift,
    /// The upper 20 bits of a number.
    Upper,
    /// `offset(rs1)` in a load or a jump.
    LoadAt,
    /// `offset(rs1)` in a store.
    StoreAt,
    /// `(rs1)` in an atomic instruction. Its value is the ordering.
    AtomicAt,
    /// The distance to a branch's target.
    Branch,
    /// The distance to a jump's target.
    Jump,
    Csr,
    /// An unsigned 5-bit immediate.
    Uimm,
    Rounding,
    /// The accesses that come before a fence.
    Before,
    /// The accesses that come after a fence.
    After,
}

impl Slot {
    /// The runs of bits that hold the value: the lowest bit in the value, in the word, and the length.
    pub(crate) fn runs(self) -> &'static [(u32, u32, u32)] {
        match self {
            Self::Rd | Self::Fd => &[(0, 7, 5)],
            Self::Rs1 | Self::Fs1 | Self::Uimm => &[(0, 15, 5)],
            Self::Rs2 | Self::Fs2 | Self::WordShift => &[(0, 20, 5)],
            Self::Fs3 => &[(0, 27, 5)],
            Self::Imm | Self::LoadAt | Self::Csr => &[(0, 20, 12)],
            Self::Shift => &[(0, 20, 6)],
            Self::Upper => &[(0, 12, 20)],
            Self::StoreAt => &[(0, 7, 5), (5, 25, 7)],
            Self::Branch => &[(1, 8, 4), (5, 25, 6), (11, 7, 1), (12, 31, 1)],
            Self::Jump => &[(1, 21, 10), (11, 20, 1), (12, 12, 8), (20, 31, 1)],
            Self::AtomicAt => &[(0, 25, 2)],
            Self::Rounding => &[(0, 12, 3)],
            Self::Before => &[(0, 24, 4)],
            Self::After => &[(0, 20, 4)],
        }
    }

    /// Whether the operand has a base register, in the place of [`Slot::Rs1`], besides its value.
    pub(crate) fn has_base(self) -> bool {
        matches!(self, Self::LoadAt | Self::StoreAt | Self::AtomicAt)
    }

    /// The bits of the word that the operand takes.
    pub(crate) fn mask(self) -> u32 {
        self.place(-1) | if self.has_base() { Self::Rs1.place(-1) } else { 0 }
    }

    /// The bits of the word for `value`, cut to size.
    pub(crate) fn place(self, value: i64) -> u32 {
        self.runs()
            .iter()
            .fold(0, |word, &(from, to, length)| word | ((value >> from) as u32 & ((1 << length) - 1)) << to)
    }

    /// The value in `word`.
    pub(crate) fn extract(self, word: u32) -> i64 {
        let signed = matches!(self, Self::Imm | Self::LoadAt | Self::StoreAt | Self::Branch | Self::Jump);
        self.runs().iter().fold(0, |value, &(from, to, length)| {
            let run = if signed && to + length == 32 {
                (word as i32 >> to).into()
            } else {
                i64::from(word >> to & ((1 << length) - 1))
            };
            value | run << from
        })
    }

    /// The values that a source may give.
    pub(crate) fn range(self, xlen: Xlen) -> RangeInclusive<i64> {
        match self {
            Self::Imm | Self::LoadAt | Self::StoreAt => -2048..=2047,
            Self::Shift => 0..=xlen as i64 - 1,
            Self::AtomicAt => 0..=0,
            Self::Upper => -0x8_0000..=0xf_ffff,
            Self::Branch => -4096..=4094,
            Self::Jump => -0x10_0000..=0xf_fffe,
            _ => 0..=self.extract(u32::MAX),
        }
    }

    /// The operand's name in help text.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rd => "rd",
            Self::Rs1 => "rs1",
            Self::Rs2 => "rs2",
            Self::Fd => "fd",
            Self::Fs1 => "fs1",
            Self::Fs2 => "fs2",
            Self::Fs3 => "fs3",
            Self::Imm | Self::Upper | Self::Uimm => "imm",
            Self::Shift | Self::WordShift => "amount",
            Self::LoadAt | Self::StoreAt => "offset(rs1)",
            Self::Branch | Self::Jump => "label",
            Self::AtomicAt => "(rs1)",
            Self::Csr => "csr",
            Self::Rounding => "rounding",
            Self::Before => "before",
            Self::After => "after",
        }
    }
}
