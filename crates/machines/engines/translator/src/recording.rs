//! Interpreting one step at a time, to see what the code that is not translated does.

use std::collections::btree_map::Entry;

use asmlab_steps::{Ending, Guest, Ram, Source};

use crate::{Profile, REACH, STACK, Seen, Shape};

/// How much of the code that has not run is taken along, after each branch that might lead to it.
const MOST_UNSEEN: usize = 12;

pub(crate) struct Recording {
    pub(crate) profile: Profile,
    /// The steps that it still has to see.
    pub(crate) left: u64,
    /// Whether the next step is come to in a way that translated code would not know of ahead.
    pub(crate) is_after_a_gap: bool,
}

impl Recording {
    /// Executes a step, or as much of it as `left` allows. False at an instruction that needs more of the machine.
    pub(crate) fn step<G: Guest>(
        &mut self,
        guest: &G,
        cpu: &mut G::Cpu,
        memory: &mut Ram,
        shape: &Shape,
        left: &mut u64,
    ) -> bool {
        let index = G::next_step(cpu);
        let seen = index.and_then(|index| match self.profile.entry(index) {
            Entry::Occupied(known) => Some(known.into_mut()),
            Entry::Vacant(place) => Some(place.insert(Seen::new(guest.describe(index)?))),
        });
        let access = seen.as_ref().and_then(|seen| seen.step.place()).map(|place| match place.base {
            Source::Register(base) => (G::register(cpu, base), place.offset),
            Source::Constant(base) => (base as u32, place.offset),
        });
        let length = seen.as_ref().map_or(1, |seen| u64::from(seen.step.length)).min(*left);
        let executed = (0..length).take_while(|_| guest.interpret_next(cpu, memory)).count() as u64;
        (*left, self.left) = (*left - executed, self.left - 1);
        let was_after_a_gap = std::mem::replace(&mut self.is_after_a_gap, true);
        if let Some((seen, index)) = seen.zip(index) {
            seen.is_entry |= was_after_a_gap;
            if let Some(next) = G::next_step(cpu).filter(|_| executed == length) {
                (seen.count, seen.taken) =
                    (seen.count + 1, seen.taken + u64::from(next != index + seen.step.length));
                access.into_iter().for_each(|(base, offset)| note_access(seen, shape, base, offset));
                self.is_after_a_gap = matches!(seen.step.ending, Ending::Indirect(_));
                if self.is_after_a_gap {
                    seen.note_target(next, 1);
                }
            }
        }
        executed == length
    }
}

fn note_access(seen: &mut Seen, shape: &Shape, base: u32, offset: i32) {
    for (is_used, region) in seen.regions.iter_mut().zip(shape.regions) {
        *is_used |= base.wrapping_add_signed(offset).wrapping_sub(region.start) < region.size;
    }
    let stack = shape.regions[STACK];
    let is_near = |end: u32| {
        base.wrapping_sub(stack.start).wrapping_sub(end).cast_signed().unsigned_abs() < REACH as u32
    };
    seen.is_near_an_end |= seen.regions[STACK] && (is_near(0) || is_near(stack.size));
}

/// Drops all but the `most` steps that ran oftenest.
pub(crate) fn keep_hottest(profile: &mut Profile, most: usize) {
    let at_least = |count: u64| profile.values().filter(|seen| seen.count >= count).count();
    if profile.len() > most {
        let least = (1..u64::BITS).map(|bits| 1 << bits).find(|&count| at_least(count) <= most).unwrap_or(0);
        let mut spare = most - at_least(least);
        profile.retain(|_, seen| {
            seen.count >= least
                || (2 * seen.count >= least && spare.checked_sub(1).inspect(|&rest| spare = rest).is_some())
        });
    }
}

/// A branch that has gone one way so far will soon go the other, which often joins again after a few steps.
pub(crate) fn add_unseen(profile: &mut Profile, guest: &impl Guest, most: usize) {
    let have_run = profile.iter().filter(|(_, seen)| seen.count > 0);
    let edges = have_run.flat_map(|(&index, seen)| seen.successors(index)).filter(|&(_, count)| count == 0);
    for mut index in edges.map(|(next, _)| next).collect::<Vec<_>>() {
        for _ in 0..MOST_UNSEEN.min(most.saturating_sub(profile.len())) {
            let step = (!profile.contains_key(&index)).then(|| guest.describe(index)).flatten();
            let Some(seen) = step.map(Seen::new) else { break };
            let next = seen.successors(index).last();
            profile.insert(index, seen);
            let Some((next, _)) = next else { break };
            index = next;
        }
    }
}
