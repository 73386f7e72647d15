//! Going forward, for the first time or again.

use std::cell::Cell;
use std::ops::Range;
use std::time::Duration;

use asmlab_core::{
    AddressSet, Budget, Effects, Follower, Host, Machine, MemoryAccess, RegisterSet, See, Stop, Subject,
    has_tools,
};
use asmlab_session::{Progress, Remark, Watcher, Watchers};

use super::journal::{Action, Entry};
use super::{History, Input, State};

/// The effort of one stretch, which is a few milliseconds.
const STRETCH: u64 = 1 << 20;
/// Effort is a rough measure of real time that needs no clock. One move of `skim` is 1.
const GLIDE_EFFORT: u64 = 2;
const STEP_EFFORT: u64 = 16;
const CHECK_EFFORT: u64 = 16;
const CALL_EFFORT: u64 = 64;
/// The steps between two tries at skimming, where the last came to nothing.
const STEPS_BETWEEN_SKIMS: u64 = 64;

/// Where a stretch ends early.
pub(crate) struct Pauses<'p> {
    pub(crate) stops: Option<&'p AddressSet>,
    /// When fewer subroutines than this are running.
    pub(crate) least_depth: usize,
    pub(crate) watcher: Option<(&'p Interest, &'p mut dyn Watcher)>,
}

/// The registers and the memory of which a watcher is told.
#[derive(Default)]
pub(crate) struct Interest {
    registers: RegisterSet,
    cells: Vec<Range<u64>>,
}

impl Interest {
    pub(crate) fn of<'s>(subjects: impl IntoIterator<Item = &'s Subject>) -> Self {
        subjects.into_iter().fold(Self::default(), |mut all, subject| {
            all.registers = all.registers | subject.registers();
            all.cells.extend(Some(subject.cells()).filter(|cells| !cells.is_empty()));
            all
        })
    }

    #[inline(always)]
    fn may_concern(&self, effects: &Effects) -> bool {
        let is_of_interest = |access: &MemoryAccess| {
            access.register.is_some_and(|moved| self.registers.contains(moved))
                || self.cells.iter().any(|cells| access.overlaps(cells))
        };
        !effects.is_ordinary
            || !((effects.reads | effects.writes) & self.registers).is_empty()
            || effects.accesses.iter().any(is_of_interest)
    }
}

impl Pauses<'_> {
    pub(crate) const NONE: Self = Self { stops: None, least_depth: 0, watcher: None };
}

/// One call of the machine, with its calls followed.
struct Stretch<'s> {
    follower: Follower<'s>,
    watcher: Option<(&'s Interest, &'s mut dyn Watcher)>,
    effects: &'s mut Effects,
    last_move: u64,
    effort: u64,
}

impl Stretch<'_> {
    fn run(
        &mut self,
        machine: &mut dyn Machine,
        host: &mut dyn Host,
        watchers: &mut Watchers,
        budget: Budget,
    ) -> Stop {
        watchers.prepare(machine);
        let last_step = machine.steps().saturating_add(budget.steps);
        let pixels = machine.pixels_painted();
        let skims = watchers.is_empty() && self.watcher.is_none();
        let step_effort = STEP_EFFORT + if skims { 0 } else { CHECK_EFFORT };
        loop {
            let (before, mut steps) =
                (machine.moves(), if skims { STEPS_BETWEEN_SKIMS } else { STRETCH / STEP_EFFORT });
            if skims && self.follower.calls.depth() >= self.follower.least_depth {
                // The last move is always a step, so that every way to a moment ends alike.
                let room = (self.last_move - before).min(last_step - machine.steps()).saturating_sub(1);
                if let Some(subroutines) = machine.subroutines() {
                    subroutines.skim(host, Budget { steps: room.min(STRETCH), ..budget }, &mut self.follower);
                }
                if machine.moves() > before {
                    self.effort += machine.moves() - before;
                    if self.follower.pauses_at(machine.pc()) {
                        return Stop::BudgetSpent;
                    }
                    steps = 1;
                }
            }
            let budget = Budget { steps: steps.min(last_step - machine.steps()), ..budget };
            let (stop, goes_on) = self.watch(machine, host, watchers, budget, step_effort);
            let is_spent = self.effort + machine.pixels_painted() - pixels >= STRETCH
                || machine.steps() >= last_step
                || host.output_is_full()
                || (!skims && host.has_output());
            if !matches!(stop, Stop::BudgetSpent) || !goes_on || is_spent {
                return stop;
            }
        }
    }

    /// Makes moves one by one. Also answers whether the last was no reason to pause.
    fn watch(
        &mut self,
        machine: &mut dyn Machine,
        host: &mut dyn Host,
        watchers: &mut Watchers,
        budget: Budget,
        step_effort: u64,
    ) -> (Stop, bool) {
        let Self { follower, watcher, effects, last_move, effort } = self;
        let (stops, before) = (follower.stops, machine.moves());
        let none = Interest::default();
        let interest = watcher.as_ref().map_or(&none, |(interest, _)| *interest);
        // No ordinary move is the last of a budget, so only an entry into a handler can bring the last moment nearer.
        let is_quiet = Cell::new(
            watchers.is_empty()
                && budget.steps <= *last_move - before
                && follower.calls.depth() >= follower.least_depth,
        );
        let (mut goes_on, mut steps) = (false, 0);
        let see: &mut See = &mut |effects, machine| {
            steps += u64::from(!effects.is_ordinary || !watchers.is_empty());
            goes_on = effects.has_moved && machine.moves() < *last_move;
            if effects.has_moved {
                effects
                    .transfer
                    .into_iter()
                    .for_each(|transfer| follower.calls.follow(transfer, effects.next));
                goes_on &= !follower.pauses_at(effects.next);
            }
            is_quiet.set(is_quiet.get() && !effects.is_trap_entry);
            goes_on &= watchers.see_and_prepare(effects, machine);
            if let Some((_, watcher)) = watcher.as_mut().filter(|_| interest.may_concern(effects)) {
                goes_on &= watcher.see(effects, machine);
            }
            goes_on
        };
        let is_quiet = &is_quiet;
        let stop = effects.watch(machine, host, budget, &mut move |effects, machine| {
            let is_dull = is_quiet.get() && effects.transfer.is_none() && !interest.may_concern(effects);
            (is_dull && !stops.contains(effects.next)) || see(effects, machine)
        });
        *effort += steps * step_effort + (machine.moves() - before) * GLIDE_EFFORT;
        (stop, goes_on)
    }
}

/// What happened in a stretch.
#[derive(Default)]
pub(crate) struct Seen {
    /// Whether it ended with a breakpoint instruction.
    pub(crate) has_broken: bool,
    pub(crate) findings: Vec<asmlab_core::Diagnostic>,
    /// Whether anything came in at its end, which may have changed values.
    pub(crate) has_input: bool,
    pub(crate) effort: u64,
}

impl History {
    /// Runs a few milliseconds towards a later moment, unless the guest rests.
    pub(crate) fn advance(&mut self, moment: u64, until: Option<Duration>, pauses: Pauses) -> Seen {
        if self.state.rest.is_some() {
            return Seen::default();
        }
        let next_entry = self.journal.get(self.state.entries).map(|entry| entry.moves);
        let limits = next_entry.into_iter().chain([self.latest]).filter(|&limit| limit > self.now());
        let mut seen = self.run(limits.fold(moment, u64::min), until, pauses);
        seen.has_input = next_entry == Some(self.now());
        self.catch_up();
        // Only a machine that broke its promise to repeat itself can be stuck in the past.
        if self.is_in_the_past() && matches!(self.state.rest, Some(Progress::Waiting(_) | Progress::Ended(_)))
        {
            self.forget_future();
        }
        self.tidy();
        seen
    }

    /// The same, with no wait for a sleep.
    pub(crate) fn replay(&mut self, moment: u64, until: Option<Duration>, pauses: Pauses) -> Seen {
        if let Some(Progress::Sleeping(end)) = self.state.rest {
            self.pass_time(until.map_or(end, |until| until.min(end)));
        }
        self.advance(moment, until, pauses)
    }

    /// Lets virtual time pass for a guest that sleeps or waits, but not beyond the end of a sleep.
    pub(crate) fn pass_time(&mut self, until: Duration) {
        match self.state.rest {
            Some(Progress::Sleeping(end)) if end <= until => {
                self.session.wait_until(end);
                self.state.rest = None;
            }
            Some(Progress::Sleeping(_) | Progress::Waiting(_)) => self.session.wait_until(until),
            _ => {}
        }
    }

    pub(super) fn run(&mut self, last_move: u64, until: Option<Duration>, pauses: Pauses) -> Seen {
        let Self { session, state: State { calls, .. }, effects, .. } = self;
        let (before, pixels, copied) =
            (session.machine.moves(), session.machine.pixels_painted(), session.host.copied());
        let stops = pauses.stops.unwrap_or(AddressSet::empty());
        let follower = Follower { calls, stops, least_depth: pauses.least_depth };
        let watcher = pauses.watcher.map(|(interest, watcher)| (interest, watcher as &mut dyn Watcher));
        let mut stretch = Stretch { follower, watcher, effects, last_move, effort: 0 };

        let budget = Budget { steps: (last_move - before).min(STRETCH), until };
        let progress = session.advance_by(budget, &mut |machine, host, watchers, budget| {
            if has_tools() && self.is_following {
                stretch.run(machine, host, watchers, budget)
            } else {
                watchers.run(machine, host, budget)
            }
        });

        let moved = session.machine.moves() - before;
        let bulk = (session.machine.pixels_painted() - pixels) / 2 + (session.host.copied() - copied) as u64;
        let effort = CALL_EFFORT + stretch.effort.max(moved) + bulk;
        self.state.effort += effort;
        let has_broken = progress == Progress::Breakpoint;
        self.state.rest = Some(progress).filter(|progress| *progress != Progress::Running && !has_broken);
        let output = self.session.host.take_output();
        let warnings = self.session.machine.take_warnings();
        if self.is_looking_ahead {
            return Seen::default();
        }
        for (stream, bytes) in output {
            self.console.write(self.state.written, Some(stream), &bytes);
            self.state.written += bytes.len() as u64;
        }
        if before >= self.latest {
            self.warnings.extend(warnings);
        }
        self.latest = self.latest.max(self.now());
        let finding =
            |remark| if let Remark::Finding(finding) = remark { Some(finding.diagnostic) } else { None };
        let findings = self.session.watchers.take_remarks().into_iter().filter_map(finding).collect();
        Seen { has_broken, findings, has_input: false, effort }
    }

    /// Does again all that came in at this moment.
    pub(super) fn catch_up(&mut self) {
        while let Some(entry) = self.journal.get(self.state.entries).filter(|entry| entry.moves <= self.now())
        {
            let entry = entry.clone();
            self.come_to(&entry);
            self.state.entries += 1;
            self.state.journal_size += entry.size();
            self.apply(entry.action);
        }
    }

    /// Lets the guest sleep, or ask for input that has not come, as it did before `entry`. None of that is a move.
    fn come_to(&mut self, entry: &Entry) {
        loop {
            let time = self.machine().now();
            match self.state.rest {
                Some(Progress::Sleeping(end))
                    if end < entry.time || (end == entry.time && !entry.was_resting) =>
                {
                    self.pass_time(end);
                }
                Some(_) => return self.session.wait_until(entry.time),
                None if time >= entry.time && !entry.was_resting => return,
                None => {
                    self.run(entry.moves + 1, Some(entry.time).filter(|&until| time < until), Pauses::NONE);
                    let is_stuck = self.state.rest.is_none() && self.machine().now() == time;
                    if is_stuck || self.now() > entry.moves {
                        return;
                    }
                }
            }
        }
    }

    pub(super) fn apply(&mut self, action: Action) {
        let (machine, host) = (self.session.machine.as_mut(), &mut self.session.host);
        let has_ended = matches!(self.state.rest, Some(Progress::Ended(_)));
        let may_wake = match action {
            Action::Look => false,
            Action::SetVariable(name, number) => {
                machine.variables_mut().and_then(|it| it.set_variable(&name, number)).is_some() && !has_ended
            }
            Action::Edit(subject, number) => {
                self.session.assign(&subject, number);
                !matches!(self.state.rest, Some(Progress::Ended(asmlab_session::Ending::Exit(_))))
            }
            Action::Give(Input::Echo(_)) if self.is_looking_ahead => false,
            Action::Give(Input::Echo(bytes)) => {
                self.console.write(self.state.written, None, &bytes);
                self.state.written += bytes.len() as u64;
                false
            }
            Action::Give(Input::Resume) => self.session.resume().is_some(),
            Action::Give(input) => {
                match input {
                    Input::Text(bytes) => {
                        self.state.given += bytes.len() as u64;
                        host.feed(&bytes);
                    }
                    Input::End => host.end_input(),
                    Input::Press(key) => host.press(key),
                    Input::Hold(key) => host.hold(key),
                    Input::Release(key) => host.release(key),
                    Input::TakeBackKey => _ = host.take_key(),
                    Input::Point(x, y) => host.point(x, y),
                    Input::Echo(_) | Input::Resume => {}
                }
                !has_ended
            }
        };
        if may_wake {
            self.state.rest = None;
        }
    }
}
