//! Keys, and scripts that press them.

use std::time::Duration;

use crate::text::quoted;

/// A key on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A key that types a character. Enter types a line feed.
    Char(char),
    /// Ctrl-J, for the guests that tell it from Enter.
    LineFeed,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
}

impl Key {
    /// The character that it types, if any.
    pub fn typed(self) -> Option<char> {
        match self {
            Self::Char(typed) => Some(typed),
            Self::LineFeed => Some('\n'),
            _ => None,
        }
    }

    /// What a console shows for it.
    pub fn echo(self) -> String {
        self.typed().filter(|&typed| typed == '\n' || !typed.is_control()).into_iter().collect()
    }
}

/// A key and the virtual time at which it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// The key.
    pub key: Key,
    /// The time since the start.
    pub at: Duration,
}

const NAMED_KEYS: [(&str, Key); 10] = [
    ("space", Key::Char(' ')),
    ("comma", Key::Char(',')),
    ("enter", Key::Char('\n')),
    ("tab", Key::Char('\t')),
    ("esc", Key::Char('\x1b')),
    ("backspace", Key::Char('\x08')),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
];

/// Reads a script such as `s@250,space@600`, and sorts it by time.
pub fn parse_key_script(script: &str) -> Result<Vec<KeyPress>, String> {
    let entries = script.split(',').filter(|entry| !entry.trim().is_empty());
    let mut presses = entries.map(parse_press).collect::<Result<Vec<_>, _>>()?;
    presses.sort_by_key(|press| press.at);
    Ok(presses)
}

fn parse_press(entry: &str) -> Result<KeyPress, String> {
    let malformed = || format!("{} is not KEY@MILLISECONDS, as in `s@250`", quoted(entry));
    let (name, millis) = entry.rsplit_once('@').filter(|(name, _)| !name.is_empty()).ok_or_else(malformed)?;
    let at = Duration::from_millis(millis.trim().parse().map_err(|_| malformed())?);
    let name = if name == " " { name } else { name.trim() };
    let mut characters = name.chars();
    if let (Some(only), None) = (characters.next(), characters.next()) {
        return Ok(KeyPress { key: Key::Char(only), at });
    }
    match NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some(&(_, key)) => Ok(KeyPress { key, at }),
        None => {
            let names = NAMED_KEYS.map(|(name, _)| name).join(", ");
            Err(format!("{} is no key: give one character, or one of {names}", quoted(name)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_are_sorted_and_keep_the_order_of_equal_times() {
        let script = parse_key_script("b@20, Space@10,@@20, @5,left@30").unwrap();
        let keys: Vec<_> = script.iter().map(|press| (press.key, press.at.as_millis())).collect();
        let typed = Key::Char;
        assert_eq!(
            keys,
            [(typed(' '), 5), (typed(' '), 10), (typed('b'), 20), (typed('@'), 20), (Key::Left, 30)]
        );
    }

    #[test]
    fn bad_entries_are_named() {
        for (script, cause) in [("a", "`a` is not"), ("a@-1", "`a@-1` is not"), ("abc@1", "`abc` is no key")]
        {
            assert!(parse_key_script(script).unwrap_err().starts_with(cause), "{script}");
        }
    }
}
