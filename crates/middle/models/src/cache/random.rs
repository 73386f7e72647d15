//! The numbers of `rand` in GNU's C library, with which Ripes and QtRvSim choose their victims on Linux.

const LENGTH: usize = 31;
const LAG: usize = 3;

/// Each number is the sum of those 31 and 3 places before it, less its lowest bit.
#[derive(Clone)]
pub(super) struct Random {
    latest: [u32; LENGTH],
    oldest: usize,
}

impl Random {
    pub(super) fn new(seed: u32) -> Self {
        let mut latest = [seed.max(1); LENGTH];
        for index in 1..LENGTH {
            latest[index] = (16807 * i64::from(latest[index - 1] as i32)).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut random = Self { latest, oldest: LAG };
        (0..10 * LENGTH).for_each(|_| _ = random.below(1));
        random
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        let sum = self.latest[self.oldest].wrapping_add(self.latest[(self.oldest + LENGTH - LAG) % LENGTH]);
        self.latest[self.oldest] = sum;
        self.oldest = (self.oldest + 1) % LENGTH;
        (sum >> 1) as usize % bound
    }
}
