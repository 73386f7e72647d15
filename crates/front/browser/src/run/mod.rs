//! A run in the browser, in slices short enough that Stop always answers. Any run can go back.

mod actions;
mod files;
mod input;
mod slice;
mod views;

use std::collections::BTreeMap;
use std::time::Duration;

use asmlab_core::{Frame, Stream, Wanted};
use asmlab_debug::{Debugger, Direction, Input, Motion, Player, Request};
use asmlab_session::{MemoryFiles, Session};

use crate::blocks::BlockRun;
use crate::cards::Pile;
use crate::protocol::Slice;

/// WebAssembly never gives memory back, and a phone has little.
const HISTORY_BYTES: usize = 48 << 20;

pub(crate) struct Run {
    pub(crate) debugger: Debugger,
    /// What the page has yet to take.
    pub(crate) output: Vec<u8>,
    /// The last one that the page was given.
    pub(crate) frame: Option<Frame>,
    /// Whether a script plays instead of a person.
    pub(crate) is_scripted: bool,
    /// Set for the run of a block in a book's page.
    pub(crate) block: Option<BlockRun>,
    /// How many of the console's bytes the page has been given, or `None` if it must start again.
    shown: Option<u64>,
    /// The points up to this number come from the source's comments.
    last_commented_point: u32,
    has_suggested_screen: bool,
    pile: Pile,
    /// The guest's files, and what they held at the start.
    files: (MemoryFiles, BTreeMap<String, Vec<u8>>),
    player: Player,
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
            is_scripted: !is_played,
            block: None,
            shown: Some(0),
            has_suggested_screen: false,
            pile: Pile::default(),
            files: Default::default(),
            player: Player::new(is_played, wall_clock),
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
            self.player.set_out(&self.debugger, is_hurried);
        }
        Ok(self.work())
    }

    pub(crate) fn pause(&mut self) -> Slice {
        self.debugger.pause();
        self.work()
    }

    fn work(&mut self) -> Slice {
        let Self { debugger, player, block, pile, .. } = self;
        let wait = player.work(debugger, &mut |debugger, wanted| {
            // The page is given the console itself, which goes back too.
            let fresh = debugger.take_output();
            if let Some(block) = block {
                fresh.iter().for_each(|(stream, bytes)| block.written.note(*stream, bytes));
            }
            if let Some((_, complaint)) = fresh.iter().find(|(stream, _)| *stream == Stream::Error) {
                pile.refuse_last(complaint);
            }
            wanted == Some(Wanted::Line)
                && pile.take_next(debugger.moments()[1]).is_some_and(|card| debugger.give(Input::Text(card)))
        });
        self.slice(wait)
    }
}
