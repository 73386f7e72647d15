//! A terminal as a front end: a person watches, so the guest keeps to the wall clock and gets keys as they come.
//!
//! A program that only prints and reads lines leaves the terminal as it is. Raw mode starts with the
//! first look at the keyboard, and a program with a screen takes over the whole window, from the
//! moment that it switches the screen on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use asmlab_core::{Host, Key, Stream, Wanted};
use asmlab_session::{Edit, LineEditor, Progress, Session};
use asmlab_system::signals;

use super::controls::Controls;
use super::display::Display;
use crate::console::with_carriage_returns;
use crate::keyboard::{Event, Keyboard};
use crate::modes::RawMode;
use crate::pipes::{Pipes, Streams};
use crate::wall_clock::WallClock;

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
    /// Whether even a guest that only computes keeps to the clock.
    always_paces: bool,
    last_key_check: Instant,
    sent_escapes: bool,
}

impl Terminal {
    pub(super) fn open(session: &mut Session, always_paces: bool) -> io::Result<Self> {
        let title =
            session.program.sources.files().next().map(|(_, file)| file.name.clone()).unwrap_or_default();
        let has_keyboard = io::stdin().is_terminal();
        if has_keyboard {
            session.host.connect_keyboard();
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
            always_paces,
            last_key_check: Instant::now(),
            sent_escapes: false,
        };
        terminal.keep_up_with(session)?;
        Ok(terminal)
    }

    /// Changes the terminal's modes to suit what the guest has begun to use.
    fn keep_up_with(&mut self, session: &Session) -> io::Result<()> {
        self.open_display(session)?;
        if !self.has_keyboard {
            return Ok(());
        }
        if self.raw_mode.is_none() && (session.host.used_keyboard() || self.display.is_some()) {
            self.raw_mode = Some(RawMode::enter()?);
        }
        self.controls.keep_up_with(&session.host, self.display.is_some())
    }

    fn open_display(&mut self, session: &Session) -> io::Result<()> {
        if self.display.is_none()
            && let Some(frame) = session.machine.screen()
        {
            self.controls = Controls::default();
            self.close_console(session)?;
            self.display = Some(Display::open(&frame, self.title.clone())?);
        }
        Ok(())
    }

    fn close_console(&mut self, session: &Session) -> io::Result<()> {
        self.pipes.close(session)?;
        if self.sent_escapes {
            self.pipes.write(Stream::Output, PLAIN)?;
        }
        self.pipes.flush()
    }

    fn press(&self, session: &mut Session, key: Key) {
        if self.keyboard.awaits_release() && session.host.used_events() {
            session.host.hold(key);
        } else {
            session.host.press(key);
        }
    }

    /// Brings the window up to date, before a wait.
    fn show(&mut self, session: &Session) -> io::Result<()> {
        self.pipes.flush()?;
        self.display.as_mut().map_or(Ok(()), |display| display.draw(session.machine.as_ref()))
    }

    /// Waits up to `timeout` for a key, and deals with all other events itself.
    fn next_event(&mut self, session: &mut Session, timeout: Duration) -> io::Result<Option<Event>> {
        let timeout = timeout.min(signals::PATIENCE);
        if self.raw_mode.is_none() {
            std::thread::sleep(timeout);
            return Ok(None);
        }
        let event = self.keyboard.next_event(timeout)?;
        match event {
            // A guest that has not taken the last Ctrl-C will not take this one either.
            Some(Event::Key(CONTROL_C))
                if !session.machine.abilities().console.is_some_and(|it| it.reads_control_c())
                    || session.host.is_unread(CONTROL_C) =>
            {
                signals::interrupt();
            }
            Some(Event::Quit) => signals::interrupt(),
            Some(Event::Resize) => self.show(session)?,
            Some(event) => {
                self.controls.pass(event, &mut session.host, self.display.as_ref());
                return Ok(Some(event));
            }
            None => {}
        }
        Ok(None)
    }

    /// Passes on the keys that come before `deadline`. Returns early after any.
    fn pass_keys_until(&mut self, session: &mut Session, deadline: Instant) -> io::Result<()> {
        let mut pressed = false;
        while signals::received().is_none() {
            let timeout =
                if pressed { Duration::ZERO } else { deadline.saturating_duration_since(Instant::now()) };
            match self.next_event(session, timeout)? {
                Some(Event::Key(key)) => {
                    self.press(session, key);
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
    fn wait_for_key(&mut self, session: &mut Session) -> io::Result<Option<Event>> {
        if let Some(key) = session.host.take_key() {
            return Ok(Some(Event::Key(key)));
        }
        self.show(session)?;
        while signals::received().is_none() {
            if let Some(event) = self.next_event(session, signals::PATIENCE)? {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    fn edit_line(&mut self, session: &mut Session) -> io::Result<()> {
        let mut editor = LineEditor::default();
        while let Some(event) = self.wait_for_key(session)? {
            let Event::Key(key) = event else { continue };
            match editor.apply(key) {
                Edit::Echo(text) => self.write(Stream::Output, text.as_bytes())?,
                Edit::Done(line) => {
                    session.host.feed(line.as_bytes());
                    return self.write(Stream::Output, b"\n");
                }
                Edit::EndOfInput => {
                    session.host.end_input();
                    break;
                }
            }
        }
        Ok(())
    }

    fn give_input(&mut self, session: &mut Session, wanted: Wanted) -> io::Result<()> {
        if self.raw_mode.is_none() {
            self.show(session)?;
            return self.pipes.read(&mut session.host);
        }
        if wanted == Wanted::Line {
            return self.edit_line(session);
        }
        if let Some(Event::Key(key)) = self.wait_for_key(session)? {
            self.press(session, key);
            if wanted == Wanted::Character {
                self.write(Stream::Output, key.echo().as_bytes())?;
            }
        }
        Ok(())
    }

    fn sleep(&mut self, session: &mut Session, until: Duration) -> io::Result<()> {
        let now = session.machine.now();
        let time = (until - now).min(LONGEST_SLEEP);
        let deadline = self.clock.due(now) + time;
        if deadline > Instant::now() + self.clock.slice() {
            self.show(session)?;
        }
        // A key may cause an interrupt, so the machine gets to see it at its time.
        self.pass_keys_until(session, deadline)?;
        let unslept = deadline.saturating_duration_since(Instant::now());
        session.machine.wait(time.saturating_sub(unslept));
        Ok(())
    }
}

impl Streams for Terminal {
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

    fn attend(&mut self, session: &mut Session, progress: &Progress) -> io::Result<()> {
        self.keep_up_with(session)?;
        let watched = session.host.take_watched_the_world() || self.always_paces;
        match *progress {
            Progress::Sleeping(until) => self.sleep(session, until)?,
            Progress::Waiting(wanted) => {
                let start = Instant::now();
                self.display.iter_mut().for_each(|display| display.shows_cursor = wanted != Wanted::Key);
                self.give_input(session, wanted)?;
                self.display.iter_mut().for_each(|display| display.shows_cursor = false);
                session.machine.wait(start.elapsed());
                self.clock = WallClock::at(session.machine.now());
            }
            // A guest that looks at neither keys nor clock cannot tell how fast it runs, so it is not held back.
            _ => {
                let deadline = if watched { self.clock.due(session.machine.now()) } else { Instant::now() };
                if deadline > Instant::now() || self.last_key_check.elapsed() >= KEY_INTERVAL {
                    self.pass_keys_until(session, deadline)?;
                }
            }
        }
        if self.display.as_ref().is_some_and(Display::is_due) {
            self.show(session)
        } else {
            self.pipes.flush_if_due()
        }
    }

    fn close(&mut self, session: &Session) -> io::Result<()> {
        self.pipes.flush()?;
        self.open_display(session)?;
        self.controls = Controls::default();
        if self.raw_mode.is_some() && session.host.used_events() {
            // The shell would show the reports that are still on their way.
            let deadline = Instant::now() + signals::PATIENCE;
            while Instant::now() < deadline && self.keyboard.next_event(KEY_INTERVAL)?.is_some() {}
        }
        self.raw_mode = None;
        match self.display.take() {
            Some(display) => display.close(session.machine.as_ref()),
            None => self.close_console(session),
        }
    }
}
