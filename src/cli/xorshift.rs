//! `asmlab xorshift`.

use std::io::{self, Write};

use anyhow::Result;
use asmlab_system::messages;
use asmlab_xorshift::Generator;

use super::{SUCCESS, Status};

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
    let generator =
        Generator { word_bits: arguments.word_bits, words: arguments.words, shifts: arguments.shifts };
    let found = generator.full_periods().map_err(anyhow::Error::msg)?;
    if found.is_empty() {
        messages::plain("no generator of this form has the full period: try other `--shifts`");
    }
    found.iter().try_for_each(|[a, b, c]| writeln!(io::stdout(), "{a} {b} {c}"))?;
    Ok(SUCCESS)
}
