//! IEEE 754 arithmetic on integers, with all five rounding modes and the flags as RISC-V and MIPS raise them.
//!
//! Each operation works out its result to more bits than the format has, with the last bit standing
//! for all that were lost, and `Unit::round` does the rest.

use crate::format::{Class, Finite, Format};

pub const INEXACT: u8 = 1;
pub const UNDERFLOW: u8 = 2;
pub const OVERFLOW: u8 = 4;
pub const DIVIDE_BY_ZERO: u8 = 8;
pub const INVALID: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
    Down,
    Up,
    NearestAway,
}

impl Rounding {
    pub fn from_bits(bits: u8) -> Option<Self> {
        [Self::NearestEven, Self::TowardZero, Self::Down, Self::Up, Self::NearestAway]
            .get(usize::from(bits))
            .copied()
    }

    /// The magnitude of `number` in whole units of `2^exponent`, and whether it had to be rounded.
    fn quantise(self, number: Finite, exponent: i32) -> (u128, bool) {
        let Ok(shift @ 1..) = u32::try_from(exponent - number.exponent) else {
            return (number.significand << (number.exponent - exponent), false);
        };
        let kept = number.significand.unbounded_shr(shift);
        let lost = number.significand - kept.unbounded_shl(shift);
        let against_half = lost.cmp(&1_u128.checked_shl(shift - 1).unwrap_or(u128::MAX));
        let away = match self {
            Self::NearestEven => against_half.is_gt() || (against_half.is_eq() && kept % 2 == 1),
            Self::NearestAway => against_half.is_ge(),
            Self::TowardZero => false,
            Self::Down => lost != 0 && number.negative,
            Self::Up => lost != 0 && !number.negative,
        };
        (kept + u128::from(away), lost != 0)
    }
}

impl Finite {
    /// The exponent of the leading bit.
    fn top(self) -> i32 {
        self.exponent + self.significand.ilog2() as i32
    }

    /// The same number with its leading bit moved up to this position.
    fn widened(self, position: u32) -> Self {
        let shift = position - self.significand.ilog2();
        Self { exponent: self.exponent - shift as i32, significand: self.significand << shift, ..self }
    }

    fn times(self, other: Self) -> Self {
        let (exponent, significand) = (self.exponent + other.exponent, self.significand * other.significand);
        Self { negative: self.negative != other.negative, exponent, significand }
    }
}

/// The state that an operation reads and adds to.
pub struct Unit {
    pub rounding: Rounding,
    pub flags: u8,
}

impl Unit {
    fn round<F: Format>(&mut self, number: Finite) -> u64 {
        let sign = if number.negative { F::SIGN } else { 0 };
        let ideal = number.top() - F::FRACTION_BITS as i32;
        let exponent = ideal.max(F::LEAST_EXPONENT);
        let (significand, inexact) = self.rounding.quantise(number, exponent);
        if inexact {
            // A result is tiny if it would still be below the normal range after rounding to full precision.
            let carry = (self.rounding.quantise(number, ideal).0 >> (F::FRACTION_BITS + 1)) as i32;
            self.flags |= INEXACT | if ideal + carry < F::LEAST_EXPONENT { UNDERFLOW } else { 0 };
        }
        // The hidden bit, and a carry out of it, add to the exponent field.
        let magnitude = (((exponent - F::LEAST_EXPONENT) as u128) << F::FRACTION_BITS) + significand;
        if magnitude < F::INFINITY.into() {
            return sign | magnitude as u64;
        }
        self.flags |= OVERFLOW | INEXACT;
        let stays_finite = match self.rounding {
            Rounding::NearestEven | Rounding::NearestAway => false,
            Rounding::TowardZero => true,
            Rounding::Down => !number.negative,
            Rounding::Up => number.negative,
        };
        sign | (F::INFINITY - u64::from(stays_finite))
    }

    /// Raises the invalid flag if an operand is a signalling NaN, and returns the NaN that results.
    pub fn signal<F: Format>(&mut self, operands: &[u64]) -> u64 {
        if operands.iter().any(|&bits| F::is_signalling(bits)) {
            self.flags |= INVALID;
        }
        F::CANONICAL_NAN
    }

    fn invalid<F: Format>(&mut self) -> u64 {
        self.flags |= INVALID;
        F::CANONICAL_NAN
    }

    /// The sum of two opposite numbers.
    fn cancelled<F: Format>(&self) -> u64 {
        if self.rounding == Rounding::Down { F::SIGN } else { 0 }
    }

    fn sum<F: Format>(&mut self, a: Finite, b: Finite) -> u64 {
        let (a, b) = (a.widened(125), b.widened(125));
        let (large, small) =
            if (a.exponent, a.significand) >= (b.exponent, b.significand) { (a, b) } else { (b, a) };
        let (aligned, lost) = Rounding::TowardZero.quantise(small, large.exponent);
        let aligned = aligned | u128::from(lost);
        let are_alike = large.negative == small.negative;
        match if are_alike { large.significand + aligned } else { large.significand - aligned } {
            0 => self.cancelled::<F>(),
            significand => self.round::<F>(Finite { significand, ..large }),
        }
    }

    pub fn add<F: Format>(&mut self, a: u64, b: u64) -> u64 {
        match (F::class(a), F::class(b)) {
            (Class::Finite(a), Class::Finite(b)) => self.sum::<F>(a, b),
            (Class::Nan, _) | (_, Class::Nan) => self.signal::<F>(&[a, b]),
            (Class::Infinite, Class::Infinite) if a != b => self.invalid::<F>(),
            (Class::Zero, Class::Zero) if a != b => self.cancelled::<F>(),
            (Class::Infinite, _) | (_, Class::Zero) => a,
            (_, Class::Infinite) | (Class::Zero, _) => b,
        }
    }

    pub fn multiply<F: Format>(&mut self, a: u64, b: u64) -> u64 {
        let sign = (a ^ b) & F::SIGN;
        match (F::class(a), F::class(b)) {
            (Class::Finite(a), Class::Finite(b)) => self.round::<F>(a.times(b)),
            (Class::Nan, _) | (_, Class::Nan) => self.signal::<F>(&[a, b]),
            (Class::Infinite, Class::Zero) | (Class::Zero, Class::Infinite) => self.invalid::<F>(),
            (Class::Infinite, _) | (_, Class::Infinite) => sign | F::INFINITY,
            (Class::Zero, _) | (_, Class::Zero) => sign,
        }
    }

    pub fn multiply_add<F: Format>(&mut self, a: u64, b: u64, c: u64) -> u64 {
        let (Class::Finite(x), Class::Finite(y)) = (F::class(a), F::class(b)) else {
            // The product is a zero, an infinity or NaN, so nothing is lost by rounding it.
            let product = self.multiply::<F>(a, b);
            return self.add::<F>(product, c);
        };
        match F::class(c) {
            Class::Finite(addend) => self.sum::<F>(x.times(y), addend),
            Class::Zero => self.round::<F>(x.times(y)),
            Class::Infinite => c,
            Class::Nan => self.signal::<F>(&[c]),
        }
    }

    pub fn divide<F: Format>(&mut self, a: u64, b: u64) -> u64 {
        let sign = (a ^ b) & F::SIGN;
        match (F::class(a), F::class(b)) {
            (Class::Finite(a), Class::Finite(b)) => {
                let a = a.widened(125);
                let significand =
                    (a.significand / b.significand) | u128::from(a.significand % b.significand != 0);
                let exponent = a.exponent - b.exponent;
                self.round::<F>(Finite { negative: sign != 0, exponent, significand })
            }
            (Class::Nan, _) | (_, Class::Nan) => self.signal::<F>(&[a, b]),
            (Class::Infinite, Class::Infinite) | (Class::Zero, Class::Zero) => self.invalid::<F>(),
            (Class::Finite(_), Class::Zero) => {
                self.flags |= DIVIDE_BY_ZERO;
                sign | F::INFINITY
            }
            (Class::Infinite, _) => sign | F::INFINITY,
            (Class::Zero, _) | (_, Class::Infinite) => sign,
        }
    }

    pub fn square_root<F: Format>(&mut self, a: u64) -> u64 {
        match F::class(a) {
            Class::Nan => self.signal::<F>(&[a]),
            Class::Zero => a,
            _ if a & F::SIGN != 0 => self.invalid::<F>(),
            Class::Infinite => a,
            Class::Finite(number) => {
                let number = number.widened(124 + number.top().rem_euclid(2) as u32);
                let root = number.significand.isqrt();
                let significand = root | u128::from(root * root != number.significand);
                self.round::<F>(Finite { exponent: number.exponent / 2, significand, ..number })
            }
        }
    }

    pub fn convert<From: Format, To: Format>(&mut self, a: u64) -> u64 {
        let sign = if a & From::SIGN == 0 { 0 } else { To::SIGN };
        match From::class(a) {
            Class::Finite(number) => self.round::<To>(number),
            Class::Zero => sign,
            Class::Infinite => sign | To::INFINITY,
            Class::Nan => {
                self.signal::<From>(&[a]);
                To::CANONICAL_NAN
            }
        }
    }

    pub fn round_integer<F: Format>(&mut self, integer: i128) -> u64 {
        let number = Finite { negative: integer < 0, exponent: 0, significand: integer.unsigned_abs() };
        if integer == 0 { 0 } else { self.round::<F>(number) }
    }

    /// A float as an integer from `least` to `most`.
    pub fn saturate<F: Format>(&mut self, a: u64, least: i128, most: i128) -> u64 {
        let signed = |magnitude: i128| if a & F::SIGN == 0 { magnitude } else { -magnitude };
        let (integer, inexact) = match F::class(a) {
            Class::Zero => (0, false),
            Class::Finite(number) if number.top() <= 64 => {
                let (magnitude, inexact) = self.rounding.quantise(number, 0);
                (signed(magnitude as i128), inexact)
            }
            Class::Finite(_) | Class::Infinite => (signed(i128::MAX), false),
            Class::Nan => (i128::MAX, false),
        };
        let result = integer.clamp(least, most);
        self.flags |= if result == integer { u8::from(inexact) } else { INVALID };
        result as u64
    }
}
