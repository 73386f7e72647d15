//! The debugger: requests to move through a run, worked off in short slices.

mod backward;
mod cycles;
mod forward;
mod goal;
mod request;
mod state;
mod stopping;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{Machine, Program, Register, Subject, Target, has_tools};
use asmlab_session::{Edit, LineEditor, Session};

use self::backward::Search;
use self::cycles::CycleSearch;
use self::goal::Goal;
use crate::expression::Scope;
use crate::history::History;
use crate::lines::Lines;
use crate::points::Points;
use crate::{Input, PointKind};

pub use self::request::{Direction, Motion, Request, Status};
pub use self::stopping::Reason;

/// The effort that one call of [`Debugger::work`] may take, which is a few milliseconds.
const SLICE: u64 = 1 << 20;

enum Activity {
    Forward(Goal),
    Search(Search),
    /// Replaying its way to a moment.
    Seek(u64, OnArrival),
    SeekTime(Duration),
    SeekCycle(CycleSearch),
}

/// What to do at the moment that is sought.
enum OnArrival {
    Stop(Reason),
    Start(Request),
}

/// The registers and the clocks at a stop.
#[derive(Clone)]
pub struct Reading {
    pub registers: Vec<Register>,
    pub moment: u64,
    pub cycles: Option<u64>,
    pub time: Duration,
}

impl Reading {
    pub(crate) fn of(machine: &dyn Machine) -> Self {
        let registers = machine.registers();
        Self { registers, moment: machine.moves(), cycles: machine.cycles(), time: machine.now() }
    }
}

/// A run of a program that can go both ways.
pub struct Debugger {
    pub(crate) target: &'static dyn Target,
    pub(crate) program: Arc<Program>,
    pub(crate) lines: Lines,
    pub(crate) history: History,
    pub(crate) points: Points,
    /// The expressions to show at each stop, as they were written.
    pub(crate) displays: Vec<String>,
    /// The frame that the user has chosen at this stop.
    pub(crate) frame: Option<usize>,
    marks: BTreeMap<String, u64>,
    /// From before the last request.
    pub(crate) previous: Reading,
    pub(crate) notes: Vec<String>,
    /// A moment, and the one of its cycles that was asked for.
    chosen_cycle: Option<(u64, u64)>,
    activity: Option<Activity>,
    reason: Reason,
    /// Whether the points at the first instruction have had their turn.
    has_set_out: bool,
}

impl Debugger {
    /// About the most bytes that the past takes up, unless memory is scarce.
    pub const HISTORY_BYTES: usize = 128 << 20;

    /// A debugger stopped before the first instruction. It stops at the findings of the session's watchers, and
    /// comments in the source may set points.
    pub fn new(session: Session, history_bytes: usize) -> Self {
        let mut debugger = Self {
            target: session.target,
            program: session.program.clone(),
            lines: if has_tools() { Lines::of(session.target, &session.program) } else { Lines::default() },
            previous: Reading::of(session.machine.as_ref()),
            history: History::new(session, history_bytes),
            points: Points::default(),
            displays: Vec::new(),
            frame: None,
            marks: BTreeMap::new(),
            notes: Vec::new(),
            chosen_cycle: None,
            activity: None,
            reason: Reason::Start,
            has_set_out: false,
        };
        if has_tools() {
            debugger.add_points_from_comments();
        }
        debugger
    }

    /// Begins a request, in place of any that is under way. The error is a cause, for a message.
    pub fn start(&mut self, request: Request) -> Result<(), String> {
        self.pause();
        self.end_search();
        let chosen = self.frame.take();
        let request = match request {
            _ if !has_tools() => Request::Run,
            Request::Cycles(direction, count) => return self.start_cycles(direction, count),
            Request::SetModels(choice) => return self.set_models(*choice),
            // The way out of a caller leads out of all that it has called.
            Request::Move(Motion::Out, way, count) => {
                Request::Move(Motion::Out, way, count.saturating_add(chosen.unwrap_or(0) as u64))
            }
            other => other,
        };
        let now = self.history.now();
        let before = Reading::of(self.machine());
        if request != Request::Run && !self.history.is_following() {
            self.history.start_following();
            if self.history.now() != now {
                self.previous = before;
                self.activity = Some(Activity::Seek(now, OnArrival::Start(request)));
                return Ok(());
            }
        }
        let sets_out =
            now == 0 && !self.has_set_out && matches!(request, Request::Move(_, Direction::Forward, _));
        self.activity = Some(match request {
            Request::Move(Motion::Out, ..) if self.depth() == 0 => {
                return Err("no subroutine is running".to_owned());
            }
            Request::Move(Motion::Instruction, Direction::Backward, count) if self.points.is_idle() => {
                let reason = if count > now - self.history.earliest() { Reason::Start } else { Reason::Done };
                Activity::Seek(now.saturating_sub(count), OnArrival::Stop(reason))
            }
            Request::Move(motion, Direction::Forward, count) => {
                Activity::Forward(self.goal_ahead(motion, count))
            }
            Request::Move(motion, Direction::Backward, count) => {
                Activity::Search(self.search_for_goal(self.goal(motion, count)))
            }
            Request::Who(subject, name) => {
                let variable = Scope { frame: chosen, ..self.scope() }.watched(&subject, &name);
                Activity::Search(self.search_for_write(subject, name, variable))
            }
            Request::GoTo(moment) if moment > self.history.latest() => {
                Activity::Forward(self.goal(Motion::Instruction, moment - now).heedless())
            }
            Request::GoTo(moment) => Activity::Seek(moment, OnArrival::Stop(Reason::Done)),
            Request::GoToTime(time) => {
                self.history.rewind_for(time);
                Activity::SeekTime(time)
            }
            Request::Run => Activity::Forward(self.goal(Motion::Continue, 1).heedless()),
            Request::Cycles(..) | Request::SetModels(_) => unreachable!("they have been started"),
        });
        (self.previous, self.chosen_cycle) = (before, None);
        self.read_watched_values();
        if sets_out {
            self.heed_points_at_start(false);
        }
        Ok(())
    }

    /// Works on the request for a few milliseconds. A guest that runs forward does so up to `until` at most.
    pub fn work(&mut self, until: Option<Duration>) -> Status {
        match self.activity.take() {
            Some(Activity::Forward(goal)) => return self.go_forward(goal, until),
            _ if !has_tools() => {}
            Some(Activity::Search(search)) => self.search(search),
            Some(Activity::Seek(moment, then)) => self.seek(moment, then),
            Some(Activity::SeekTime(time)) => self.seek_time(time),
            Some(Activity::SeekCycle(search)) => self.seek_cycle(search),
            None => {}
        }
        if self.is_stopped() { Status::Stopped } else { Status::Seeking }
    }

    /// Ends the request. A search first goes back to where it had got to, so go on with [`Debugger::work`].
    pub fn pause(&mut self) {
        match self.activity.take() {
            Some(Activity::Search(search)) => {
                self.activity = Some(Activity::Seek(search.reached(), OnArrival::Stop(Reason::Paused)))
            }
            Some(_) => self.stop(Reason::Paused),
            None => {}
        }
    }

    /// Ends a search, if one is under way. It is somewhere in the past for a moment, and nothing must be changed there.
    pub fn end_search(&mut self) {
        if self.is_seeking() {
            self.pause();
        }
        while self.is_seeking() {
            self.work(None);
        }
    }

    /// Whether the request is to run on, as a game does, and not to step.
    pub fn is_running_on(&self) -> bool {
        let Some(Activity::Forward(goal)) = &self.activity else { return false };
        matches!(goal.motion, Motion::Continue | Motion::To(_))
    }

    /// Begins a request that comes to this moment again, in a run that has had other watchers from its start.
    pub fn change_watchers<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        self.pause();
        self.end_search();
        self.chosen_cycle = None;
        self.activity = Some(Activity::Seek(self.history.now(), OnArrival::Stop(self.reason.clone())));
        self.history.change_watchers(change)
    }

    /// Ends a request that cannot go on, for a reason that the client knows.
    pub fn pause_for(&mut self, why: &str) {
        self.stop(Reason::Told(why.to_owned()));
    }

    /// Whether no request is under way.
    pub fn is_stopped(&self) -> bool {
        self.activity.is_none()
    }

    /// Whether it is replaying the past to find a moment.
    pub fn is_seeking(&self) -> bool {
        !matches!(self.activity, None | Some(Activity::Forward(_)))
    }

    /// Goes back to the start, forgets the run, and continues. A breakpoint at the start stops it at once.
    pub fn restart(&mut self) {
        (self.frame, self.chosen_cycle) = (None, None);
        self.previous = Reading::of(self.machine());
        self.history.start_following();
        if self.history.latest() > self.history.earliest() {
            self.history.reset_to(self.history.earliest());
        }
        self.forget_future();
        self.read_watched_values();
        self.activity = Some(Activity::Forward(self.goal(Motion::Continue, 1)));
        self.heed_points_at_start(true);
    }

    /// Continues. In a run that has not begun, a breakpoint at the first instruction stops it at once.
    pub fn run_on(&mut self) -> Result<(), String> {
        let is_fresh = self.history.now() == 0 && !std::mem::replace(&mut self.has_set_out, true);
        self.start(Request::Move(Motion::Continue, Direction::Forward, 1))?;
        if is_fresh {
            self.heed_points_at_start(true);
        }
        Ok(())
    }

    /// No move leads to the first instruction, so its points are looked at apart.
    fn heed_points_at_start(&mut self, heeds_breakpoints: bool) {
        self.has_set_out = true;
        let heeds = |kind: &PointKind| heeds_breakpoints || *kind != PointKind::Break;
        let mut hits = self.points.hits_here(self.scope(), heeds);
        hits.retain(|hit| self.count_hit(hit));
        if !hits.is_empty() {
            self.stop(self.reason_for(&hits));
        }
    }

    /// Why it stopped last.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// Lets virtual time pass for a guest that sleeps or waits.
    pub fn pass_time(&mut self, until: Duration) {
        self.history.pass_time(until);
    }

    /// Gives the guest input. In the past, which has had its input, this does nothing and answers false.
    pub fn give(&mut self, input: Input) -> bool {
        let is_live = !self.is_in_the_past() && !self.is_seeking();
        if is_live {
            self.history.give(input);
        }
        is_live
    }

    /// Takes the next key that the guest has not read, for the line that it waits for. False if there is none.
    pub fn type_into(&mut self, line: &mut LineEditor) -> bool {
        let Some(key) = self.host().next_key() else { return false };
        self.give(Input::TakeBackKey);
        let input = match line.apply(key) {
            Edit::Echo(text) => Input::Echo(text.into_bytes()),
            Edit::Done(line) => {
                self.give(Input::Echo(vec![b'\n']));
                Input::Text(line.into_bytes())
            }
            Edit::EndOfInput => Input::End,
        };
        self.give(input)
    }

    /// Makes this moment the latest, so that the run can take other input from here.
    pub fn forget_future(&mut self) {
        self.history.forget_from_now();
        self.forget_later_marks();
    }

    pub fn mark(&mut self, name: &str) {
        self.marks.insert(name.to_owned(), self.history.now());
    }

    fn forget_later_marks(&mut self) {
        self.marks.retain(|_, &mut moment| moment <= self.history.latest());
    }

    /// Changes a register or memory, which forgets the future. The error is a cause, for a message.
    pub fn edit(&mut self, subject: &Subject, number: i64) -> Result<(), String> {
        self.change(|history| history.edit(subject, number))
            .ok_or("the machine does not let it have that value".into())
    }

    pub(crate) fn change(&mut self, change: impl FnOnce(&mut History) -> Option<()>) -> Option<()> {
        let before = Reading::of(self.machine());
        change(&mut self.history)?;
        self.forget_later_marks();
        self.keep_cycle_within_moment();
        self.read_watched_values();
        self.previous = before;
        if self.ending().is_none() {
            self.reason = Reason::Done;
        }
        Some(())
    }

    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope { frame: self.frame, ..Scope::new(self.target, &self.program, self.machine()) }
    }

    pub(crate) fn read_watched_values(&mut self) {
        if has_tools() {
            self.points.read_values(Scope::new(self.target, &self.program, self.history.machine()));
        }
    }
}
