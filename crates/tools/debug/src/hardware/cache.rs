//! A cache as a grid.

use asmlab_core::Address;
use asmlab_core::text::{counted, counted_with_es};
use asmlab_models::{Cache, CacheChoice, CacheCounts, CacheLine, Miss, Touch};
use asmlab_session::Session;

use super::window;

const MOST_SETS: u32 = 64;
const MOST_WAYS: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CacheView {
    /// That of its setting.
    pub name: &'static str,
    pub choice: CacheChoice,
    pub counts: CacheCounts,
    /// The bits of an address that are its tag, its set and its offset, if the sets are a power of two.
    pub widths: Option<[u32; 3]>,
    /// The latest access.
    pub access: Option<Access>,
    /// Whether the instruction in MEM has made that, or for the code cache the one in IF. True with no pipeline.
    pub is_lit: bool,
    /// Where `sets` starts. It holds the line of the latest access.
    pub first_set: u32,
    pub first_way: u32,
    /// Each with its ways. A line that is not valid is `None`.
    pub sets: Vec<Vec<Option<LineView>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineView {
    pub tag: u32,
    /// That of its first byte.
    pub address: Address,
    pub is_dirty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: Address,
    /// The address by a label, if one is near.
    pub label: Option<String>,
    pub is_write: bool,
    pub tag: u32,
    pub set: u32,
    pub offset: u32,
    /// Where the line is now. A store that misses may bring none in.
    pub way: Option<u32>,
    /// `None` for a hit.
    pub miss: Option<Miss>,
    /// The line that was evicted to make room.
    pub victim: Option<LineView>,
}

impl CacheView {
    /// The figures so far, in a few words.
    pub fn summary(&self) -> String {
        format!(
            "{}, {}",
            counted(self.counts.hits(), "hit"),
            counted_with_es(self.counts.all_misses(), "miss")
        )
    }

    pub(super) fn new(name: &'static str, cache: &Cache, session: &Session) -> Self {
        let (choice, program) = (cache.choice, &session.program);
        let line = |line: &CacheLine| {
            line.address.map(|address| LineView {
                tag: cache.split(address)[0],
                address,
                is_dirty: line.is_dirty,
            })
        };
        let access = cache.last.map(|Touch { address, is_write, way, miss, victim, .. }| {
            let ([tag, set, offset], victim) = (cache.split(address), victim.as_ref().and_then(line));
            Access {
                address,
                label: program.describe(address),
                is_write,
                tag,
                set,
                offset,
                way,
                miss,
                victim,
            }
        });
        let sets = window(access.as_ref().map_or(0, |it| it.set), MOST_SETS, choice.sets);
        let ways = window(access.as_ref().and_then(|it| it.way).unwrap_or(0), MOST_WAYS, choice.ways);
        let [set_bits, offset_bits] = [choice.sets, choice.line].map(u32::trailing_zeros);
        let tag_bits = program.space.size.next_power_of_two().ilog2().saturating_sub(set_bits + offset_bits);
        Self {
            name,
            choice,
            counts: cache.counts,
            widths: choice.sets.is_power_of_two().then_some([tag_bits, set_bits, offset_bits]),
            access,
            is_lit: cache.last.is_some(),
            first_set: sets.start,
            first_way: ways.start,
            sets: sets
                .map(|set| ways.clone().map(|way| line(&cache.set(set)[way as usize])).collect())
                .collect(),
        }
    }
}
