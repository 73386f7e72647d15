//! The LED matrix, the switches and the D-pad, which lie one after the other.

use std::time::Duration;

use asmlab_core::text::parse_number;
use asmlab_core::{Event, Frame, Host, Key, Program};
use asmlab_risc::Devices;
use asmlab_risc::memory::Pages;

const LARGEST_SIDE: usize = 256;
const SWITCHES: usize = 8;
/// The keys for up, down, left and right.
const DIRECTIONS: [(Key, char); 4] = [(Key::Up, 'w'), (Key::Down, 's'), (Key::Left, 'a'), (Key::Right, 'd')];
const SWITCH_COLOURS: [u32; 2] = [0x30_3030, 0x30_c040];

#[derive(Clone)]
pub(super) struct Panel {
    columns: usize,
    rows: usize,
    /// The registers of all three.
    memory: Pages,
    has_drawn: bool,
    has_read_switches: bool,
}

impl Panel {
    /// The matrix has the size that the program's constants give it.
    pub(super) fn of(program: &Program) -> Self {
        let side = |name: &str, usual| {
            let given = program
                .constants
                .iter()
                .find(|(own, _)| own == name)
                .and_then(|(_, text)| parse_number(text));
            given.map_or(usual, |side| (side as usize).clamp(1, LARGEST_SIDE))
        };
        let (columns, rows) = (side("LED_MATRIX_0_WIDTH", 35), side("LED_MATRIX_0_HEIGHT", 25));
        Self { columns, rows, memory: Pages::default(), has_drawn: false, has_read_switches: false }
    }

    /// The offset of the switches, which the D-pad follows.
    fn switches(&self) -> u32 {
        (4 * self.columns * self.rows) as u32
    }

    fn is_input(&self, offset: usize) -> bool {
        (self.switches()..self.switches() + 4 + 4 * DIRECTIONS.len() as u32).contains(&(offset as u32))
    }

    /// A digit throws its switch, and a direction is down for as long as its key is.
    fn follow(&mut self, event: Event) -> Option<()> {
        let (Event::Down(key) | Event::Up(key)) = event else { return None };
        let (is_down, switches) = (event == Event::Down(key), self.switches());
        if let Some(direction) =
            DIRECTIONS.iter().position(|&(arrow, letter)| key == arrow || key == Key::Char(letter))
        {
            return self.memory.store(switches + 4 + 4 * direction as u32, 4, is_down.into());
        }
        let switch = key.typed()?.to_digit(SWITCHES as u32).filter(|_| is_down)?;
        self.memory.store(switches, 4, self.memory.load(switches, 4) ^ 1 << switch)
    }
}

impl Devices for Panel {
    fn peek(&self, offset: usize, size: usize) -> Option<u64> {
        Some(self.memory.load(offset as u32, size))
    }

    fn poke(&mut self, offset: usize, byte: u8) -> Option<()> {
        self.memory.store(offset as u32, 1, byte.into())
    }

    fn store(&mut self, offset: usize, size: usize, value: u64, _: u64, _: &mut dyn Host) -> Option<()> {
        if self.is_input(offset) {
            return Some(());
        }
        self.has_drawn |= offset < self.switches() as usize;
        self.memory.store(offset as u32, size, value)
    }

    fn load(
        &mut self,
        offset: usize,
        size: usize,
        now: &dyn Fn() -> Duration,
        host: &mut dyn Host,
    ) -> Option<u64> {
        while self.is_input(offset)
            && let Some(event) = host.take_event(now())
        {
            self.follow(event);
        }
        self.has_read_switches |= offset & !3 == self.switches() as usize;
        self.peek(offset, size)
    }

    /// The switches are a row under the matrix, with the lowest at the right.
    fn frame(&self) -> Option<Frame> {
        let Self { columns, rows, has_drawn, has_read_switches, .. } = *self;
        if !has_drawn && !has_read_switches {
            return None;
        }
        let word = |offset| self.memory.load(offset, 4) as u32 & 0xff_ffff;
        let leds = (0..self.switches()).step_by(4).map(word);
        let switch = |bit: usize| {
            if bit < SWITCHES { SWITCH_COLOURS[(word(self.switches()) >> bit & 1) as usize] } else { 0 }
        };
        let cells = leds.chain((0..columns).rev().map(switch).filter(|_| has_read_switches)).collect();
        let side = (512 / columns.max(rows)).clamp(2, 16);
        Some(Frame {
            columns,
            rows: rows + usize::from(has_read_switches),
            cell_width: side,
            cell_height: side,
            cells,
        })
    }

    fn size(&self) -> usize {
        self.memory.size()
    }
}
