//! Floats as the architecture has them, for executables: with rounding modes, flags, traps and MIPS's own NaNs.

use asmlab_floats::{Format, INVALID, Rounding, Unit};

use super::float::holds;
use super::{Cpu, FloatOp, Op};

/// In a comparison's condition: any NaN is invalid, and not only a signalling one.
const SIGNALS: u32 = 8;

/// `None`, and nothing has changed, if the instruction traps.
#[inline(never)]
pub(super) fn execute<F: Format>(cpu: &mut Cpu, op: &Op) -> Option<()> {
    use FloatOp::*;
    let control = cpu.float_control;
    let mut unit = Arithmetic {
        soft: Unit { rounding: control.rounding(), flags: 0 },
        native_floats_suffice: control.native_floats_suffice,
        flushes: control.flushes(),
    };
    let (a, b) = (read::<F>(cpu, op.rs1), read::<F>(cpu, op.rs2));
    let one = F::INFINITY >> 1 & F::INFINITY;
    let result = match op.float {
        Recip => unit.compute::<F>(Div, one, a),
        Rsqrt => {
            let root = unit.compute::<F>(Sqrt, a, a);
            unit.compute::<F>(Div, one, root)
        }
        MulAdd | MulSub | NegMulAdd | NegMulSub => {
            let (product, addend) = (unit.compute::<F>(Mul, a, b), read::<F>(cpu, op.imm as u8));
            let sum = unit.compute::<F>(
                if matches!(op.float, MulAdd | NegMulAdd) { Add } else { Sub },
                product,
                addend,
            );
            if matches!(op.float, MulAdd | MulSub) { sum } else { sum ^ F::SIGN }
        }
        FromWord => unit.soft.round_integer::<F>((cpu.f[usize::from(op.rs1)] as i32).into()),
        Convert => match read::<F::Other>(cpu, op.rs1) {
            other if unit.finds_nan::<F::Other>(other, other) => nan::<F>(),
            other => unit.finish::<F>(|soft| soft.convert::<F::Other, F>(other)),
        },
        Round | Trunc | Ceil | Floor | ToWord => {
            let word = unit.word::<F>(op.float, a);
            cpu.float_control.raise(unit.soft.flags)?;
            cpu.f[usize::from(op.rd)] = word;
            return Some(());
        }
        Equal | Less | LessOrEqual | Compare => {
            let is_invalid = unit.finds_nan::<F>(a, b) && op.imm & SIGNALS != 0;
            cpu.float_control.raise(if is_invalid { INVALID } else { unit.soft.flags })?;
            cpu.set_flag(op.flag, holds(op.imm, F::from_pattern(a).partial_cmp(&F::from_pattern(b))));
            return Some(());
        }
        Sqrt => unit.compute::<F>(Sqrt, a, a),
        operation => unit.compute::<F>(operation, a, b),
    };
    if unit.soft.flags != 0 {
        cpu.float_control.raise(unit.soft.flags)?;
    }
    if size_of::<F>() == 8 {
        cpu.set_pair(op.rd, result)
    } else {
        cpu.f[usize::from(op.rd)] = result as u32
    }
    Some(())
}

fn read<F: Format>(cpu: &Cpu, register: u8) -> u64 {
    if size_of::<F>() == 8 { cpu.pair(register) } else { cpu.f[usize::from(register)].into() }
}

/// The NaN that every operation gives. Unlike elsewhere, the top bit of a quiet one's fraction is clear.
fn nan<F: Format>() -> u64 {
    F::CANONICAL_NAN - 1
}

struct Arithmetic {
    soft: Unit,
    native_floats_suffice: bool,
    flushes: bool,
}

impl Arithmetic {
    /// Whether either is NaN. A signalling one raises a flag.
    fn finds_nan<F: Format>(&mut self, a: u64, b: u64) -> bool {
        let magnitude = (a & !F::SIGN).max(b & !F::SIGN);
        self.soft.flags |= if magnitude >= F::CANONICAL_NAN { INVALID } else { 0 };
        magnitude > F::INFINITY
    }

    /// A sum, a difference, a product, a quotient or a root.
    #[inline(always)]
    fn compute<F: Format>(&mut self, operation: FloatOp, a: u64, b: u64) -> u64 {
        let (x, y) = (F::from_pattern(a), F::from_pattern(b));
        let native_result = match operation {
            FloatOp::Add => x + y,
            FloatOp::Sub => x - y,
            FloatOp::Mul => x * y,
            FloatOp::Div => x / y,
            _ => x.root(),
        };
        // The smallest normal number may have been rounded up from an underflow.
        let is_normal = (F::SMALLEST_NORMAL + 1..F::INFINITY).contains(&(native_result.pattern() & !F::SIGN));
        if self.native_floats_suffice && is_normal {
            native_result.pattern()
        } else {
            self.compute_slowly::<F>(operation, a, b)
        }
    }

    #[inline(never)]
    fn compute_slowly<F: Format>(&mut self, operation: FloatOp, a: u64, b: u64) -> u64 {
        if self.finds_nan::<F>(a, b) {
            return nan::<F>();
        }
        self.finish::<F>(|soft| match operation {
            FloatOp::Add => soft.add::<F>(a, b),
            FloatOp::Sub => soft.add::<F>(a, b ^ F::SIGN),
            FloatOp::Mul => soft.multiply::<F>(a, b),
            FloatOp::Div => soft.divide::<F>(a, b),
            _ => soft.square_root::<F>(a),
        })
    }

    fn finish<F: Format>(&mut self, compute: impl FnOnce(&mut Unit) -> u64) -> u64 {
        match compute(&mut self.soft) {
            bits if bits == F::CANONICAL_NAN => nan::<F>(),
            bits if self.flushes && bits & !F::SIGN < F::SMALLEST_NORMAL => bits & F::SIGN,
            bits => bits,
        }
    }

    /// Whatever does not fit gives the greatest integer.
    fn word<F: Format>(&mut self, operation: FloatOp, a: u64) -> u32 {
        self.soft.rounding = match operation {
            FloatOp::Round => Rounding::NearestEven,
            FloatOp::Trunc => Rounding::TowardZero,
            FloatOp::Ceil => Rounding::Up,
            FloatOp::Floor => Rounding::Down,
            _ => self.soft.rounding,
        };
        let word = self.soft.saturate::<F>(a, i32::MIN.into(), i32::MAX.into());
        if self.soft.flags & INVALID == 0 { word as u32 } else { i32::MAX as u32 }
    }
}
