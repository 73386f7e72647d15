//! A run, one slice at a time.

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{
    Address, BootOptions, Budget, Executable, Host, KeyPress, Machine, Program, Snapshot, Stop, Subject,
    Target, Wanted,
};
use asmlab_declarations::Declarations;

use crate::{Ending, Limit, Limits, MemoryFiles, QueueHost, Watcher, Watchers};

/// A machine with its program and its host.
pub struct Session {
    pub target: &'static dyn Target,
    pub program: Arc<Program>,
    pub machine: Box<dyn Machine>,
    /// Its host, which the front end fills and drains between slices.
    pub host: QueueHost,
    /// How far it may go.
    pub limits: Limits,
    /// The keys to press, sorted by time.
    pub keys: Vec<KeyPress>,
    /// Whether a machine that can go on after a halt does so while input remains.
    pub resumes: bool,
    /// Those who are shown each move.
    pub watchers: Watchers,
    keys_pressed: usize,
    /// Where the called subroutine returns to.
    landing: Option<Address>,
}

/// A [`Session`] at one moment, without its guest's files.
pub struct SavedRun {
    machine: Snapshot,
    host: QueueHost,
    watchers: Watchers,
    keys_pressed: usize,
}

impl SavedRun {
    /// About how many bytes of our memory it holds.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.machine.size() + self.host.unread() + self.watchers.size()
    }
}

/// The state of a run after a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to execute.
    Running,
    /// The same, just after a breakpoint instruction.
    Breakpoint,
    /// Nothing happens before this virtual time; pass it to [`Session::wait_until`].
    Sleeping(Duration),
    /// The host must be given input.
    Waiting(Wanted),
    /// The run is over.
    Ended(Ending),
}

impl Session {
    /// A run at its first instruction. The error is a cause, for a message.
    pub fn boot(
        target: &'static dyn Target,
        program: Arc<Program>,
        options: &BootOptions,
        host: QueueHost,
    ) -> Result<Self, String> {
        Ok(Self::new(target, program.clone(), target.boot(program, options)?, host))
    }

    /// The same for a machine that has been booted in a way of its own.
    pub fn new(
        target: &'static dyn Target,
        program: Arc<Program>,
        machine: Box<dyn Machine>,
        host: QueueHost,
    ) -> Self {
        let (limits, keys, resumes, watchers, keys_pressed, landing) = Default::default();
        Self { target, program, machine, host, limits, keys, resumes, watchers, keys_pressed, landing }
    }

    /// The same run with these keys to press, and this limit on its steps.
    pub fn scripted(self, keys: &[KeyPress], steps: Option<u64>) -> Self {
        Self { keys: keys.to_vec(), limits: Limits { steps, ..self.limits }, ..self }
    }

    /// Gives a register or memory a value from outside the program. `None` if the machine refuses.
    pub fn assign(&mut self, subject: &Subject, number: i64) -> Option<()> {
        subject.assign(self.machine.as_mut(), self.target.facts().is_big_endian, number)?;
        self.watchers.note_edit(subject, self.machine.as_ref());
        Some(())
    }

    /// Makes the run that of one subroutine, which ends as [`Ending::Returned`]. `None` if the machine cannot.
    pub fn call(&mut self, subroutine: Address) -> Option<()> {
        let landing = self.machine.subroutines()?.call(subroutine)?;
        self.landing = Some(landing);
        if let Some(register) =
            <dyn Declarations>::of(&self.program).and_then(|it| it.entry_register(&*self.machine))
        {
            self.assign(&register, subroutine.into())?;
        }
        self.watchers.note_call(landing, self.machine.as_ref());
        Some(())
    }

    /// Runs an executable's start-up code, which fills and clears its variables, as far as `main`.
    /// `None` if it never gets there. Any other program is ready as it is.
    pub fn reach_main(&mut self) -> Option<()> {
        const MOST_STEPS: u64 = 1 << 25;
        let Some(main) = Executable::of(&self.program).and(self.program.symbol("main")) else {
            return Some(());
        };
        while self.machine.pc() != main {
            let goes_on =
                self.machine.moves() < MOST_STEPS && self.advance(Budget::steps(1)) == Progress::Running;
            goes_on.then_some(())?;
        }
        Some(())
    }

    /// Sets a machine that reads cards going again, after it has stopped. `None` for any other machine.
    pub fn resume(&mut self) -> Option<()> {
        self.machine.abilities().cards?;
        self.machine.set_register("pc", self.machine.pc().into())
    }

    /// Runs one slice. It ends early where a watcher asks for a pause.
    pub fn advance(&mut self, slice: Budget) -> Progress {
        self.advance_by(slice, &mut |machine, host, watchers, budget| watchers.run(machine, host, budget))
    }

    /// Runs one slice with something that stands in for [`Machine::run`], and shows the moves to the watchers itself.
    pub fn advance_by(&mut self, slice: Budget, run: &mut Engine) -> Progress {
        let (now, limits) = (self.machine.now(), self.limits);
        if limits.time.is_some_and(|end| now >= end) {
            return Progress::Ended(Ending::TimeUp);
        }
        while let Some(&press) = self.keys.get(self.keys_pressed).filter(|press| press.at <= now) {
            self.host.play(press);
            self.keys_pressed += 1;
        }
        let next_key = self.keys.get(self.keys_pressed).map(|press| press.at);
        self.host.more_keys_scripted = next_key.is_some();

        let most_steps = limits.steps.or(self.target.facts().step_limit).unwrap_or(u64::MAX);
        let steps = slice.steps.min(most_steps - self.machine.steps());
        let budget = Budget { steps, ..slice.ending_by(next_key).ending_by(limits.time) };
        let stop = run(self.machine.as_mut(), &mut self.host, &mut self.watchers, budget);
        self.host.now = self.machine.now();

        let is_out_of_steps = self.machine.steps() >= most_steps && steps == 0;
        let sleep = |until| {
            Progress::Sleeping([next_key, limits.time].into_iter().flatten().fold(until, Duration::min))
        };
        Progress::Ended(match stop {
            _ if let Some(limit) = self.host.exceeded(&limits) => Ending::Limit(limit),
            Stop::Exit(status) => Ending::Exit(status),
            Stop::Halt if self.landing == Some(self.machine.pc()) => Ending::Returned,
            Stop::Halt => return self.after_halt(),
            Stop::Short(shortage) => Ending::Short(shortage),
            Stop::Fault(fault) => Ending::Fault(fault),
            _ if let Some(ending) = self.watchers.ending() => ending,
            _ if limits.pixels.is_some_and(|most| self.machine.pixels_painted() > most) => {
                Ending::Limit(Limit::Pixels)
            }
            _ if is_out_of_steps && limits.steps_are_planned => Ending::TimeUp,
            _ if is_out_of_steps => Ending::Limit(Limit::Steps(most_steps)),
            Stop::Sleep(until) => return sleep(until),
            Stop::NeedsInput(Wanted::Line) => return Progress::Waiting(Wanted::Line),
            Stop::NeedsInput(key) => return next_key.map_or(Progress::Waiting(key), sleep),
            Stop::Breakpoint => return Progress::Breakpoint,
            Stop::BudgetSpent => return Progress::Running,
        })
    }

    fn after_halt(&mut self) -> Progress {
        let reader = self.machine.abilities().cards.filter(|_| self.resumes && self.landing.is_none());
        let Some(reader) = reader else { return Progress::Ended(Ending::Halt) };
        let own = reader.cards_to_come().first().map(|card| !card.is_empty());
        match own.or_else(|| self.host.has_filled_line()) {
            None => Progress::Waiting(Wanted::Line),
            Some(true) if self.resume().is_some() => Progress::Running,
            Some(_) => Progress::Ended(Ending::Halt),
        }
    }

    /// Lets virtual time pass up to `time`.
    pub fn wait_until(&mut self, time: Duration) {
        self.machine.wait(time.saturating_sub(self.machine.now()));
        self.host.now = self.machine.now();
    }

    pub fn save(&self) -> SavedRun {
        let (machine, host) = (self.machine.save(), self.host.with_files(Box::new(MemoryFiles::default())));
        SavedRun { machine, host, watchers: self.watchers.clone(), keys_pressed: self.keys_pressed }
    }

    /// Goes back, or forward, to what [`Session::save`] gave. The guest's files stay as they are.
    pub fn restore(&mut self, saved: &SavedRun) {
        self.machine.restore(&saved.machine);
        self.host = saved.host.with_files(self.host.replace_files(Box::new(MemoryFiles::default())));
        (self.watchers, self.keys_pressed) = (saved.watchers.clone(), saved.keys_pressed);
    }
}

type Engine<'e> = dyn FnMut(&mut dyn Machine, &mut dyn Host, &mut Watchers, Budget) -> Stop + 'e;
