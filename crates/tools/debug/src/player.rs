//! A run as a person sees it: in step with the wall clock, and with lines typed key by key.

use std::time::Duration;

use asmlab_core::Wanted;
use asmlab_session::{LineEditor, Pacer};

use crate::{Debugger, Input, Status};

/// A browser's timers are no finer.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);
/// A sleep is taken in parts, so that a key can interrupt it at about the right time.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// Is called after each piece of work, with what the guest then waits for. It answers whether it has supplied that.
type Attendant<'a> = &'a mut dyn FnMut(&mut Debugger, Option<Wanted>) -> bool;

pub struct Player {
    /// Nothing more happens until this is given.
    pub waits_for: Option<Wanted>,
    /// Whether the guest keeps to the wall clock when it sleeps or watches the keys. One with a screen does.
    is_paced: bool,
    /// Whether this request passes over sleeps, as a single step does.
    is_hurried: bool,
    line: LineEditor,
    pacer: Pacer,
    wall_clock: fn() -> Duration,
}

impl Player {
    /// The longest that [`Player::work`] takes, in real time.
    pub const LONGEST_CALL: Duration = Duration::from_millis(12);
    /// It also ends after about so many bytes of output.
    pub const MOST_OUTPUT: u64 = 16 << 10;

    pub fn new(is_paced: bool, wall_clock: fn() -> Duration) -> Self {
        let (line, pacer) = (LineEditor::default(), Pacer { wall: wall_clock(), guest: Duration::ZERO });
        Self { waits_for: None, is_paced, is_hurried: false, line, pacer, wall_clock }
    }

    /// A request has begun.
    pub fn set_out(&mut self, debugger: &Debugger, is_hurried: bool) {
        self.is_hurried = is_hurried;
        self.restart_pacer(debugger);
    }

    /// Drops a line that is half typed.
    pub fn forget_line(&mut self) {
        self.line = LineEditor::default();
    }

    /// As [`Debugger::give`], after the time that the guest has waited.
    pub fn give(&mut self, debugger: &mut Debugger, input: Input) -> bool {
        let waited_for = self.waits_for;
        if waited_for.is_some() {
            let waited = (self.wall_clock)().saturating_sub(self.pacer.wall);
            debugger.pass_time(debugger.machine().now() + waited);
            self.restart_pacer(debugger);
        }
        let is_taken = debugger.give(input);
        if let Some(key) = debugger.host().next_key() {
            self.waits_for = None;
            if waited_for == Some(Wanted::Character) {
                debugger.give(Input::Echo(key.echo().into_bytes()));
            }
        }
        is_taken
    }

    /// Works on the debugger's request, and says how long to wait before doing so again.
    pub fn work(&mut self, debugger: &mut Debugger, attend: Attendant) -> Duration {
        let (start, written) = ((self.wall_clock)(), debugger.console().1);
        let (mut now, mut wait, mut has_sought) = (start, Duration::ZERO, false);
        self.is_paced = self.is_paced || debugger.machine().screen().is_some();
        self.waits_for = None;
        while !debugger.is_stopped()
            && self.waits_for.is_none()
            && wait < SHORTEST_WAIT
            && now - start < Self::LONGEST_CALL
            && (has_sought || debugger.console().1 < written + Self::MOST_OUTPUT)
        {
            // Short slices matter only to a guest that has keys to get.
            let until = debugger.host().used_keyboard().then(|| debugger.machine().now() + Pacer::slice(now));
            let is_seeking = debugger.is_seeking();
            let has_slept = self.work_briefly(debugger, until, attend);
            now = (self.wall_clock)();
            let has_watched = debugger.take_watched_the_world();
            if is_seeking {
                has_sought = true;
                self.restart_pacer(debugger);
            } else if (has_watched || has_slept) && self.is_paced && !self.is_hurried {
                wait = self.pacer.wait(debugger.machine().now(), now);
            }
        }
        wait
    }

    /// Returns whether the guest slept.
    fn work_briefly(&mut self, debugger: &mut Debugger, until: Option<Duration>, attend: Attendant) -> bool {
        let status = debugger.work(until);
        let wanted = if let Status::Waiting(wanted) = status { Some(wanted) } else { None };
        let is_supplied =
            attend(debugger, wanted) || wanted == Some(Wanted::Line) && debugger.type_into(&mut self.line);
        self.waits_for = wanted.filter(|_| !is_supplied);
        let Status::Sleeping(end) = status else { return false };
        let longest = if self.is_paced && !self.is_hurried { LONGEST_WAIT } else { Duration::MAX };
        debugger.pass_time(end.min(debugger.machine().now().saturating_add(longest)));
        if !self.is_paced && debugger.machine().screen().is_some() {
            self.is_paced = true;
            self.restart_pacer(debugger);
        }
        true
    }

    fn restart_pacer(&mut self, debugger: &Debugger) {
        self.pacer = Pacer { wall: (self.wall_clock)(), guest: debugger.machine().now() };
    }
}
