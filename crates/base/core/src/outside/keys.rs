//! Keys, and scripts that press them.

use std::time::Duration;

use crate::Sorting;

use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A key that types a character. Enter types a line feed.
    Char(char),
    /// Ctrl-J, for the guests that tell it from Enter.
    LineFeed,
    Up,
    Down,
    Left,
    Right,
    /// A key or a button that only [`crate::Event`]s tell of.
    Silent(Silent),
}

/// The keys that type nothing, and the mouse's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silent {
    Shift,
    Control,
    Alt,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    /// From F1 to F12.
    Function(u8),
    LeftButton,
    RightButton,
    MiddleButton,
}

impl Key {
    /// The key that a script means by one character or a name. The error is a cause, for a message.
    pub fn named(name: &str) -> Result<Self, String> {
        let mut characters = name.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Ok(Self::Char(only));
        }
        if let Some(number @ 1..=12) = name.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok()) {
            return Ok(Self::Silent(Silent::Function(number)));
        }
        let known = NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|&(_, key)| key).ok_or_else(|| {
            let names = NAMED_KEYS.map(|(name, _)| name).join(", ");
            format!("{} is no key: give one character, or one of {names}, f1 to f12", quoted(name))
        })
    }

    /// The key of a US keyboard that types it, named by what it types without Shift.
    pub fn unshifted(self) -> Self {
        const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";
        const PLAIN: &[u8] = b"`1234567890-=[]\\;',./";
        let Some(typed) = self.typed() else { return self };
        Self::Char(SHIFTED.find(typed).map_or(typed.to_ascii_lowercase(), |index| PLAIN[index].into()))
    }

    pub fn is_button(self) -> bool {
        matches!(self, Self::Silent(Silent::LeftButton | Silent::RightButton | Silent::MiddleButton))
    }

    pub fn typed(self) -> Option<char> {
        match self {
            Self::Char(typed) => Some(typed),
            Self::LineFeed => Some('\n'),
            _ => None,
        }
    }

    pub fn echo(self) -> String {
        self.typed().filter(|&typed| typed == '\n' || !typed.is_control()).into_iter().collect()
    }
}

/// A key, a click or a move of the mouse, and the virtual time at which it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// The key or the button, unless the mouse only moves.
    pub key: Option<Key>,
    /// The pixel that the pointer goes to first, as x and y.
    pub point: Option<(i16, i16)>,
    /// The time since the start.
    pub at: Duration,
    /// How long the key stays down, if it is not just tapped.
    pub hold: Option<Duration>,
}

const NAMED_KEYS: [(&str, Key); 22] = [
    ("space", Key::Char(' ')),
    ("comma", Key::Char(',')),
    ("enter", Key::Char('\n')),
    ("tab", Key::Char('\t')),
    ("esc", Key::Char('\x1b')),
    ("backspace", Key::Char('\x08')),
    ("delete", Key::Char('\x7f')),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("shift", Key::Silent(Silent::Shift)),
    ("ctrl", Key::Silent(Silent::Control)),
    ("alt", Key::Silent(Silent::Alt)),
    ("home", Key::Silent(Silent::Home)),
    ("end", Key::Silent(Silent::End)),
    ("pageup", Key::Silent(Silent::PageUp)),
    ("pagedown", Key::Silent(Silent::PageDown)),
    ("insert", Key::Silent(Silent::Insert)),
    ("click", Key::Silent(Silent::LeftButton)),
    ("rightclick", Key::Silent(Silent::RightButton)),
    ("middleclick", Key::Silent(Silent::MiddleButton)),
];

/// Reads a script such as `s@250,left@600+200,click:10:20@900`, and sorts it by time.
pub fn parse_key_script(script: &str) -> Result<Vec<KeyPress>, String> {
    let entries = script.split(',').filter(|entry| !entry.trim().is_empty());
    let mut presses = entries.map(parse_press).collect::<Result<Vec<_>, _>>()?;
    presses.order_by_key(|press| press.at);
    Ok(presses)
}

fn parse_press(entry: &str) -> Result<KeyPress, String> {
    let malformed =
        || format!("{} is not KEY@MILLISECONDS, as in `s@250`, or `s@250+100` to hold it", quoted(entry));
    let (name, times) = entry.rsplit_once('@').filter(|(name, _)| !name.is_empty()).ok_or_else(malformed)?;
    let time = |millis: &str| millis.trim().parse().map(Duration::from_millis).map_err(|_| malformed());
    let (at, hold) = match times.split_once('+') {
        Some((at, hold)) => (time(at)?, Some(time(hold)?)),
        None => (time(times)?, None),
    };
    let name = if name == " " { name } else { name.trim() };
    let Some((action, place)) = name.split_once(':').filter(|_| name != ":") else {
        return Ok(KeyPress { key: Some(Key::named(name)?), point: None, at, hold });
    };
    let point = place.split_once(':').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
    let key = Key::named(action).ok().filter(|key| key.is_button());
    if point.is_none() || (key.is_none() && !action.eq_ignore_ascii_case("mouse")) {
        let forms = "mouse:X:Y, click:X:Y, rightclick:X:Y or middleclick:X:Y";
        return Err(format!("{} is no use of the mouse: give {forms}", quoted(name)));
    }
    Ok(KeyPress { key, point, at, hold })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_are_sorted_and_keep_the_order_of_equal_times() {
        let script = parse_key_script("b@20, Space@10,@@20, @5,left@30").unwrap();
        let keys: Vec<_> = script.iter().map(|press| (press.key.unwrap(), press.at.as_millis())).collect();
        let typed = Key::Char;
        assert_eq!(
            keys,
            [(typed(' '), 5), (typed(' '), 10), (typed('b'), 20), (typed('@'), 20), (Key::Left, 30)]
        );
    }

    #[test]
    fn scripts_hold_keys_and_use_the_mouse() {
        let script = parse_key_script("+@1+20,:@2,F5@3,click:10:-2@4+5,mouse:3:4@5").unwrap();
        let parts = |press: &KeyPress| (press.key, press.point, press.hold.map(|hold| hold.as_millis()));
        let expected = [
            (Some(Key::Char('+')), None, Some(20)),
            (Some(Key::Char(':')), None, None),
            (Some(Key::Silent(Silent::Function(5))), None, None),
            (Some(Key::Silent(Silent::LeftButton)), Some((10, -2)), Some(5)),
            (None, Some((3, 4)), None),
        ];
        assert_eq!(script.iter().map(parts).collect::<Vec<_>>(), expected);
        for script in ["a@1+", "click:1@1", "a:1:2@1", "f13@1"] {
            assert!(parse_key_script(script).is_err(), "{script}");
        }
    }

    #[test]
    fn bad_entries_are_named() {
        for (script, cause) in [("a", "`a` is not"), ("a@-1", "`a@-1` is not"), ("abc@1", "`abc` is no key")]
        {
            assert!(parse_key_script(script).unwrap_err().starts_with(cause), "{script}");
        }
    }
}
