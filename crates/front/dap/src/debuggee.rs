//! A launched program, and setting it going.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use asmlab_debug::{Debugger, Direction, Motion, Player, Reason, Request};
use asmlab_session::Session;
use asmlab_system::guest_files::RefusalReport;
use serde_json::{Value, json};

use crate::breakpoints::Breakpoints;
use crate::client::{Answer, Events, THREAD};
use crate::console::Console;
use crate::launch::Launch;
use crate::panel::Panel;
use crate::sources::Places;
use crate::stops::Filters;
use crate::variables::Branch;

pub(crate) struct Debuggee {
    pub(crate) debugger: Debugger,
    pub(crate) player: Player,
    pub(crate) events: Events,
    pub(crate) stage: Stage,
    pub(crate) wishes: Launch,
    pub(crate) places: Places,
    pub(crate) console: Console,
    pub(crate) breakpoints: Breakpoints,
    pub(crate) filters: Filters,
    pub(crate) panel: Panel,
    /// What each `variablesReference` of this stop stands for, from 1 on.
    pub(crate) branches: Vec<Branch>,
    pub(crate) refusals: Option<RefusalReport>,
}

/// As the client has been told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Configuring,
    /// With the reason to give if it arrives where it was sent.
    Moving(&'static str),
    Stopped,
    Over,
}

pub(crate) fn wall_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Debuggee {
    pub(crate) fn new(
        mut session: Session,
        refusals: Option<RefusalReport>,
        wishes: Launch,
        input: Option<Vec<u8>>,
        places: Places,
    ) -> Self {
        if input.is_none() {
            session.host.connect_keyboard();
        }
        let mut debuggee = Self {
            debugger: Debugger::new(session, Debugger::HISTORY_BYTES),
            player: Player::new(true, wall_clock),
            events: Events::default(),
            stage: Stage::Configuring,
            wishes,
            places,
            console: Console::new(input),
            breakpoints: Breakpoints::default(),
            filters: Filters::default(),
            panel: Panel::default(),
            branches: Vec::new(),
            refusals,
        };
        debuggee.switch_checks();
        debuggee
    }

    pub(crate) fn begin(&mut self) -> Answer {
        if self.stage != Stage::Configuring {
            return Ok(Value::Null);
        }
        let stays = self.wishes.stop_on_entry && !self.wishes.no_debug;
        match () {
            () if self.wishes.no_debug => self.debugger.start(Request::Run)?,
            () if !stays => self.debugger.run_on()?,
            // The entry of C is its first line, not the code that calls `main`.
            () if self.debugger.has_c() && self.debugger.line().is_none() => {
                self.debugger.start(Request::Move(Motion::Line, Direction::Forward, 1))?;
            }
            () => {}
        }
        self.set_out(if stays { "entry" } else { "breakpoint" });
        Ok(Value::Null)
    }

    pub(crate) fn go(&mut self, motion: Motion, direction: Direction) -> Answer {
        self.may_move()?;
        let is_last = matches!(self.debugger.reason(), Reason::Fault(_) | Reason::Ended(_));
        if is_last
            && self.stage == Stage::Stopped
            && (&motion, direction) == (&Motion::Continue, Direction::Forward)
        {
            self.finish();
            return Ok(Value::Null);
        }
        let arrival = if motion == Motion::Continue { "entry" } else { "step" };
        self.debugger.start(Request::Move(motion, direction, 1))?;
        self.set_out(arrival);
        Ok(Value::Null)
    }

    pub(crate) fn may_move(&self) -> Result<(), String> {
        if self.stage == Stage::Over { Err("the run is over".to_owned()) } else { Ok(()) }
    }

    /// A request has begun.
    pub(crate) fn set_out(&mut self, arrival: &'static str) {
        self.stage = Stage::Moving(arrival);
        self.branches.clear();
        self.player.set_out(&self.debugger, !self.debugger.is_running_on());
    }

    /// The same for one that the client has not asked for as such.
    pub(crate) fn set_out_unasked(&mut self) {
        self.events.add("continued", json!({ "threadId": THREAD, "allThreadsContinued": true }));
        self.set_out("step");
    }

    /// For a request that looks at the machine, which a search leaves at no moment in particular.
    pub(crate) fn at_rest(&mut self) -> Result<&mut Self, String> {
        if self.debugger.is_seeking() { Err("the program is running".to_owned()) } else { Ok(self) }
    }

    /// Says how long to wait before working again, if there is more to do without the client.
    pub(crate) fn work(&mut self) -> Option<Duration> {
        let Stage::Moving(arrival) = self.stage else { return None };
        let Self { debugger, player, console, events, .. } = self;
        let wait = player.work(debugger, &mut |debugger, wanted| console.attend(debugger, wanted, events));
        console.attend(debugger, None, events);
        let is_idle = debugger.is_stopped() || player.waits_for.is_some();
        self.show_screen(is_idle);
        if self.debugger.is_stopped() {
            self.tell_of_stop(arrival);
        } else if is_idle {
            self.console.note_waiting(&mut self.events);
        }
        (!is_idle).then_some(wait)
    }
}
