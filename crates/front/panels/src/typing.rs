//! Keys as a terminal sends them, and the held keys and the mouse of a screen.

use asmlab_core::Key;
use asmlab_debug::Input;

use crate::protocol::Control;

impl Control {
    pub fn input(self) -> Result<Input, String> {
        Ok(match self {
            Self::Hold(name) => Input::Hold(Key::named(&name)?),
            Self::Release(name) => Input::Release(Some(Key::named(&name)?)),
            Self::Point(x, y) => Input::Point(x, y),
        })
    }
}

pub fn keys(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(first) = text.chars().next() {
        let (key, length) = match text.as_bytes() {
            [0x1b, b'[' | b'O', b'A', ..] => (Some(Key::Up), 3),
            [0x1b, b'[' | b'O', b'B', ..] => (Some(Key::Down), 3),
            [0x1b, b'[' | b'O', b'C', ..] => (Some(Key::Right), 3),
            [0x1b, b'[' | b'O', b'D', ..] => (Some(Key::Left), 3),
            [0x1b, b'[', b'3', b'~', ..] => (Some(Key::Char('\x7f')), 4),
            // A function key, or the terminal's answer to a query.
            [0x1b, b'[', rest @ ..] => (
                None,
                rest.iter().position(|byte| (b'@'..=b'~').contains(byte)).map_or(text.len(), |end| end + 3),
            ),
            [b'\r', ..] => (Some(Key::Char('\n')), 1),
            [b'\n', ..] => (Some(Key::LineFeed), 1),
            [0x7f, ..] => (Some(Key::Char('\x08')), 1),
            _ => (Some(Key::Char(first)), first.len_utf8()),
        };
        keys.extend(key);
        text = &text[length..];
    }
    keys
}
