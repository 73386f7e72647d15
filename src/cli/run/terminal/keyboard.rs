//! Keys in raw mode, and the line editing that the terminal then no longer does.

use std::io;
use std::time::Duration;

use asmlab_core::Key;
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

const BACKSPACE: char = '\x08';
const CONTROL_D: char = '\x04';
const CONTROL_U: char = '\x15';
const RUB_OUT: &str = "\x08 \x08";

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Key(Key),
    /// Ctrl-\\, which ends even a guest that reads Ctrl-C.
    Quit,
    Resize,
    Other,
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// Escape and a key close behind it look like Alt with that key, and are passed on as two.
    after_escape: Option<Event>,
}

impl Keyboard {
    /// The next event, if one comes in time.
    pub(super) fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
        if self.after_escape.is_some() || !event::poll(timeout)? {
            return Ok(self.after_escape.take());
        }
        Ok(Some(match event::read()? {
            event::Event::Resize(..) => Event::Resize,
            event::Event::Key(key) if key.kind == KeyEventKind::Release => Event::Other,
            // Control and Alt together are AltGr on Windows.
            event::Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT => {
                self.after_escape = Some(key_event(key));
                Event::Key(Key::Char('\x1b'))
            }
            event::Event::Key(key) => key_event(key),
            _ => Event::Other,
        }))
    }
}

fn key_event(key: KeyEvent) -> Event {
    let typed = |character| Event::Key(Key::Char(character));
    match key.code {
        KeyCode::Char(character) if key.modifiers == KeyModifiers::CONTROL => match character {
            'j' => Event::Key(Key::LineFeed),
            // crossterm knows the last four control codes by these digits.
            '\\' | '4' => Event::Quit,
            '5'..='7' => typed(char::from(character as u8 - b'5' + 0x1d)),
            _ => typed(char::from(character as u8 & 0x1f)),
        },
        KeyCode::Char(character) => typed(character),
        KeyCode::Enter => typed('\n'),
        KeyCode::Tab => typed('\t'),
        KeyCode::Backspace => typed(BACKSPACE),
        KeyCode::Delete => typed('\x7f'),
        KeyCode::Esc => typed('\x1b'),
        KeyCode::Up => Event::Key(Key::Up),
        KeyCode::Down => Event::Key(Key::Down),
        KeyCode::Left => Event::Key(Key::Left),
        KeyCode::Right => Event::Key(Key::Right),
        _ => Event::Other,
    }
}

#[derive(Default)]
pub(super) struct LineEditor(String);

pub(super) enum Edit {
    /// The line goes on, and this text shows the change.
    Echo(String),
    /// The line, with its line feed.
    Done(String),
    EndOfInput,
}

impl LineEditor {
    pub(super) fn apply(&mut self, event: Event) -> Edit {
        Edit::Echo(match event {
            Event::Key(Key::Char('\n') | Key::LineFeed) => {
                return Edit::Done(std::mem::take(&mut self.0) + "\n");
            }
            Event::Key(Key::Char(CONTROL_D)) if self.0.is_empty() => return Edit::EndOfInput,
            Event::Key(Key::Char(BACKSPACE)) => RUB_OUT.repeat(self.0.pop().iter().len()),
            Event::Key(Key::Char(CONTROL_U)) => RUB_OUT.repeat(self.0.drain(..).count()),
            Event::Key(Key::Char(typed)) if !typed.is_control() => {
                self.0.push(typed);
                typed.to_string()
            }
            _ => String::new(),
        })
    }
}
