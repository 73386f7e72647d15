//! A cache. It holds no data, only which lines it has.

mod access;
mod ideal;
mod random;

use std::ops::Range;

use asmlab_core::Address;

use self::ideal::FullyAssociative;
use self::random::Random;
use crate::CacheChoice;
use crate::choice::Grain;

#[derive(Clone)]
pub struct Cache {
    pub choice: CacheChoice,
    pub counts: CacheCounts,
    /// The latest access.
    pub last: Option<Touch>,
    devices: Range<u64>,
    /// Set by set.
    lines: Vec<CacheLine>,
    /// The sets that hold anything, so that a fence need not go through all.
    used_sets: Vec<u32>,
    /// Two bytes are in one access if their addresses agree in these bits.
    part_mask: u32,
    random: Random,
    ideal: FullyAssociative,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheCounts {
    pub accesses: u64,
    /// By [`Miss`].
    pub misses: [u64; 3],
    /// The writes to the next level: of a dirty line that is put out, and of a store that goes through or past.
    pub writebacks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The line has never been in the cache.
    Compulsory,
    /// A fully associative cache of this size, with LRU, would miss too.
    Capacity,
    Conflict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheLine {
    /// The address of its first byte, if it holds anything.
    pub address: Option<Address>,
    pub is_dirty: bool,
    /// The number of the access that used it last, or for FIFO brought it in.
    pub stamp: u64,
    /// Its place in the cache that tells the kinds of misses apart.
    node: u32,
}

/// What an access to one line did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub address: Address,
    pub is_write: bool,
    pub set: u32,
    /// Where the line is now. A store that misses may bring none in.
    pub way: Option<u32>,
    pub miss: Option<Miss>,
    /// The line that was put out.
    pub victim: Option<CacheLine>,
}

impl Miss {
    pub const ALL: [Self; 3] = [Self::Compulsory, Self::Capacity, Self::Conflict];

    pub fn name(self) -> &'static str {
        ["compulsory", "capacity", "conflict"][self as usize]
    }
}

impl CacheCounts {
    pub fn all_misses(&self) -> u64 {
        self.misses.iter().sum()
    }

    pub fn hits(&self) -> u64 {
        self.accesses - self.all_misses()
    }

    #[inline]
    pub(crate) fn note(&mut self, miss: Option<Miss>) {
        self.accesses += 1;
        if let Some(miss) = miss {
            self.misses[miss as usize] += 1;
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.accesses += other.accesses;
        self.misses.iter_mut().zip(other.misses).for_each(|(own, more)| *own += more);
    }
}

impl Touch {
    /// Whether a line was brought in.
    pub fn has_filled(&self) -> bool {
        self.miss.is_some() && self.way.is_some()
    }
}

impl Cache {
    pub(crate) fn new(choice: CacheChoice, devices: Range<u64>) -> Self {
        let random = if choice.draws_as_java { Random::java(choice.seed) } else { Random::gnu(choice.seed) };
        let count = (choice.sets * choice.ways) as usize;
        let (lines, ideal) = (vec![CacheLine::default(); count], FullyAssociative::new(count));
        let part_mask = match choice.grain {
            Grain::Line => !(choice.line - 1),
            Grain::Word => !(choice.line.min(4) - 1),
            Grain::Whole => 0,
        };
        Self {
            choice,
            devices,
            part_mask,
            counts: CacheCounts::default(),
            last: None,
            lines,
            used_sets: Vec::new(),
            random,
            ideal,
        }
    }

    /// An address as its tag, its set and its offset in a line.
    #[inline]
    pub fn split(&self, address: Address) -> [u32; 3] {
        let CacheChoice { sets, line, .. } = self.choice;
        let (number, offset) = (address >> line.trailing_zeros(), address & (line - 1));
        if sets & (sets - 1) == 0 {
            [number >> sets.trailing_zeros(), number & (sets - 1), offset]
        } else {
            [number / sets, number % sets, offset]
        }
    }

    /// The ways of a set.
    pub fn set(&self, set: u32) -> &[CacheLine] {
        &self.lines[(set * self.choice.ways) as usize..][..self.choice.ways as usize]
    }

    pub(crate) fn size(&self) -> usize {
        size_of_val(&self.lines[..]) + self.ideal.size()
    }
}
