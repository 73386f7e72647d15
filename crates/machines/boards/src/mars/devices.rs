//! The memory-mapped keyboard, terminal, timer and Digital Lab. The rest of their page is plain memory.

use std::time::Duration;

use asmlab_core::{Frame, Host, Key, Stream};
use asmlab_interpreter::ram::from_little_endian;
use asmlab_risc::{Devices, Interrupt, Signals};

use super::lab::{self, COUNTER, KEY_CODE, KEYPAD_ROW, LEFT_DIGIT, Lab, RIGHT_DIGIT};

const KEYBOARD_CONTROL: usize = 0x00;
const KEYBOARD_DATA: usize = 0x04;
const TERMINAL_CONTROL: usize = 0x08;
const TERMINAL_DATA: usize = 0x0c;
const TIME: usize = 0x18;
const TIME_HIGH: usize = 0x1c;
const TIME_COMPARE: usize = 0x20;
const TIME_COMPARE_HIGH: usize = 0x24;
const PAGE_SIZE: usize = 0x1_0000;

const READY: u8 = 1;
const INTERRUPT_ENABLE: u8 = 2;
/// The instructions that the terminal needs for a character.
const TERMINAL_DELAY: u64 = 5;
const CLEAR_SCREEN: u8 = 12;
const MOVE_CURSOR: u8 = 7;
const ARROWS: [(Key, char); 4] = [(Key::Up, 'w'), (Key::Left, 'a'), (Key::Down, 's'), (Key::Right, 'd')];

/// The state of the devices.
#[derive(Clone, Default)]
pub(crate) struct Page {
    page: Vec<u8>,
    /// As in the asm-editor playground: keys wait their turn, and the terminal needs no time.
    patient: bool,
    /// The bitmap display lies on this page, so only the keyboard is a device.
    under_screen: bool,
    /// The arrow keys type w, a, s and d.
    pub(crate) types_arrows: bool,
    terminal_busy_until: Option<u64>,
    timer_armed: bool,
    lab: Option<Lab>,
    /// A bit for each interrupt that waits to be taken.
    pending: u8,
}

impl Page {
    pub(crate) fn new(patient: bool, under_screen: bool, has_lab: bool) -> Self {
        let mut page = vec![0; PAGE_SIZE];
        page[TERMINAL_CONTROL] = if under_screen { 0 } else { READY };
        Self { page, patient, under_screen, lab: has_lab.then(Lab::default), ..Self::default() }
    }

    fn set_terminal_ready(&mut self, ready: bool) {
        self.page[TERMINAL_CONTROL] = self.page[TERMINAL_CONTROL] & !READY | u8::from(ready);
    }

    fn receive_keys(&mut self, host: &mut dyn Host) {
        host.note_clock_use();
        while !(self.patient && self.page[KEYBOARD_CONTROL] & READY != 0)
            && let Some(key) = host.take_key()
        {
            // Keys that type nothing never reach the device.
            let arrow = ARROWS.into_iter().find(|&(arrow, _)| self.types_arrows && arrow == key);
            let Some(typed) = key.typed().or(arrow.map(|(_, letter)| letter)) else { continue };
            self.page[KEYBOARD_DATA..KEYBOARD_DATA + 4].copy_from_slice(&[typed as u8, 0, 0, 0]);
            self.page[KEYBOARD_CONTROL] |= READY;
            if self.page[KEYBOARD_CONTROL] & INTERRUPT_ENABLE != 0 && !self.under_screen {
                self.ask(Interrupt::Keyboard);
            }
            if let Some(lab) = &mut self.lab {
                if !lab.press(typed) {
                    self.page[KEY_CODE] = 0;
                } else if lab.keypad_interrupts {
                    self.ask(Interrupt::Keypad);
                }
            }
        }
    }

    fn ask(&mut self, interrupt: Interrupt) {
        self.pending |= 1 << interrupt as u8;
    }

    /// Whether a key causes an interrupt.
    fn keyboard_interrupts(&self) -> bool {
        (self.page[KEYBOARD_CONTROL] & INTERRUPT_ENABLE != 0 && !self.under_screen)
            || self.lab.as_ref().is_some_and(|lab| lab.keypad_interrupts)
    }

    fn finish_transmitting(&mut self) {
        self.set_terminal_ready(true);
        if self.page[TERMINAL_CONTROL] & INTERRUPT_ENABLE != 0 {
            self.ask(Interrupt::Terminal);
        }
    }
}

impl Devices for Page {
    fn peek(&self, offset: usize, size: usize) -> Option<u64> {
        self.page.get(offset..offset + size).map(from_little_endian)
    }

    fn poke(&mut self, offset: usize, byte: u8) -> Option<()> {
        self.page.get_mut(offset).map(|place| *place = byte)
    }

    fn load(
        &mut self,
        offset: usize,
        size: usize,
        now: &dyn Fn() -> Duration,
        host: &mut dyn Host,
    ) -> Option<u64> {
        match offset & !3 {
            KEYBOARD_CONTROL | KEYBOARD_DATA => self.receive_keys(host),
            TIME | TIME_HIGH if !self.under_screen => {
                host.note_clock_use();
                self.page[TIME..TIME + 8].copy_from_slice(&(now().as_millis() as u64).to_le_bytes());
            }
            _ => {}
        }
        let value = self.peek(offset, size)?;
        if offset == KEYBOARD_DATA {
            self.page[KEYBOARD_CONTROL] &= !READY;
        }
        Some(value)
    }

    fn store(
        &mut self,
        offset: usize,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Option<()> {
        let covers = |byte| (offset..offset + size).contains(&byte);
        if (offset <= KEYBOARD_DATA && !self.patient) || (self.lab.is_some() && covers(KEYPAD_ROW)) {
            // A key that came earlier is overwritten, not delivered afterwards.
            self.receive_keys(host);
        }
        self.page.get_mut(offset..offset + size)?.copy_from_slice(&value.to_le_bytes()[..size]);
        if let Some(lab) = &mut self.lab {
            if covers(KEYPAD_ROW) {
                lab.keypad_interrupts = self.page[KEYPAD_ROW] > 0xf;
                self.page[KEY_CODE] = lab.scan(self.page[KEYPAD_ROW]);
            }
            if covers(COUNTER) {
                lab.set_counter(self.page[COUNTER] != 0, steps + 1);
            }
        }
        match offset {
            _ if self.under_screen => {}
            TERMINAL_CONTROL => self.set_terminal_ready(self.terminal_busy_until.is_none()),
            TERMINAL_DATA => {
                transmit(value as u32, host);
                self.set_terminal_ready(false);
                self.terminal_busy_until = Some(steps + 1 + if self.patient { 0 } else { TERMINAL_DELAY });
            }
            TIME_COMPARE | TIME_COMPARE_HIGH => self.timer_armed = true,
            _ => {}
        }
        Some(())
    }

    fn update(&mut self, steps: u64, host: &mut dyn Host) {
        if self.keyboard_interrupts() {
            self.receive_keys(host);
        }
        if self.terminal_busy_until.take_if(|until| *until <= steps).is_some() {
            self.finish_transmitting();
        }
        if self.lab.as_mut().is_some_and(|lab| lab.count(steps)) {
            self.ask(Interrupt::Counter);
        }
        if self.timer_armed {
            host.note_clock_use();
        }
    }

    fn idle(&mut self) {
        if self.terminal_busy_until.take().is_some() {
            self.finish_transmitting();
        }
    }

    fn frame(&self) -> Option<Frame> {
        self.lab.as_ref().map(|_| lab::frame([self.page[LEFT_DIGIT], self.page[RIGHT_DIGIT]]))
    }

    fn signals(&self) -> Signals {
        let next_count = self.lab.as_ref().and_then(|lab| lab.next_count);
        let alarm = || Duration::from_millis(from_little_endian(&self.page[TIME_COMPARE..][..8]));
        Signals {
            interrupts: self.pending,
            busy_until: self.terminal_busy_until.into_iter().chain(next_count).min(),
            alarm: self.timer_armed.then(alarm),
            has_key: self.page[KEYBOARD_CONTROL] & READY != 0,
            awaits_key: self.keyboard_interrupts(),
            ..Signals::default()
        }
    }

    fn acknowledge(&mut self, interrupt: Option<Interrupt>) {
        match interrupt {
            Some(interrupt) => self.pending &= !(1 << interrupt as u8),
            // The timer's next one needs a new compare value.
            None => self.timer_armed = false,
        }
    }
}

/// Shows a word written to the terminal, with its two commands as ANSI sequences.
fn transmit(word: u32, host: &mut dyn Host) {
    match word as u8 {
        CLEAR_SCREEN => host.write(Stream::Output, b"\x1b[2J\x1b[H"),
        MOVE_CURSOR => {
            let (column, row) = (word >> 20, word >> 8 & 0xfff);
            host.write(Stream::Output, format!("\x1b[{};{}H", row + 1, column + 1).as_bytes());
        }
        byte => host.write(Stream::Output, &[byte]),
    }
}
