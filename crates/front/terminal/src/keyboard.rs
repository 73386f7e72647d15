//! Keys and the mouse in raw mode.

use std::io;
use std::time::Duration;

use asmlab_core::{Key, Silent};
use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode, MouseButton,
    MouseEvent, MouseEventKind,
};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Key(Key),
    /// A key came up, or all may have while the window has lost the focus.
    Release(Option<Key>),
    Mouse(Mouse),
    /// Ctrl-\\, which ends even a guest that reads Ctrl-C.
    Quit,
    Resize,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Mouse {
    pub column: usize,
    pub row: usize,
    /// The button that has changed, and whether it is now down.
    pub button: Option<(Key, bool)>,
    /// Shift, Ctrl and Alt, if they are down.
    pub modifiers: [Option<Key>; 3],
}

#[derive(Default)]
pub struct Keyboard {
    /// Escape and a key close behind it look like Alt with that key, and are passed on as two.
    after_escape: Option<Event>,
    /// Asking would hold up the terminals that never answer, so the first release tells.
    reports_releases: bool,
    last_was_control_code: bool,
}

impl Keyboard {
    /// Whether an [`Event::Release`] will follow the last key.
    pub fn awaits_release(&self) -> bool {
        self.reports_releases && !self.last_was_control_code
    }

    /// The next event, if one comes in time.
    pub fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
        if self.after_escape.is_some() || !has_event(timeout)? {
            return Ok(self.after_escape.take());
        }
        Ok(Some(match event::read()? {
            event::Event::Resize(..) => Event::Resize,
            event::Event::FocusLost => Event::Release(None),
            event::Event::Mouse(mouse) => Event::Mouse(mouse_event(mouse)),
            event::Event::Key(key) if key.kind == KeyEventKind::Release => {
                self.reports_releases = true;
                match key_event(KeyEvent::from(key.code)) {
                    Event::Key(key) => Event::Release(Some(key)),
                    _ => Event::Other,
                }
            }
            // Control and Alt together are AltGr on Windows.
            event::Event::Key(key)
                if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT
                    && !self.reports_releases
                    && !matches!(key.code, KeyCode::Modifier(_)) =>
            {
                self.after_escape = Some(key_event(key));
                Event::Key(Key::Char('\x1b'))
            }
            event::Event::Key(key) => {
                self.last_was_control_code =
                    key.modifiers == KeyModifiers::CONTROL && key.code.as_char().is_some();
                key_event(key)
            }
            _ => Event::Other,
        }))
    }
}

/// crossterm does not report a terminal that has hung up, so the waiting is done here.
#[cfg(unix)]
fn has_event(timeout: Duration) -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    // With no time at all, crossterm would not look.
    const GLANCE: Duration = Duration::from_micros(20);
    let stdin = io::stdin();
    for timeout in [Duration::ZERO, timeout] {
        let mut terminal = [PollFd::new(&stdin, PollFlags::IN)];
        // A signal may cut the wait short, and macOS cannot wait for a terminal in this way.
        let has_waited = poll(&mut terminal, Timespec::try_from(timeout).ok().as_ref()).is_ok()
            && !terminal[0].revents().contains(PollFlags::NVAL);
        if terminal[0].revents().contains(PollFlags::HUP) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        if event::poll(if has_waited { GLANCE } else { timeout.max(GLANCE) })? {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(not(unix))]
fn has_event(timeout: Duration) -> io::Result<bool> {
    event::poll(timeout)
}

fn key_event(key: KeyEvent) -> Event {
    let typed = |character| Event::Key(Key::Char(character));
    let silent = |key| Event::Key(Key::Silent(key));
    match key.code {
        KeyCode::Char(character) if key.modifiers == KeyModifiers::CONTROL => match character {
            'j' => Event::Key(Key::LineFeed),
            // crossterm knows the last four control codes by these digits.
            '\\' | '4' => Event::Quit,
            '5'..='7' => typed(char::from(character as u8 - b'5' + 0x1d)),
            _ => typed(char::from(character as u8 & 0x1f)),
        },
        KeyCode::Char(character) if key.state.contains(KeyEventState::CAPS_LOCK) => {
            typed(character.to_ascii_uppercase())
        }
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
        KeyCode::Home => silent(Silent::Home),
        KeyCode::End => silent(Silent::End),
        KeyCode::PageUp => silent(Silent::PageUp),
        KeyCode::PageDown => silent(Silent::PageDown),
        KeyCode::Insert => silent(Silent::Insert),
        KeyCode::F(number @ 1..=12) => silent(Silent::Function(number)),
        KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) => silent(Silent::Shift),
        KeyCode::Modifier(ModifierKeyCode::LeftControl | ModifierKeyCode::RightControl) => {
            silent(Silent::Control)
        }
        KeyCode::Modifier(ModifierKeyCode::LeftAlt | ModifierKeyCode::RightAlt) => silent(Silent::Alt),
        _ => Event::Other,
    }
}

fn mouse_event(mouse: MouseEvent) -> Mouse {
    let key = |button| {
        Key::Silent(match button {
            MouseButton::Left => Silent::LeftButton,
            MouseButton::Right => Silent::RightButton,
            MouseButton::Middle => Silent::MiddleButton,
        })
    };
    let button = match mouse.kind {
        MouseEventKind::Down(button) => Some((key(button), true)),
        MouseEventKind::Up(button) => Some((key(button), false)),
        _ => None,
    };
    let modifiers = [
        (KeyModifiers::SHIFT, Silent::Shift),
        (KeyModifiers::CONTROL, Silent::Control),
        (KeyModifiers::ALT, Silent::Alt),
    ]
    .map(|(flag, key)| mouse.modifiers.contains(flag).then_some(Key::Silent(key)));
    Mouse { column: mouse.column.into(), row: mouse.row.into(), button, modifiers }
}
