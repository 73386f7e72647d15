//! Seeded random numbers.

/// SplitMix64. A library's sequence may change, and a seed that a user has stored must keep its meaning.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The sequence that follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next number, from `least` to `most`.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let choices = u128::from(most.abs_diff(least)) + 1;
        least.wrapping_add_unsigned(((u128::from(mixed ^ mixed >> 31) * choices) >> 64) as u64)
    }

    /// The next index into `length` things, of which there is at least one.
    pub fn below(&mut self, length: usize) -> usize {
        self.between(0, length as i64 - 1) as usize
    }
}
