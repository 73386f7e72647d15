//! The memory-mapped keyboard, terminal, timer and Digital Lab. The rest of their page is plain memory.

use std::time::Duration;

use asmlab_core::{Clock, Frame, Host, Stream};

use crate::lab::{self, COUNTER, KEY_CODE, KEYPAD_ROW, LEFT_DIGIT, Lab, RIGHT_DIGIT};
use crate::memory::from_little_endian;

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

/// A device that asks for an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// A key was pressed.
    Keyboard,
    /// The terminal is ready again.
    Terminal,
    /// A key of the Digital Lab was pressed.
    Keypad,
    /// The Digital Lab's counter has run out.
    Counter,
}

impl Interrupt {
    /// The number that tells a handler which device it was.
    pub fn code(self) -> u32 {
        match self {
            Self::Keyboard => 0x40,
            Self::Terminal => 0x80,
            Self::Counter => 0x100,
            Self::Keypad => 0x200,
        }
    }
}

/// The state of the devices.
#[derive(Clone)]
pub struct Devices {
    page: Vec<u8>,
    /// As in the asm-editor playground: keys wait their turn, and the terminal needs no time.
    patient: bool,
    /// The bitmap display lies on this page, so only the keyboard is a device.
    under_screen: bool,
    terminal_busy_until: Option<u64>,
    timer_armed: bool,
    lab: Option<Lab>,
    /// A bit for each interrupt that waits to be taken.
    pending: u8,
}

impl Devices {
    /// About how many bytes of our memory they hold.
    pub(crate) const SIZE: usize = PAGE_SIZE;

    pub(crate) fn new(patient: bool, under_screen: bool, has_lab: bool) -> Self {
        let mut page = vec![0; PAGE_SIZE];
        page[TERMINAL_CONTROL] = if under_screen { 0 } else { READY };
        Self {
            page,
            patient,
            under_screen,
            terminal_busy_until: None,
            timer_armed: false,
            lab: has_lab.then(Lab::default),
            pending: 0,
        }
    }

    /// The bytes at `offset`, with no effect on any device.
    pub(crate) fn bytes(&self, offset: usize, size: usize) -> Option<&[u8]> {
        self.page.get(offset..offset + size)
    }

    pub(crate) fn bytes_mut(&mut self, offset: usize, size: usize) -> Option<&mut [u8]> {
        self.page.get_mut(offset..offset + size)
    }

    pub(crate) fn load(
        &mut self,
        offset: usize,
        size: usize,
        now: impl FnOnce() -> Duration,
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
        let value = from_little_endian(self.bytes(offset, size)?);
        if offset == KEYBOARD_DATA {
            self.page[KEYBOARD_CONTROL] &= !READY;
        }
        Some(value)
    }

    pub(crate) fn store(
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
        self.bytes_mut(offset, size)?.copy_from_slice(&value.to_le_bytes()[..size]);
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

    fn set_terminal_ready(&mut self, ready: bool) {
        self.page[TERMINAL_CONTROL] = self.page[TERMINAL_CONTROL] & !READY | u8::from(ready);
    }

    fn receive_keys(&mut self, host: &mut dyn Host) {
        host.note_clock_use();
        while !(self.patient && self.page[KEYBOARD_CONTROL] & READY != 0)
            && let Some(key) = host.take_key()
        {
            // Keys that type nothing never reach the device.
            let Some(typed) = key.typed() else { continue };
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

    /// The interrupts that wait to be taken, the most urgent first.
    pub fn pending(&self) -> impl Iterator<Item = Interrupt> + use<> {
        let (all, pending) =
            ([Interrupt::Keyboard, Interrupt::Keypad, Interrupt::Terminal, Interrupt::Counter], self.pending);
        all.into_iter().filter(move |&interrupt| pending >> interrupt as u8 & 1 != 0)
    }

    /// Takes in that an interrupt has been taken or dropped.
    pub fn acknowledge(&mut self, interrupt: Interrupt) {
        self.pending &= !(1 << interrupt as u8);
    }

    /// The Digital Lab's digits, if it is connected.
    pub(crate) fn lab_frame(&self) -> Option<Frame> {
        self.lab.as_ref().map(|_| lab::frame([self.page[LEFT_DIGIT], self.page[RIGHT_DIGIT]]))
    }

    /// Whether a key waits to be read.
    pub fn has_key(&self) -> bool {
        self.page[KEYBOARD_CONTROL] & READY != 0
    }

    /// Whether a key causes an interrupt.
    pub fn keyboard_interrupts(&self) -> bool {
        (self.page[KEYBOARD_CONTROL] & INTERRUPT_ENABLE != 0 && !self.under_screen)
            || self.lab.as_ref().is_some_and(|lab| lab.keypad_interrupts)
    }

    /// Brings the devices up to date. Call it between instructions, and at [`Devices::busy_until`].
    pub fn update(&mut self, steps: u64, host: &mut dyn Host) {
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

    /// Lets the terminal finish its character while the processor waits for an interrupt.
    pub fn idle(&mut self) {
        if self.terminal_busy_until.take().is_some() {
            self.finish_transmitting();
        }
    }

    fn finish_transmitting(&mut self) {
        self.set_terminal_ready(true);
        if self.page[TERMINAL_CONTROL] & INTERRUPT_ENABLE != 0 {
            self.ask(Interrupt::Terminal);
        }
    }

    /// The step at which the terminal is ready again, or the counter runs out.
    pub fn busy_until(&self) -> Option<u64> {
        self.terminal_busy_until.into_iter().chain(self.lab.as_ref().and_then(|lab| lab.next_count)).min()
    }

    /// The time at which the timer interrupts.
    pub fn alarm(&self) -> Option<Duration> {
        self.timer_armed.then(|| Duration::from_millis(from_little_endian(&self.page[TIME_COMPARE..][..8])))
    }

    /// Whether the timer's interrupt waits to be taken.
    pub fn alarm_is_due(&self, clock: &Clock, steps: u64) -> bool {
        self.alarm().is_some_and(|alarm| alarm <= clock.time_at(steps))
    }

    /// Takes the timer's interrupt. The next one needs a new compare value.
    pub fn silence_alarm(&mut self) {
        self.timer_armed = false;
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
