//! RARS's board with what FPGRARS adds to it: two frames of 320 by 240 cells, a keyboard, and a few calls.

use std::time::Duration;

use asmlab_core::{Address, Event, Frame, Host, Key, Program, Silent};
use asmlab_risc::layout::{DEVICES, FPGRARS, WITH_FRAMES};
use asmlab_risc::memory::Pages;
use asmlab_risc::{Board, Call, Devices, Interrupt, Outcome, Signals, Simulator, SystemCalls, Tool};

use crate::linux::{Linux, ToolCalls};
use crate::mars::{self, Page, Services};

const COLUMNS: usize = 320;
const ROWS: usize = 240;
const START: Address = FPGRARS.devices.start as Address;
// Offsets from there.
const SECOND_FRAME: usize = 0x10_0000;
const KEYBOARD_CONTROL: usize = 0x20_0000;
const KEYBOARD_DATA: usize = 0x20_0004;
/// The last eight scan codes, the latest first, with 0xf0 before that of a key which comes up.
const SCAN_CODES: usize = 0x20_0100;
/// A bit for each scan code whose key is down.
const HELD_KEYS: usize = 0x20_0520;
const SHOWN_FRAME: usize = 0x20_0604;
const KEY_IS_DOWN: usize = 0x21_0000;
const KEY_DOWN: usize = 0x21_0004;
const END: usize = 0x22_0000;
const RARS_PAGE: usize = (DEVICES.start - FPGRARS.devices.start) as usize;
/// A cell in this colour is not drawn.
const TRANSPARENT: u8 = 0xc7;
/// Games for FPGRARS count on its speed.
const HERTZ: u64 = 100_000_000;
/// The keys of a PC, by their scan codes.
const KEYS: &str = "\0\x1b1234567890-=\x08\tqwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";

pub(crate) fn board(program: &Program) -> Board {
    let devices = Frames { page: mars::page(program), memory: Pages::default(), has_drawn: false };
    // The C library makes Linux's calls.
    let has_library = program.sources.files().any(|(_, file)| file.is_built_in());
    let calls: Box<dyn SystemCalls> = match has_library {
        true => Box::new(Linux::new(Tool::Rars, program, ToolCalls::First)),
        false => Box::new(Services::new(Tool::Rars)),
    };
    let board = Board::new(&WITH_FRAMES, devices, Calls(calls));
    if Simulator::of(program) == Simulator::Fpgrars {
        Board { layout: FPGRARS, hertz: HERTZ, ..board }
    } else {
        board
    }
}

#[derive(Clone)]
struct Frames {
    page: Page,
    memory: Pages,
    has_drawn: bool,
}

impl Frames {
    fn get(&self, offset: usize) -> u64 {
        self.memory.load(offset as Address, 1)
    }

    fn set(&mut self, offset: usize, byte: u64) -> Option<()> {
        self.memory.store(offset as Address, 1, byte)
    }

    /// Keys wait their turn.
    fn receive_key(&mut self, host: &mut dyn Host) -> Option<()> {
        host.note_clock_use();
        let typed = (self.get(KEYBOARD_CONTROL) & 1 == 0).then(|| host.take_key()?.typed())??;
        self.set(KEYBOARD_CONTROL, 1).and(self.set(KEYBOARD_DATA, typed.into()))
    }

    fn follow(&mut self, event: Event) -> Option<()> {
        let (Event::Down(key) | Event::Up(key)) = event else { return None };
        let is_down = event == Event::Down(key);
        self.set(KEY_IS_DOWN, is_down.into())?;
        key.typed().filter(|_| is_down).and_then(|typed| self.set(KEY_DOWN, typed.into()));
        let code = match key {
            Key::Up => 0x48,
            Key::Left => 0x4b,
            Key::Right => 0x4d,
            Key::Down => 0x50,
            Key::Silent(Silent::Shift) => 0x2a,
            Key::Silent(Silent::Control) => 0x1d,
            _ => KEYS.find(key.typed()?.to_ascii_lowercase())?,
        };
        let (codes, place) = (self.memory.load(SCAN_CODES as Address, 8), HELD_KEYS + code / 8);
        let codes = if is_down { codes } else { codes << 8 | 0xf0 };
        self.memory.store(SCAN_CODES as Address, 8, codes << 8 | code as u64)?;
        self.set(place, self.get(place) & !(1 << (code % 8)) | u64::from(is_down) << (code % 8))
    }
}

impl Devices for Frames {
    fn peek(&self, offset: usize, size: usize) -> Option<u64> {
        match offset {
            ..END => Some(self.memory.load(offset as Address, size)),
            _ => self.page.peek(offset.checked_sub(RARS_PAGE)?, size),
        }
    }

    fn poke(&mut self, offset: usize, byte: u8) -> Option<()> {
        if offset < END {
            self.set(offset, byte.into())
        } else {
            self.page.poke(offset.checked_sub(RARS_PAGE)?, byte)
        }
    }

    fn store(
        &mut self,
        offset: usize,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Option<()> {
        if offset >= END {
            return self.page.store(offset.checked_sub(RARS_PAGE)?, size, value, steps, host);
        }
        let bytes = &value.to_le_bytes()[..size];
        self.has_drawn |= offset < KEYBOARD_CONTROL;
        if offset >= KEYBOARD_CONTROL || !bytes.contains(&TRANSPARENT) {
            return self.memory.store(offset as Address, size, value);
        }
        (offset..)
            .zip(bytes)
            .filter(|&(_, &byte)| byte != TRANSPARENT)
            .try_for_each(|(place, &byte)| self.set(place, byte.into()))
    }

    fn load(
        &mut self,
        offset: usize,
        size: usize,
        now: &dyn Fn() -> Duration,
        host: &mut dyn Host,
    ) -> Option<u64> {
        match offset {
            RARS_PAGE.. => return self.page.load(offset - RARS_PAGE, size, now, host),
            KEYBOARD_CONTROL | KEYBOARD_DATA => _ = self.receive_key(host),
            SCAN_CODES..SHOWN_FRAME | KEY_IS_DOWN | KEY_DOWN => {
                while let Some(event) = host.take_event(now()) {
                    self.follow(event);
                }
            }
            _ => {}
        }
        if offset == KEYBOARD_DATA {
            self.set(KEYBOARD_CONTROL, 0)?;
        }
        self.peek(offset, size)
    }

    fn update(&mut self, steps: u64, host: &mut dyn Host) {
        self.page.update(steps, host);
    }

    fn idle(&mut self) {
        self.page.idle();
    }

    fn signals(&self) -> Signals {
        self.page.signals()
    }

    fn acknowledge(&mut self, interrupt: Option<Interrupt>) {
        self.page.acknowledge(interrupt);
    }

    fn frame(&self) -> Option<Frame> {
        if !self.has_drawn {
            return self.page.frame();
        }
        // A cell has two bits of blue, three of green and three of red.
        let colour =
            |cell: u8| u32::from_be_bytes([0, (cell & 7) * 36, (cell >> 3 & 7) * 36, (cell >> 6) * 85]);
        let start = if self.get(SHOWN_FRAME) == 0 { 0 } else { SECOND_FRAME };
        let cells = self.memory.bytes(start as Address, COLUMNS * ROWS).map(colour).collect();
        Some(Frame { columns: COLUMNS, rows: ROWS, cell_width: 1, cell_height: 1, cells })
    }

    fn size(&self) -> usize {
        self.memory.size()
    }
}

#[derive(Clone)]
struct Calls(Box<dyn SystemCalls>);

impl SystemCalls for Calls {
    fn call(&mut self, call: &mut Call) -> Option<Outcome> {
        match call.registers.number() {
            48 | 148 => {
                let frame = if call.registers.argument(1) == 0 { 0 } else { SECOND_FRAME as Address };
                Some(call.store_from(
                    START + frame,
                    1,
                    &vec![call.registers.argument(0) as u8; COLUMNS * ROWS],
                ))
            }
            _ => self.0.call(call),
        }
    }

    fn advice(&self, number: i32, first_argument: i32) -> &'static str {
        match number {
            47 | 101..=149 => {
                "on FPGRARS this call is made by the course's file SYSTEMv21.s or a later one: include it and its macros"
            }
            _ => self.0.advice(number, first_argument),
        }
    }

    fn takes_key(&self, number: i32) -> bool {
        self.0.takes_key(number)
    }

    fn heap_size(&self) -> Address {
        self.0.heap_size()
    }

    fn size(&self) -> usize {
        self.0.size()
    }
}
