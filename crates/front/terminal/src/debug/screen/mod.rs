//! The debugger on the whole terminal.

mod hardware;
mod keys;
mod layout;
mod motion;
mod panes;
mod prompt;
mod source;

use std::io;

use asmlab_commands::{Focus, Reply, execute};
use asmlab_core::{Colour, Diagnostic, Key, Line};
use asmlab_debug::hardware::Hardware;
use asmlab_debug::{Debugger, Format};
use asmlab_session::LineEditor;
use asmlab_system::signals;

use self::keys::Action;
use self::prompt::Prompt;
use crate::keyboard::{Event, Keyboard};
use crate::modes::RawMode;
use crate::window::{Window, window_size};

/// The lines of answers that are kept.
const MOST_MESSAGES: usize = 2000;

pub(super) fn run(debugger: &mut Debugger) -> io::Result<()> {
    let (window, _raw_mode) = (Window::open()?, RawMode::enter()?);
    // A program in C has its variables to show instead.
    let memory = debugger
        .first_data()
        .filter(|_| !debugger.has_c())
        .map(|address| (Format::default(), address.to_string()));
    let view = View { cursor: debugger.shown_line(), memory, ..View::default() };
    let (keyboard, prompt, guest_line) = Default::default();
    let mut screen = Screen { debugger, window, keyboard, view, prompt, guest_line, last_motion: None };
    screen.take_remarks();
    screen.view.say("Type gdb's commands, or use the keys below. F1 or `help` tells of both.");
    screen.converse().or_else(|error| signals::received().map(drop).ok_or(error))
}

struct Screen<'f> {
    debugger: &'f mut Debugger,
    window: Window,
    keyboard: Keyboard,
    view: View,
    prompt: Prompt,
    /// What is being typed for the guest.
    guest_line: LineEditor,
    /// The command that an empty line repeats.
    last_motion: Option<String>,
}

/// What the user has chosen to see.
#[derive(Default)]
struct View {
    /// The line that the source is shown around, and that keys act on.
    cursor: Option<Line>,
    /// How the memory pane is shown, and the expression at which it starts.
    memory: Option<(Format, String)>,
    /// The answer to the last command.
    messages: Vec<String>,
    /// How many of its lines have been scrolled past.
    scrolled: usize,
    /// The place among the panes of one that has the whole window.
    enlarged: Option<usize>,
    /// As it was last drawn.
    hardware: Option<Hardware>,
}

impl View {
    fn say(&mut self, text: &str) {
        let width = window_size().columns.max(1);
        for line in text.lines().map(|line| source::shown(line).chars().collect::<Vec<_>>()) {
            let mut rest = &line[..];
            while rest.len() > width {
                let space = rest[..width].iter().rposition(|&it| it == ' ').filter(|&at| at > width / 2);
                let row = rest.split_off(..space.map_or(width, |at| at + 1));
                self.messages.extend(row.map(String::from_iter));
            }
            self.messages.push(String::from_iter(rest));
        }
        self.messages.drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    fn forget_answer(&mut self) {
        (self.messages, self.scrolled) = (Vec::new(), 0);
    }
}

impl Screen<'_> {
    fn converse(&mut self) -> io::Result<()> {
        self.draw(None)?;
        while signals::received().is_none() {
            let command = match self.keyboard.next_event(signals::PATIENCE)? {
                None => continue,
                Some(Event::Quit) => break,
                Some(Event::Key(key)) => self.take_key(key),
                Some(_) => None,
            };
            if let Some(command) = command
                && !self.carry_out(command.trim())?
            {
                break;
            }
            self.draw(None)?;
        }
        Ok(())
    }

    /// Returns the command that it stands for or completes.
    fn take_key(&mut self, key: Key) -> Option<String> {
        let Some(action) = keys::action(key, self.prompt.is_empty()) else {
            let line = self.prompt.apply(key)?;
            return if line.trim().is_empty() { self.last_motion.clone() } else { Some(line) };
        };
        let page = window_size().rows as isize / 3;
        match action {
            Action::Command(command) => return Some(command.to_owned()),
            Action::AtCursor(command) => {
                return Some(format!("{command} {}", self.view.cursor?.place(self.debugger.program())));
            }
            Action::Breakpoint => {
                let outcome = self.debugger.toggle_breakpoint(self.view.cursor?);
                self.view.forget_answer();
                self.view.say(&outcome.err().unwrap_or_default());
            }
            Action::MoveCursor(lines) => source::move_by(self.debugger, self.view.cursor.as_mut()?, lines),
            Action::Page(pages) if self.view.messages.len() > layout::most_messages(window_size()) => {
                self.view.scrolled =
                    self.view.scrolled.saturating_add_signed(pages * page).min(self.view.messages.len() - 1);
            }
            Action::Page(pages) => source::move_by(self.debugger, self.view.cursor.as_mut()?, pages * page),
            Action::NextPane => {
                let next = self.view.enlarged.map_or(0, |place| place + 1);
                self.view.enlarged =
                    Some(next).filter(|&next| next < panes::all(self.debugger, &self.view).len());
            }
            Action::Dismiss => {
                self.view.forget_answer();
                self.view.enlarged = None;
            }
        }
        None
    }

    /// Returns whether to go on.
    fn carry_out(&mut self, command: &str) -> io::Result<bool> {
        self.view.forget_answer();

        if command == "rewind" {
            return self.rewind().and(Ok(true));
        }
        match execute(self.debugger, command) {
            Ok(Reply::Quit) => return Ok(false),
            Ok(Reply::Text(text)) => self.view.say(&text),
            Ok(Reply::Shown(text, focus)) => self.show_answer(&text, focus),
            Ok(Reply::Screenshot(name)) => {
                let outcome = super::save_screen(self.debugger, &name);
                self.view.say(&outcome.unwrap_or_else(|error| format!("error: {error:#}")));
            }
            Ok(Reply::Moving) => {
                // `run` and `model` move too, but nobody wants them again at once.
                let repeats = !matches!(command, "r" | "run") && !command.starts_with("mo");
                self.last_motion = repeats.then(|| command.to_owned());
                self.follow_motion()?;
                self.report_stop();
            }
            Err(cause) => self.view.say(&format!("error: {cause}")),
        }
        Ok(true)
    }

    /// Some commands also point a pane at what they show.
    fn show_answer(&mut self, text: &str, focus: Focus) {
        match focus {
            Focus::Line(line) => self.view.cursor = Some(line),
            Focus::Memory(format, expression) => self.view.memory = Some((format, expression)),
            Focus::Help => self.view.say(&keys::help()),
        }
        self.view.say(text);
    }

    fn report_stop(&mut self) {
        let (diagnostics, sources) = (self.debugger.diagnostics(), &self.debugger.program().sources);
        let span = diagnostics.first().and_then(Diagnostic::span);
        let blamed = span.map(|span| Line { file: span.file, number: sources.line_of(span) });
        let last = self.view.cursor.filter(|_| self.debugger.ending().is_some());
        self.view.cursor = blamed.or(self.debugger.nearest_line()).or(last);
        if diagnostics.is_empty() {
            self.view.say(&self.debugger.summary().unwrap_or_default());
        }
        diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
    }

    fn take_remarks(&mut self) {
        // The console pane shows the output, as it goes back too.
        self.debugger.take_output();
        self.debugger.take_notes().iter().for_each(|note| self.view.say(note));
        self.debugger.take_warnings().iter().for_each(|warning| self.show(warning));
    }

    fn show(&mut self, diagnostic: &Diagnostic) {
        self.view.say(&diagnostic.render(&self.debugger.program().sources, Colour::Off));
    }

    /// `activity` takes the place of the prompt.
    fn draw(&mut self, activity: Option<&str>) -> io::Result<()> {
        self.view.hardware = self.debugger.hardware();
        let mut buffer = self.window.blank();
        let activity = activity.ok_or(&self.prompt);
        let caret = layout::compose(&mut buffer, self.window.palette, self.debugger, &self.view, activity);
        self.window.show(buffer, caret)
    }

    /// Puts a line in the place of the prompt, and leaves the rest as it is.
    fn announce(&mut self, activity: &str) -> io::Result<()> {
        let mut buffer = self.window.shown().clone();
        layout::draw_bottom(&mut buffer, Ok(activity), false);
        self.window.show(buffer, None)
    }
}
