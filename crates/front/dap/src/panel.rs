//! The events and the requests that are our own, for the panel of the extension for VS Code.

use std::time::Duration;

use asmlab_core::Frame;
use asmlab_debug::{Direction, Input, Request};
use asmlab_panels::{Control, PackedFrame};
use serde_json::{Value, json};

use crate::client::Answer;
use crate::debuggee::{Debuggee, wall_clock};

const FRAME_TIME: Duration = Duration::from_millis(25);
/// A busy picture takes long to pass on, so the next one waits.
const TIME_FOR_A_RUN: Duration = Duration::from_micros(2);

#[derive(Default)]
pub(crate) struct Panel {
    shown: Option<Frame>,
    /// The time on the wall clock before which a running guest's screen is not shown again.
    due: Duration,
}

impl Debuggee {
    pub(crate) fn show_screen(&mut self, is_idle: bool) {
        if !self.wishes.panel || self.debugger.is_seeking() || !is_idle && wall_clock() < self.panel.due {
            return;
        }
        let screen = self.debugger.machine().screen();
        self.panel.due = wall_clock() + FRAME_TIME;
        if screen != self.panel.shown {
            let frame = screen.as_ref().map(PackedFrame::from);
            self.panel.due += TIME_FOR_A_RUN * frame.as_ref().map_or(0, |frame| frame.runs.len() as u32);
            self.events.add(
                "asmlab/screen",
                json!({ "frame": frame, "readsMouse": self.debugger.host().used_mouse() }),
            );
            self.panel.shown = screen;
        }
    }

    /// `is_whole` is for the end of the run.
    pub(crate) fn show_models(&mut self, is_whole: bool) {
        let Some(hardware) = self.wishes.panel.then(|| asmlab_panels::hardware(&mut self.debugger)).flatten()
        else {
            return;
        };
        let body = json!({
            "hardware": hardware,
            "figures": asmlab_panels::figures(&self.debugger),
            "encodings": asmlab_panels::encodings(&mut self.debugger, None),
            "isWhole": is_whole,
            "folder": self.places.folder.as_ref().map(|folder| folder.to_string_lossy()),
        });
        self.events.add("asmlab/models", body);
    }

    /// Answers whether the guest has taken it, which it does not in the past.
    pub(crate) fn control(&mut self, control: Control) -> Answer {
        Ok(self.player.give(&mut self.debugger, control.input()?).into())
    }

    /// The same for keys as a terminal sends them.
    pub(crate) fn press(&mut self, keys: &str) -> Answer {
        let mut keys = asmlab_panels::keys(keys).into_iter();
        Ok(keys.all(|key| self.player.give(&mut self.debugger, Input::Press(key))).into())
    }

    pub(crate) fn go_by_cycles(&mut self, count: i32) -> Answer {
        self.may_move()?;
        let direction = if count < 0 { Direction::Backward } else { Direction::Forward };
        self.debugger.start(Request::Cycles(direction, count.unsigned_abs().into()))?;
        self.set_out_unasked();
        Ok(Value::Null)
    }
}
