//! `asmlab xorshift`.

mod period;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::period::{PeriodTest, all_ones};
use super::{SUCCESS, Status, messages};

const LARGEST_STATE: u32 = u128::BITS;

#[derive(clap::Args)]
#[command(after_help = "One word steps as      x ^= x << a;  x ^= x >> b;  x ^= x << c\n\
    Words x, ..., w step as t = x ^ x >> a;  t ^= t << b;  (x, ..., w) = (..., w, w ^ w << c ^ t)")]
pub struct Arguments {
    /// The bits in a word: 8, 16, 32 or 64
    #[arg(long, value_name = "N")]
    word_bits: u32,

    /// The words of state
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    words: u32,

    /// Which way a, b and c shift, as in `rlr` [default: lrl for one word, rll for more]
    #[arg(long, value_name = "DIRECTIONS", value_parser = directions)]
    shifts: Option<[bool; 3]>,
}

/// For each shift, whether it goes left.
fn directions(text: &str) -> Result<[bool; 3], &'static str> {
    let is_left = |letter: char| "rl".find(letter.to_ascii_lowercase()).map(|index| index == 1);
    let all: Option<Vec<bool>> = text.chars().map(is_left).collect();
    all.and_then(|all| all.try_into().ok()).ok_or("give three letters, each l or r")
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let (bits, words) = (arguments.word_bits, arguments.words);
    ensure!([8, 16, 32, 64].contains(&bits), "a word has 8, 16, 32 or 64 bits");
    ensure!(bits * words <= LARGEST_STATE, "all words together may have {LARGEST_STATE} bits");
    let test = PeriodTest::new(bits * words);
    let triples: Vec<[u32; 3]> =
        (1..bits).flat_map(|a| (1..bits).flat_map(move |b| (1..bits).map(move |c| [a, b, c]))).collect();
    let is_full = |triple: &[u32; 3]| test.is_full(|state| arguments.step(*triple, state));
    let found: Vec<_> = triples.into_par_iter().filter(is_full).collect();
    if found.is_empty() {
        messages::plain("no generator of this form has the full period: try other `--shifts`");
    }
    found.iter().try_for_each(|[a, b, c]| writeln!(io::stdout(), "{a} {b} {c}"))?;
    Ok(SUCCESS)
}

impl Arguments {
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
