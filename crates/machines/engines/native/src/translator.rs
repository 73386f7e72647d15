//! When to interpret, when to record, and when to translate.

use std::collections::btree_map::Entry;

use asmlab_steps::{Ending, Guest, Layout, Ram, Source};

use crate::native::{Compiler, Native};
use crate::plan::{Plan, successors};
use crate::profile::{Profile, REACH, Seen};
use crate::shape::Shape;

/// The most steps in a region, which bounds the pause for translating it.
const LARGEST_REGION: usize = 3000;
/// How much of the code that has not run is taken along, after each branch that might lead to it.
const MOST_UNSEEN: usize = 12;
/// The steps for which the interpreter looks out for an entry, before it takes up its full speed.
const SEARCH: u64 = 24;
/// The steps that it then runs before it looks again.
const STRETCH: u64 = 1200;
/// What leaving native code and coming back costs, in interpreted steps.
const DETOUR: u64 = 16;

/// How much interpreting makes code worth translating, in steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Warmth {
    /// Before each recording.
    pub least: u64,
    /// And for each step of a region: before the first, and again after each, which may have to be made anew.
    pub for_each_step: u64,
    pub recorded: u64,
}

impl Warmth {
    /// Interpreting for this long costs about as much as translating.
    pub const USUAL: Self = Self { least: 1_500_000, for_each_step: 20_000, recorded: 30_000 };
    /// For tests, in which even a short program should be translated.
    pub const EAGER: Self = Self { least: 40, for_each_step: 12, recorded: 500 };
}

struct Region {
    native: Native,
    plan: Plan,
}

struct Recording {
    profile: Profile,
    left: u64,
    /// Whether the last instruction was one that cannot be translated.
    is_after_a_gap: bool,
}

/// Runs a guest's code, natively where that pays.
#[derive(Default)]
pub struct Translator {
    warmth: Warmth,
    /// The interpreted steps still to go before the next recording.
    patience: u64,
    /// The recordings in a row that have brought nothing new.
    futile: u32,
    /// Whether the first region has been weighed against the run so far.
    has_waited: bool,
    recording: Option<Recording>,
    compiler: Option<Compiler>,
    regions: Vec<Region>,
    /// What they were translated for.
    shape: Shape,
    /// For each index, the region that has an entry there.
    entries: Vec<Option<u16>>,
    native_steps: u64,
}

impl Translator {
    pub fn new(warmth: Warmth) -> Self {
        Self { warmth, patience: warmth.least, ..Self::default() }
    }

    /// Drops all that came from the code, as that has changed.
    pub fn forget(&mut self) {
        if !self.regions.is_empty() || self.recording.is_some() {
            (self.regions, self.entries, self.recording) = Default::default();
            // Code that keeps changing is better left to the interpreter.
            self.back_off();
        }
    }

    /// How many instructions have been executed as native code.
    pub fn native_steps(&self) -> u64 {
        self.native_steps
    }

    /// Executes `budget` instructions, or fewer if the next needs more than the processor and the memory. Returns how many.
    pub fn run<G: Guest>(&mut self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, budget: u64) -> u64 {
        let (mut left, shape) = (budget, Shape::of(memory));
        if std::mem::replace(&mut self.shape, shape) != shape && !self.regions.is_empty() {
            // The memory has grown, which happens only a few times.
            (self.regions, self.entries, self.futile) = Default::default();
            self.patience = self.warmth.least;
        }
        while left > 0 {
            if self.patience == 0 || self.recording.is_some() {
                if !self.record(guest, cpu, memory, &mut left) {
                    break;
                }
                continue;
            }
            let region = self.region_at(G::next_step(cpu)).map(|number| &self.regions[number]);
            if let Some((region, fuel)) =
                region.and_then(|it| Some((it, left.checked_sub(u64::from(it.plan.longest_path) + 1)?)))
            {
                let executed = region.native.run(guest, cpu, memory, fuel);
                (left, self.native_steps) = (left - executed, self.native_steps + executed);
                // A budget that has run out is no sign of missing code.
                self.patience = self.patience.saturating_sub(if executed > fuel { 0 } else { DETOUR });
            }
            let before = left;
            let is_blocked = !self.interpret(guest, cpu, memory, &mut left);
            self.patience = self.patience.saturating_sub(before - left);
            if is_blocked {
                break;
            }
        }
        budget - left
    }

    fn region_at(&self, index: Option<u32>) -> Option<usize> {
        self.entries.get(index? as usize).copied().flatten().map(usize::from)
    }

    /// Goes on to an entry, or else for a while. False at an instruction that needs more of the machine.
    fn interpret<G: Guest>(&self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, left: &mut u64) -> bool {
        for _ in 0..SEARCH.min(*left) {
            if !guest.interpret_next(cpu, memory) {
                return false;
            }
            *left -= 1;
            if self.region_at(G::next_step(cpu)).is_some() {
                return true;
            }
            if self.regions.is_empty() {
                break;
            }
        }
        let stretch = if self.regions.is_empty() { self.patience.max(STRETCH) } else { STRETCH };
        *left -= guest.interpret(cpu, memory, stretch.min(*left).min(self.patience.saturating_mul(16)));
        true
    }

    /// False at an instruction that needs more of the machine.
    fn record<G: Guest>(&mut self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, left: &mut u64) -> bool {
        let new = || Recording { profile: Profile::new(), left: self.warmth.recorded, is_after_a_gap: false };
        let mut recording = self.recording.take().unwrap_or_else(new);

        let mut is_blocked = false;
        while *left > 0 && recording.left > 0 && !is_blocked {
            let index = G::next_step(cpu);
            let mut seen = index.and_then(|index| recording.seen_at(index, guest));
            let place = seen.as_ref().and_then(|seen| seen.step.place());
            let address = place.map(|place| match place.base {
                Source::Register(base) => G::register(cpu, base).wrapping_add_signed(place.offset),
                Source::Constant(base) => (base as u32).wrapping_add_signed(place.offset),
            });
            let length = seen.as_ref().map_or(1, |seen| u64::from(seen.step.length)).min(*left);
            let executed = (0..length).take_while(|_| guest.interpret_next(cpu, memory)).count() as u64;
            (*left, is_blocked) = (*left - executed, executed < length);
            if let Some(seen) = seen.as_mut().filter(|_| !is_blocked) {
                seen.count += 1;
                for (is_used, region) in seen.regions.iter_mut().zip(self.shape.0) {
                    *is_used |=
                        address.is_some_and(|address| address.wrapping_sub(region.start) < region.size);
                }
                if let Some((address, place)) = address.zip(place) {
                    let (stack, reach) = (self.shape.0[1], REACH as u32);
                    let depth =
                        address.wrapping_add_signed(place.offset.wrapping_neg()).wrapping_sub(stack.start);
                    seen.is_near_an_end |=
                        seen.regions[1] && [0, stack.size].iter().any(|&end| depth.abs_diff(end) < reach);
                }
                if let (Ending::Indirect(_), Some(target)) = (seen.step.ending, G::next_step(cpu)) {
                    seen.note_target(target, 1);
                }
            }
            recording.is_after_a_gap = is_blocked || seen.is_none();
            recording.left -= 1;
        }
        if recording.left > 0 {
            self.recording = Some(recording);
        } else {
            self.translate(guest, recording.profile, G::layout(cpu));
        }
        !is_blocked
    }

    fn back_off(&mut self) {
        self.futile = (self.futile + 1).min(24);
        self.patience = self.warmth.least << self.futile;
    }

    /// Makes one region of what has just run, and of the old regions that share any of it.
    fn translate<G: Guest>(&mut self, guest: &G, mut profile: Profile, layout: Layout) {
        let is_known = |Region { plan, .. }: &Region| {
            profile.iter().all(|(index, seen)| plan.steps.get(index).is_some_and(|old| !seen.adds_to(old)))
        };
        if profile.is_empty() || self.regions.iter().any(is_known) || self.regions.len() == u16::MAX.into() {
            return self.back_off();
        }
        keep_hottest(&mut profile);
        let price = self.warmth.for_each_step * profile.len() as u64;
        if !std::mem::replace(&mut self.has_waited, true) && price > 2 * self.warmth.least {
            self.patience = price - self.warmth.least;
            return;
        }
        let mut replaced = Vec::new();
        for (number, old) in self.regions.iter().enumerate().rev() {
            let added = old.plan.steps.keys().filter(|index| !profile.contains_key(index)).count();
            if added < old.plan.steps.len() && profile.len() + added <= LARGEST_REGION {
                for (&index, seen) in &old.plan.steps {
                    profile.entry(index).and_modify(|new| new.absorb(seen)).or_insert_with(|| seen.clone());
                }
                replaced.push(number);
            }
        }
        add_unseen(&mut profile, guest);
        let plan = Plan::new(profile);
        self.compiler = self.compiler.take().or_else(Compiler::for_host);
        let compile = |compiler: &Compiler| compiler.compile::<G>(&plan, layout, self.shape);
        let Some(native) = self.compiler.as_ref().and_then(compile) else {
            // The host has no back end, or refuses executable memory.
            self.patience = u64::MAX;
            return;
        };
        (self.futile, self.patience) =
            (0, self.warmth.least + self.warmth.for_each_step * plan.steps.len() as u64);
        replaced.into_iter().for_each(|number| drop(self.regions.remove(number)));
        self.regions.push(Region { native, plan });
        self.index_entries();
    }

    fn index_entries(&mut self) {
        self.entries.clear();
        for (number, region) in (0..).zip(&self.regions) {
            for &index in &region.plan.entries {
                self.entries.resize(self.entries.len().max(index as usize + 1), None);
                self.entries[index as usize] = Some(number);
            }
        }
    }
}

impl Recording {
    fn seen_at(&mut self, index: u32, guest: &impl Guest) -> Option<&mut Seen> {
        let seen = match self.profile.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Seen::new(guest.describe(index)?)),
        };
        seen.is_entry |= self.is_after_a_gap;
        Some(seen)
    }
}

fn keep_hottest(profile: &mut Profile) {
    let mut counts: Vec<_> =
        profile.iter().map(|(&index, seen)| (std::cmp::Reverse(seen.count), index)).collect();
    counts.sort_unstable();
    counts.iter().skip(LARGEST_REGION).for_each(|(_, index)| drop(profile.remove(index)));
}

/// A branch that has gone one way so far will soon go the other, which often joins again after a few steps.
fn add_unseen(profile: &mut Profile, guest: &impl Guest) {
    let have_run = profile.iter().filter(|(_, seen)| seen.count > 0);
    let edges: Vec<u32> = have_run.flat_map(|(&index, seen)| successors(index, seen)).collect();
    for mut index in edges {
        for _ in 0..MOST_UNSEEN {
            let step = (!profile.contains_key(&index)).then(|| guest.describe(index)).flatten();
            let Some(seen) = step.map(Seen::new) else { break };
            let next = successors(index, &seen).pop();
            profile.insert(index, seen);
            let Some(next) = next else { break };
            index = next;
        }
    }
}
