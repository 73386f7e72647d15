//! A terminal as a front end: a person watches, so the guest keeps to the wall clock and gets keys as they come.
//!
//! A program that only prints and reads lines leaves the terminal as it is. Raw mode starts with the
//! first look at the keyboard, and a program with a screen takes over the whole window, from the
//! moment that it switches the screen on.

mod controls;
mod display;
mod layout;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use asmlab_core::{Edit, Host, Key, LineEditor, Progress, Runner, Stream, Wanted};

use self::controls::Controls;
use self::display::Display;
use super::pipes::Pipes;
use super::session::Frontend;
use crate::cli::signals;
use crate::cli::tty::console::with_carriage_returns;
use crate::cli::tty::keyboard::{Event, Keyboard};
use crate::cli::tty::modes::RawMode;
use crate::cli::tty::wall_clock::WallClock;

const CONTROL_C: Key = Key::Char('\x03');
/// Undoes the attributes and the hidden cursor that a guest may have left.
const PLAIN: &[u8] = b"\x1b[0m\x1b[?25h";
/// A longer sleep is taken in parts, so that no sum of times overflows.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);
/// How often keys are looked for while the guest runs flat out.
const KEY_INTERVAL: Duration = Duration::from_millis(2);

pub(super) struct Terminal {
    pipes: Pipes,
    /// Before the display, as they must be switched off first.
    controls: Controls,
    display: Option<Display>,
    title: String,
    /// Whether standard input is the terminal too, and not a pipe.
    has_keyboard: bool,
    keyboard: Keyboard,
    raw_mode: Option<RawMode>,
    clock: WallClock,
    /// The user has set the clock, so even a guest that only computes keeps to it.
    pub(super) always_paces: bool,
    last_key_check: Instant,
    sent_escapes: bool,
}

impl Terminal {
    pub(super) fn open(runner: &mut Runner, title: String) -> io::Result<Self> {
        let has_keyboard = io::stdin().is_terminal();
        if has_keyboard {
            runner.host.connect_keyboard();
        }
        let mut terminal = Self {
            pipes: Pipes::default(),
            controls: Controls::default(),
            display: None,
            title,
            has_keyboard,
            keyboard: Keyboard::default(),
            raw_mode: None,
            clock: WallClock::at(Duration::ZERO),
            always_paces: false,
            last_key_check: Instant::now(),
            sent_escapes: false,
        };
        terminal.keep_up_with(runner)?;
        Ok(terminal)
    }

    /// Changes the terminal's modes to suit what the guest has begun to use.
    fn keep_up_with(&mut self, runner: &Runner) -> io::Result<()> {
        self.open_display(runner)?;
        if !self.has_keyboard {
            return Ok(());
        }
        if self.raw_mode.is_none() && (runner.host.used_keyboard() || self.display.is_some()) {
            self.raw_mode = Some(RawMode::enter()?);
        }
        self.controls.keep_up_with(&runner.host, self.display.is_some())
    }

    fn open_display(&mut self, runner: &Runner) -> io::Result<()> {
        if self.display.is_none()
            && let Some(frame) = runner.machine.screen()
        {
            self.controls = Controls::default();
            self.close_console(runner)?;
            self.display = Some(Display::open(&frame, self.title.clone())?);
        }
        Ok(())
    }

    fn close_console(&mut self, runner: &Runner) -> io::Result<()> {
        self.pipes.close(runner)?;
        if self.sent_escapes {
            self.pipes.write(Stream::Output, PLAIN)?;
        }
        self.pipes.flush()
    }

    fn press(&self, runner: &mut Runner, key: Key) {
        if self.keyboard.awaits_release() && runner.host.used_events() {
            runner.host.hold(key);
        } else {
            runner.host.press(key);
        }
    }

    /// Brings the window up to date, before a wait.
    fn show(&mut self, runner: &Runner) -> io::Result<()> {
        self.pipes.flush()?;
        self.display.as_mut().map_or(Ok(()), |display| display.draw(runner.machine.as_ref()))
    }

    /// Waits up to `timeout` for a key, and deals with all other events itself.
    fn next_event(&mut self, runner: &mut Runner, timeout: Duration) -> io::Result<Option<Event>> {
        let timeout = timeout.min(signals::PATIENCE);
        if self.raw_mode.is_none() {
            std::thread::sleep(timeout);
            return Ok(None);
        }
        let event = self.keyboard.next_event(timeout)?;
        match event {
            // A guest that has not taken the last Ctrl-C will not take this one either.
            Some(Event::Key(CONTROL_C))
                if !runner.machine.reads_control_c() || runner.host.is_unread(CONTROL_C) =>
            {
                signals::interrupt();
            }
            Some(Event::Quit) => signals::interrupt(),
            Some(Event::Resize) => self.show(runner)?,
            Some(event) => {
                self.controls.pass(event, &mut runner.host, self.display.as_ref());
                return Ok(Some(event));
            }
            None => {}
        }
        Ok(None)
    }

    /// Passes on the keys that come before `deadline`. Returns early after any.
    fn pass_keys_until(&mut self, runner: &mut Runner, deadline: Instant) -> io::Result<()> {
        let mut pressed = false;
        while signals::received().is_none() {
            let timeout =
                if pressed { Duration::ZERO } else { deadline.saturating_duration_since(Instant::now()) };
            match self.next_event(runner, timeout)? {
                Some(Event::Key(key)) => {
                    self.press(runner, key);
                    pressed = true;
                }
                Some(Event::Release(_) | Event::Mouse(_)) => pressed = true,
                None if timeout.is_zero() => break,
                _ => {}
            }
        }
        self.last_key_check = Instant::now();
        Ok(())
    }

    /// Waits for a key: one typed ahead, or else a new one. `None` after a signal.
    fn wait_for_key(&mut self, runner: &mut Runner) -> io::Result<Option<Event>> {
        if let Some(key) = runner.host.take_key() {
            return Ok(Some(Event::Key(key)));
        }
        self.show(runner)?;
        while signals::received().is_none() {
            if let Some(event) = self.next_event(runner, signals::PATIENCE)? {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    fn edit_line(&mut self, runner: &mut Runner) -> io::Result<()> {
        let mut editor = LineEditor::default();
        while let Some(event) = self.wait_for_key(runner)? {
            let Event::Key(key) = event else { continue };
            match editor.apply(key) {
                Edit::Echo(text) => self.write(Stream::Output, text.as_bytes())?,
                Edit::Done(line) => {
                    runner.host.feed(line.as_bytes());
                    return self.write(Stream::Output, b"\n");
                }
                Edit::EndOfInput => {
                    runner.host.end_input();
                    break;
                }
            }
        }
        Ok(())
    }

    fn give_input(&mut self, runner: &mut Runner, wanted: Wanted) -> io::Result<()> {
        if self.raw_mode.is_none() {
            self.show(runner)?;
            return self.pipes.read(&mut runner.host);
        }
        if wanted == Wanted::Line {
            return self.edit_line(runner);
        }
        if let Some(Event::Key(key)) = self.wait_for_key(runner)? {
            self.press(runner, key);
            if wanted == Wanted::Character {
                self.write(Stream::Output, key.echo().as_bytes())?;
            }
        }
        Ok(())
    }

    fn sleep(&mut self, runner: &mut Runner, until: Duration) -> io::Result<()> {
        let now = runner.machine.now();
        let time = (until - now).min(LONGEST_SLEEP);
        let deadline = self.clock.due(now) + time;
        if deadline > Instant::now() + self.clock.slice() {
            self.show(runner)?;
        }
        // A key may cause an interrupt, so the machine gets to see it at its time.
        self.pass_keys_until(runner, deadline)?;
        let unslept = deadline.saturating_duration_since(Instant::now());
        runner.machine.wait(time.saturating_sub(unslept));
        Ok(())
    }
}

impl Frontend for Terminal {
    fn slice_time(&self) -> Option<Duration> {
        Some(self.clock.slice())
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let on_this_terminal = stream == Stream::Output || io::stderr().is_terminal();
        self.sent_escapes |= self.display.is_none() && bytes.contains(&0x1b);
        match &mut self.display {
            Some(display) if on_this_terminal => display.print(&with_carriage_returns(bytes)),
            _ => self.pipes.write(stream, bytes)?,
        }
        Ok(())
    }

    fn attend(&mut self, runner: &mut Runner, progress: &Progress) -> io::Result<()> {
        self.keep_up_with(runner)?;
        let watched = runner.host.take_watched_the_world() || self.always_paces;
        match *progress {
            Progress::Sleeping(until) => self.sleep(runner, until)?,
            Progress::Waiting(wanted) => {
                let start = Instant::now();
                self.display.iter_mut().for_each(|display| display.shows_cursor = wanted != Wanted::Key);
                self.give_input(runner, wanted)?;
                self.display.iter_mut().for_each(|display| display.shows_cursor = false);
                runner.machine.wait(start.elapsed());
                self.clock = WallClock::at(runner.machine.now());
            }
            // A guest that looks at neither keys nor clock cannot tell how fast it runs, so it is not held back.
            _ if watched => {
                let deadline = self.clock.due(runner.machine.now());
                if deadline > Instant::now() || self.last_key_check.elapsed() >= KEY_INTERVAL {
                    self.pass_keys_until(runner, deadline)?;
                }
            }
            _ if self.last_key_check.elapsed() >= KEY_INTERVAL => {
                self.pass_keys_until(runner, Instant::now())?
            }
            _ => {}
        }
        if self.display.as_ref().is_some_and(Display::is_due) {
            self.show(runner)
        } else {
            self.pipes.flush_if_due()
        }
    }

    fn close(&mut self, runner: &Runner) -> io::Result<()> {
        self.pipes.flush()?;
        self.open_display(runner)?;
        self.controls = Controls::default();
        if self.raw_mode.is_some() && runner.host.used_events() {
            // The shell would show the reports that are still on their way.
            let deadline = Instant::now() + signals::PATIENCE;
            while Instant::now() < deadline && self.keyboard.next_event(KEY_INTERVAL)?.is_some() {}
        }
        self.raw_mode = None;
        match self.display.take() {
            Some(display) => display.close(runner.machine.as_ref()),
            None => self.close_console(runner),
        }
    }
}
