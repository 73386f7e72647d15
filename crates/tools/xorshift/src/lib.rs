//! The search for the shifts that give a xorshift generator its full period.

mod period;

use rayon::prelude::*;

use self::period::{PeriodTest, all_ones};

const LARGEST_STATE: u32 = u128::BITS;

/// The shape of a generator: everything except the distances of its three shifts.
pub struct Generator {
    pub word_bits: u32,
    /// The words of state.
    pub words: u32,
    /// For each shift, whether it goes left, if not the usual way.
    pub shifts: Option<[bool; 3]>,
}

impl Generator {
    /// The distances with which it has the full period, in order. The error is a cause, for a message.
    pub fn full_periods(&self) -> Result<Vec<[u32; 3]>, String> {
        let bits = Some(self.word_bits)
            .filter(|bits| [8, 16, 32, 64].contains(bits))
            .ok_or("a word has 8, 16, 32 or 64 bits")?;
        if bits * self.words > LARGEST_STATE {
            return Err(format!("all words together may have {LARGEST_STATE} bits"));
        }
        let test = PeriodTest::new(bits * self.words);
        let triples: Vec<[u32; 3]> =
            (1..bits).flat_map(|a| (1..bits).flat_map(move |b| (1..bits).map(move |c| [a, b, c]))).collect();
        let is_full = |triple: &[u32; 3]| test.is_full(|state| self.step(*triple, state));
        Ok(triples.into_par_iter().filter(is_full).collect())
    }

    /// The next state. The oldest word is its lowest.
    fn step(&self, distances: [u32; 3], state: u128) -> u128 {
        let lefts =
            self.shifts.unwrap_or(if self.words == 1 { [true, false, true] } else { [false, true, true] });
        let (mask, newest) = (all_ones(self.word_bits), self.word_bits * (self.words - 1));
        let mix = |word: u128, shift: usize| {
            (word ^ if lefts[shift] { word << distances[shift] } else { word >> distances[shift] }) & mask
        };
        let mixed = mix(mix(state & mask, 0), 1);
        if self.words == 1 {
            mix(mixed, 2)
        } else {
            state >> self.word_bits | (mix(state >> newest, 2) ^ mixed) << newest
        }
    }
}
