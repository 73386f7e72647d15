//! The two IEEE 754 formats. A value of either is passed around as its bit pattern in a `u64`.

use std::ops::{Add, Div, Mul, Sub};

/// A number that is neither zero nor infinite: `significand * 2^exponent`.
#[derive(Clone, Copy, Debug)]
pub struct Finite {
    pub(crate) negative: bool,
    pub(crate) exponent: i32,
    pub(crate) significand: u128,
}

#[derive(Clone, Copy, Debug)]
pub enum Class {
    Zero,
    Finite(Finite),
    Infinite,
    Nan,
}

pub trait Format:
    Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Other: Format;
    const FRACTION_BITS: u32;
    const EXPONENT_BITS: u32;

    const SIGN: u64 = 1 << (Self::FRACTION_BITS + Self::EXPONENT_BITS);
    const SMALLEST_NORMAL: u64 = 1 << Self::FRACTION_BITS;
    const INFINITY: u64 = Self::SIGN - Self::SMALLEST_NORMAL;
    const CANONICAL_NAN: u64 = Self::INFINITY | Self::SMALLEST_NORMAL >> 1;
    /// The exponent of the last bit of a subnormal number.
    const LEAST_EXPONENT: i32 = 2 - (1 << (Self::EXPONENT_BITS - 1)) - Self::FRACTION_BITS as i32;

    fn from_pattern(bits: u64) -> Self;
    fn pattern(self) -> u64;
    fn from_integer(integer: i64) -> Self;
    fn from_other(other: Self::Other) -> Self;
    fn root(self) -> Self;
    fn fused(self, factor: Self, addend: Self) -> Self;

    fn is_signalling(bits: u64) -> bool {
        (Self::INFINITY + 1..Self::CANONICAL_NAN).contains(&(bits & !Self::SIGN))
    }

    fn class(bits: u64) -> Class {
        match bits & !Self::SIGN {
            0 => Class::Zero,
            magnitude if magnitude == Self::INFINITY => Class::Infinite,
            magnitude if magnitude > Self::INFINITY => Class::Nan,
            magnitude => {
                // Taking one from the exponent field leaves it in the place of the hidden bit.
                let steps = (magnitude >> Self::FRACTION_BITS).saturating_sub(1);
                let significand = (magnitude - (steps << Self::FRACTION_BITS)).into();
                Class::Finite(Finite {
                    negative: bits != magnitude,
                    exponent: Self::LEAST_EXPONENT + steps as i32,
                    significand,
                })
            }
        }
    }
}

impl Format for f32 {
    type Other = f64;
    const FRACTION_BITS: u32 = 23;
    const EXPONENT_BITS: u32 = 8;

    #[inline]
    fn from_pattern(bits: u64) -> Self {
        Self::from_bits(bits as u32)
    }

    #[inline]
    fn pattern(self) -> u64 {
        self.to_bits().into()
    }

    #[inline]
    fn from_integer(integer: i64) -> Self {
        integer as Self
    }

    #[inline]
    fn from_other(other: f64) -> Self {
        other as Self
    }

    #[inline]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}

impl Format for f64 {
    type Other = f32;
    const FRACTION_BITS: u32 = 52;
    const EXPONENT_BITS: u32 = 11;

    #[inline]
    fn from_pattern(bits: u64) -> Self {
        Self::from_bits(bits)
    }

    #[inline]
    fn pattern(self) -> u64 {
        self.to_bits()
    }

    #[inline]
    fn from_integer(integer: i64) -> Self {
        integer as Self
    }

    #[inline]
    fn from_other(other: f32) -> Self {
        other.into()
    }

    #[inline]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}
