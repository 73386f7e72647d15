//! The guest in motion, at the pace of the wall clock and with the keyboard for itself.

use std::io;
use std::time::{Duration, Instant};

use asmlab_core::{Key, Wanted};
use asmlab_debug::{Input, Request, Status};
use asmlab_system::signals;

use super::Screen;
use crate::keyboard::Event;
use crate::wall_clock::WallClock;

const REDRAW_INTERVAL: Duration = Duration::from_millis(33);
/// A sleep is taken in parts, so that a key reaches the guest at about the right time.
const LONGEST_WAIT: Duration = Duration::from_millis(10);
const CONTROL_C: Key = Key::Char('\x03');

impl Screen<'_> {
    pub(super) fn follow_motion(&mut self) -> io::Result<()> {
        let mut clock = WallClock::at(self.debugger.machine().now());
        let (start, mut last_drawn) = (Instant::now(), Instant::now());
        loop {
            let now = self.debugger.machine().now();
            let until = self.debugger.host().used_keyboard().then(|| now + clock.slice());
            let status = self.debugger.work(until);
            self.take_remarks();
            let (now, has_watched) = (self.debugger.machine().now(), self.debugger.take_watched_the_world());
            let deadline = match status {
                Status::Stopped => return Ok(()),
                Status::Waiting(wanted) => {
                    self.wait_for_input(wanted)?;
                    clock = WallClock::at(self.debugger.machine().now());
                    continue;
                }
                Status::Sleeping(end) => {
                    let end = end.min(now + LONGEST_WAIT);
                    self.debugger.pass_time(end);
                    clock.due(end)
                }
                Status::Running if has_watched => clock.due(now),
                Status::Running | Status::Seeking => Instant::now(),
            };
            if last_drawn.elapsed() >= REDRAW_INTERVAL {
                self.draw_motion(&status)?;
                last_drawn = Instant::now();
            }
            // Keys that were typed behind a short command are more commands.
            if start.elapsed() < REDRAW_INTERVAL {
                std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
                continue;
            }
            while self.pass_key(deadline.saturating_duration_since(Instant::now()))?.is_some() {}
        }
    }

    fn draw_motion(&mut self, status: &Status) -> io::Result<()> {
        if *status == Status::Seeking {
            // Where a search happens to be is not worth showing.
            return self.announce("searching the past · Ctrl-C gives up");
        }
        self.view.cursor = self.debugger.nearest_line().or(self.view.cursor);
        self.draw(Some(match self.debugger.is_in_the_past() {
            true => "replaying the past · Ctrl-C pauses",
            false => "running: keys go to the program · Ctrl-C pauses",
        }))
    }

    /// Waits up to `timeout` for a key, and gives it to the guest unless it asks for a pause.
    fn pass_key(&mut self, timeout: Duration) -> io::Result<Option<Key>> {
        let event = self.keyboard.next_event(timeout)?;
        if signals::received().is_some() || matches!(event, Some(Event::Quit | Event::Key(CONTROL_C))) {
            self.debugger.pause();
        } else if let Some(Event::Key(key)) = event {
            self.debugger.give(Input::Press(key));
            return Ok(Some(key));
        }
        Ok(None)
    }

    fn wait_for_input(&mut self, wanted: Wanted) -> io::Result<()> {
        if wanted == Wanted::Line && self.debugger.type_into(&mut self.guest_line) {
            return Ok(());
        }
        let noun = if wanted == Wanted::Line { "line" } else { "key" };
        let prompt = self.debugger.machine().abilities().console.and_then(|it| it.prompt());
        let what = prompt.unwrap_or_else(|| format!("the program waits for a {noun}: type it"));
        self.view.cursor = self.debugger.nearest_line().or(self.view.cursor);
        self.draw(Some(&format!("{} · Ctrl-C pauses", what.trim_end())))?;
        let start = Instant::now();
        while !self.debugger.is_stopped() {
            if let Some(key) = self.pass_key(signals::PATIENCE)? {
                if wanted == Wanted::Character {
                    self.debugger.give(Input::Echo(key.echo().into_bytes()));
                }
                break;
            }
            self.debugger.pass_time(self.debugger.machine().now() + signals::PATIENCE.min(start.elapsed()));
        }
        Ok(())
    }

    /// Plays the run backwards at its own pace, until a key is pressed.
    pub(super) fn rewind(&mut self) -> io::Result<()> {
        let (start, from) = (Instant::now(), self.debugger.machine().now());
        while signals::received().is_none() && self.debugger.moments()[1] > self.debugger.moments()[0] {
            let time = from.saturating_sub(start.elapsed());
            if self.debugger.start(Request::GoToTime(time)).is_err() {
                break;
            }
            while self.debugger.work(None) != Status::Stopped {}
            self.view.cursor = self.debugger.nearest_line().or(self.view.cursor);
            self.draw(Some("rewinding · any key stops"))?;
            if time.is_zero() || matches!(self.keyboard.next_event(REDRAW_INTERVAL)?, Some(Event::Key(_))) {
                break;
            }
        }
        self.report_stop();
        Ok(())
    }
}
