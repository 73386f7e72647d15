//! Whether a step that is linear over GF(2) visits every state but zero.
//!
//! It does when its matrix's minimal polynomial has full degree and is primitive. Arithmetic modulo that
//! polynomial gives the matrix's powers at a small part of the cost of multiplying matrices.

/// The test for states of one size, from 2 to 128 bits.
pub struct PeriodTest {
    bits: u32,
    /// The full period, divided by each of its prime factors.
    shorter_periods: Vec<u128>,
}

/// Polynomials modulo x^bits + `lower_terms`.
struct Ring {
    bits: u32,
    lower_terms: u128,
}

pub fn all_ones(bits: u32) -> u128 {
    u128::MAX >> (128 - bits)
}

impl PeriodTest {
    pub fn new(bits: u32) -> Self {
        let period = all_ones(bits);
        Self {
            bits,
            shorter_periods: odd_prime_factors(period).into_iter().map(|prime| period / prime).collect(),
        }
    }

    pub fn is_full(&self, step: impl Fn(u128) -> u128) -> bool {
        let states = std::iter::successors(Some(1), |&state| Some(step(state)));
        let taps = shortest_recurrence(states.take(2 * self.bits as usize).map(|state| state & 1 == 1));
        if taps >> (self.bits - 1) == 0 {
            return false;
        }
        // This is the minimal polynomial backwards, which is primitive if that is.
        let ring = Ring { bits: self.bits, lower_terms: (taps << 1 | 1) & all_ones(self.bits) };
        ring.power_of_x(all_ones(self.bits)) == 1
            && self.shorter_periods.iter().all(|&period| ring.power_of_x(period) != 1)
    }
}

/// By Berlekamp and Massey's method. Bit i is set if a term depends on the one i + 1 before it.
fn shortest_recurrence(sequence: impl Iterator<Item = bool>) -> u128 {
    let (mut taps, mut former_taps, mut history) = (0_u128, 0_u128, 0_u128);
    let (mut length, mut gap) = (0, 1);
    for (index, term) in (0_u32..).zip(sequence) {
        if term != ((taps & history).count_ones() % 2 == 1) {
            let corrected = taps ^ 1_u128.unbounded_shl(gap - 1) ^ former_taps.unbounded_shl(gap);
            if 2 * length <= index {
                (length, former_taps, gap) = (index + 1 - length, taps, 0);
            }
            taps = corrected;
        }
        (gap, history) = (gap + 1, history << 1 | u128::from(term));
    }
    taps
}

impl Ring {
    fn times_x(&self, polynomial: u128) -> u128 {
        let overflow = polynomial >> (self.bits - 1);
        (polynomial << 1 & all_ones(self.bits)) ^ (self.lower_terms * overflow)
    }

    fn square(&self, polynomial: u128) -> u128 {
        (0..self.bits).rev().fold(0, |sum, bit| self.times_x(sum) ^ (polynomial * (polynomial >> bit & 1)))
    }

    fn power_of_x(&self, exponent: u128) -> u128 {
        (0..self.bits).rev().fold(1, |power, bit| match self.square(power) {
            squared if exponent >> bit & 1 == 1 => self.times_x(squared),
            squared => squared,
        })
    }
}

/// Trial division is quick for 2^n - 1 where n is a multiple of 8: no divisor above 2^24 is ever tried.
fn odd_prime_factors(mut number: u128) -> Vec<u128> {
    let (mut primes, mut divisor) = (Vec::new(), 3);
    while divisor * divisor <= number {
        if number.is_multiple_of(divisor) {
            primes.push(divisor);
            number /= divisor;
        } else {
            divisor += 2;
        }
    }
    primes.push(number);
    primes.dedup();
    primes
}
