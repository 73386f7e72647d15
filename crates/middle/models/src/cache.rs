//! A cache. It holds no data, only which lines it has.

use asmlab_core::{Address, Random};
use rustc_hash::FxHashMap;

use crate::{CacheChoice, Replacement};

#[derive(Clone)]
pub struct Cache {
    pub choice: CacheChoice,
    pub counts: CacheCounts,
    /// The latest access.
    pub last: Option<Touch>,
    /// Set by set.
    lines: Vec<CacheLine>,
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
    pub(crate) fn new(choice: CacheChoice) -> Self {
        let (count, random) = ((choice.sets * choice.ways) as usize, Random::new(choice.seed.into()));
        let (lines, ideal) = (vec![CacheLine::default(); count], FullyAssociative::new(count));
        Self { choice, counts: CacheCounts::default(), last: None, lines, random, ideal }
    }

    /// An address as its tag, its set and its offset in a line.
    #[inline]
    pub fn split(&self, address: Address) -> [u32; 3] {
        let CacheChoice { sets, line, .. } = self.choice;
        let (number, offset) = (address >> line.trailing_zeros(), address & (line - 1));
        if sets.is_power_of_two() {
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
        size_of_val(&self.lines[..]) + 16 * (self.ideal.nodes.len() + self.ideal.places.len())
    }

    /// An access to any bytes, which counts once for each of their lines. Gives the cycles that it costs.
    #[inline]
    pub(crate) fn access(
        &mut self,
        mut behind: Option<&mut Self>,
        address: Address,
        size: u32,
        is_write: bool,
        mut count: impl FnMut(Option<Miss>),
    ) -> u64 {
        let CacheChoice { line, addresses, penalty, .. } = self.choice;
        let (mut next, mut cycles) = (Some(address), 0);
        while let Some(part) =
            next.filter(|part| part - address < size && (addresses.0..=addresses.1).contains(part))
        {
            let touch = self.touch(part, is_write);
            count(touch.miss);
            cycles += if touch.has_filled() { u64::from(penalty) } else { 0 };
            if let Some(behind) = behind.as_deref_mut() {
                cycles += behind.serve(
                    touch.has_filled().then_some((part & !(line - 1), line)),
                    self.written_behind(&touch),
                );
            }
            next = (part | (line - 1)).checked_add(1);
        }
        cycles
    }

    /// Gives a line to the cache before it, and takes what that writes. Nothing waits for a write.
    #[inline]
    fn serve(&mut self, read: Option<(Address, u32)>, written: Option<(Address, u32)>) -> u64 {
        written.map(|(address, size)| self.access_alone(address, size, true));
        read.map_or(0, |(address, size)| self.access_alone(address, size, false))
    }

    #[inline(never)]
    fn access_alone(&mut self, address: Address, size: u32, is_write: bool) -> u64 {
        self.access(None, address, size, is_write, drop)
    }

    /// An access within one line.
    #[inline]
    fn touch(&mut self, address: Address, is_write: bool) -> Touch {
        let CacheChoice { ways, replacement, writes_through, allocates, .. } = self.choice;
        let [_, set, offset] = self.split(address);
        let (start, stamp, fills) = (address - offset, self.counts.accesses + 1, allocates || !is_write);
        let lines = &mut self.lines[(set * ways) as usize..][..ways as usize];
        let found = lines.iter().position(|line| line.address == Some(start));
        let ideal_miss = self.ideal.touch(start, fills);
        let (mut way, mut victim) = (found, None);
        if found.is_none() && fills {
            // An empty line has the lowest stamp.
            let mut chosen = (0..lines.len()).min_by_key(|&way| lines[way].stamp).unwrap_or(0);
            if replacement == Replacement::Random && lines[chosen].address.is_some() {
                chosen = self.random.below(lines.len());
            }
            let old = std::mem::replace(
                &mut lines[chosen],
                CacheLine { address: Some(start), is_dirty: false, stamp },
            );
            (way, victim) = (Some(chosen), old.address.and(Some(old)));
        }
        if let Some(line) = way.map(|way| &mut lines[way]) {
            line.is_dirty |= is_write && !writes_through;
            line.stamp = if replacement == Replacement::LeastRecent { stamp } else { line.stamp };
        }
        let miss = found.is_none().then(|| ideal_miss.unwrap_or(Miss::Conflict));
        let touch = Touch { address, is_write, set, way: way.map(|way| way as u32), miss, victim };
        self.counts.note(miss);
        self.counts.writebacks += u64::from(self.written_behind(&touch).is_some());
        *self.last.insert(touch)
    }

    /// What an access writes to the next level, as an address and a size.
    #[inline]
    fn written_behind(&self, touch: &Touch) -> Option<(Address, u32)> {
        match touch.victim.filter(|line| line.is_dirty) {
            Some(line) => line.address.zip(Some(self.choice.line)),
            None => (touch.is_write && (self.choice.writes_through || touch.way.is_none()))
                .then_some((touch.address, 1)),
        }
    }
}

/// The cache that tells the kinds of misses apart. Its lines form a ring, from the most recent to the least.
#[derive(Clone)]
struct FullyAssociative {
    /// Each line that has ever been in it, with its node or else [`Self::OUT`].
    places: FxHashMap<Address, u32>,
    /// The first only holds the ring together.
    nodes: Vec<Node>,
    capacity: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    line: Address,
    newer: u32,
    older: u32,
}

impl FullyAssociative {
    const OUT: u32 = 0;

    fn new(capacity: usize) -> Self {
        Self { places: FxHashMap::default(), nodes: vec![Node::default()], capacity }
    }

    #[inline]
    fn touch(&mut self, line: Address, fills: bool) -> Option<Miss> {
        let newest = self.nodes[0].older;
        if newest != 0 && self.nodes[newest as usize].line == line {
            None
        } else {
            self.touch_another(line, fills)
        }
    }

    fn touch_another(&mut self, line: Address, fills: bool) -> Option<Miss> {
        let (node, miss) = match self.places.get(&line) {
            None => (Self::OUT, Some(Miss::Compulsory)),
            Some(&node) => (node, (node == Self::OUT).then_some(Miss::Capacity)),
        };
        let node = match miss {
            None => self.unlink(node),
            Some(_) if !fills => return miss,
            Some(_) => {
                let node = self.free_node();
                self.places.insert(line, node);
                node
            }
        };
        let older = std::mem::replace(&mut self.nodes[0].older, node);
        self.nodes[node as usize] = Node { line, newer: 0, older };
        self.nodes[older as usize].newer = node;
        miss
    }

    fn free_node(&mut self) -> u32 {
        if self.nodes.len() <= self.capacity {
            self.nodes.push(Node::default());
            return self.nodes.len() as u32 - 1;
        }
        let oldest = self.nodes[0].newer;
        self.places.insert(self.nodes[oldest as usize].line, Self::OUT);
        self.unlink(oldest)
    }

    fn unlink(&mut self, node: u32) -> u32 {
        let Node { newer, older, .. } = self.nodes[node as usize];
        self.nodes[newer as usize].older = older;
        self.nodes[older as usize].newer = newer;
        node
    }
}
