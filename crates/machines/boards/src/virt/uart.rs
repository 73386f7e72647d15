//! A 16550 serial port, which is always ready to send.

use asmlab_core::{Address, Host, Stream};

use crate::serial::Receiver;

const DATA: Address = 0;
const INTERRUPTS: Address = 1;
/// It gives the reason for an interrupt, and takes the settings of the queues.
const REASON: Address = 2;
const LINE_CONTROL: Address = 3;
const LINE_STATUS: Address = 5;

// In `INTERRUPTS`.
const ON_INPUT: u8 = 1;
const ON_SENT: u8 = 2;
// In `REASON`.
const NONE: u8 = 1;
const SENT: u8 = 2;
const INPUT: u8 = 4;
/// In `LINE_CONTROL`: the first two registers hold the divisor of the speed.
const SHOWS_DIVISOR: u8 = 0x80;
/// In `LINE_STATUS`.
const READY_TO_SEND: u8 = 0x60;

#[derive(Clone, Default)]
pub(super) struct Uart {
    pub(super) receiver: Receiver,
    registers: [u8; 8],
    divisor: [u8; 2],
    /// Whether the program is yet to hear that a byte has been sent.
    has_sent: bool,
    /// Whether the status has been read since the last byte was sent.
    is_polled: bool,
}

impl Uart {
    fn shows_divisor(&self) -> bool {
        self.registers[LINE_CONTROL as usize] & SHOWS_DIVISOR != 0
    }

    pub(super) fn interrupts_for_input(&self) -> bool {
        self.registers[INTERRUPTS as usize] & ON_INPUT != 0
    }

    fn reason(&self) -> u8 {
        if self.interrupts_for_input() && self.receiver.byte.is_some() {
            INPUT
        } else if self.registers[INTERRUPTS as usize] & ON_SENT != 0 && self.has_sent {
            SENT
        } else {
            NONE
        }
    }

    pub(super) fn interrupts(&self) -> bool {
        self.reason() != NONE
    }

    pub(super) fn peek(&self, register: Address) -> u8 {
        match register % 8 {
            register @ (DATA | INTERRUPTS) if self.shows_divisor() => self.divisor[register as usize],
            DATA => self.receiver.byte.unwrap_or(0),
            REASON => self.reason() | ((self.registers[REASON as usize] & 1) * 0xc0),
            LINE_STATUS => READY_TO_SEND | u8::from(self.receiver.byte.is_some()),
            register => self.registers[register as usize],
        }
    }

    pub(super) fn load(&mut self, register: Address, host: &mut dyn Host) -> u8 {
        // A program that only prints reads the status once for each byte, and must not wait for input.
        if register % 8 == LINE_STATUS && std::mem::replace(&mut self.is_polled, true) {
            self.receiver.receive(host);
        }
        let value = self.peek(register);
        match register % 8 {
            DATA if !self.shows_divisor() => self.receiver.byte = None,
            REASON => self.has_sent &= self.reason() != SENT,
            _ => {}
        }
        value
    }

    pub(super) fn store(&mut self, register: Address, byte: u8, host: &mut dyn Host) {
        match register % 8 {
            register @ (DATA | INTERRUPTS) if self.shows_divisor() => self.divisor[register as usize] = byte,
            DATA => {
                host.write(Stream::Output, &[byte]);
                (self.has_sent, self.is_polled) = (true, false);
            }
            INTERRUPTS => {
                let old = std::mem::replace(&mut self.registers[INTERRUPTS as usize], byte & 0xf);
                self.has_sent |= byte & !old & ON_SENT != 0;
            }
            register => self.registers[register as usize] = byte,
        }
    }

    pub(super) fn update(&mut self, host: &mut dyn Host) {
        if self.receiver.awaits_console || self.interrupts_for_input() {
            self.receiver.receive(host);
        }
    }
}
