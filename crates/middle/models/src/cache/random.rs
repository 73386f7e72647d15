//! The random numbers with which other tools choose their victims.

const LENGTH: usize = 31;
const LAG: usize = 3;
const MULTIPLIER: u64 = 0x5_deec_e66d;

#[derive(Clone)]
pub(super) enum Random {
    /// `rand` in GNU's C library, which Ripes and QtRvSim use on Linux. Each number is the sum of those 31 and 3 places
    /// before it, less its lowest bit.
    Gnu { latest: [u32; LENGTH], oldest: usize },
    /// `java.util.Random`, which RARS and MARS use. Only the low 48 bits count.
    Java(u64),
}

impl Random {
    pub(super) fn gnu(seed: u32) -> Self {
        let mut latest = [seed.max(1); LENGTH];
        for index in 1..LENGTH {
            latest[index] = (16807 * i64::from(latest[index - 1] as i32)).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut random = Self::Gnu { latest, oldest: LAG };
        (0..10 * LENGTH).for_each(|_| _ = random.below(1));
        random
    }

    pub(super) fn java(seed: u32) -> Self {
        Self::Java(u64::from(seed) ^ MULTIPLIER)
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        match self {
            Self::Gnu { latest, oldest } => {
                let sum = latest[*oldest].wrapping_add(latest[(*oldest + LENGTH - LAG) % LENGTH]);
                latest[*oldest] = sum;
                *oldest = (*oldest + 1) % LENGTH;
                (sum >> 1) as usize % bound
            }
            Self::Java(state) => {
                *state = state.wrapping_mul(MULTIPLIER).wrapping_add(11);
                let (number, bound) = (*state >> 17 & 0x7fff_ffff, bound as u64);
                (if bound.is_power_of_two() { (number * bound) >> 31 } else { number % bound }) as usize
            }
        }
    }
}
