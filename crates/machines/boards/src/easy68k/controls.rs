//! The held keys and the mouse, as Windows reports them.

use std::time::Duration;

use asmlab_core::{Event, Key, Silent};

const SHIFT: u8 = 0x10;
const CONTROL: u8 = 0x11;
const ALT: u8 = 0x12;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: u16 = 2;
const DOUBLE_CLICK: u8 = 8;

/// The mouse at some moment, as task 61 gives it.
#[derive(Clone, Copy, Default)]
pub(super) struct Mouse {
    /// From bit 0: left, right, middle, double click, Shift, Alt and Ctrl.
    pub(super) flags: u8,
    pub(super) x: i16,
    pub(super) y: i16,
}

#[derive(Clone, Default)]
pub(super) struct Controls {
    /// By their virtual-key codes.
    held: Vec<u8>,
    pub(super) last_down: u8,
    pub(super) last_up: u8,
    mouse: Mouse,
    pub(super) last_press: Mouse,
    pub(super) last_release: Mouse,
    /// When the last press was, and of which button, if another could make it a double click.
    first_click: Option<(Duration, u8)>,
    /// The interrupts for a key going down and coming up. 0 is none.
    pub(super) key_levels: [u8; 2],
    /// The same for a button, and for a move.
    pub(super) mouse_levels: [u8; 3],
    pub(super) next_poll: Duration,
}

impl Controls {
    pub(super) fn levels(&self) -> impl Iterator<Item = u8> {
        self.key_levels.into_iter().chain(self.mouse_levels).filter(|&level| level != 0)
    }

    pub(super) fn is_held(&self, code: u8) -> bool {
        self.held.contains(&code)
    }

    pub(super) fn mouse(&self) -> Mouse {
        let modifiers =
            [CONTROL, ALT, SHIFT].iter().fold(0, |bits, &code| bits << 1 | u8::from(self.is_held(code)));
        Mouse { flags: self.mouse.flags | modifiers << 4, ..self.mouse }
    }

    /// Returns the interrupt that the event raises.
    pub(super) fn apply(&mut self, event: Event, now: Duration) -> Option<u8> {
        let level = match event {
            Event::Point(x, y) => {
                (self.mouse.x, self.mouse.y) = (x, y);
                self.mouse_levels[2]
            }
            Event::Down(key) if key.is_button() => {
                self.press_button(button_bit(key), now);
                self.mouse_levels[0]
            }
            Event::Up(key) if key.is_button() => {
                self.mouse.flags &= !(button_bit(key) | DOUBLE_CLICK);
                self.last_release = self.mouse();
                self.mouse_levels[1]
            }
            Event::Down(key) => {
                self.last_down = virtual_key(key)?;
                if !self.is_held(self.last_down) {
                    self.held.push(self.last_down);
                }
                self.key_levels[0]
            }
            Event::Up(key) => {
                self.last_up = virtual_key(key)?;
                self.held.retain(|&code| code != self.last_up);
                self.key_levels[1]
            }
        };
        (level != 0).then_some(level)
    }

    fn press_button(&mut self, bit: u8, now: Duration) {
        let distance = self.mouse.x.abs_diff(self.last_press.x).max(self.mouse.y.abs_diff(self.last_press.y));
        let is_double = self.first_click.is_some_and(|(time, first)| {
            first == bit && now.saturating_sub(time) <= DOUBLE_CLICK_TIME && distance <= DOUBLE_CLICK_DISTANCE
        });
        self.first_click = (!is_double).then_some((now, bit));
        self.mouse.flags |= bit | if is_double { DOUBLE_CLICK } else { 0 };
        self.last_press = self.mouse();
    }
}

fn button_bit(button: Key) -> u8 {
    match button {
        Key::Silent(Silent::RightButton) => 2,
        Key::Silent(Silent::MiddleButton) => 4,
        _ => 1,
    }
}

/// The code that Windows gives a key of a US keyboard.
fn virtual_key(key: Key) -> Option<u8> {
    Some(match key {
        Key::Left => 0x25,
        Key::Up => 0x26,
        Key::Right => 0x27,
        Key::Down => 0x28,
        Key::LineFeed | Key::Char('\n') => 0x0d,
        Key::Char('\x7f') => 0x2e,
        Key::Char(typed @ ('\x08' | '\t' | '\x1b' | ' ' | '0'..='9' | 'a'..='z')) => {
            typed.to_ascii_uppercase() as u8
        }
        // A terminal sends these for a key that is pressed with Ctrl.
        Key::Char('\0') => b' ',
        Key::Char(typed @ '\x01'..='\x1a') => b'@' + typed as u8,
        Key::Char(typed) => {
            let among = |first: u8, keys: &str| keys.find(typed).map(|index| first + index as u8);
            among(0xba, ";=,-./`").or_else(|| among(0xdb, "[\\]'"))?
        }
        Key::Silent(silent) => match silent {
            Silent::Shift => SHIFT,
            Silent::Control => CONTROL,
            Silent::Alt => ALT,
            Silent::PageUp => 0x21,
            Silent::PageDown => 0x22,
            Silent::End => 0x23,
            Silent::Home => 0x24,
            Silent::Insert => 0x2d,
            Silent::Function(number) => 0x6f + number,
            Silent::LeftButton | Silent::RightButton | Silent::MiddleButton => return None,
        },
    })
}
