//! A run that can be put at any moment of its past, by a checkpoint and a replay of what came in since.
//!
//! A moment is a count of [`asmlab_core::Machine::moves`], after everything that came in at that count.

mod ahead;
mod checkpoints;
mod console;
mod files;
mod journal;
mod running;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use asmlab_core::{CallStack, Effects, Fault, Machine, Stream, Subject, has_tools};
use asmlab_session::{MemoryFiles, Progress, Session};

use self::checkpoints::{Checkpoint, Checkpoints};
use self::console::Console;
use self::files::{FileLog, LoggedFiles};
use self::journal::{Action, Entry, Journal};

pub use self::journal::Input;
pub(crate) use self::running::{Interest, Pauses, Seen};

/// The [`State::effort`] between two checkpoints, which is some 10 ms.
const INTERVAL: u64 = 2 << 20;
/// Whoever goes back is likely to go back a little further, so a long replay leaves a checkpoint this far short.
const LEEWAY: u64 = 4096;

/// What goes back and forth with the machine.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) calls: CallStack,
    /// Why the guest does not go on, if it does not.
    pub(crate) rest: Option<Progress>,
    /// The bytes that the console has shown.
    pub(crate) written: u64,
    /// The bytes of [`Input::Text`].
    pub(crate) given: u64,
    entries: usize,
    journal_size: usize,
    /// A measure of the real time that a replay from the start would take.
    effort: u64,
}

pub(crate) struct History {
    pub(crate) session: Session,
    pub(crate) state: State,
    checkpoints: Checkpoints,
    journal: Journal,
    files: Rc<RefCell<FileLog>>,
    console: Console,
    effects: Effects,
    /// The machine's warnings, each from the first time round.
    pub(crate) warnings: Vec<Fault>,
    /// The furthest moment so far.
    latest: u64,
    /// Whether calls are followed and checkpoints taken. Without that a run has its full speed.
    is_following: bool,
    /// Whether the moves are only tried, and will be taken back.
    is_looking_ahead: bool,
    most_logged: usize,
}

impl History {
    pub(crate) fn new(mut session: Session, bytes: usize) -> Self {
        let real = session.host.replace_files(Box::new(MemoryFiles::default()));
        let files = Rc::new(RefCell::new(FileLog::new(real)));
        if has_tools() {
            session.host.replace_files(Box::new(LoggedFiles(files.clone())));
        }
        let state = State::default();
        let first = checkpoint(&session, &state, &files.borrow());
        Self {
            latest: first.moves,
            is_following: !session.watchers.is_empty(),
            checkpoints: Checkpoints::new(first, bytes / 4 * 3),
            is_looking_ahead: false,
            most_logged: bytes / 4,
            session,
            state,
            journal: Journal::default(),
            files,
            console: Console::default(),
            effects: Effects::default(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn machine(&self) -> &dyn Machine {
        self.session.machine.as_ref()
    }

    pub(crate) fn now(&self) -> u64 {
        self.session.machine.moves()
    }

    pub(crate) fn earliest(&self) -> u64 {
        self.checkpoints.first().moves
    }

    pub(crate) fn latest(&self) -> u64 {
        self.latest
    }

    pub(crate) fn is_in_the_past(&self) -> bool {
        self.now() < self.latest
    }

    pub(crate) fn is_following(&self) -> bool {
        self.is_following
    }

    /// The bytes of our memory that it holds.
    pub(crate) fn size(&self) -> usize {
        self.checkpoints.size() + self.logged() + self.console().len()
    }

    pub(crate) fn console(&self) -> &[u8] {
        self.console.up_to(self.state.written)
    }

    pub(crate) fn take_fresh_output(&mut self) -> Vec<(Stream, Vec<u8>)> {
        std::mem::take(&mut self.console.fresh)
    }

    /// The moment at which the user last edited `subject`.
    pub(crate) fn last_edit(&self, subject: &Subject) -> Option<u64> {
        self.journal.last_edit(self.state.entries, subject)
    }

    /// The last moment before this one that can be reached without a replay.
    pub(crate) fn checkpoint_before(&self, moment: u64) -> u64 {
        self.checkpoints.at_or_before(moment.saturating_sub(1)).moves
    }

    /// Follows the run from now on. That takes it back to its start.
    pub(crate) fn start_following(&mut self) {
        if !std::mem::replace(&mut self.is_following, true) && self.now() > self.earliest() {
            self.restore(self.earliest());
        }
    }

    /// Gives the run other watchers from its start on, and takes it back there.
    pub(crate) fn change_watchers<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        self.is_following = true;
        self.restore(self.earliest());
        let first = self.checkpoints.keep_only_first();
        self.session.restore(&first.run);
        let outcome = change(&mut self.session);
        first.run = self.session.save();
        first.size = first.run.size();
        self.load(self.earliest());
        outcome
    }

    /// Goes some of the way to a moment between the earliest and the latest, and says whether it is there.
    pub(crate) fn approach(&mut self, moment: u64) -> bool {
        let moment = moment.clamp(self.earliest(), self.latest);
        let nearest = self.checkpoints.at_or_before(moment).moves;
        if self.now() > moment || self.now() < nearest {
            self.restore(nearest);
        }
        let short = Some(moment.saturating_sub(LEEWAY))
            .filter(|&short| short > nearest + 8 * LEEWAY && short > self.now());
        if self.now() < moment {
            self.replay(short.unwrap_or(moment), None, Pauses::NONE);
        }
        if short == Some(self.now()) {
            self.save();
        }
        self.now() >= moment.min(self.latest)
    }

    /// Goes to the last checkpoint before a virtual time, unless the present is a better start.
    pub(crate) fn rewind_for(&mut self, time: Duration) {
        let nearest = self.checkpoints.last_where(|checkpoint| checkpoint.time <= time).moves;
        if self.machine().now() > time || self.now() < nearest {
            self.restore(nearest);
        }
    }

    /// Comes to this moment again as a replay would, without any try at going on from it.
    pub(crate) fn reset_to(&mut self, moment: u64) {
        self.restore(self.checkpoints.at_or_before(moment).moves);
        while !self.approach(moment) {}
    }

    /// Gives the guest something, at the latest moment.
    pub(crate) fn give(&mut self, input: Input) {
        self.record(Action::Give(input));
    }

    /// Changes a register or memory, and forgets the future. `None`, and nothing has changed, if that is refused.
    pub(crate) fn edit(&mut self, subject: &Subject, number: i64) -> Option<()> {
        let is_big_endian = self.session.target.facts().is_big_endian;
        let trial = |machine: &mut dyn Machine| subject.assign(machine, is_big_endian, number);
        self.change(trial, Action::Edit(subject.clone(), number))
    }

    /// The same for a variable of a compiled program.
    pub(crate) fn set_variable(&mut self, name: &str, number: i32) -> Option<()> {
        let trial = |machine: &mut dyn Machine| machine.variables_mut()?.set_variable(name, number);
        self.change(trial, Action::SetVariable(name.to_owned(), number))
    }

    fn change(&mut self, trial: impl FnOnce(&mut dyn Machine) -> Option<()>, action: Action) -> Option<()> {
        let machine = self.session.machine.as_mut();
        let before = machine.save();
        let outcome = trial(machine);
        machine.restore(&before);
        outcome?;
        self.forget_future();
        self.record(action);
        Some(())
    }

    /// Makes this moment the latest.
    pub(crate) fn forget_future(&mut self) {
        self.latest = self.now();
        self.journal.forget_from(self.state.entries);
        self.checkpoints.forget_after(self.latest);
        self.console.truncate(self.state.written);
        self.files.borrow_mut().forget_future();
    }

    /// The same, and takes back what the guest was given here because it waited.
    pub(crate) fn forget_from_now(&mut self) {
        self.forget_future();
        let now = self.now();
        let Some(first) = self.journal.first_answer(now, self.checkpoints.first().state.entries) else {
            return;
        };
        self.journal.forget_from(first);
        self.checkpoints.forget_after(now.saturating_sub(1));
        self.load(now);
        while !self.approach(now) {}
        self.forget_future();
    }

    fn record(&mut self, action: Action) {
        let (moves, time, was_resting) = (self.now(), self.machine().now(), self.state.rest.is_some());
        self.journal.entries.push_back(Entry { moves, time, was_resting, action });
        self.catch_up();
        self.tidy();
    }

    fn restore(&mut self, moment: u64) {
        // A fault is found again by going on, and one is never left in it.
        let has_faulted = matches!(self.state.rest, Some(Progress::Ended(asmlab_session::Ending::Fault(_))));
        if !self.is_in_the_past() && !has_faulted {
            self.record(Action::Look);
        }
        self.load(moment);
    }

    fn load(&mut self, moment: u64) {
        let Checkpoint { run, state, files, .. } = self.checkpoints.at_or_before(moment);
        self.session.restore(run);
        self.state = state.clone();
        self.files.borrow_mut().cursor = files.clone();
        self.catch_up();
    }

    fn save(&mut self) {
        self.checkpoints.add(checkpoint(&self.session, &self.state, &self.files.borrow()));
    }

    fn logged(&self) -> usize {
        let first = self.checkpoints.first();
        self.state.journal_size + self.files.borrow().cursor.size
            - first.state.journal_size
            - first.files.size
    }

    /// Takes a checkpoint if one is due, and gives up the oldest past if its inputs take too much room.
    fn tidy(&mut self) {
        if !has_tools() || matches!(self.state.rest, Some(Progress::Ended(_))) {
            return;
        }
        let (now, effort) = (self.now(), self.state.effort);
        let last = self.checkpoints.at_or_before(now);
        let interval = INTERVAL + last.size as u64 / 4;
        let is_near_the_next = |next: &Checkpoint| next.state.effort < effort + interval / 2;
        if self.is_following
            && last.moves < now
            && effort > last.state.effort + interval
            && !self.checkpoints.after(now).is_some_and(is_near_the_next)
        {
            self.save();
        }
        if self.logged() > self.most_logged && !self.is_in_the_past() {
            self.save();
            let kept_from = self.state.journal_size + self.files.borrow().cursor.size - self.most_logged / 2;
            self.checkpoints.forget_while(|old| old.state.journal_size + old.files.size < kept_from);
            let first = self.checkpoints.first();
            self.journal.forget_before(first.state.entries);
            self.files.borrow_mut().forget_before(&first.files);
        }
    }
}

fn checkpoint(session: &Session, state: &State, files: &FileLog) -> Checkpoint {
    let run = session.save();
    Checkpoint {
        moves: session.machine.moves(),
        time: session.machine.now(),
        size: run.size() + size_of_val(state.calls.frames()),
        run,
        state: state.clone(),
        files: files.cursor.clone(),
    }
}
