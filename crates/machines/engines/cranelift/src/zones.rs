//! Where the paths of a region meet, and which registers stay in the host's.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, RangeInclusive};

use asmlab_steps::{Ending, Register, SCRATCH};

use asmlab_translator::Seen;

/// How many of the guest's registers are kept in the host's from block to block.
const RESIDENTS: usize = 18;
/// A short, hot loop is written out again until it has about this many steps, with one look at the steps that are left.
const UNROLLED: u32 = 20;
/// A step is hot if it is at least one in this many of those recorded.
const HOT: u64 = 100;

/// A loop without calls, or all that lies outside those.
pub(crate) struct Zone {
    indices: RangeInclusive<u32>,
    /// The registers that are passed from block to block. The rest are up to date in memory after each step.
    pub(crate) residents: Vec<Register>,
}

pub(crate) struct Plan<'p> {
    common: &'p asmlab_translator::Plan,
    /// The entries, and all other steps that can be reached in more than one way.
    pub(crate) joins: BTreeSet<u32>,
    /// The starts of the loops that are written out more than once, and how many times more.
    pub(crate) extra_laps: BTreeMap<u32, u32>,
    /// The widest first.
    zones: Vec<Zone>,
}

impl Deref for Plan<'_> {
    type Target = asmlab_translator::Plan;

    fn deref(&self) -> &Self::Target {
        self.common
    }
}

pub(crate) fn successors(index: u32, seen: &Seen) -> impl Iterator<Item = u32> {
    seen.successors(index).map(|(next, _)| next)
}

impl<'p> Plan<'p> {
    pub(crate) fn new(common: &'p asmlab_translator::Plan) -> Self {
        let mut plan =
            Self { common, joins: common.entries.clone(), extra_laps: BTreeMap::new(), zones: Vec::new() };
        plan.choose_zones();
        let mut reached = BTreeSet::new();
        for (&index, seen) in &common.steps {
            for next in successors(index, seen).filter(|next| common.steps.contains_key(next)) {
                if !reached.insert(next) || plan.zone_number(index) != plan.zone_number(next) {
                    plan.joins.insert(next);
                }
            }
        }
        plan.extra_laps =
            plan.zones[1..].iter().filter_map(|zone| plan.extra_laps_of(&zone.indices)).collect();
        plan
    }

    fn extra_laps_of(&self, indices: &RangeInclusive<u32>) -> Option<(u32, u32)> {
        let (start, all) = (*indices.start(), self.steps.values().map(|seen| seen.count).sum::<u64>());
        let body = || self.steps.range(indices.clone());
        let onward = || body().flat_map(|(&index, seen)| successors(index, seen));
        let ways_back = onward().filter(|&next| next == start);
        let is_straight = ways_back.count() == 1 && self.joins.range(indices.clone()).eq([&start]);
        let stays_inside = onward().all(|next| {
            indices.contains(&next) || self.joins.contains(&next) || !self.steps.contains_key(&next)
        });
        let laps = (UNROLLED / body().map(|(_, seen)| seen.step.length).sum::<u32>().max(1)).min(4);
        let is_hot = self.steps.get(&start)?.count * HOT >= all;
        (is_straight && stays_inside && is_hot && laps > 1).then(|| (start, laps - 1))
    }

    fn zone_number(&self, index: u32) -> usize {
        self.zones.iter().rposition(|zone| zone.indices.contains(&index)).unwrap_or(0)
    }

    pub(crate) fn zone(&self, index: u32) -> &Zone {
        &self.zones[self.zone_number(index)]
    }

    /// From each loop's start to its last jump back. Moving between zones has a cost, which a call would pay twice.
    fn loops(&self) -> Vec<RangeInclusive<u32>> {
        let mut ends = BTreeMap::new();
        for (&index, seen) in self.steps.iter().filter(|(_, seen)| seen.count > 0) {
            if let Ending::Branch(_, start) | Ending::Jump(start) = seen.step.ending {
                ends.extend((start <= index).then_some((start, index)));
            }
        }
        let calls = |(_, seen): (_, &Seen)| {
            seen.count > 0 && matches!(seen.step.ending, Ending::Call(_) | Ending::Indirect(_))
        };
        let all = ends.into_iter().map(|(start, end)| start..=end);
        let mut loops: Vec<_> = all.filter(|indices| !self.steps.range(indices.clone()).any(calls)).collect();
        loops.sort_by_key(|indices| std::cmp::Reverse(indices.end() - indices.start()));
        loops
    }

    fn choose_zones(&mut self) {
        let all = [0..=u32::MAX].into_iter().chain(self.loops());
        self.zones = all.map(|indices| Zone { indices, residents: Vec::new() }).collect();
        let mut uses = vec![[0; SCRATCH as usize]; self.zones.len()];
        for (&index, seen) in &self.steps {
            let [reads, writes] = seen.registers;
            for (register, uses) in uses[self.zone_number(index)].iter_mut().enumerate() {
                *uses += (2 * (reads >> register & 1) + (writes >> register & 1)) * seen.count;
            }
        }
        for (number, uses) in uses.into_iter().enumerate() {
            let mut residents: Vec<Register> = (0..SCRATCH).filter(|&it| uses[usize::from(it)] > 0).collect();
            residents.sort_by_key(|&it| std::cmp::Reverse(uses[usize::from(it)]));
            // Where there is room, what the loop around it keeps need not be put away and fetched again.
            let start = self.zones[number].indices.start();
            let outer = self.zones[..number].iter().rfind(|zone| zone.indices.contains(start));
            let kept_outside = outer.iter().flat_map(|zone| &zone.residents);
            residents.extend(kept_outside.filter(|&&it| uses[usize::from(it)] == 0));
            residents.truncate(RESIDENTS);
            self.zones[number].residents = residents;
        }
    }
}
