//! The F and D extensions.

use std::cmp::Ordering;

use asmlab_floats::{Class, Format, INEXACT, INVALID, Rounding, Unit};

use super::{Cpu, Op, extend};
use crate::isa::registers::DYNAMIC_ROUNDING;

const BOX: u64 = 0xffff_ffff_0000_0000;
/// A mask for `fcsr` and its value, at which `native_result` is usable with the dynamic rounding mode.
pub(super) const FCSR_FOR_NATIVE_FLOATS: (u8, u8) = (0xe0 | INEXACT, INEXACT);

/// A float instruction's operation, apart from its precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum FloatOp {
    Add, Sub, Mul, Div, Sqrt, MulAdd, MulSub, NegMulSub, NegMulAdd,
    CopySign, NegateSign, XorSign, Min, Max,
    Equal, Less, LessOrEqual, Classify,
    ToI32, ToU32, ToI64, ToU64, FromI32, FromU32, FromI64, FromU64,
    /// From the other precision.
    Convert,
    BitsToInteger, BitsFromInteger,
}

#[inline(always)]
fn from_register<F: Format>(register: u64) -> u64 {
    if size_of::<F>() == 4 { unboxed(register).into() } else { register }
}

#[inline(always)]
fn to_register<F: Format>(bits: u64) -> u64 {
    if size_of::<F>() == 4 { boxed(bits as u32) } else { bits }
}

/// A single as a 64-bit register holds it.
#[inline(always)]
pub(crate) fn boxed(single: u32) -> u64 {
    BOX | u64::from(single)
}

/// The single in a register. One that was not boxed reads as NaN.
#[inline(always)]
pub(crate) fn unboxed(register: u64) -> u32 {
    if register & BOX == BOX { register as u32 } else { f32::CANONICAL_NAN as u32 }
}

/// Executes a float instruction. The result is `None` if the rounding mode is invalid.
#[inline(always)]
pub(super) fn execute<F: Format>(cpu: &mut Cpu, op: &Op) -> Option<()> {
    let done = if op.may_round_to_nearest() { ordinary::<F>(cpu, op, op.float) } else { None };
    done.or_else(|| execute_any::<F>(cpu, op))
}

/// The commonest cases, which change no flag, of an instruction that may round to nearest.
#[inline(always)]
pub(super) fn ordinary<F: Format>(cpu: &mut Cpu, op: &Op, operation: FloatOp) -> Option<()> {
    let operand = |register: u8| F::from_pattern(from_register::<F>(cpu.f[usize::from(register)]));
    let (x, y) = (operand(op.rs1), operand(op.rs2));
    let result = match operation {
        FloatOp::Mul => x * y,
        FloatOp::Add => x + y,
        FloatOp::Sub => x - y,
        FloatOp::MulAdd => x.fused(y, operand(op.rs3)),
        FloatOp::Less => {
            cpu.set(op.rd, x.partial_cmp(&y)?.is_lt().into());
            return Some(());
        }
        _ => return None,
    };
    let (mask, wanted) = FCSR_FOR_NATIVE_FLOATS;
    // A sum that is subnormal is always exact, so only an overflow needs the slow path.
    let is_sum = matches!(operation, FloatOp::Add | FloatOp::Sub);
    let is_plain = if is_sum {
        exponent::<F>(result.pattern()) != exponent::<F>(F::INFINITY)
    } else {
        is_ordinary::<F>(result.pattern())
    };
    (cpu.fcsr & mask == wanted && is_plain)
        .then(|| cpu.f[usize::from(op.rd)] = to_register::<F>(result.pattern()))
}

#[cold]
#[inline(never)]
fn execute_any<F: Format>(cpu: &mut Cpu, op: &Op) -> Option<()> {
    use FloatOp::*;
    let mode = if op.imm == DYNAMIC_ROUNDING.into() { cpu.fcsr >> 5 } else { op.imm as u8 };
    let mut unit = Unit { rounding: Rounding::from_bits(mode)?, flags: cpu.fcsr };
    let raw = |register: u8| cpu.f[usize::from(register)];
    let (a, b, c) =
        (from_register::<F>(raw(op.rs1)), from_register::<F>(raw(op.rs2)), from_register::<F>(raw(op.rs3)));
    let integer = cpu.get(op.rs1);
    let (x, y) = (F::from_pattern(a), F::from_pattern(b));

    let result = match op.float {
        Add => native_result(&unit, || x + y).unwrap_or_else(|| unit.add::<F>(a, b)),
        Sub => native_result(&unit, || x - y).unwrap_or_else(|| unit.add::<F>(a, b ^ F::SIGN)),
        Mul => native_result(&unit, || x * y).unwrap_or_else(|| unit.multiply::<F>(a, b)),
        Div => native_result(&unit, || x / y).unwrap_or_else(|| unit.divide::<F>(a, b)),
        Sqrt => native_result(&unit, || x.root()).unwrap_or_else(|| unit.square_root::<F>(a)),
        MulAdd => fused::<F>(&mut unit, a, b, c),
        MulSub => fused::<F>(&mut unit, a, b, c ^ F::SIGN),
        NegMulSub => fused::<F>(&mut unit, a ^ F::SIGN, b, c),
        NegMulAdd => fused::<F>(&mut unit, a ^ F::SIGN, b, c ^ F::SIGN),
        CopySign => a & !F::SIGN | b & F::SIGN,
        NegateSign => a & !F::SIGN | !b & F::SIGN,
        XorSign => a ^ b & F::SIGN,
        Min => extreme::<F>(&mut unit, a, b, Ordering::Less),
        Max => extreme::<F>(&mut unit, a, b, Ordering::Greater),
        FromI32 => from_integer::<F>(&mut unit, (integer as i32).into()),
        FromU32 => from_integer::<F>(&mut unit, (integer as u32).into()),
        FromI64 => from_integer::<F>(&mut unit, integer as i64),
        FromU64 => unit.round_integer::<F>(integer.into()),
        Convert => {
            let other = from_register::<F::Other>(raw(op.rs1));
            native_result(&unit, || F::from_other(Format::from_pattern(other)))
                .unwrap_or_else(|| unit.convert::<F::Other, F>(other))
        }
        BitsFromInteger => integer,
        Equal | Less | LessOrEqual | Classify | ToI32 | ToU32 | ToI64 | ToU64 | BitsToInteger => {
            let result = match op.float {
                Classify => classify::<F>(a),
                ToI32 => unit.saturate::<F>(a, i32::MIN.into(), i32::MAX.into()),
                ToU32 => extend(unit.saturate::<F>(a, 0, u32::MAX.into()) as u32),
                ToI64 => unit.saturate::<F>(a, i64::MIN.into(), i64::MAX.into()),
                ToU64 => unit.saturate::<F>(a, 0, u64::MAX.into()),
                BitsToInteger => {
                    if size_of::<F>() == 4 {
                        extend(raw(op.rs1) as u32)
                    } else {
                        raw(op.rs1)
                    }
                }
                comparison => compare::<F>(&mut unit, a, b, comparison).into(),
            };
            cpu.set(op.rd, result);
            cpu.fcsr = unit.flags;
            return Some(());
        }
    };
    cpu.f[usize::from(op.rd)] = to_register::<F>(result);
    cpu.fcsr = unit.flags;
    Some(())
}

/// This computer's own result, where that is sure to be right. It rounds to nearest and reports no flags, but
/// an ordinary result can only raise the inexact flag, which most programs raise early and never clear.
#[inline(always)]
fn native_result<F: Format>(unit: &Unit, compute: impl FnOnce() -> F) -> Option<u64> {
    let usable = unit.rounding == Rounding::NearestEven && unit.flags & INEXACT != 0;
    usable.then(|| compute().pattern()).filter(|&bits| is_ordinary::<F>(bits))
}

#[inline(always)]
fn is_ordinary<F: Format>(bits: u64) -> bool {
    (2..exponent::<F>(F::INFINITY)).contains(&exponent::<F>(bits))
}

#[inline(always)]
fn exponent<F: Format>(bits: u64) -> u32 {
    (bits >> F::FRACTION_BITS) as u32 & ((1 << F::EXPONENT_BITS) - 1)
}

#[inline(always)]
fn fused<F: Format>(unit: &mut Unit, a: u64, b: u64, c: u64) -> u64 {
    let host = || F::from_pattern(a).fused(F::from_pattern(b), F::from_pattern(c));
    native_result(unit, host).unwrap_or_else(|| unit.multiply_add::<F>(a, b, c))
}

#[inline(always)]
fn from_integer<F: Format>(unit: &mut Unit, integer: i64) -> u64 {
    native_result(unit, || F::from_integer(integer))
        .unwrap_or_else(|| unit.round_integer::<F>(integer.into()))
}

fn compare<F: Format>(unit: &mut Unit, a: u64, b: u64, comparison: FloatOp) -> bool {
    let order = F::from_pattern(a).partial_cmp(&F::from_pattern(b));
    if order.is_none() {
        unit.signal::<F>(&[a, b]);
        unit.flags |= if comparison == FloatOp::Equal { 0 } else { INVALID };
    }
    match order {
        Some(Ordering::Less) => comparison != FloatOp::Equal,
        Some(Ordering::Equal) => comparison != FloatOp::Less,
        _ => false,
    }
}

/// `fmin` and `fmax`: a number wins over NaN, and -0 is below +0.
fn extreme<F: Format>(unit: &mut Unit, a: u64, b: u64, wanted: Ordering) -> u64 {
    unit.signal::<F>(&[a, b]);
    let rank = |bits: u64| if bits & F::SIGN == 0 { bits as i64 } else { !((bits & !F::SIGN) as i64) };
    match (F::class(a), F::class(b)) {
        (Class::Nan, Class::Nan) => F::CANONICAL_NAN,
        (Class::Nan, _) => b,
        (_, Class::Nan) => a,
        _ if rank(a).cmp(&rank(b)) == wanted => a,
        _ => b,
    }
}

fn classify<F: Format>(bits: u64) -> u64 {
    let distance_from_zero = match F::class(bits) {
        Class::Nan => return if F::is_signalling(bits) { 1 << 8 } else { 1 << 9 },
        Class::Zero => 0,
        Class::Finite(_) if bits & !F::SIGN < F::SMALLEST_NORMAL => 1,
        Class::Finite(_) => 2,
        Class::Infinite => 3,
    };
    1 << if bits & F::SIGN == 0 { 4 + distance_from_zero } else { 3 - distance_from_zero }
}

#[cfg(test)]
mod tests {
    use asmlab_interpreter::Text;

    use super::*;
    use crate::cpu::Op;
    use crate::isa::{INSTRUCTIONS, Slot, Xlen};

    /// The host's arithmetic is used only once the inexact flag is set, so clearing it forces the plain path.
    #[test]
    fn the_hosts_arithmetic_agrees_with_our_own() {
        let mut random = fastrand::Rng::with_seed(1);
        for instruction in
            INSTRUCTIONS.iter().filter(|instruction| instruction.slots.contains(&Slot::Rounding))
        {
            let registers = [(Slot::Rd, 4), (Slot::Rs1, 1), (Slot::Rs2, 2), (Slot::Fs3, 3)];
            let operand_bits = instruction.slots.iter().fold(0, |mask, slot| mask | slot.mask());
            let word = registers
                .iter()
                .fold(instruction.bits, |word, &(slot, number)| word | slot.place(number) & operand_bits);
            let op = Op::decode(word, 0, &Text::of_words(0), Xlen::Rv64);
            let single = op.kind == crate::cpu::Kind::Single;
            let (mut plain, mut fast) =
                (Cpu::new(Text::of_words(0), 0, true), Cpu::new(Text::of_words(0), 0, true));
            for _ in 0..20_000 {
                // Operands share their upper bits half of the time, so that sums cancel.
                let (shared, kept) =
                    (random.u64(..), if random.bool() { 0 } else { u64::MAX << random.u32(..64) });
                for register in 1..4 {
                    let bits = shared & kept | random.u64(..) & !kept;
                    plain.f[register] = if single { boxed((bits >> 32) as u32) } else { bits };
                }
                plain.x[1] = shared >> random.u32(..64);
                (fast.x, fast.f, plain.fcsr, fast.fcsr) = (plain.x, plain.f, 0, INEXACT);
                for cpu in [&mut plain, &mut fast] {
                    if single { execute::<f32>(cpu, &op) } else { execute::<f64>(cpu, &op) }.unwrap();
                }
                assert_eq!(
                    (fast.f[4], fast.fcsr),
                    (plain.f[4], plain.fcsr | INEXACT),
                    "{} {:x?}",
                    instruction.name,
                    &plain.f[1..4]
                );
            }
        }
    }
}
