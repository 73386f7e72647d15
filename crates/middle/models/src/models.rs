//! The watcher that shows each instruction to the models.

use std::sync::Arc;

use asmlab_core::{Address, Dissected, Effects, Executed, Machine, MemoryAccess, Subject, Target, Work};
use asmlab_session::{Session, Watcher};
use rustc_hash::FxHashMap;

use crate::pipeline::{Detour, Passage, Why};
use crate::places::{Places, Regions};
use crate::predictor::Outcome;
use crate::{
    Cache, CacheCounts, Cause, Choice, Diagram, Pipeline, Predictor, PredictorCounts, Start, Stretch,
};

/// More bytes than any instruction has.
const LONGEST_INSTRUCTION: u32 = 16;

#[derive(Clone)]
pub struct Models {
    pub pipeline: Option<Pipeline>,
    pub dcache: Option<Cache>,
    pub icache: Option<Cache>,
    pub l2cache: Option<Cache>,
    pub predictor: Option<Predictor>,
    target: &'static dyn Target,
    has_delay_slots: bool,
    /// The place of each address that has run, among the `sites`.
    numbers: FxHashMap<Address, usize>,
    pub(crate) sites: Vec<Site>,
    /// The site of the last instruction, and the first and the last address of all.
    previous: usize,
    extent: (Address, Address),
    pub(crate) regions: Arc<Regions>,
    /// What the data cache has counted in each region.
    pub(crate) by_region: Vec<CacheCounts>,
    /// A branch whose delay slot is next, with the cycles of [`Pipeline::fetched_and_decided`].
    undecided: Option<(usize, [u64; 2])>,
    recording: Recording,
}

/// An instruction in memory, and what it has cost.
#[derive(Clone, Default)]
pub(crate) struct Site {
    pub(crate) address: Address,
    instruction: Dissected,
    /// Whether its bytes may have changed since.
    is_stale: bool,
    pub(crate) runs: u64,
    pub(crate) stalls: u64,
    pub(crate) flushed: u64,
    /// The last time that it stalled.
    pub(crate) stalled: Option<Box<Passage>>,
    pub(crate) code_misses: u64,
    pub(crate) data: CacheCounts,
    pub(crate) branches: PredictorCounts,
    /// The site that ran after it last time, and the region that it used. Most often they are the same again.
    successor: usize,
    region: usize,
}

/// The passages of a [`Stretch`].
#[derive(Clone, Default)]
struct Recording {
    /// Whether the user has asked for it.
    is_chosen: bool,
    stretch: Stretch,
    address: Option<Address>,
    /// How often the run has come there.
    visits: u64,
    /// With the one after them, which tells what was thrown away.
    passages: Vec<Passage>,
}

impl Recording {
    #[inline]
    fn see(&mut self, passage: &Passage) {
        if self.passages.len() as u64 > self.stretch.length {
            return;
        }
        self.visits += u64::from(self.address == Some(passage.address));
        if match self.stretch.start {
            Start::Number(first) => passage.number >= first,
            Start::Place(_, time) => self.visits >= time,
        } {
            self.passages.push(*passage);
        }
    }
}

impl Choice {
    /// Has these models watch a run from now on, if there are any. The error is a cause, for a message.
    pub fn add_to(&self, session: &mut Session) -> Result<(), String> {
        if self.is_empty() {
            return Ok(());
        }
        self.check(session.target)?;
        let (machine, stretch) = (&*session.machine, self.diagram.clone().unwrap_or_default());
        let regions = Arc::new(Regions::new(&session.program, machine));
        let [dcache, icache, l2cache] = [self.dcache, self.icache, self.l2cache].map(|it| it.map(Cache::new));
        let models = Models {
            pipeline: self.pipeline().map(Pipeline::new),
            dcache,
            icache,
            l2cache,
            predictor: self.predictor.map(Predictor::new),
            target: session.target,
            has_delay_slots: machine.abilities().rules.is_some_and(|rules| rules.conventions().delay > 0),
            numbers: FxHashMap::default(),
            sites: vec![Site { is_stale: true, ..Site::default() }],
            previous: 0,
            extent: (Address::MAX, 0),
            by_region: vec![CacheCounts::default(); regions.names.len()],
            regions,
            undecided: None,
            recording: Recording {
                is_chosen: self.diagram.is_some(),
                address: stretch.address_in(&session.program)?,
                stretch,
                ..Recording::default()
            },
        };
        session.watchers.add(models);
        Ok(())
    }
}

impl Models {
    pub fn of(session: &Session) -> Option<&Self> {
        session.watchers.get()
    }

    /// The diagram of the chosen stretch, or else of the start of the run.
    pub fn diagram(&self, session: &Session) -> Option<Diagram> {
        let Recording { passages, stretch, .. } = &self.recording;
        let (shown, after) = passages.split_at(passages.len().min(stretch.length as usize));
        let coming = after.first().and_then(|passage| passage.detour);
        Some(Diagram::new(shown, coming, &self.pipeline.as_ref()?.choice, &Places::new(session)))
    }

    /// Whether a stretch was chosen, or else [`Models::diagram`] has the whole run.
    pub fn has_diagram_to_show(&self) -> bool {
        self.recording.is_chosen || self.recording.passages.len() as u64 <= self.recording.stretch.length
    }

    /// The diagram of the latest instructions, which are about sixty.
    pub fn recent_diagram(&self, session: &Session) -> Option<Diagram> {
        let pipeline = self.pipeline.as_ref()?;
        Some(Diagram::new(
            &pipeline.recent(),
            pipeline.coming_detour(),
            &pipeline.choice,
            &Places::new(session),
        ))
    }

    #[inline]
    fn site_at(&mut self, address: Address, machine: &dyn Machine) -> usize {
        let likely = self.sites[self.previous].successor;
        let site = &self.sites[likely];
        self.previous =
            if site.address == address && !site.is_stale { likely } else { self.look_up(address, machine) };
        self.previous
    }

    #[inline(never)]
    fn look_up(&mut self, address: Address, machine: &dyn Machine) -> usize {
        let number = *self.numbers.entry(address).or_insert_with(|| {
            self.sites.push(Site { address, is_stale: true, ..Site::default() });
            self.extent = (self.extent.0.min(address), self.extent.1.max(address));
            self.sites.len() - 1
        });
        if std::mem::take(&mut self.sites[number].is_stale) {
            let code = machine.code_at(address);
            let size =
                || if code.is_empty() { 1 } else { self.target.disassemble(&code, address).size as u32 };
            let dissected = self.target.abilities().anatomy.and_then(|it| it.dissect(&code, address));
            self.sites[number].instruction =
                dissected.unwrap_or_else(|| Dissected { size: size(), ..Dissected::default() });
        }
        self.sites[self.previous].successor = number;
        number
    }

    /// Takes in a write that may have been to code.
    fn forget_code(&mut self, address: Address, size: u32) {
        let last = address.saturating_add(size.saturating_sub(1)).min(self.extent.1);
        for address in address.saturating_sub(LONGEST_INSTRUCTION).max(self.extent.0)..=last {
            self.numbers.get(&address).inspect(|&&number| self.sites[number].is_stale = true);
        }
    }

    /// Sends an access through the data cache, and gives the cycles that it costs.
    #[inline]
    fn access_data(&mut self, number: usize, address: Address, size: u32, is_write: bool) -> u64 {
        let Some(cache) = &mut self.dcache else { return 0 };
        let site = &mut self.sites[number];
        site.region = self.regions.find(address, site.region);
        let region = &mut self.by_region[site.region];
        cache.access(self.l2cache.as_mut(), address, size, is_write, |miss| {
            site.data.note(miss);
            region.note(miss);
        })
    }

    /// A value that fills two registers is one access.
    fn access_all(&mut self, number: usize, accesses: &[MemoryAccess]) -> u64 {
        let whole = self.sites[number].instruction.access_size;
        match accesses {
            [first, second] if first.is_write == second.is_write && first.size + second.size == whole => {
                self.access_data(number, first.address.min(second.address), whole, first.is_write)
            }
            _ => accesses.iter().map(|it| self.access_data(number, it.address, it.size, it.is_write)).sum(),
        }
    }

    /// Takes in an instruction. `access_data` sends its accesses through the cache, once it has been fetched.
    #[inline]
    fn execute(&mut self, number: usize, executed: &Executed, access_data: impl FnOnce(&mut Self) -> u64) {
        let site = &mut self.sites[number];
        site.runs += 1;
        let code_miss = self.icache.as_mut().map_or(0, |cache| {
            let count = |miss: Option<_>| site.code_misses += u64::from(miss.is_some());
            cache.access(self.l2cache.as_mut(), executed.address, site.instruction.size, false, count)
        });
        let data_miss = access_data(self);
        let work = self.sites[number].instruction.work;
        if let Some(pipeline) = &mut self.pipeline {
            let site = &mut self.sites[number];
            let passage = pipeline.pass(executed.address, &site.instruction, [code_miss, data_miss]);
            self.recording.see(passage);
            if passage.lost != [0; 6] {
                let flushed = u64::from(passage.lost[Cause::Flush as usize]);
                let stalls = passage.lost.iter().map(|&cycles| u64::from(cycles)).sum::<u64>() - flushed;
                if stalls > 0 {
                    site.stalls += stalls;
                    **site.stalled.get_or_insert_default() = *passage;
                }
                let culprit =
                    passage.detour.filter(|_| flushed > 0).map(|detour| self.numbers.get(&detour.by));
                culprit.inspect(|culprit| self.sites[*culprit.unwrap_or(&number)].flushed += flushed);
            }
        }
        let taken_to = executed.has_jumped.then_some(executed.next);
        if let Some((branch, cycles)) = self.undecided.take() {
            self.decide(branch, cycles, taken_to, executed.next);
        } else if matches!(work, Work::Branch | Work::Jump | Work::TrapReturn) {
            self.meet_branch(number, executed);
        }
    }

    fn meet_branch(&mut self, number: usize, executed: &Executed) {
        let cycles = self.pipeline.as_ref().map_or([0; 2], Pipeline::fetched_and_decided);
        if self.sites[number].instruction.work == Work::TrapReturn {
            let first = executed.address.wrapping_add(self.sites[number].instruction.size);
            let detour =
                Detour { by: executed.address, why: Why::SystemInstruction, first, until: cycles[1] };
            self.pipeline.iter_mut().for_each(|pipeline| pipeline.correct(detour, !first));
        } else if !self.has_delay_slots {
            self.decide(number, cycles, executed.has_jumped.then_some(executed.next), executed.next);
        } else if executed.has_jumped {
            let first = executed.address.wrapping_add(4);
            let slot = Detour { by: executed.address, why: Why::SkippedSlot, first, until: cycles[0] + 2 };
            self.pipeline.iter_mut().for_each(|pipeline| pipeline.correct(slot, executed.next));
            self.decide(number, cycles, None, executed.next);
        } else {
            self.undecided = Some((number, cycles));
        }
    }

    /// Compares where a branch or a jump has led with what was fetched after it.
    fn decide(
        &mut self,
        number: usize,
        [fetched, decided]: [u64; 2],
        taken_to: Option<Address>,
        next: Address,
    ) {
        let Site { address, instruction, branches, .. } = &mut self.sites[number];
        let is_conditional = instruction.work == Work::Branch;
        let outcome =
            Outcome { address: *address, is_conditional, named_target: instruction.target, taken_to };
        let known = if self.pipeline.as_ref().is_some_and(Pipeline::trains_late) { decided } else { fetched };
        let guess = self.predictor.as_mut().and_then(|predictor| predictor.guess(outcome, [fetched, known]));
        if is_conditional {
            branches.note(taken_to.is_some(), guess.is_some() != taken_to.is_some());
        }
        if let Some(pipeline) = self.pipeline.as_mut().filter(|_| guess != taken_to) {
            let straight_on = address.wrapping_add(instruction.size << u32::from(self.has_delay_slots));
            let why = match taken_to {
                _ if !is_conditional => Why::Jump,
                Some(_) => Why::Taken,
                None => Why::NotTaken,
            };
            pipeline.correct(
                Detour { by: *address, why, first: guess.unwrap_or(straight_on), until: decided },
                next,
            );
        }
    }
}

impl Watcher for Models {
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        if effects.is_trap_entry {
            self.undecided = None;
            self.pipeline.iter_mut().for_each(|pipeline| pipeline.trap(effects.address));
        } else if effects.has_moved {
            let (address, has_jumped) = (effects.address, effects.has_jumped);
            let number = self.site_at(address, machine);
            self.execute(
                number,
                &Executed { address, next: machine.pc(), accessed: 0, has_jumped },
                |models| {
                    if !effects.is_system_call {
                        return models.access_all(number, &effects.accesses);
                    } else if models.dcache.as_ref().is_some_and(|cache| cache.choice.sees_calls) {
                        for access in &effects.accesses {
                            let bytes = (0..access.size).map(|offset| access.address.wrapping_add(offset));
                            bytes.for_each(|address| {
                                _ = models.access_data(number, address, 1, access.is_write)
                            });
                        }
                    }
                    0
                },
            );
        }
        effects.accesses.iter().filter(|it| it.is_write).for_each(|it| self.forget_code(it.address, it.size));
        true
    }

    fn takes_streams(&self) -> bool {
        true
    }

    fn see_stream(&mut self, executed: &[Executed], machine: &dyn Machine) {
        for executed in executed {
            let number = self.site_at(executed.address, machine);
            self.execute(number, executed, |models| match models.sites[number].instruction {
                Dissected { access_size: 0, .. } => 0,
                Dissected { access_size, work, .. } => {
                    models.access_data(number, executed.accessed, access_size, work == Work::Store)
                }
            });
        }
    }

    fn note_edit(&mut self, subject: &Subject, _: &dyn Machine) {
        if let Subject::Memory { address, size } = *subject {
            self.forget_code(address, size);
        }
    }

    fn size(&self) -> usize {
        let caches = [&self.dcache, &self.icache, &self.l2cache].into_iter().flatten().map(Cache::size);
        let own = size_of::<Site>() * self.sites.len()
            + size_of::<Passage>() * (self.recording.passages.len() + 100);
        own + caches.chain(self.predictor.as_ref().map(Predictor::size)).sum::<usize>()
    }
}
