//! The places in an instruction where operands go.

use std::ops::RangeInclusive;

use asmlab_core::Address;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Rd,
    Rs,
    Rt,
    /// The `rt` field, where it names the destination.
    ToRt,
    Fd,
    Fs,
    Ft,
    /// What a product is added to.
    Fr,
    /// `fd`, as the even register of a pair. The next three likewise.
    Dd,
    Ds,
    Dt,
    Dr,
    /// A register of coprocessor 0.
    Control,
    /// A register that has only a number: a coprocessor's control register, or the hardware's.
    Numbered,
    Imm,
    Uimm,
    Shift,
    /// `offset(base)`. The value is the offset, and the base goes in [`Slot::Rs`].
    At,
    /// `(base)`, after a register that is the index.
    Base,
    /// The width of the bits that `ext` takes.
    Size,
    /// The same for `ins`, which encodes their last position.
    SizeByEnd,
    /// What `pref` and `cache` are to do.
    Hint,
    /// The same, beside an index.
    IndexHint,
    /// The distance from the next instruction, in words.
    Branch,
    /// The number of a word within the next instruction's 256 MiB.
    Jump,
    /// What `break` tells a handler.
    Code,
    /// The same for a trap.
    TrapCode,
    /// One of the eight flags that comparisons of floats set.
    Flag,
    /// The same, where it is the destination.
    ToFlag,
}

use Slot::*;

impl Slot {
    /// The lowest bit, and the width.
    pub(crate) fn field(self) -> (u32, u32) {
        match self {
            Rs | Fr | Dr | Base => (21, 5),
            Rt | ToRt | Ft | Dt | Hint => (16, 5),
            Rd | Fs | Ds | Control | Numbered | Size | SizeByEnd | IndexHint => (11, 5),
            Fd | Dd | Shift => (6, 5),
            Imm | Uimm | At | Branch => (0, 16),
            Jump => (0, 26),
            Code => (6, 20),
            TrapCode => (6, 10),
            Flag => (18, 3),
            ToFlag => (8, 3),
        }
    }

    fn is_signed(self) -> bool {
        matches!(self, Imm | At | Branch)
    }

    pub(crate) fn is_pair(self) -> bool {
        matches!(self, Dd | Ds | Dt | Dr)
    }

    /// The bits that the operand takes up.
    pub(crate) fn mask(self) -> u32 {
        self.place(-1) | if self == At { Rs.mask() } else { 0 }
    }

    pub(crate) fn range(self) -> RangeInclusive<i32> {
        match self {
            Size | SizeByEnd => 1..=32,
            _ if self.is_signed() => -0x8000..=0x7fff,
            _ => 0..=(1 << self.field().1) - 1,
        }
    }

    /// As much of `value` as fits, in its place.
    pub(crate) fn place(self, value: i32) -> u32 {
        let (lowest, width) = self.field();
        (value as u32 & ((1 << width) - 1)) << lowest
    }

    pub(crate) fn extract(self, word: u32) -> i32 {
        let (lowest, width) = self.field();
        let field = (word >> lowest & ((1 << width) - 1)) as i32;
        match self {
            Size => field + 1,
            SizeByEnd => field + 1 - Shift.extract(word),
            _ if self.is_signed() => (word as i16).into(),
            _ => field,
        }
    }

    /// Where this value leads from an instruction at `address`, in a slot for a branch or a jump.
    pub(crate) fn target(self, value: i32, address: Address) -> Option<Address> {
        let next = address.wrapping_add(4);
        match self {
            Branch => Some(next.wrapping_add_signed(value << 2)),
            Jump => Some(next & 0xf000_0000 | (value as u32) << 2),
            _ => None,
        }
    }

    /// Its name in help text.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Rd | ToRt => "rd",
            Rs => "rs",
            Rt => "rt",
            Fd | Dd => "fd",
            Fs | Ds => "fs",
            Ft | Dt => "ft",
            Fr | Dr => "fr",
            Control | Numbered => "register",
            Base => "(base)",
            Size | SizeByEnd => "size",
            Hint | IndexHint => "hint",
            Imm | Uimm => "number",
            Shift => "bits",
            At => "offset(base)",
            Branch | Jump => "label",
            Code | TrapCode => "code",
            Flag | ToFlag => "flag",
        }
    }
}
