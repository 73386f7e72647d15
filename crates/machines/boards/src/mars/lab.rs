//! The Digital Lab: two seven-segment digits, a keypad of sixteen keys, and a counter of instructions.

use asmlab_core::Frame;

pub(crate) const RIGHT_DIGIT: usize = 0x10;
pub(crate) const LEFT_DIGIT: usize = 0x11;
pub(crate) const KEYPAD_ROW: usize = 0x12;
pub(crate) const COUNTER: usize = 0x13;
pub(crate) const KEY_CODE: usize = 0x14;

const COUNTER_PERIOD: u64 = 30;
const LIT: u32 = 0xff_3020;
const DARK: u32 = 0x30_3030;
const CELL_SIZE: usize = 8;
/// A digit's cells. The letters are its segments, from bit 0 up.
#[rustfmt::skip]
const DIGIT: [&str; 11] = [
    "        ",
    "  aaa   ",
    " f   b  ",
    " f   b  ",
    " f   b  ",
    "  ggg   ",
    " e   c  ",
    " e   c  ",
    " e   c  ",
    "  ddd h ",
    "        ",
];

#[derive(Clone, Default)]
pub(crate) struct Lab {
    /// The key that is down. It stays so until the next is pressed.
    key: Option<u32>,
    pub(crate) keypad_interrupts: bool,
    /// The step at which the counter next interrupts.
    pub(crate) next_count: Option<u64>,
}

impl Lab {
    /// Presses the key for a hexadecimal digit, or lets go of it if it is down. Returns whether one is down now.
    pub(crate) fn press(&mut self, typed: char) -> bool {
        self.key = typed.to_digit(16).filter(|&key| self.key != Some(key));
        self.key.is_some()
    }

    /// The code of the key that is down, if it lies in the row that `selection` names: a bit for its row, and
    /// above those one for its column.
    pub(crate) fn scan(&self, selection: u8) -> u8 {
        self.key
            .filter(|key| 1 << (key / 4) == selection & 0xf)
            .map_or(0, |key| selection & 0xf | 0x10 << (key % 4))
    }

    pub(crate) fn set_counter(&mut self, is_on: bool, steps: u64) {
        self.next_count = is_on.then_some(steps + COUNTER_PERIOD);
    }

    /// Whether the counter has run out, after which it starts again.
    pub(crate) fn count(&mut self, steps: u64) -> bool {
        let is_due = self.next_count.is_some_and(|next| next <= steps);
        if is_due {
            self.set_counter(true, steps);
        }
        is_due
    }
}

/// The picture of the two digits, left and right.
pub(crate) fn frame(digits: [u8; 2]) -> Frame {
    let colour = |digit: u8, cell: u8| match cell.checked_sub(b'a') {
        Some(segment) if digit >> segment & 1 != 0 => LIT,
        Some(_) => DARK,
        None => 0,
    };
    let row = |row: &'static str| {
        digits.into_iter().flat_map(move |digit| row.bytes().map(move |cell| colour(digit, cell)))
    };
    let cells = DIGIT.into_iter().flat_map(row).collect();
    let (columns, rows) = (2 * DIGIT[0].len(), DIGIT.len());
    Frame { columns, rows, cell_width: CELL_SIZE, cell_height: CELL_SIZE, cells }
}
