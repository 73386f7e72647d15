//! QtRvSim's board: a serial port, LEDs with three knobs, a screen and a clock, and Linux's calls.

use std::time::Duration;

use asmlab_core::{Frame, Host, Input, Key, Stream};
use asmlab_risc::layout::QTRVSIM;
use asmlab_risc::memory::Pages;
use asmlab_risc::{Board, Devices, Signals};

use crate::linux::Linux;

const fn offset(address: u64) -> u32 {
    (address - QTRVSIM.devices.start) as u32
}

const COLUMNS: usize = 480;
const ROWS: usize = 320;
const SCREEN_SIZE: usize = 2 * COLUMNS * ROWS;
const TIME: u32 = offset(0xfffd_bff8);
const TIME_HIGH: u32 = TIME + 4;
/// The serial port lies here too, for programs that were written for SPIM.
const MIRROR: u32 = offset(0xffff_0000);
const RECEIVER_STATUS: u32 = offset(0xffff_c000);
const RECEIVER_DATA: u32 = RECEIVER_STATUS + 4;
const SENDER_STATUS: u32 = RECEIVER_STATUS + 8;
const SENDER_DATA: u32 = RECEIVER_STATUS + 12;
const LED_LINE: u32 = offset(0xffff_c104);
const COLOURED_LEDS: [u32; 2] = [offset(0xffff_c110), offset(0xffff_c114)];
const KNOBS: u32 = offset(0xffff_c124);
/// For the blue, the green and the red knob: the key that turns it up, and the one that turns it down.
const KNOB_KEYS: [[char; 2]; 3] = [['b', 'B'], ['g', 'G'], ['r', 'R']];
const KNOB_STEP: u64 = 4;
const LED_COLOURS: [u32; 2] = [0x30_3030, 0xff_d020];
/// The side of an LED, in pixels.
const LED_SIZE: usize = 12;

pub(crate) fn board() -> Board {
    Board { ends_at_break: true, ..Board::new(&QTRVSIM, Peripherals::default(), Linux::default()) }
}

#[derive(Clone, Default)]
struct Peripherals {
    memory: Pages,
    received: Option<u8>,
    awaits_console: bool,
    has_drawn: bool,
    has_lit: bool,
    reads_knobs: bool,
}

fn unmirrored(offset: usize) -> u32 {
    let offset = offset as u32;
    if (MIRROR..MIRROR + 16).contains(&offset) { offset - MIRROR + RECEIVER_STATUS } else { offset }
}

impl Peripherals {
    /// The serial port gets the keys where there are any, and else the console's input.
    fn receive(&mut self, host: &mut dyn Host) {
        self.awaits_console = false;
        if self.received.is_none() && host.expects_keys() {
            self.take_key(host);
        } else if self.received.is_none() {
            match host.read_bytes(1) {
                Input::Data(bytes) => self.received = bytes.first().copied(),
                input => self.awaits_console = input == Input::Pending,
            }
        }
    }

    fn take_key(&mut self, host: &mut dyn Host) -> Option<()> {
        host.note_clock_use();
        let typed = host.take_key().and_then(Key::typed)?;
        let Some(knob) = KNOB_KEYS.iter().position(|keys| self.reads_knobs && keys.contains(&typed)) else {
            self.received = Some(typed as u8);
            return None;
        };
        let (place, turn) =
            (KNOBS + knob as u32, if typed.is_lowercase() { KNOB_STEP } else { 256 - KNOB_STEP });
        self.memory.store(place, 1, self.memory.load(place, 1) + turn)
    }

    /// One coloured LED, the line of 32 with the lowest at the right, and the other coloured one.
    fn leds(&self) -> Vec<u32> {
        let [first, second] = COLOURED_LEDS.map(|place| self.memory.load(place, 4) as u32 & 0xff_ffff);
        let line = (0..32).rev().map(|bit| LED_COLOURS[(self.memory.load(LED_LINE, 4) >> bit & 1) as usize]);
        [first, 0].into_iter().chain(line).chain([0, second]).collect()
    }
}

impl Devices for Peripherals {
    fn peek(&self, offset: usize, size: usize) -> Option<u64> {
        Some(match unmirrored(offset) {
            RECEIVER_STATUS => {
                self.memory.load(RECEIVER_STATUS, size) & 2 | u64::from(self.received.is_some())
            }
            RECEIVER_DATA => self.received.unwrap_or(0).into(),
            SENDER_STATUS => self.memory.load(SENDER_STATUS, size) & 2 | 1,
            offset => self.memory.load(offset, size),
        })
    }

    fn poke(&mut self, offset: usize, byte: u8) -> Option<()> {
        self.memory.store(unmirrored(offset), 1, byte.into())
    }

    fn store(&mut self, offset: usize, size: usize, value: u64, _: u64, host: &mut dyn Host) -> Option<()> {
        let place = unmirrored(offset);
        if place == SENDER_DATA {
            host.write(Stream::Output, &[value as u8]);
        }
        self.has_drawn |= offset < SCREEN_SIZE;
        self.has_lit |= place & !3 == LED_LINE || COLOURED_LEDS.contains(&(place & !3));
        if place & !3 == KNOBS { Some(()) } else { self.memory.store(place, size, value) }
    }

    fn load(
        &mut self,
        offset: usize,
        size: usize,
        now: &dyn Fn() -> Duration,
        host: &mut dyn Host,
    ) -> Option<u64> {
        match unmirrored(offset) & !3 {
            RECEIVER_STATUS | RECEIVER_DATA => self.receive(host),
            TIME | TIME_HIGH => {
                host.note_clock_use();
                self.memory.store(TIME, 8, (now().as_nanos() / 100) as u64)?;
            }
            KNOBS => {
                self.reads_knobs = true;
                self.take_key(host);
            }
            _ => {}
        }
        let value = self.peek(offset, size);
        self.received.take_if(|_| unmirrored(offset) == RECEIVER_DATA);
        value
    }

    fn update(&mut self, _: u64, host: &mut dyn Host) {
        if self.awaits_console {
            self.receive(host);
        }
    }

    fn signals(&self) -> Signals {
        Signals { awaits_console: self.awaits_console, ..Signals::default() }
    }

    /// The screen, the LEDs, or the LEDs under the screen.
    fn frame(&self) -> Option<Frame> {
        let leds = self.has_lit.then(|| self.leds());
        if !self.has_drawn {
            return leds.map(|cells| Frame {
                columns: cells.len(),
                rows: 1,
                cell_width: LED_SIZE,
                cell_height: LED_SIZE,
                cells,
            });
        }
        let colour = |&pair: &[u8; 2]| {
            let bits = u32::from(u16::from_le_bytes(pair));
            (bits >> 11) << 19 | (bits >> 5 & 0x3f) << 10 | (bits & 0x1f) << 3
        };
        let mut cells: Vec<_> =
            self.memory.bytes(0, SCREEN_SIZE).collect::<Vec<_>>().as_chunks().0.iter().map(colour).collect();
        for leds in leds.iter().cycle().take(LED_SIZE) {
            cells.extend((0..COLUMNS).map(|column| leds[column * leds.len() / COLUMNS]));
        }
        Some(Frame { columns: COLUMNS, rows: cells.len() / COLUMNS, cell_width: 1, cell_height: 1, cells })
    }

    fn size(&self) -> usize {
        self.memory.size()
    }
}
