//! What a run is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::text::quoted;
use asmlab_core::{Address, BootOptions, Executable, KeyPress};
use asmlab_models::Choice;
use asmlab_session::{Limits, MemoryFiles, QueueHost, Session};

use crate::{Block, Quantity, Tested, register};

/// What a run is given. The same scenario always gives the same run.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub input: Vec<u8>,
    /// The same as text, if its bytes depend on an encoding.
    pub input_text: Option<String>,
    pub files: Vec<(String, Vec<u8>)>,
    pub keys: Vec<KeyPress>,
    /// The seed of random numbers and the clock.
    pub seed: u64,
    /// The guest's arguments, and how else its machine is booted.
    pub boot: BootOptions,
    /// The settings of the bitmap display, on top of the program's own.
    pub screen: Option<String>,
    /// The label to start at, in place of the program's own start.
    pub start: Option<String>,
    /// Whether to start at `main` otherwise, if there is one that no start-up code calls.
    pub starts_at_main: bool,
    /// The subroutine to run alone.
    pub call: Option<String>,
    /// What registers hold at the start.
    pub registers: BTreeMap<String, Quantity>,
    /// What memory holds at the start.
    pub memory: Vec<Block>,
    /// Whether the machine goes on after a halt while input remains.
    pub resumes: bool,
    /// The models that watch it.
    pub models: Choice,
}

impl Tested {
    /// A run that has all of a scenario, and its files. `watch` may add watchers, before anything is set.
    /// The error is a cause, for a message.
    pub fn start(
        &self,
        scenario: &Scenario,
        limits: Limits,
        watch: impl FnOnce(&mut Session),
    ) -> Result<(Session, MemoryFiles), String> {
        let files = MemoryFiles::metered(limits.traffic);
        scenario.files.iter().for_each(|(name, bytes)| files.insert(name, bytes.clone()));
        let mut session = self.boot(scenario, files.clone())?;
        watch(&mut session);
        self.make_ready(&mut session, scenario)?;
        if let Some(label) = &scenario.call {
            let refusal = || format!("no subroutine can be called here on {}", self.target.name());
            session.call(self.label(label)?).ok_or_else(refusal)?;
        }
        let text = scenario.input_text.as_ref().filter(|_| self.target.facts().converts_text);
        session.host.feed(text.map_or(&scenario.input[..], String::as_bytes));
        session.host.end_input();
        (session.keys, session.resumes, session.limits) = (scenario.keys.clone(), scenario.resumes, limits);
        Ok((session, files))
    }

    /// A run with only the scenario's registers, memory and models: no call, no input and no limits.
    pub fn set_up(&self, scenario: &Scenario) -> Result<Session, String> {
        let mut session = self.boot(scenario, MemoryFiles::default())?;
        self.make_ready(&mut session, scenario).map(|()| session)
    }

    fn boot(&self, scenario: &Scenario, files: MemoryFiles) -> Result<Session, String> {
        let mut program = self.program.clone();
        if let Some(start) = &scenario.start {
            Arc::make_mut(&mut program).entry = self.label(start)?;
        } else if scenario.starts_at_main
            && let Some(main) = self.uncalled_main()
        {
            Arc::make_mut(&mut program).entry = main;
        }
        if let Some(settings) = &scenario.screen {
            Arc::make_mut(&mut program).configure_screen(settings)?;
        }
        Session::boot(self.target, program, &scenario.boot, QueueHost::new(scenario.seed, Box::new(files)))
    }

    fn uncalled_main(&self) -> Option<Address> {
        let program = &self.program;
        let has_start_up = Executable::of(program).is_some()
            || ["_start", "__start"].iter().any(|it| program.symbol(it).is_some());
        program.label("main").filter(|_| !has_start_up)
    }

    fn make_ready(&self, session: &mut Session, scenario: &Scenario) -> Result<(), String> {
        // Start-up code is no part of a subroutine's figures, and must not warm its caches.
        if scenario.call.is_some() {
            self.set_state(session, scenario)?;
            scenario.models.add_to(session)
        } else {
            scenario.models.add_to(session)?;
            self.set_state(session, scenario)
        }
    }

    fn set_state(&self, session: &mut Session, scenario: &Scenario) -> Result<(), String> {
        let sets_anything =
            scenario.call.is_some() || !scenario.registers.is_empty() || !scenario.memory.is_empty();
        if sets_anything && scenario.start.is_none() {
            session.reach_main().ok_or("the program's start-up code never comes to `main`")?;
        }
        for (name, quantity) in &scenario.registers {
            let (subject, _, bits) = register(self.target, session.machine.as_ref(), name)?;
            let value = self.pattern(session.machine.as_ref(), quantity, bits)?.cast_signed();
            session.assign(&subject, value).ok_or_else(|| format!("{} cannot be set", quoted(name)))?;
        }
        for block in &scenario.memory {
            let machine = session.machine.as_ref();
            let (start, patterns) = (self.address(machine, &block.at)?, self.patterns(machine, block)?);
            for (place, number) in block.unit.places(start).zip(patterns.into_iter().map(u64::cast_signed)) {
                let address = || self.program.space.literal(place.cells().start as Address);
                session
                    .assign(&place, number)
                    .ok_or_else(|| format!("{number} cannot be stored at {}", address()))?;
            }
        }
        Ok(())
    }
}
