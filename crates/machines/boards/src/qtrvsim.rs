//! QtRvSim's board: a serial port, LEDs with three knobs, a screen and a clock, and Linux's calls.

use std::time::Duration;

use asmlab_core::{Frame, Host, Program, Stream};
use asmlab_risc::layout::QTRVSIM;
use asmlab_risc::memory::Pages;
use asmlab_risc::{Board, Devices, MachineMode, Signals, Tool};

use crate::clint::{self, Clint};
use crate::linux::{Linux, ToolCalls};
use crate::serial::Receiver;

const fn offset(address: u64) -> u32 {
    (address - QTRVSIM.devices.start) as u32
}

const COLUMNS: usize = 480;
const ROWS: usize = 320;
const SCREEN_SIZE: usize = 2 * COLUMNS * ROWS;
const CLINT: usize = offset(0xfffd_0000) as usize;
/// In a status of the serial port.
const INTERRUPTS: u64 = 2;
const RECEIVER_LINE: u32 = 1 << 16;
const SENDER_LINE: u32 = 1 << 17;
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

pub(crate) fn board(program: &Program) -> Board {
    let calls = Linux::new(Tool::Rars, program, ToolCalls::Never);
    Board {
        ends_at_break: true,
        machine_mode: Some(MachineMode::Hosted),
        ..Board::new(&QTRVSIM, Peripherals::default(), calls)
    }
}

#[derive(Clone, Default)]
struct Peripherals {
    memory: Pages,
    clint: Clint,
    receiver: Receiver,
    has_drawn: bool,
    has_lit: bool,
    reads_knobs: bool,
}

fn unmirrored(offset: usize) -> u32 {
    let offset = offset as u32;
    if (MIRROR..MIRROR + 16).contains(&offset) { offset - MIRROR + RECEIVER_STATUS } else { offset }
}

fn in_clint(offset: usize) -> Option<usize> {
    offset.checked_sub(CLINT).filter(|&offset| offset < clint::SIZE)
}

impl Peripherals {
    fn interrupts(&self, status: u32) -> bool {
        self.memory.load(status, 1) & INTERRUPTS != 0
    }

    /// A key for a knob turns that, once the program has looked at the knobs.
    fn receive(&mut self, host: &mut dyn Host) -> Option<()> {
        self.receiver.receive(host);
        let typed = char::from(self.receiver.byte.filter(|_| self.reads_knobs)?);
        let knob = KNOB_KEYS.iter().position(|keys| keys.contains(&typed))?;
        let (place, turn) =
            (KNOBS + knob as u32, if typed.is_lowercase() { KNOB_STEP } else { 256 - KNOB_STEP });
        self.receiver.byte = None;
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
        if let Some(offset) = in_clint(offset) {
            return Some(self.clint.peek(offset, size));
        }
        Some(match unmirrored(offset) {
            RECEIVER_STATUS => {
                self.memory.load(RECEIVER_STATUS, size) & 2 | u64::from(self.receiver.byte.is_some())
            }
            RECEIVER_DATA => self.receiver.byte.unwrap_or(0).into(),
            SENDER_STATUS => self.memory.load(SENDER_STATUS, size) & 2 | 1,
            offset => self.memory.load(offset, size),
        })
    }

    fn poke(&mut self, offset: usize, byte: u8) -> Option<()> {
        self.memory.store(unmirrored(offset), 1, byte.into())
    }

    fn store(&mut self, offset: usize, size: usize, value: u64, _: u64, host: &mut dyn Host) -> Option<()> {
        if let Some(offset) = in_clint(offset) {
            self.clint.store(offset, size, value);
            return Some(());
        }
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
            RECEIVER_STATUS | RECEIVER_DATA => _ = self.receive(host),
            _ if in_clint(offset).is_some() => {
                host.note_clock_use();
                self.clint.count(now());
            }
            KNOBS => {
                self.reads_knobs = true;
                if host.expects_keys() {
                    // An unread key of the serial port must not hold the knobs up.
                    let unread = self.receiver.byte.take();
                    self.receive(host);
                    self.receiver.byte = self.receiver.byte.or(unread);
                }
            }
            _ => {}
        }
        let value = self.peek(offset, size);
        self.receiver.byte.take_if(|_| unmirrored(offset) == RECEIVER_DATA);
        value
    }

    fn update(&mut self, _: u64, host: &mut dyn Host) {
        if self.receiver.awaits_console || self.interrupts(RECEIVER_STATUS) {
            self.receive(host);
        }
    }

    fn timer_count(&mut self, now: &dyn Fn() -> Duration) -> u64 {
        self.clint.count(now())
    }

    fn signals(&self) -> Signals {
        let (timer, awaits_key) = (self.clint.signals(), self.interrupts(RECEIVER_STATUS));
        let lines = [
            (awaits_key && self.receiver.byte.is_some(), RECEIVER_LINE),
            (self.interrupts(SENDER_STATUS), SENDER_LINE),
        ];
        let lines = lines
            .into_iter()
            .filter(|(is_raised, _)| *is_raised)
            .fold(timer.lines, |all, (_, line)| all | line);
        Signals { awaits_console: self.receiver.awaits_console, awaits_key, lines, ..timer }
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
