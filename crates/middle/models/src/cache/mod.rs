//! A cache. It holds no data, only which lines it has.

mod ideal;
mod random;

use asmlab_core::Address;

use self::ideal::FullyAssociative;
use self::random::Random;
use crate::choice::Grain;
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
        let (count, random) = ((choice.sets * choice.ways) as usize, Random::new(choice.seed));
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
        size_of_val(&self.lines[..]) + self.ideal.size()
    }

    /// An access to any bytes, which as a rule counts once for each of their lines. Gives the cycles that it costs.
    #[inline]
    pub(crate) fn access(
        &mut self,
        behind: Option<&mut Self>,
        address: Address,
        size: u32,
        is_write: bool,
        mut count: impl FnMut(Option<Miss>),
    ) -> u64 {
        if !is_write && self.reads_again(address, size) {
            count(None);
            return 0;
        }
        self.access_lines(behind, address, size, is_write, count)
    }

    /// Takes in a read within the line that was read last, as most of those of code are. It is the newest already.
    #[inline]
    fn reads_again(&mut self, address: Address, size: u32) -> bool {
        let CacheChoice { line, ways, replacement, .. } = self.choice;
        let Some(last @ Touch { is_write: false, way: Some(_), .. }) = &mut self.last else { return false };
        if size > 4
            || (address ^ last.address) | (address.wrapping_add(size.saturating_sub(1)) ^ last.address)
                >= line
        {
            return false;
        }
        (last.address, last.miss, last.victim) = (address, None, None);
        self.counts.accesses += 1;
        if replacement == Replacement::LeastRecent {
            self.lines[(last.set * ways + last.way.unwrap_or(0)) as usize].stamp = self.counts.accesses;
        }
        true
    }

    fn access_lines(
        &mut self,
        mut behind: Option<&mut Self>,
        address: Address,
        size: u32,
        is_write: bool,
        mut count: impl FnMut(Option<Miss>),
    ) -> u64 {
        let CacheChoice { line, addresses, penalty, grain, .. } = self.choice;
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
                    !self.choice.writes_through,
                );
            }
            next = match grain {
                Grain::Line => (part | (line - 1)).checked_add(1),
                Grain::Word => (part | (line.min(4) - 1)).checked_add(1),
                Grain::Whole => None,
            };
        }
        cycles
    }

    /// Gives a line to the cache before it, and takes what that writes. Nothing waits for a write.
    #[inline]
    fn serve(
        &mut self,
        read: Option<(Address, u32)>,
        written: Option<(Address, u32)>,
        is_victim: bool,
    ) -> u64 {
        // A victim makes room before its successor is read. A store that goes through follows that.
        let (victim, store) = if is_victim { (written, None) } else { (None, written) };
        victim.map(|(address, size)| self.access_alone(address, size, true));
        let cycles = read.map_or(0, |(address, size)| self.access_alone(address, size, false));
        store.map(|(address, size)| self.access_alone(address, size, true));
        cycles
    }

    #[inline(never)]
    fn access_alone(&mut self, address: Address, size: u32, is_write: bool) -> u64 {
        self.access(None, address, size, is_write, drop)
    }

    /// An access within one line.
    #[inline]
    fn touch(&mut self, address: Address, is_write: bool) -> Touch {
        let CacheChoice { ways, replacement, writes_through, allocates, fills_empty_first, .. } = self.choice;
        let [_, set, offset] = self.split(address);
        let (start, stamp, fills) = (address - offset, self.counts.accesses + 1, allocates || !is_write);
        let lines = &mut self.lines[(set * ways) as usize..][..ways as usize];
        let found = lines.iter().position(|line| line.address == Some(start));
        let ideal_miss = self.ideal.touch(start, fills);
        let (mut way, mut victim) = (found, None);
        if found.is_none() && fills {
            // An empty line has the lowest stamp.
            let mut chosen = (0..lines.len()).min_by_key(|&way| lines[way].stamp).unwrap_or(0);
            if replacement == Replacement::Random && (lines[chosen].address.is_some() || !fills_empty_first) {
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
