//! Which of the guest's registers are kept in the host's, in each part of a region.

use asmlab_steps::{Ending, Register, SCRATCH};
use asmlab_translator::Plan;

use crate::assembler::Host;

/// The host's registers that have no other use.
pub(crate) const HOSTS: [Host; 10] = [5, 6, 7, 8, 9, 10, 11, 12, 13, 2];
/// Only so many of the hottest loops and subroutines are weighed, which bounds the time for a large region.
const MOST_CANDIDATES: usize = 96;

/// The guest's register in each of [`HOSTS`].
pub(crate) type Residents = [Option<Register>; HOSTS.len()];

pub(crate) struct Zones {
    /// The first is for all that lies outside the others, and for jumps through the table.
    pub(crate) all: Vec<Residents>,
    /// The indices at which the zone changes, each with the new one's number.
    borders: Vec<(u32, usize)>,
}

impl Zones {
    pub(crate) fn of(plan: &Plan) -> Self {
        let mut zones =
            Self { all: vec![improved([None; _], &plan.uses(0, u32::MAX), 0)], borders: vec![(0, 0)] };
        let (mut jumps, mut candidates) = (Vec::new(), Vec::new());
        for (&index, seen) in plan.steps.iter().filter(|(_, seen)| seen.count > 0) {
            match seen.step.ending {
                Ending::Next => continue,
                Ending::Branch(_, start) | Ending::Jump(start) if start <= index => {
                    candidates.push((start, index))
                }
                Ending::Call(start) => candidates.push((start, end_of_subroutine(plan, start))),
                _ => {}
            }
            match seen.step.ending {
                Ending::Branch(_, target) | Ending::Jump(target) | Ending::Call(target) => {
                    jumps.push((index, target, seen.taken))
                }
                _ => {}
            }
        }
        // Of the loops with one start, the longest holds the rest.
        candidates.sort_unstable_by_key(|&(first, last)| (first, !last));
        candidates.dedup_by_key(|&mut (first, _)| first);
        let count_at = |index: u32| plan.steps.get(&index).map_or(0, |seen| seen.count);
        candidates
            .sort_by_cached_key(|&(first, last)| !(count_at(first) * u64::from(last - first + 1).min(200)));
        candidates.truncate(MOST_CANDIDATES);
        candidates.sort_by_key(|&(first, last)| !(last - first));
        for (first, last) in candidates {
            let is_inside = |index: u32| (first..=last).contains(&index);
            let by_jumps =
                jumps.iter().filter(|&&(from, to, _)| is_inside(from) && !is_inside(to)).map(|jump| jump.2);
            let by_others = plan.steps.range(first..=last).map(|(&index, seen)| match seen.step.ending {
                Ending::Indirect(_) => seen.count,
                _ if index == last => seen.count - seen.taken,
                _ => 0,
            });
            // Each way out has a way in, and each of the two stores one register and loads another.
            let price = 4 * (1 + by_jumps.chain(by_others).sum::<u64>());
            let outer = zones.all[zones.number_at(first)];
            let own = improved(outer, &plan.uses(first, last), price);
            if own != outer {
                zones.add(own, first, last + 1);
            }
        }
        zones
    }

    fn add(&mut self, residents: Residents, first: u32, end: u32) {
        let after = self.number_at(end);
        let inside = [first, end + 1].map(|index| self.borders.partition_point(|border| border.0 < index));
        self.borders.splice(inside[0]..inside[1], [(first, self.all.len()), (end, after)]);
        self.all.push(residents);
    }

    pub(crate) fn number_at(&self, index: u32) -> usize {
        self.borders[self.borders.partition_point(|border| border.0 <= index) - 1].1
    }
}

/// The first jump through a register, or backwards, that no earlier branch leads past.
fn end_of_subroutine(plan: &Plan, start: u32) -> u32 {
    let mut furthest = start;
    let end = plan.steps.range(start..).take(4000).find(|&(&index, seen)| {
        match seen.step.ending {
            Ending::Branch(_, target) => furthest = furthest.max(target),
            Ending::Jump(target) if target > index => furthest = furthest.max(target),
            Ending::Indirect(_) | Ending::Jump(_) => return index >= furthest,
            Ending::Next | Ending::Call(_) => {}
        }
        false
    });
    end.map_or(start, |(&index, _)| index)
}

/// Puts registers in the places of those that are used less, by more than `price`.
fn improved(mut residents: Residents, uses: &[u64; SCRATCH as usize], price: u64) -> Residents {
    let worth = |register: Option<Register>| register.map_or(0, |it| uses[usize::from(it)]);
    loop {
        let best =
            (0..SCRATCH).map(Some).filter(|it| !residents.contains(it)).max_by_key(|&it| worth(it)).flatten();
        match residents.iter_mut().min_by_key(|it| worth(**it)) {
            Some(worst) if worth(best) > worth(*worst) + price => *worst = best,
            _ => return residents,
        }
    }
}
