//! Reading a line, with CP/M's editing keys.

use asmlab_core::Host;

use super::{Console, RETURN};
use crate::cpm::system::Outcome;

const CONTROL_C: u8 = 0x03;
const CONTROL_E: u8 = 0x05;
const BACKSPACE: u8 = 0x08;
const CONTROL_R: u8 = 0x12;
const CONTROL_U: u8 = 0x15;
const CONTROL_X: u8 = 0x18;
const DELETE: u8 = 0x7f;

pub(crate) enum Line {
    Text(Vec<u8>),
    /// Ctrl-C in the first column.
    Break,
}

fn shown(key: u8) -> Vec<u8> {
    if key < b' ' && key != b'\t' { vec![b'^', key + b'@'] } else { vec![key] }
}

impl Console {
    /// Reads up to Return or `capacity` characters. The echo ends with a carriage return alone.
    pub(crate) fn read_line(&mut self, capacity: usize, host: &mut dyn Host) -> Outcome<Line> {
        while self.line.len() < capacity {
            let echo = match self.read(host)? {
                RETURN | b'\n' => break,
                CONTROL_C if self.line.is_empty() => {
                    self.print(&shown(CONTROL_C), host);
                    return Ok(Line::Break);
                }
                BACKSPACE | DELETE => self.rub_out(self.line.len().saturating_sub(1)),
                CONTROL_U | CONTROL_X => self.rub_out(0),
                CONTROL_E => b"\r\n".to_vec(),
                CONTROL_R => {
                    b"#\r\n".iter().copied().chain(self.line.iter().copied().flat_map(shown)).collect()
                }
                key => {
                    self.line.push(key);
                    shown(key)
                }
            };
            self.print(&echo, host);
        }
        self.print(&[RETURN], host);
        Ok(Line::Text(std::mem::take(&mut self.line)))
    }

    /// Takes `key` if it is the first of a line.
    pub(crate) fn takes_first(&mut self, key: u8, host: &mut dyn Host) -> Outcome<bool> {
        let next = self.read(host)?;
        let is_taken = next == key && self.line.is_empty();
        if !is_taken {
            self.typed.push_front(next);
        }
        Ok(is_taken)
    }

    /// Cuts the line to `length`, and returns the echo.
    fn rub_out(&mut self, length: usize) -> Vec<u8> {
        b"\x08 \x08".repeat(self.line.drain(length..).flat_map(shown).count())
    }
}
