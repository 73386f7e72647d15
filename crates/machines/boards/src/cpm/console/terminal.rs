//! The terminals of the time, translated to the ANSI sequences of today's.

use asmlab_core::Key;

const ESCAPE: u8 = 0x1b;
const CLEAR: &str = "\x1b[H\x1b[2J";

/// The terminal that a program is installed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TerminalType {
    /// Lear Siegler's ADM-3A, with the additions of the Kaypro and of TeleVideo.
    Adm3a,
    /// DEC's VT52, with the additions of Heath's H19.
    Vt52,
    /// Today's: nothing is translated.
    #[default]
    Ansi,
}

#[derive(Clone, Default)]
pub(super) struct Translator {
    terminal: TerminalType,
    /// The start of an escape sequence, or of what may be a character in UTF-8.
    pending: Vec<u8>,
    /// The program has sent an ANSI sequence, so it needs no translation.
    speaks_ansi: bool,
    /// The program has placed the cursor, so its line feeds keep their column.
    places_cursor: bool,
    last: u8,
    output: Vec<u8>,
}

/// What the bytes so far amount to.
enum Meaning {
    Incomplete,
    Itself,
    Ansi(&'static str),
    /// A row and a column, each counted from a blank.
    Place(u8, u8),
}

use Meaning::{Ansi, Incomplete, Itself, Place};

impl Translator {
    pub(super) fn new(terminal: TerminalType) -> Self {
        Self { terminal, ..Self::default() }
    }

    pub(super) fn reset(&mut self) {
        *self = Self::new(self.terminal);
    }

    pub(super) fn translate<'t>(&'t mut self, bytes: &'t [u8]) -> &'t [u8] {
        if self.terminal == TerminalType::Ansi {
            return bytes;
        }
        self.output.clear();
        bytes.iter().for_each(|&byte| self.take_byte(byte));
        &self.output
    }

    /// The terminals had seven bits, and programs keep marks in the eighth. Only UTF-8 keeps it.
    fn take_byte(&mut self, byte: u8) {
        if self.pending.first().is_some_and(|first| first.is_ascii())
            || (self.pending.is_empty() && byte.is_ascii())
        {
            return self.take_code(byte & 0x7f);
        }
        self.pending.push(byte);
        match str::from_utf8(&self.pending) {
            Ok(_) => self.output.append(&mut self.pending),
            Err(error) if error.error_len().is_none() => {}
            Err(_) => {
                let bytes = std::mem::take(&mut self.pending);
                self.take_code(bytes[0] & 0x7f);
                bytes[1..].iter().for_each(|&byte| self.take_byte(byte));
            }
        }
    }

    fn take_code(&mut self, code: u8) {
        self.pending.push(code);
        self.speaks_ansi |= self.pending == [ESCAPE, b'['];
        let meaning = match self.pending[..] {
            // Our own terminal would add a carriage return.
            [b'\n'] if self.places_cursor && self.last != b'\r' => Ansi("\x1bD"),
            _ if self.speaks_ansi => {
                self.places_cursor |= code == b'H' && self.last.is_ascii_digit();
                Itself
            }
            // Padding, for a terminal that needed time.
            [0x00 | 0x7f] => Ansi(""),
            [ESCAPE] => Incomplete,
            _ if self.terminal == TerminalType::Vt52 => vt52(&self.pending),
            _ => adm3a(&self.pending),
        };
        self.last = code;
        match meaning {
            Incomplete => return,
            Itself => self.output.extend(&self.pending),
            Ansi(sequence) => self.output.extend(sequence.bytes()),
            Place(row, column) => {
                self.places_cursor = true;
                let [row, column] = [row, column].map(|code| code.saturating_sub(b' ') + 1);
                self.output.extend(format!("\x1b[{row};{column}H").bytes());
            }
        }
        self.pending.clear();
    }

    /// What the terminal sends for a key.
    pub(super) fn codes_of(&self, key: Key) -> Vec<u8> {
        let (control, letter) = match key {
            Key::Char('\n') => return vec![b'\r'],
            Key::Char(typed) => return typed.to_string().into_bytes(),
            Key::LineFeed => return vec![b'\n'],
            Key::Silent(_) => return Vec::new(),
            Key::Up => (0x0b, b'A'),
            Key::Down => (0x0a, b'B'),
            Key::Right => (0x0c, b'C'),
            Key::Left => (0x08, b'D'),
        };
        match self.terminal {
            TerminalType::Adm3a if !self.speaks_ansi => vec![control],
            TerminalType::Vt52 if !self.speaks_ansi => vec![ESCAPE, letter],
            _ => vec![ESCAPE, b'[', letter],
        }
    }
}

fn adm3a(codes: &[u8]) -> Meaning {
    Ansi(match *codes {
        [0x0b] => "\x1b[A",
        [0x0c] => "\x1b[C",
        [0x17] | [ESCAPE, b'Y' | b'y'] => "\x1b[J",
        [0x18] | [ESCAPE, b'T' | b't'] => "\x1b[K",
        [0x1a] | [ESCAPE, b'*' | b'+' | b':' | b';'] => CLEAR,
        [0x1e] => "\x1b[H",
        [ESCAPE, b'=' | b'B' | b'C' | b'G'] | [ESCAPE, b'=', _] => return Incomplete,
        [ESCAPE, b'=', row, column] => return Place(row, column),
        [ESCAPE, b'E'] => "\x1b[L",
        [ESCAPE, b'R'] => "\x1b[M",
        [ESCAPE, b'Q'] => "\x1b[@",
        [ESCAPE, b'W'] => "\x1b[P",
        [ESCAPE, b'B', b'0'] | [ESCAPE, b'G', b'4'] | [ESCAPE, b'j'] => "\x1b[7m",
        [ESCAPE, b'C', b'0'] | [ESCAPE, b'k'] => "\x1b[27m",
        [ESCAPE, b'B', b'1'] | [ESCAPE, b')'] => "\x1b[2m",
        [ESCAPE, b'C', b'1'] | [ESCAPE, b'('] => "\x1b[22m",
        [ESCAPE, b'B', b'2'] => "\x1b[5m",
        [ESCAPE, b'C', b'2'] => "\x1b[25m",
        [ESCAPE, b'B', b'3'] | [ESCAPE, b'G', b'8'] | [ESCAPE, b'l'] => "\x1b[4m",
        [ESCAPE, b'C', b'3'] | [ESCAPE, b'm'] => "\x1b[24m",
        [ESCAPE, b'B', b'4'] => "\x1b[?25h",
        [ESCAPE, b'C', b'4'] => "\x1b[?25l",
        [ESCAPE, b'B', b'6'] => "\x1b7",
        [ESCAPE, b'C', b'6'] => "\x1b8",
        [ESCAPE, b'G', b'0'] => "\x1b[0m",
        [ESCAPE, ..] => "",
        _ => return Itself,
    })
}

fn vt52(codes: &[u8]) -> Meaning {
    Ansi(match *codes {
        [ESCAPE, b'A'] => "\x1b[A",
        [ESCAPE, b'B'] => "\x1b[B",
        [ESCAPE, b'C'] => "\x1b[C",
        [ESCAPE, b'D'] => "\x1b[D",
        [ESCAPE, b'E'] => CLEAR,
        [ESCAPE, b'H'] => "\x1b[H",
        [ESCAPE, b'I'] => "\x1bM",
        [ESCAPE, b'J'] => "\x1b[J",
        [ESCAPE, b'K'] => "\x1b[K",
        [ESCAPE, b'L'] => "\x1b[L",
        [ESCAPE, b'M'] => "\x1b[M",
        [ESCAPE, b'N'] => "\x1b[P",
        [ESCAPE, b'Y' | b'x' | b'y'] | [ESCAPE, b'Y', _] => return Incomplete,
        [ESCAPE, b'Y', row, column] => return Place(row, column),
        [ESCAPE, b'b'] => "\x1b[1J",
        [ESCAPE, b'j'] => "\x1b7",
        [ESCAPE, b'k'] => "\x1b8",
        [ESCAPE, b'l'] => "\x1b[2K",
        [ESCAPE, b'o'] => "\x1b[1K",
        [ESCAPE, b'p'] => "\x1b[7m",
        [ESCAPE, b'q'] => "\x1b[27m",
        [ESCAPE, b'x', b'5'] => "\x1b[?25l",
        [ESCAPE, b'y', b'5'] => "\x1b[?25h",
        [ESCAPE, ..] => "",
        _ => return Itself,
    })
}
