//! The shape of a region: where paths meet, where steps are counted, and which registers stay in the host's.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use asmlab_steps::{Ending, Register, SCRATCH};

use crate::profile::{Profile, Seen};

/// How many of the guest's registers are kept in the host's from block to block.
const RESIDENTS: usize = if cfg!(target_arch = "x86_64") { 9 } else { 18 };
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

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) steps: Profile,
    /// Where the interpreter and indirect jumps may come in.
    pub(crate) entries: BTreeSet<u32>,
    /// Those, and all other steps that can be reached in more than one way.
    pub(crate) joins: BTreeSet<u32>,
    /// Where the steps that are left are looked at. Every cycle has one.
    pub(crate) checks: BTreeSet<u32>,
    /// The starts of the loops that are written out more than once, and how many times more.
    pub(crate) extra_laps: BTreeMap<u32, u32>,
    /// The most instructions from one look to the next.
    pub(crate) longest_path: u32,
    /// The registers that any step writes, a bit for each.
    pub(crate) written: u64,
    /// The widest first.
    zones: Vec<Zone>,
}

/// The steps that may follow one without a look into the table of entries.
pub(crate) fn successors(index: u32, seen: &Seen) -> Vec<u32> {
    let next = index + seen.step.length;
    match seen.step.ending {
        Ending::Next => vec![next],
        Ending::Branch(_, target) => vec![target, next],
        Ending::Jump(target) | Ending::Call(target) => vec![target],
        Ending::Indirect(_) => seen.likely_targets(),
    }
}

impl Plan {
    pub(crate) fn new(steps: Profile) -> Self {
        let (mut entries, mut checks, mut ways_in) =
            (BTreeSet::new(), BTreeSet::new(), BTreeMap::<u32, Vec<u32>>::new());
        for (&index, seen) in &steps {
            for next in successors(index, seen) {
                ways_in.entry(next).or_default().push(index);
                checks.extend((next <= index).then_some(next));
            }
            entries.extend(seen.is_entry.then_some(index));
            match seen.step.ending {
                Ending::Call(target) => entries.extend([target, index + seen.step.length]),
                Ending::Indirect(_) => entries.extend(seen.targets()),
                _ => {}
            }
        }
        entries.extend(checks.iter().chain(steps.keys().filter(|index| !ways_in.contains_key(index))));
        entries.retain(|index| steps.contains_key(index));
        let writes = steps.values().flat_map(|seen| seen.step.registers()[1].clone());
        let written = writes.fold(0, |all, register| all | 1 << register);
        let mut plan = Self { joins: entries.clone(), entries, checks, written, steps, ..Self::default() };
        plan.choose_zones();
        for (index, ways) in ways_in.into_iter().filter(|(index, _)| plan.steps.contains_key(index)) {
            if ways.len() > 1 || plan.zone_number(ways[0]) != plan.zone_number(index) {
                plan.joins.insert(index);
            }
        }
        plan.extra_laps =
            plan.zones[1..].iter().filter_map(|zone| plan.extra_laps_of(&zone.indices)).collect();
        plan.longest_path = plan.find_longest_path() + UNROLLED;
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

    fn find_longest_path(&self) -> u32 {
        let mut lengths = BTreeMap::new();
        for (&index, seen) in self.steps.iter().rev() {
            let onward = successors(index, seen).into_iter().filter(|next| !self.checks.contains(next));
            let rest = onward.filter_map(|next| lengths.get(&next).copied()).max();
            lengths.insert(index, seen.step.length + rest.unwrap_or(0));
        }
        lengths.into_values().max().unwrap_or(0)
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
            let ([reads, writes], own) = (seen.step.registers(), &mut uses[self.zone_number(index)]);
            for (registers, weight) in [(reads, 2), (writes, 1)] {
                registers.into_iter().for_each(|register| own[usize::from(register)] += weight * seen.count);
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
