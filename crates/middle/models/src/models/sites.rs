//! The instructions that a run has met, each taken apart once.

use std::ops::{Deref, DerefMut, RangeInclusive};

use asmlab_core::{Address, Dissected, Machine, Target};
use rustc_hash::FxHashMap;

use crate::pipeline::{Passage, Why};
use crate::{CacheCounts, Cause, PredictorCounts};

/// More bytes than any instruction has.
const LONGEST_INSTRUCTION: u32 = 16;

/// A slice of sites, whose indices are their numbers.
#[derive(Clone)]
pub(crate) struct Sites {
    target: &'static dyn Target,
    /// The first is made up, so that the first real one has one before it.
    all: Vec<Site>,
    numbers: FxHashMap<Address, usize>,
    /// The one that ran last.
    previous: usize,
    /// The lowest address and the highest.
    extent: (Address, Address),
    /// Whether one has gone stale since this was last cleared.
    pub(super) has_changed: bool,
}

/// An instruction in memory, and what it has cost.
#[derive(Clone, Default)]
pub(crate) struct Site {
    pub(crate) address: Address,
    pub(super) instruction: Dissected,
    pub(super) is_fence: bool,
    /// Whether its bytes may have changed since.
    is_stale: bool,
    pub(crate) runs: u64,
    pub(crate) stalls: u64,
    pub(crate) flushed: u64,
    /// For each of [`Cause::STALLS`], the cycles that it has lost, and the last time that it did.
    pub(crate) stalled: Option<Box<[(u64, Passage); 5]>>,
    /// Why what followed it was last thrown away.
    pub(crate) detoured: Option<Why>,
    pub(crate) code_misses: u64,
    pub(crate) data: CacheCounts,
    pub(crate) branches: PredictorCounts,
    /// The last two sites that ran after it, and the region that it used. Most often they are the same again.
    successors: [usize; 2],
    pub(super) region: usize,
}

impl Sites {
    /// Charges the cycles that a passage has lost, so many times, to its own site or to those that have caused its detours.
    pub(super) fn charge(
        &mut self,
        passage: &Passage,
        own: usize,
        [culprit, earlier]: [usize; 2],
        times: u64,
    ) {
        let mut left: u64 = passage.lost.iter().sum();
        for cause in Cause::STALLS.into_iter().filter(|&cause| passage.own_loss(cause) > 0) {
            let (site, cycles) = (&mut self.all[own], passage.own_loss(cause));
            let (sum, latest) = &mut site.stalled.get_or_insert_default()[cause as usize];
            (*sum, *latest) = (*sum + cycles * times, *passage);
            (site.stalls, left) = (site.stalls + cycles * times, left - cycles);
        }
        let Some(detour) = passage.detour.filter(|_| left > 0) else { return };
        let mut flushed = passage.lost[Cause::Flush as usize];
        self.all[culprit].stalls += (left - flushed) * times;
        if let Some(before) = passage.earlier_detour {
            let (site, cycles) =
                (&mut self.all[earlier], flushed.saturating_sub(detour.until - before.until));
            (site.flushed, site.detoured) = (site.flushed + cycles * times, Some(before.why));
            flushed -= cycles;
        }
        let site = &mut self.all[culprit];
        (site.flushed, site.detoured) = (site.flushed + flushed * times, Some(detour.why));
    }

    pub(super) fn new(target: &'static dyn Target) -> Self {
        let all = vec![Site { is_stale: true, ..Site::default() }];
        Self {
            target,
            all,
            numbers: FxHashMap::default(),
            previous: 0,
            extent: (Address::MAX, 0),
            has_changed: false,
        }
    }

    /// The number of the instruction that runs next.
    #[inline]
    pub(super) fn go_to(&mut self, address: Address, machine: &dyn Machine) -> usize {
        let [first, second] = self.all[self.previous].successors;
        let is_it = |site: &Site| site.address == address && !site.is_stale;
        self.previous = if is_it(&self.all[first]) {
            first
        } else if is_it(&self.all[second]) {
            second
        } else {
            let number = self.number_of(address, machine);
            self.all[self.previous].successors = [number, first];
            number
        };
        self.previous
    }

    #[inline(never)]
    pub(super) fn number_of(&mut self, address: Address, machine: &dyn Machine) -> usize {
        let number = *self.numbers.entry(address).or_insert_with(|| {
            self.all.push(Site { address, is_stale: true, ..Site::default() });
            self.extent = (self.extent.0.min(address), self.extent.1.max(address));
            self.all.len() - 1
        });
        if std::mem::take(&mut self.all[number].is_stale) {
            let code = machine.code_at(address);
            let disassembled = (!code.is_empty()).then(|| self.target.disassemble(&code, address));
            self.all[number].is_fence =
                disassembled.as_ref().is_some_and(|it| it.mnemonic().starts_with("fence"));
            let size = || disassembled.map_or(1, |it| it.size as u32);
            let dissected = self.target.abilities().anatomy.and_then(|it| it.dissect(&code, address));
            self.all[number].instruction =
                dissected.unwrap_or_else(|| Dissected { size: size(), ..Dissected::default() });
        }
        number
    }

    /// Takes in a write that may have been to code.
    #[inline]
    pub(super) fn forget(&mut self, address: Address, size: u32) {
        let last = address.saturating_add(size.saturating_sub(1)).min(self.extent.1);
        let first = address.saturating_sub(LONGEST_INSTRUCTION).max(self.extent.0);
        if first <= last {
            self.forget_all(first..=last, address);
        }
    }

    #[inline(never)]
    fn forget_all(&mut self, addresses: RangeInclusive<Address>, written: Address) {
        for address in addresses {
            let Some(site) = self.numbers.get(&address).map(|&number| &mut self.all[number]) else {
                continue;
            };
            if written.saturating_sub(address) < site.instruction.size {
                (site.is_stale, self.has_changed) = (true, true);
            }
        }
    }
}

impl Deref for Sites {
    type Target = [Site];

    #[inline]
    fn deref(&self) -> &[Site] {
        &self.all
    }
}

impl DerefMut for Sites {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Site] {
        &mut self.all
    }
}
