//! `java.util.Random`, whose algorithm its documentation fixes.

const MULTIPLIER: u64 = 0x5_deec_e66d;
const INCREMENT: u64 = 11;
const STATE_MASK: u64 = (1 << 48) - 1;

/// A 48-bit linear congruential generator.
#[derive(Clone, Copy, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self((seed ^ MULTIPLIER) & STATE_MASK)
    }

    fn bits(&mut self, count: u32) -> u32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
        (self.0 >> (48 - count)) as u32
    }

    pub fn integer(&mut self) -> i32 {
        self.bits(32) as i32
    }

    /// An integer from 0 to `bound - 1`, for a bound from 1 to `i32::MAX`.
    pub fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.bits(31))) >> 31) as u32;
        }
        loop {
            // A draw from the last, incomplete run of `bound` values would favour small results.
            let draw = self.bits(31);
            if draw - draw % bound + bound <= 1 << 31 {
                return draw % bound;
            }
        }
    }

    /// A float in [0, 1).
    pub fn float(&mut self) -> f32 {
        self.bits(24) as f32 / (1 << 24) as f32
    }

    /// A double in [0, 1).
    pub fn double(&mut self) -> f64 {
        let high = u64::from(self.bits(26)) << 27;
        (high + u64::from(self.bits(27))) as f64 / (1_u64 << 53) as f64
    }
}
