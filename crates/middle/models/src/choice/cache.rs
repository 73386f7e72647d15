//! The settings of a cache.

use std::fmt;

use asmlab_core::text::counted;

use super::words::Words;

const MOST_LINES: u32 = 1 << 20;
const MOST_WAYS: u32 = 1 << 12;
const LONGEST_LINE: u32 = 1 << 16;
const LARGEST_PENALTY: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CacheChoice {
    pub sets: u32,
    pub ways: u32,
    /// The bytes of a line, which are a power of two.
    pub line: u32,
    pub replacement: Replacement,
    pub writes_through: bool,
    /// Whether a store that misses brings its line in.
    pub allocates: bool,
    /// The cycles that bringing a line in costs.
    pub penalty: u32,
    pub seed: u32,
    /// Whether an access to a device goes through it.
    pub sees_devices: bool,
    /// Whether what system calls read and write goes through it.
    pub sees_calls: bool,
    /// Whether a random choice is made only in a full set.
    pub fills_empty_first: bool,
    pub(crate) draws_as_java: bool,
    /// Whether `fence` empties it.
    pub(crate) heeds_fences: bool,
    pub(crate) grain: Grain,
}

/// How many accesses a load or a store is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// One for each line that it touches.
    Line,
    /// One for each four bytes.
    Word,
    /// One, to its first byte.
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    LeastRecent,
    Oldest,
    Random,
}

impl Replacement {
    pub const NAMES: [(&str, Self); 3] =
        [("lru", Self::LeastRecent), ("fifo", Self::Oldest), ("random", Self::Random)];
}

impl CacheChoice {
    /// The values of `write`, each with whether it writes through.
    pub const WRITE_POLICIES: [(&str, bool); 2] = [("back", false), ("through", true)];

    pub const DEFAULT: Self = Self {
        sets: 64,
        ways: 1,
        line: 16,
        replacement: Replacement::LeastRecent,
        writes_through: false,
        allocates: true,
        penalty: 0,
        seed: 1,
        sees_devices: false,
        sees_calls: false,
        fills_empty_first: true,
        draws_as_java: false,
        heeds_fences: false,
        grain: Grain::Line,
    };

    pub const PRESETS: [(&str, Self); 4] = [
        ("default", Self::DEFAULT),
        (
            "rars",
            Self {
                sets: 8,
                seed: 0,
                sees_calls: true,
                draws_as_java: true,
                grain: Grain::Word,
                ..Self::DEFAULT
            },
        ),
        ("ripes", Self { sets: 32, sees_devices: true, grain: Grain::Whole, ..Self::DEFAULT }),
        (
            "qtrvsim",
            Self {
                sets: 4,
                ways: 2,
                line: 8,
                replacement: Replacement::Random,
                writes_through: true,
                allocates: false,
                sees_calls: true,
                fills_empty_first: false,
                heeds_fences: true,
                ..Self::DEFAULT
            },
        ),
    ];

    pub(super) fn read(text: &str) -> Result<Self, String> {
        let keys = ["sets", "ways", "line", "size", "replace", "write", "allocate", "penalty", "seed"];
        let (preset, words) = Words::read(text, &Self::PRESETS, &keys)?;
        let line = words.number("line", 1..=LONGEST_LINE)?.unwrap_or(preset.line);
        if !line.is_power_of_two() {
            return Err(format!("`line` is a power of two, not {line}"));
        }
        let (sets, ways) = preset.shape(&words, line)?;
        Ok(Self {
            sets,
            ways,
            line,
            replacement: words.choice("replace", &Replacement::NAMES)?.unwrap_or(preset.replacement),
            writes_through: words.choice("write", &Self::WRITE_POLICIES)?.unwrap_or(preset.writes_through),
            allocates: words.switch("allocate")?.unwrap_or(preset.allocates),
            penalty: words.number("penalty", 0..=LARGEST_PENALTY)?.unwrap_or(preset.penalty),
            seed: words.number("seed", 0..=u32::MAX)?.unwrap_or(preset.seed),
            ..preset
        })
    }

    /// The sets and the ways. `size` settles whichever of them is not given.
    fn shape(&self, words: &Words, line: u32) -> Result<(u32, u32), String> {
        let is_full = words.get("ways").is_some_and(|ways| ways.eq_ignore_ascii_case("full"));
        let (sets, size) = (words.number("sets", 1..=MOST_LINES)?, words.number("size", 1..=1 << 30)?);
        let ways = if is_full { None } else { words.number("ways", 1..=MOST_WAYS)? };
        let lines = size.map(|size| size / line);
        let (sets, ways) = match (sets, ways, lines) {
            _ if is_full => (1, lines.unwrap_or(sets.unwrap_or(self.sets) * self.ways)),
            (Some(sets), None, Some(lines)) => (sets, lines / sets),
            (None, _, Some(lines)) => (lines / ways.unwrap_or(self.ways), ways.unwrap_or(self.ways)),
            _ => (sets.unwrap_or(self.sets), ways.unwrap_or(self.ways)),
        };
        let lines = u64::from(sets) * u64::from(ways);
        match size {
            Some(size) if u64::from(size) != lines * u64::from(line) => {
                Err(format!("`size` is `sets` times `ways` times `line`, and no such numbers give {size}"))
            }
            _ if ways > MOST_WAYS => Err(format!("`ways` can be {MOST_WAYS} at most")),
            _ if lines > MOST_LINES.into() => Err(format!("`sets` times `ways` can be {MOST_LINES} at most")),
            _ => Ok((sets, ways)),
        }
    }

    /// The bytes that it holds.
    pub fn size(&self) -> u64 {
        u64::from(self.sets) * u64::from(self.ways) * u64::from(self.line)
    }
}

impl fmt::Display for CacheChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [size, line] = [self.size(), self.line.into()].map(|bytes| counted(bytes, "byte"));
        let [sets, ways] =
            [(self.sets, "set"), (self.ways, "way")].map(|(count, noun)| counted(count.into(), noun));
        write!(out, "{size}: {sets}, {ways}, {line} in a line")
    }
}
