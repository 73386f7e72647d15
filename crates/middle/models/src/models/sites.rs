//! The instructions that a run has met, each taken apart once.

use std::ops::{Deref, DerefMut};

use asmlab_core::{Address, Dissected, Machine, Target};
use rustc_hash::FxHashMap;

use crate::pipeline::{Passage, Why};
use crate::{CacheCounts, PredictorCounts};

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
}

/// An instruction in memory, and what it has cost.
#[derive(Clone, Default)]
pub(crate) struct Site {
    pub(crate) address: Address,
    pub(super) instruction: Dissected,
    /// Whether its bytes may have changed since.
    is_stale: bool,
    pub(crate) runs: u64,
    pub(crate) stalls: u64,
    pub(crate) flushed: u64,
    /// The last time that it stalled.
    pub(crate) stalled: Option<Box<Passage>>,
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
    pub(super) fn new(target: &'static dyn Target) -> Self {
        let all = vec![Site { is_stale: true, ..Site::default() }];
        Self { target, all, numbers: FxHashMap::default(), previous: 0, extent: (Address::MAX, 0) }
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
            let size =
                || if code.is_empty() { 1 } else { self.target.disassemble(&code, address).size as u32 };
            let dissected = self.target.abilities().anatomy.and_then(|it| it.dissect(&code, address));
            self.all[number].instruction =
                dissected.unwrap_or_else(|| Dissected { size: size(), ..Dissected::default() });
        }
        number
    }

    /// Takes in a write that may have been to code.
    pub(super) fn forget(&mut self, address: Address, size: u32) {
        let last = address.saturating_add(size.saturating_sub(1)).min(self.extent.1);
        for address in address.saturating_sub(LONGEST_INSTRUCTION).max(self.extent.0)..=last {
            self.numbers.get(&address).inspect(|&&number| self.all[number].is_stale = true);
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
