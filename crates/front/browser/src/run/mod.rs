//! A run in the browser, in slices short enough that Stop always answers. Any run can go back.

mod actions;
mod input;
mod slice;
mod views;

use std::time::Duration;

use asmlab_core::{Frame, Stream, Wanted};
use asmlab_debug::{Debugger, Direction, Motion, Request, Status};
use asmlab_session::{LineEditor, Pacer, Session};

use crate::blocks::BlockRun;
use crate::cards::Pile;
use crate::protocol::Slice;

/// The longest that one call runs, in real time.
pub(crate) const LONGEST_CALL: Duration = Duration::from_millis(12);
/// A browser's timers are no finer.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);
/// A sleep is taken in parts, so that a key can interrupt it at about the right time.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
pub(crate) const MOST_OUTPUT: usize = 16 << 10;
/// WebAssembly never gives memory back, and a phone has little.
const HISTORY_BYTES: usize = 48 << 20;

pub(crate) struct Run {
    pub(crate) debugger: Debugger,
    /// What the page has yet to take.
    pub(crate) output: Vec<u8>,
    /// The last one that the page was given.
    pub(crate) frame: Option<Frame>,
    /// Whether the guest keeps to the wall clock when it sleeps or watches the keys. One with a screen does.
    is_paced: bool,
    /// Whether a script plays instead of a person.
    pub(crate) is_scripted: bool,
    /// Set for the run of a block in a book's page.
    pub(crate) block: Option<BlockRun>,
    /// Whether this request passes over sleeps, as a single step does.
    is_hurried: bool,
    /// How many of the console's bytes the page has been given, or `None` if it must start again.
    shown: Option<u64>,
    /// The points up to this number come from the source's comments.
    last_commented_point: u32,
    waits_for: Option<Wanted>,
    line: LineEditor,
    pile: Pile,
    pacer: Pacer,
    wall_clock: fn() -> Duration,
}

impl Run {
    /// A run that a person plays, or else a script.
    pub(crate) fn new(mut session: Session, is_played: bool, wall_clock: fn() -> Duration) -> Self {
        if is_played {
            session.host.connect_keyboard();
        }
        let debugger = Debugger::new(session, HISTORY_BYTES);
        Self {
            last_commented_point: debugger.points().last().map_or(0, |point| point.number),
            debugger,
            output: Vec::new(),
            frame: None,
            is_paced: is_played,
            is_scripted: !is_played,
            block: None,
            is_hurried: false,
            shown: Some(0),
            waits_for: None,
            line: LineEditor::default(),
            pile: Pile::default(),
            pacer: Pacer { wall: wall_clock(), guest: Duration::ZERO },
            wall_clock,
        }
    }

    /// Works on the request that is under way, or else runs at full speed.
    pub(crate) fn advance(&mut self) -> Result<Slice, String> {
        self.carry_on_or_start(Request::Run, false)
    }

    /// The same, or else executes one instruction.
    pub(crate) fn step(&mut self) -> Result<Slice, String> {
        self.carry_on_or_start(Request::Move(Motion::Instruction, Direction::Forward, 1), true)
    }

    fn carry_on_or_start(&mut self, request: Request, is_hurried: bool) -> Result<Slice, String> {
        if self.debugger.is_stopped() {
            self.debugger.start(request)?;
            self.set_out(is_hurried);
        }
        Ok(self.work())
    }

    pub(crate) fn pause(&mut self) -> Slice {
        self.debugger.pause();
        self.work()
    }

    fn set_out(&mut self, is_hurried: bool) {
        self.is_hurried = is_hurried;
        self.restart_pacer();
    }

    fn restart_pacer(&mut self) {
        self.pacer = Pacer { wall: (self.wall_clock)(), guest: self.debugger.machine().now() };
    }

    fn work(&mut self) -> Slice {
        let (start, written) = ((self.wall_clock)(), self.debugger.console().1);
        let (mut now, mut wait, mut has_sought) = (start, Duration::ZERO, false);
        self.is_paced = self.is_paced || self.debugger.machine().screen().is_some();
        self.waits_for = None;
        while !self.debugger.is_stopped()
            && self.waits_for.is_none()
            && wait < SHORTEST_WAIT
            && now - start < LONGEST_CALL
            && (has_sought || self.debugger.console().1 < written + MOST_OUTPUT as u64)
        {
            // Short slices matter only to a guest that has keys to get.
            let time = self.debugger.machine().now();
            let until = self.debugger.host().used_keyboard().then(|| time + Pacer::slice(now));
            let is_seeking = self.debugger.is_seeking();
            let has_slept = self.work_briefly(until);
            now = (self.wall_clock)();
            let has_watched = self.debugger.take_watched_the_world();
            if is_seeking {
                has_sought = true;
                self.restart_pacer();
            } else if (has_watched || has_slept) && self.is_paced && !self.is_hurried {
                wait = self.pacer.wait(self.debugger.machine().now(), now);
            }
        }
        self.slice(wait)
    }

    /// Returns whether the guest slept.
    fn work_briefly(&mut self, until: Option<Duration>) -> bool {
        let status = self.debugger.work(until);
        // The page is given the console itself, which goes back too.
        let fresh = self.debugger.take_output();
        if let Some(block) = &mut self.block {
            fresh.iter().for_each(|(stream, bytes)| block.written.note(*stream, bytes));
        }
        if let Some((_, complaint)) = fresh.iter().find(|(stream, _)| *stream == Stream::Error) {
            self.pile.refuse_last(complaint);
        }
        match status {
            Status::Sleeping(end) => {
                let longest = if self.is_paced && !self.is_hurried { LONGEST_WAIT } else { Duration::MAX };
                self.debugger.pass_time(end.min(self.debugger.machine().now().saturating_add(longest)));
                if !self.is_paced && self.debugger.machine().screen().is_some() {
                    self.is_paced = true;
                    self.restart_pacer();
                }
                return true;
            }
            Status::Waiting(wanted) => self.waits_for = (!self.supply(wanted)).then_some(wanted),
            Status::Running | Status::Seeking | Status::Stopped => {}
        }
        false
    }
}
