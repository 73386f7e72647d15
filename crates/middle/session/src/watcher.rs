//! Tools that are shown each move of a run.

use std::any::Any;

use asmlab_core::{Address, Budget, Diagnostic, Effects, Executed, Host, Machine, Stop, Subject};
use dyn_clone::DynClone;

use crate::Ending;

/// A tool that is shown each move of a run. It may end the run, and changes nothing else.
pub trait Watcher {
    /// Takes in a move, which has left `machine` as it is. Answers whether to go on without a pause.
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool;

    /// Whether [`Watcher::see_stream`] will do for ordinary moves. Such a watcher pauses a run only to end it.
    fn takes_streams(&self) -> bool {
        false
    }

    /// Takes in the moves of [`Machine::stream`], the last of which has left `machine` as it is.
    fn see_stream(&mut self, _executed: &[Executed], _machine: &dyn Machine) {}

    /// Looks at the machine before a move.
    fn prepare(&mut self, _machine: &dyn Machine) {}

    /// Takes in that someone outside the program has given a register or memory a value.
    fn note_edit(&mut self, _subject: &Subject, _machine: &dyn Machine) {}

    /// Takes in that [`crate::Session::call`] has set out to run a subroutine, which returns to `landing`.
    fn note_call(&mut self, _landing: Address, _machine: &dyn Machine) {}

    /// Takes what it has to say. It pauses the run for each remark, which thus keeps its place among the output.
    fn take_remarks(&mut self) -> Vec<Remark> {
        Vec::new()
    }

    /// How the run ends, if it has asked for a pause because the run must go no further.
    fn ending(&self) -> Option<Ending> {
        None
    }

    /// About how many bytes of our memory a copy holds.
    fn size(&self) -> usize {
        0
    }
}

/// What a watcher has to say while the run goes on.
#[derive(Clone, Debug)]
pub enum Remark {
    /// One line, or several.
    Line(String),
    Finding(Finding),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: &'static str,
    pub address: Address,
    /// What happened, which earlier line caused it and what to try, as a warning.
    pub diagnostic: Diagnostic,
}

/// A watcher that is saved and restored with its run.
trait Kept: Watcher + DynClone + Any {
    /// A copy of [`watch`] for each kind saves two calls at every move.
    fn watch_alone(&mut self, machine: &mut dyn Machine, host: &mut dyn Host, budget: Budget) -> Stop;
}

impl<W: Watcher + Clone + Any> Kept for W {
    fn watch_alone(&mut self, machine: &mut dyn Machine, host: &mut dyn Host, budget: Budget) -> Stop {
        watch(self, machine, host, budget)
    }
}

fn watch(watcher: &mut impl Watcher, machine: &mut dyn Machine, host: &mut dyn Host, budget: Budget) -> Stop {
    watcher.prepare(machine);
    Effects::default().watch(machine, host, budget, &mut |effects, machine| {
        watcher.see(effects, machine).then(|| watcher.prepare(machine)).is_some()
    })
}

dyn_clone::clone_trait_object!(Kept);

/// Any number of watchers, as one. With none, a run has its full speed.
#[derive(Clone, Default)]
pub struct Watchers(Vec<Box<dyn Kept>>);

impl Watchers {
    pub fn add(&mut self, watcher: impl Watcher + Clone + Any) {
        self.0.push(Box::new(watcher));
    }

    pub fn get<W: Any>(&self) -> Option<&W> {
        self.0.iter().find_map(|watcher| (watcher.as_ref() as &dyn Any).downcast_ref())
    }

    pub fn remove<W: Any>(&mut self) {
        self.0.retain(|watcher| !(watcher.as_ref() as &dyn Any).is::<W>());
    }

    /// Shows them a move, and lets them look at the machine again unless one asks for a pause.
    pub fn see_and_prepare(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        self.see(effects, machine).then(|| self.prepare(machine)).is_some()
    }

    /// Runs as [`Machine::run`] does, one move at a time.
    pub(crate) fn watch(&mut self, machine: &mut dyn Machine, host: &mut dyn Host, budget: Budget) -> Stop {
        match &mut self.0[..] {
            [only] => only.watch_alone(machine, host, budget),
            _ => watch(self, machine, host, budget),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Watcher for Watchers {
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let mut goes_on = true;
        self.0.iter_mut().for_each(|watcher| goes_on &= watcher.see(effects, machine));
        goes_on
    }

    fn takes_streams(&self) -> bool {
        self.0.iter().all(|watcher| watcher.takes_streams())
    }

    fn see_stream(&mut self, executed: &[Executed], machine: &dyn Machine) {
        self.0.iter_mut().for_each(|watcher| watcher.see_stream(executed, machine));
    }

    fn prepare(&mut self, machine: &dyn Machine) {
        self.0.iter_mut().for_each(|watcher| watcher.prepare(machine));
    }

    fn note_edit(&mut self, subject: &Subject, machine: &dyn Machine) {
        self.0.iter_mut().for_each(|watcher| watcher.note_edit(subject, machine));
    }

    fn note_call(&mut self, landing: Address, machine: &dyn Machine) {
        self.0.iter_mut().for_each(|watcher| watcher.note_call(landing, machine));
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        self.0.iter_mut().flat_map(|watcher| watcher.take_remarks()).collect()
    }

    fn ending(&self) -> Option<Ending> {
        self.0.iter().find_map(|watcher| watcher.ending())
    }

    fn size(&self) -> usize {
        self.0.iter().map(|watcher| watcher.size()).sum()
    }
}

impl<F: FnMut(&Effects, &dyn Machine) -> bool> Watcher for F {
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        self(effects, machine)
    }
}
