//! When to interpret, when to record, and when to translate.
//!
//! Recording and translating are paid for from a credit, which is a small share of the time spent interpreting and a part
//! of what translated code has saved. So a run that gains nothing from them loses little.

use asmlab_steps::{Guest, Layout, Ram};

use crate::backend::Region;
use crate::recording::{Recording, add_unseen, keep_hottest};
use crate::{Backend, Plan, Profile, Shape};

/// The steps for which the interpreter looks out for an entry, before it takes up its full speed.
const SEARCH: u64 = 12;
/// The steps that it then runs before it looks again.
const STRETCH: u64 = 2000;
/// What leaving translated code and coming back costs, in interpreted steps.
const DETOUR: u64 = 32;
/// Likewise recording a step.
const RECORDING_PRICE: u64 = 40;
/// And what it costs more the first time.
const DESCRIBING_PRICE: u64 = 400;
/// How far `gain` is followed.
const MOST_GAIN: i64 = 20_000;
/// So many interpreted steps earn the credit for one, and so many translated ones.
const STEPS_FOR_CREDIT: [u64; 2] = [20, 2];

/// How much interpreting makes code worth translating, in steps.
#[derive(Clone, Copy, Debug)]
pub struct Warmth {
    /// Before the first recording, and before each later one.
    first: u64,
    later: u64,
    recorded: u64,
    credit: u64,
}

impl Warmth {
    /// Its credit is about half of the time that the program takes to start.
    pub const USUAL: Self = Self { first: 1_000_000, later: 20_000, recorded: 10_000, credit: 1_500_000 };
    /// For tests, in which even a short program should be translated.
    pub const EAGER: Self = Self { first: 40, later: 400, recorded: 500, credit: u64::MAX / 2 };
}

/// Runs a guest's code, translated where that pays.
pub struct Translator {
    backend: Backend,
    warmth: Warmth,
    /// The interpreted steps still to go before the next recording.
    patience: u64,
    /// What has been spent, in interpreted steps.
    spent: u64,
    /// The steps that were interpreted, and those that ran as translated code.
    steps: [u64; 2],
    /// The recordings in a row that have brought nothing new.
    futile: u32,
    /// The recent steps of translated code, less the cost of going in and out. At its lowest, the code is not used.
    gain: i64,
    recording: Option<Recording>,
    regions: Vec<Region>,
    /// What they were translated for.
    shape: Shape,
    /// For each index, the number of the region that has an entry there, from 1.
    entries: Vec<u16>,
}

impl Translator {
    pub fn new(backend: Backend, warmth: Warmth) -> Self {
        let (spent, steps, futile, gain, recording, regions, shape, entries) = Default::default();
        Self {
            backend,
            warmth,
            patience: warmth.first,
            spent,
            steps,
            futile,
            gain,
            recording,
            regions,
            shape,
            entries,
        }
    }

    /// Drops all that came from the code, as that has changed.
    pub fn forget(&mut self) {
        if !self.regions.is_empty() || self.recording.is_some() {
            (self.regions, self.entries, self.recording) = Default::default();
            // Code that keeps changing is better left to the interpreter.
            self.back_off();
        }
    }

    /// How many instructions have been executed as translated code.
    pub fn native_steps(&self) -> u64 {
        self.steps[1]
    }

    /// Executes up to `budget` instructions, and returns how many. It stops before one that needs more than the processor and
    /// the memory, and may do so elsewhere.
    #[inline]
    pub fn run<G: Guest>(&mut self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, budget: u64) -> u64 {
        if self.patience < budget.min(STRETCH) || self.recording.is_some() || self.is_in_use() {
            return self.run_in_turns(guest, cpu, memory, budget);
        }
        let executed = guest.interpret(cpu, memory, budget.min(self.patience));
        (self.patience, self.steps[0]) = (self.patience - executed, self.steps[0] + executed);
        executed
    }

    #[inline(never)]
    fn run_in_turns<G: Guest>(&mut self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, budget: u64) -> u64 {
        let (mut left, shape) = (budget, Shape::of(memory));
        if self.shape != shape {
            // The memory has grown, which happens only a few times.
            (self.shape, self.regions, self.entries, self.futile) = (shape, Vec::new(), Vec::new(), 0);
            self.patience = self.patience.min(self.warmth.first);
        }
        let mut goes_on = true;
        while left > 0 && goes_on {
            if self.patience == 0 && self.recording.is_none() {
                self.start_recording();
            }
            self.run_translated(guest, cpu, memory, &mut left);
            let before = left;
            goes_on = match self.recording.is_some() {
                true => self.record(guest, cpu, memory, &mut left),
                false => self.interpret(guest, cpu, memory, &mut left),
            };
            self.patience = self.patience.saturating_sub(before - left);
            self.steps[0] += before - left;
        }
        budget - left
    }

    fn region_at(&self, index: Option<u32>) -> Option<&Region> {
        self.regions.get(usize::from(*self.entries.get(index? as usize)?).wrapping_sub(1))
    }

    fn is_in_use(&self) -> bool {
        !self.regions.is_empty() && (self.gain > -MOST_GAIN || self.recording.is_some())
    }

    fn run_translated<G: Guest>(&mut self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, left: &mut u64) {
        let Some(region) = self.region_at(G::next_step(cpu)).filter(|_| self.is_in_use()) else { return };
        let margin = u64::from(region.plan.longest_path) + 1;
        let Some(fuel) = left.checked_sub(margin).map(|fuel| fuel.min(1 << 30)) else { return };
        let executed = region.run(guest, cpu, memory, fuel as i32);
        (*left, self.steps[1]) = (*left - executed, self.steps[1] + executed);
        // A budget that has run out is no sign of missing code.
        let is_cut_short = executed + margin < fuel;
        let detour = if is_cut_short { DETOUR } else { 0 };
        (self.patience, self.spent) =
            (self.patience.saturating_sub(detour), self.spent + detour.min(executed) / STEPS_FOR_CREDIT[1]);
        self.gain = (self.gain + executed as i64 - detour as i64).clamp(-MOST_GAIN, MOST_GAIN);
        if let Some(recording) = &mut self.recording {
            recording.is_after_a_gap = is_cut_short;
        }
    }

    /// Goes on to an entry, or else for a while. False at an instruction that needs more of the machine.
    fn interpret<G: Guest>(&self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, left: &mut u64) -> bool {
        let (search, stretch) = match self.is_in_use() {
            true => (SEARCH, STRETCH.min(self.patience.saturating_mul(16))),
            false => (1, self.patience),
        };
        for _ in 0..search.min(*left) {
            if !guest.interpret_next(cpu, memory) {
                return false;
            }
            *left -= 1;
            if search > 1 && self.region_at(G::next_step(cpu)).is_some() {
                return true;
            }
        }
        let stretch = stretch.min(*left);
        let executed = guest.interpret(cpu, memory, stretch);
        *left -= executed;
        // Far short of its budget, the interpreter has met such an instruction.
        executed + STRETCH / 4 > stretch
    }

    fn credit(&self) -> u64 {
        let earned = self.steps[0] / STEPS_FOR_CREDIT[0] + self.steps[1] / STEPS_FOR_CREDIT[1];
        (self.warmth.credit + earned).saturating_sub(self.spent)
    }

    /// The steps of the region that new ones would be added to.
    fn open_size(&self) -> usize {
        let sizes = self.regions.last().map(|region| region.plan.steps.len());
        sizes.filter(|&size| size < self.backend.largest / 4 * 3).unwrap_or(0)
    }

    /// How many steps the credit would add to that region, after paying `first`.
    fn affordable(&self, first: u64) -> usize {
        let spare = self.credit().saturating_sub(first + self.open_size() as u64 * self.backend.price);
        (spare / (DESCRIBING_PRICE + self.backend.price)).min(self.backend.largest as u64) as usize
    }

    fn start_recording(&mut self) {
        let size = self.open_size();
        let left = self.warmth.recorded + 2 * size as u64;
        // A region is translated whole each time, so it must be able to double.
        if self.affordable(left * RECORDING_PRICE) < size.max(32) {
            self.patience = self.warmth.later;
        } else {
            self.spent += left * RECORDING_PRICE;
            self.recording = Some(Recording { profile: Profile::new(), left, is_after_a_gap: false });
        }
    }

    /// Records up to the next entry. False at an instruction that needs more of the machine.
    fn record<G: Guest>(&mut self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, left: &mut u64) -> bool {
        let Some(mut recording) = self.recording.take() else { return true };
        let most = self.affordable(0).max(1);
        let goes_on = loop {
            let goes_on = recording.step(guest, cpu, memory, &self.shape, left);
            let is_over = recording.left == 0 || recording.profile.len() >= most;
            if !goes_on || *left == 0 || is_over || self.region_at(G::next_step(cpu)).is_some() {
                break goes_on;
            }
        };
        if recording.left > 0 && recording.profile.len() < most {
            self.recording = Some(recording);
        } else {
            self.spent = self.spent - recording.left * RECORDING_PRICE
                + recording.profile.len() as u64 * DESCRIBING_PRICE;
            self.translate(guest, recording.profile, G::layout(cpu));
        }
        goes_on
    }

    fn back_off(&mut self) {
        self.futile = (self.futile + 1).min(24);
        self.patience = self.warmth.later << (3 + self.futile);
    }

    /// Adds what has just run to the last region, or makes another of it.
    fn translate<G: Guest>(&mut self, guest: &G, mut new: Profile, layout: Layout) {
        let is_known = |(index, seen): (&u32, &crate::Seen)| {
            self.regions.iter().any(|it| it.plan.steps.get(index).is_some_and(|old| !seen.adds_to(old)))
        };
        if new.iter().all(is_known) || self.regions.len() == u16::MAX.into() {
            return self.back_off();
        }
        let most = (self.credit() / self.backend.price).min(self.backend.largest as u64) as usize;
        let is_open = self.open_size() > 0;
        let mut profile =
            self.regions.pop_if(|_| is_open).map(|region| region.plan.steps).unwrap_or_default();
        new.retain(|index, seen| profile.get_mut(index).map(|old| old.absorb(seen)).is_none());
        keep_hottest(&mut new, most.saturating_sub(profile.len()));
        profile.append(&mut new);
        add_unseen(&mut profile, guest, most);
        self.spent += profile.len() as u64 * self.backend.price;
        let region = Region::new::<G>(self.backend, Plan::new(profile), layout, self.shape);
        // Without one, the host has refused.
        (self.futile, self.gain) = (0, 0);
        self.patience = if region.is_some() { self.warmth.later } else { u64::MAX };
        self.regions.extend(region);
        self.entries.clear();
        for (number, region) in (1..).zip(&self.regions) {
            for &index in &region.plan.entries {
                self.entries.resize(self.entries.len().max(index as usize + 1), 0);
                self.entries[index as usize] = number;
            }
        }
    }
}
