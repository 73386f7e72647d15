//! The watcher that shows each instruction to the models.

mod blocks;
mod branches;
mod recording;
mod sites;
mod streams;

use std::sync::Arc;

use asmlab_core::{Address, Dissected, Effects, Executed, Machine, MemoryAccess, Subject, Work, has_tools};
use asmlab_session::{Session, Watcher};

use self::blocks::Blocks;
use self::recording::Recording;
pub(crate) use self::sites::Site;
use self::sites::Sites;
use crate::pipeline::{Moments, Passage};
use crate::places::{Places, Regions};
use crate::{Cache, CacheCounts, Choice, Diagram, Pipeline, Predictor};

#[derive(Clone)]
pub struct Models {
    pub pipeline: Option<Pipeline>,
    pub dcache: Option<Cache>,
    pub icache: Option<Cache>,
    pub l2cache: Option<Cache>,
    pub predictor: Option<Predictor>,
    has_delay_slots: bool,
    pub(crate) sites: Sites,
    /// The sites that have caused the latest detour, and the one before it.
    culprits: [usize; 2],
    pub(crate) regions: Arc<Regions>,
    /// What the data cache has counted in each region.
    pub(crate) by_region: Vec<CacheCounts>,
    /// A branch whose delay slot is next.
    undecided: Option<(usize, Moments)>,
    recording: Recording,
    blocks: Blocks,
}

impl Choice {
    /// Has these models watch a run from now on, if there are any. The error is a cause, for a message.
    pub fn add_to(&self, session: &mut Session) -> Result<(), String> {
        if !has_tools() || self.is_empty() {
            return Ok(());
        }
        self.check(session.target)?;
        let (machine, stretch) = (&*session.machine, self.diagram.clone().unwrap_or_default());
        let conventions = machine.abilities().rules.map(|rules| rules.conventions()).unwrap_or_default();
        let regions = Arc::new(Regions::new(&session.program, &conventions));
        let [dcache, icache, l2cache] = [self.dcache, self.icache, self.l2cache]
            .map(|choice| Some(Cache::new(choice?, conventions.devices.clone())));
        let models = Models {
            pipeline: self.pipeline().map(Pipeline::new),
            dcache,
            icache,
            l2cache,
            predictor: self.predictor.map(Predictor::new),
            has_delay_slots: conventions.delay > 0,
            sites: Sites::new(session.target),
            culprits: [0; 2],
            by_region: vec![CacheCounts::default(); regions.names.len()],
            regions,
            undecided: None,
            blocks: Blocks::default(),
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
        if has_tools() { session.watchers.get() } else { None }
    }

    /// The caches that there are, each with the name of its setting.
    pub fn caches(&self) -> impl Iterator<Item = (&'static str, &Cache)> {
        let all = [("dcache", &self.dcache), ("icache", &self.icache), ("l2cache", &self.l2cache)];
        all.into_iter().filter_map(|(name, cache)| Some((name, cache.as_ref()?)))
    }

    /// The diagram of the chosen stretch, or else of the start of the run.
    pub fn diagram(&self, session: &Session) -> Option<Diagram> {
        let Recording { passages, stretch, .. } = &self.recording;
        let (shown, after) = passages.split_at(passages.len().min(stretch.length as usize));
        let coming = after.first().map(Passage::detours).unwrap_or_default();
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
            pipeline.coming_detours(),
            &pipeline.choice,
            &Places::new(session),
        ))
    }

    /// Sends an access through the data cache, and gives the cycles that it costs.
    #[inline(always)]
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
    fn execute(
        &mut self,
        number: usize,
        executed: &Executed,
        machine: &dyn Machine,
        access_data: impl FnOnce(&mut Self) -> u64,
    ) {
        let waits = [self.fetch(number), access_data(self)];
        self.pass(number, executed, waits, machine);
    }

    /// Sends an instruction through the code cache, and gives the cycles that it costs.
    #[inline(always)]
    fn fetch(&mut self, number: usize) -> u64 {
        let Some(cache) = &mut self.icache else { return 0 };
        let site = &mut self.sites[number];
        let count = |miss: Option<_>| site.code_misses += u64::from(miss.is_some());
        cache.access(self.l2cache.as_mut(), site.address, site.instruction.size, false, count)
    }

    /// The same for the load or the store of an instruction in a stream.
    #[inline(always)]
    fn access_in_stream(&mut self, number: usize, address: Address) -> u64 {
        let Dissected { access_size, work, .. } = self.sites[number].instruction;
        if work == Work::Store {
            self.sites.forget(address, access_size);
        }
        if access_size == 0 { 0 } else { self.access_data(number, address, access_size, work == Work::Store) }
    }

    /// Takes in an instruction that the caches have seen, and have kept waiting so long.
    fn pass(&mut self, number: usize, executed: &Executed, waits: [u64; 2], machine: &dyn Machine) {
        self.sites[number].runs += 1;
        let Site { ref instruction, is_fence, .. } = self.sites[number];
        let work = instruction.work;
        if let Some(pipeline) = &mut self.pipeline {
            let passage = pipeline.pass(executed.address, instruction, waits);
            self.recording.see(passage);
            if passage.lost != [0; 6] {
                self.sites.charge(passage, number, self.culprits, 1);
            }
        }
        if let Some((branch, moments)) = self.undecided.take() {
            self.decide(
                branch,
                moments,
                executed.has_jumped.then_some(executed.next),
                executed.next,
                machine,
            );
        } else {
            match work {
                Work::Branch | Work::Jump => self.meet_branch(number, executed, machine),
                Work::SystemCall | Work::Control(_) | Work::TrapReturn => self.meet_system(number, machine),
                _ if is_fence => self.meet_fence(),
                _ => {}
            }
        }
    }

    #[cold]
    fn meet_fence(&mut self) {
        for cache in [&mut self.dcache, &mut self.icache].into_iter().flatten() {
            cache.meet_fence(self.l2cache.as_mut());
        }
        self.l2cache.iter_mut().for_each(|cache| cache.meet_fence(None));
        let moments = self.pipeline.as_ref().map(Pipeline::moments).unwrap_or_default();
        self.predictor
            .iter_mut()
            .for_each(|predictor| predictor.meet_fence([moments.guessed, moments.learnt]));
    }

    /// What a system call has read and written. No instruction waits for that.
    fn access_for_call(&mut self, number: usize, accesses: &[MemoryAccess]) {
        if self.dcache.as_ref().is_some_and(|cache| cache.choice.sees_calls) {
            for access in accesses {
                for offset in 0..access.size {
                    self.access_data(number, access.address.wrapping_add(offset), 1, access.is_write);
                }
            }
        }
    }
}

impl Watcher for Models {
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let (address, has_jumped) = (effects.address, effects.has_jumped);
        if effects.is_trap_entry {
            (self.undecided, self.culprits) =
                (None, [self.sites.number_of(address, machine), self.culprits[0]]);
            self.pipeline.iter_mut().for_each(|pipeline| pipeline.trap(address));
        } else if effects.has_moved {
            let number = self.sites.go_to(address, machine);
            let executed = Executed { address, next: machine.pc(), accessed: 0, has_jumped };
            self.execute(number, &executed, machine, |models| {
                if effects.is_system_call {
                    models.access_for_call(number, &effects.accesses);
                    return 0;
                }
                models.access_all(number, &effects.accesses)
            });
            let Dissected { size, work, .. } = self.sites[number].instruction;
            let is_explained = has_jumped || effects.is_system_call || work == Work::TrapReturn;
            if !is_explained && ![0, size].contains(&executed.next.wrapping_sub(address)) {
                self.meet_trap(number);
            }
        }
        effects
            .accesses
            .iter()
            .filter(|it| it.is_write)
            .for_each(|it| self.sites.forget(it.address, it.size));
        true
    }

    fn takes_streams(&self) -> bool {
        true
    }

    fn see_stream(&mut self, executed: &[Executed], machine: &dyn Machine) {
        self.take_stream(executed, machine);
    }

    fn note_edit(&mut self, subject: &Subject, _: &dyn Machine) {
        if let Subject::Memory { address, size } = *subject {
            self.sites.forget(address, size);
        }
    }

    fn size(&self) -> usize {
        let caches = [&self.dcache, &self.icache, &self.l2cache].into_iter().flatten().map(Cache::size);
        let own = size_of_val(&self.sites[..]) + size_of::<Passage>() * (self.recording.passages.len() + 100);
        own + caches.chain(self.predictor.as_ref().map(Predictor::size)).sum::<usize>()
    }
}
