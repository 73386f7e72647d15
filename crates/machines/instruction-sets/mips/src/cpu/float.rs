//! Coprocessor 1, for sources. MARS computes with Java's floats: they round to nearest, raise no flags, and have one NaN.
//! So the host's arithmetic gives the same results everywhere.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Sub};

use super::{Cpu, Op};

/// A float instruction's operation, apart from its precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum FloatOp {
    Add, Sub, Mul, Div, Sqrt, Abs, Neg, Mov, Movf, Movt, Movz, Movn,
    Round, Trunc, Ceil, Floor, ToWord, FromWord,
    /// From the other precision.
    Convert,
    Equal, Less, LessOrEqual,
    /// Any other comparison. [`Op::imm`] has the condition of each.
    Compare,
    Recip, Rsqrt,
    /// [`Op::imm`] is the third register, of the next three too.
    MulAdd, MulSub, NegMulAdd, NegMulSub,
    /// SPIM's way to round.
    AddHalfAndTrunc,
}

impl FloatOp {
    pub(crate) fn may_raise_flags(self) -> bool {
        use FloatOp::*;
        !matches!(self, Abs | Neg | Mov | Movf | Movt | Movz | Movn)
    }

    pub(super) fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::Less | Self::LessOrEqual | Self::Compare)
    }
}

// The bits of a condition, each for one outcome that makes it true. The lowest is for NaN.
pub(super) const IF_EQUAL: u32 = 2;
pub(super) const IF_LESS: u32 = 4;

pub(super) fn holds(condition: u32, order: Option<Ordering>) -> bool {
    let outcome = match order {
        None => 1,
        Some(Ordering::Equal) => IF_EQUAL,
        Some(Ordering::Less) => IF_LESS,
        Some(Ordering::Greater) => 0,
    };
    condition & outcome != 0
}

/// A precision. Bit patterns are held in a `u64` for both.
pub(super) trait Format:
    Copy
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    type Other: Format;
    const SIGN: u64;

    fn read(cpu: &Cpu, register: u8) -> u64;
    fn write(cpu: &mut Cpu, register: u8, bits: u64);
    fn from_pattern(bits: u64) -> Self;
    /// With every NaN the same.
    fn pattern(self) -> u64;
    fn nearest(value: f64) -> Self;
}

impl Format for f32 {
    type Other = f64;
    const SIGN: u64 = 1 << 31;

    fn read(cpu: &Cpu, register: u8) -> u64 {
        cpu.f[usize::from(register)].into()
    }

    fn write(cpu: &mut Cpu, register: u8, bits: u64) {
        cpu.f[usize::from(register)] = bits as u32;
    }

    fn from_pattern(bits: u64) -> Self {
        Self::from_bits(bits as u32)
    }

    fn pattern(self) -> u64 {
        // The test is on the bits, because the optimiser may take one NaN for another.
        let bits = self.to_bits();
        if bits << 1 > Self::INFINITY.to_bits() << 1 { 0x7fc0_0000 } else { bits.into() }
    }

    fn nearest(value: f64) -> Self {
        value as Self
    }
}

impl Format for f64 {
    type Other = f32;
    const SIGN: u64 = 1 << 63;

    fn read(cpu: &Cpu, register: u8) -> u64 {
        cpu.pair(register)
    }

    fn write(cpu: &mut Cpu, register: u8, bits: u64) {
        cpu.set_pair(register, bits);
    }

    fn from_pattern(bits: u64) -> Self {
        Self::from_bits(bits)
    }

    fn pattern(self) -> u64 {
        let bits = self.to_bits();
        if bits << 1 > Self::INFINITY.to_bits() << 1 { 0x7ff8 << 48 } else { bits }
    }

    fn nearest(value: f64) -> Self {
        value
    }
}

#[inline(never)]
pub(super) fn execute<F: Format>(cpu: &mut Cpu, op: &Op) {
    use FloatOp::*;
    let bits = F::read(cpu, op.rs1);
    let (a, b) = (F::from_pattern(bits), F::from_pattern(F::read(cpu, op.rs2)));
    let wide: f64 = a.into();
    let set_word = |cpu: &mut Cpu, word: i32| cpu.f[usize::from(op.rd)] = word as u32;
    let in_range = || (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&wide);
    let set_rounded =
        |cpu: &mut Cpu, rounded: f64| set_word(cpu, if in_range() { rounded as i32 } else { i32::MAX });
    let addend = |cpu: &Cpu| F::from_pattern(F::read(cpu, op.imm as u8));
    let result = match op.float {
        Add => (a + b).pattern(),
        Sub => (a - b).pattern(),
        Mul => (a * b).pattern(),
        Div => (a / b).pattern(),
        Sqrt => F::nearest(wide.sqrt()).pattern(),
        Abs => bits & !F::SIGN,
        Neg => bits ^ F::SIGN,
        Mov => bits,
        Movf if !cpu.flag(op.flag) => bits,
        Movt if cpu.flag(op.flag) => bits,
        Movz if cpu.get(op.rs2) == 0 => bits,
        Movn if cpu.get(op.rs2) != 0 => bits,
        Movf | Movt | Movz | Movn => return,
        FromWord => F::nearest((cpu.f[usize::from(op.rs1)] as i32).into()).pattern(),
        Convert => F::nearest(F::Other::from_pattern(F::Other::read(cpu, op.rs1)).into()).pattern(),
        Round => return set_rounded(cpu, wide.round_ties_even()),
        Trunc => return set_rounded(cpu, wide),
        Ceil => return set_rounded(cpu, wide.ceil()),
        Floor => return set_rounded(cpu, wide.floor()),
        // Java's cast: it saturates at both ends, and makes 0 of NaN.
        ToWord => return set_word(cpu, wide as i32),
        AddHalfAndTrunc => return set_word(cpu, if in_range() { (wide + 0.5) as i32 } else { i32::MIN }),
        Equal => return cpu.set_flag(op.flag, a == b),
        Less => return cpu.set_flag(op.flag, a < b),
        LessOrEqual => return cpu.set_flag(op.flag, a <= b),
        Compare => return cpu.set_flag(op.flag, holds(op.imm, a.partial_cmp(&b))),
        Recip => (F::nearest(1.0) / a).pattern(),
        Rsqrt => (F::nearest(1.0) / F::nearest(wide.sqrt())).pattern(),
        MulAdd => (a * b + addend(cpu)).pattern(),
        MulSub => (a * b - addend(cpu)).pattern(),
        NegMulAdd => (a * b + addend(cpu)).pattern() ^ F::SIGN,
        NegMulSub => (a * b - addend(cpu)).pattern() ^ F::SIGN,
    };
    F::write(cpu, op.rd, result);
}
