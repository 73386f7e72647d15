//! Printing, and the cursor.

use super::{Outcome, System, swap_colour};
use crate::easy68k::window::Font;

const LONGEST_COUNTED: usize = 255;
const CLEAR: u16 = 0xff00;
const READ_CURSOR: u16 = 0x00ff;

impl System {
    pub(super) fn text_task(&mut self, task: u8) -> Outcome {
        let number = if matches!(task, 3 | 17 | 20) { self.long(1).cast_signed() } else { 0 };
        let mut text = match task {
            0 | 1 => self.counted_string()?,
            13 | 14 => self.string(1)?,
            17 => [self.string(1)?, number.to_string().into()].concat(),
            3 => number.to_string().into(),
            6 => vec![self.byte(1)],
            15 => digits(self.long(1), self.byte(2).into()),
            20 => match self.byte(2).cast_signed() {
                width @ 0.. => format!("{number:>0$}", width as usize).into(),
                width => format!("{number:<0$}", width.unsigned_abs().into()).into(),
            },
            _ => {
                self.cursor_task(task);
                return Ok(());
            }
        };
        if matches!(task, 0 | 13) {
            text.extend(b"\r\n");
        }
        self.window.print(&text);
        Ok(())
    }

    fn counted_string(&self) -> Outcome<Vec<u8>> {
        let bytes = self.bytes_from(self.pointer(1)).take(LONGEST_COUNTED.min(self.word(1).into()));
        let text: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
        self.check_access(self.pointer(1), text.len(), false)?;
        Ok(text)
    }

    fn cursor_task(&mut self, task: u8) {
        let (row, column) = self.halves(1);
        match (task, self.word(1)) {
            (11, CLEAR) => self.window.clear(),
            (11, READ_CURSOR) => {
                let (column, row) = self.window.cursor();
                self.set_word(1, u16::from_be_bytes([column as u8, row as u8]));
            }
            (11, place) => {
                let [column, row] = place.to_be_bytes().map(|byte| byte.cast_signed().into());
                self.window.move_cursor((column, row));
            }
            (21, _) => self.window.set_font(Font::new(swap_colour(self.long(1)), self.long(2))),
            (22, _) => self.set_byte(1, self.window.character_at((column, row))),
            _ => {
                let (height, width) = self.halves(2);
                if let Some(&by) = [(0, -1), (0, 1), (-1, 0), (1, 0)].get(usize::from(self.word(3))) {
                    self.window.scroll(column..column + width, row..row + height, by);
                }
            }
        }
    }
}

/// A number in a base from 2 to 36. Another base prints nothing.
fn digits(number: u32, base: u32) -> Vec<u8> {
    if !(2..=36).contains(&base) {
        return Vec::new();
    }
    let places = (0..=number.checked_ilog(base).unwrap_or(0)).rev();
    let digits = places.filter_map(|place| char::from_digit(number / base.pow(place) % base, base));
    digits.map(|digit| digit.to_ascii_uppercase() as u8).collect()
}
