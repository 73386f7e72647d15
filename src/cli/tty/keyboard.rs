//! Keys in raw mode.

use std::io;
use std::time::Duration;

use asmlab_core::Key;
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Key(Key),
    /// Ctrl-\\, which ends even a guest that reads Ctrl-C.
    Quit,
    Resize,
    Other,
}

#[derive(Default)]
pub struct Keyboard {
    /// Escape and a key close behind it look like Alt with that key, and are passed on as two.
    after_escape: Option<Event>,
}

impl Keyboard {
    /// The next event, if one comes in time.
    pub fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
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
        KeyCode::Backspace => typed('\x08'),
        KeyCode::Delete => typed('\x7f'),
        KeyCode::Esc => typed('\x1b'),
        KeyCode::Up => Event::Key(Key::Up),
        KeyCode::Down => Event::Key(Key::Down),
        KeyCode::Left => Event::Key(Key::Left),
        KeyCode::Right => Event::Key(Key::Right),
        _ => Event::Other,
    }
}
