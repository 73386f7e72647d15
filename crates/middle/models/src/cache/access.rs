//! What an access does to a cache, and to the one behind it.

use asmlab_core::{Address, Sorting};

use super::{Cache, CacheLine, Miss, Touch};
use crate::{CacheChoice, Replacement};

/// From here on QtRvSim caches nothing, whether or not a device is there.
const UNCACHED: Address = 0xf000_0000;

impl Cache {
    /// An access to any bytes, which as a rule counts once for each of their lines. Gives the cycles that it costs.
    #[inline(always)]
    pub(crate) fn access(
        &mut self,
        behind: Option<&mut Self>,
        address: Address,
        size: u32,
        is_write: bool,
        mut count: impl FnMut(Option<Miss>),
    ) -> u64 {
        let goes_through = is_write && self.choice.writes_through;
        if self.is_one_part(address, size) && !goes_through && self.hit(address, is_write) {
            count(None);
            return 0;
        }
        self.access_parts(behind, address, size, is_write, count)
    }

    /// The line of a read that is a single access. Another such read of it straight afterwards changes nothing.
    pub(crate) fn only_line(&self, address: Address, size: u32) -> Option<Address> {
        (self.is_one_part(address, size) && self.watches(address)).then_some(address / self.choice.line)
    }

    /// While this stays the same, reads that have only hit will hit again, and only change the order of the lines.
    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.counts.all_misses() + self.ideal.changes
    }

    #[inline(always)]
    fn is_one_part(&self, address: Address, size: u32) -> bool {
        (address ^ address.wrapping_add(size).wrapping_sub(1)) & self.part_mask == 0
    }

    #[inline]
    fn watches(&self, address: Address) -> bool {
        self.choice.sees_devices || address < UNCACHED && !self.devices.contains(&address.into())
    }

    #[inline(never)]
    fn access_parts(
        &mut self,
        mut behind: Option<&mut Self>,
        mut address: Address,
        mut size: u32,
        is_write: bool,
        mut count: impl FnMut(Option<Miss>),
    ) -> u64 {
        let (CacheChoice { line, penalty, writes_through, .. }, mut cycles) = (self.choice, 0);
        while size > 0 && self.watches(address) {
            let part = (!self.part_mask & !address).min(size - 1) + 1;
            let (miss, is_held, victim) = match self.hit(address, is_write) {
                true => (None, true, None),
                false => {
                    let touch = self.miss(address, is_write);
                    (touch.miss, touch.way.is_some(), touch.victim)
                }
            };
            count(miss);
            let (has_filled, goes_on) = (miss.is_some() && is_held, is_write && (writes_through || !is_held));
            let dirty = victim.filter(|line| line.is_dirty).and_then(|line| line.address);
            self.counts.writebacks += u64::from(goes_on || dirty.is_some());
            cycles += if has_filled { u64::from(penalty) } else { 0 };
            // A victim makes room before its successor is read, and a store follows that. Nothing waits for a write.
            if let Some(behind) = behind.as_deref_mut() {
                dirty.map(|victim| behind.access_alone(victim, line, true));
                cycles +=
                    if has_filled { behind.access_alone(address & !(line - 1), line, false) } else { 0 };
                goes_on.then(|| behind.access_alone(address, part, true));
            }
            (address, size) = (address.wrapping_add(part), size - part);
        }
        cycles
    }

    #[inline(never)]
    fn access_alone(&mut self, address: Address, size: u32, is_write: bool) -> u64 {
        self.access(None, address, size, is_write, drop)
    }

    /// Takes in an access within one line, if that is held.
    #[inline(always)]
    fn hit(&mut self, address: Address, is_write: bool) -> bool {
        // The same use of the same line again changes no order.
        if let Some(last @ Touch { way: Some(_), .. }) = &mut self.last
            && last.address ^ address < self.choice.line
            && last.is_write == is_write
        {
            (last.address, last.miss, last.victim) = (address, None, None);
            self.counts.accesses += 1;
            return true;
        }
        let [_, set, offset] = self.split(address);
        let (ways, start) = (self.choice.ways, Some(address - offset));
        let mut way = 0;
        let line = loop {
            match &mut self.lines[(set * ways + way) as usize] {
                line if line.address == start => break line,
                _ if way + 1 == ways => return false,
                _ => way += 1,
            }
        };
        self.counts.accesses += 1;
        line.is_dirty |= is_write && !self.choice.writes_through;
        if matches!(self.choice.replacement, Replacement::LeastRecent) {
            line.stamp = self.counts.accesses;
        }
        self.ideal.renew(line.node, !is_write || self.choice.allocates);
        self.last = Some(Touch { address, is_write, set, way: Some(way), miss: None, victim: None });
        true
    }

    /// Takes in an access within one line that is not held.
    #[inline]
    fn miss(&mut self, address: Address, is_write: bool) -> Touch {
        let CacheChoice { ways, replacement, writes_through, allocates, fills_empty_first, .. } = self.choice;
        let ([_, set, offset], fills) = (self.split(address), allocates || !is_write);
        let (miss, node) = self.ideal.touch(address - offset, fills);
        self.counts.note(Some(miss));
        let mut touch = Touch { address, is_write, set, way: None, miss: Some(miss), victim: None };
        if fills {
            let lines = &mut self.lines[(set * ways) as usize..][..ways as usize];
            if self.choice.heeds_fences && lines.iter().all(|line| line.address.is_none()) {
                self.used_sets.push(set);
            }
            // An empty line has the lowest stamp.
            let mut way = (0..lines.len()).min_by_key(|&way| lines[way].stamp).unwrap_or(0);
            if replacement == Replacement::Random && (lines[way].address.is_some() || !fills_empty_first) {
                way = self.random.below(lines.len());
            }
            let (is_dirty, stamp) = (is_write && !writes_through, self.counts.accesses);
            let new = CacheLine { address: Some(address - offset), is_dirty, stamp, node };
            let old = std::mem::replace(&mut lines[way], new);
            (touch.way, touch.victim) = (Some(way as u32), old.address.and(Some(old)));
        }
        *self.last.insert(touch)
    }

    /// Takes in a fence, at which QtRvSim's caches put out every line, way by way.
    pub(crate) fn meet_fence(&mut self, mut behind: Option<&mut Self>) {
        if !self.choice.heeds_fences {
            return;
        }
        let CacheChoice { ways, line: size, .. } = self.choice;
        self.used_sets.order();
        for way in 0..ways {
            for set in &self.used_sets {
                let line = std::mem::take(&mut self.lines[(set * ways + way) as usize]);
                if let Some(address) = line.address.filter(|_| line.is_dirty) {
                    self.counts.writebacks += 1;
                    behind.as_deref_mut().map(|behind| behind.access_alone(address, size, true));
                }
            }
        }
        (self.last, self.used_sets) = (None, Vec::new());
        self.ideal.empty(self.lines.len());
    }
}
