//! The devices of `virt`: the switch that ends a run, the timer, the controller of interrupts and the UART.

use std::time::Duration;

use asmlab_core::{Address, Host};
use asmlab_risc::layout::VIRT;
use asmlab_risc::{Devices, Signals};

use super::uart::Uart;
use crate::clint::{self, Clint};

pub(super) const FINISHER: Address = 0x10_0000;
const CLINT: Address = 0x200_0000;
const CLINT_END: Address = CLINT + clint::SIZE as Address;
const PLIC: Address = 0xc00_0000;
const PLIC_END: Address = PLIC + 0x60_0000;
pub(super) const UART: Address = 0x1000_0000;

/// The UART's number at the PLIC, which has no other source.
const SOURCE: u64 = 10;
const PRIORITY: Address = PLIC + 4 * SOURCE as Address;
const PENDING: Address = PLIC + 0x1000;
const ENABLED: Address = PLIC + 0x2000;
const THRESHOLD: Address = PLIC + 0x20_0000;
const CLAIM: Address = THRESHOLD + 4;
const EXTERNAL_LINE: u32 = 1 << 11;

// What the finisher takes in its low half. A failure has its status in the high half.
const FAIL: u64 = 0x3333;
const PASS: u64 = 0x5555;
const RESET: u64 = 0x7777;

#[derive(Clone, Default)]
pub(super) struct Peripherals {
    exit: Option<i32>,
    clint: Clint,
    uart: Uart,
    priority: u64,
    enabled: u64,
    threshold: u64,
    /// Whether a handler has taken the UART's interrupt, and not yet completed it.
    is_claimed: bool,
}

fn address_of(offset: usize) -> Address {
    VIRT.devices.start as Address + offset as Address
}

impl Peripherals {
    fn is_pending(&self) -> bool {
        self.uart.interrupts() && !self.is_claimed
    }

    fn can_be_claimed(&self) -> bool {
        self.is_pending() && self.enabled >> SOURCE & 1 != 0 && self.priority > self.threshold
    }
}

impl Devices for Peripherals {
    fn peek(&self, offset: usize, size: usize) -> Option<u64> {
        Some(match address_of(offset) {
            address @ CLINT..CLINT_END => self.clint.peek((address - CLINT) as usize, size),
            address @ UART.. => self.uart.peek(address - UART).into(),
            PRIORITY => self.priority,
            PENDING => u64::from(self.is_pending()) << SOURCE,
            ENABLED => self.enabled,
            THRESHOLD => self.threshold,
            CLAIM if self.can_be_claimed() => SOURCE,
            FINISHER | PLIC..PLIC_END => 0,
            _ => return None,
        })
    }

    fn poke(&mut self, _: usize, _: u8) -> Option<()> {
        None
    }

    fn store(&mut self, offset: usize, size: usize, value: u64, _: u64, host: &mut dyn Host) -> Option<()> {
        match address_of(offset) {
            FINISHER if value & 0xffff == FAIL => self.exit = Some((value >> 16 & 0xffff) as i32),
            FINISHER if matches!(value & 0xffff, PASS | RESET) => self.exit = Some(0),
            address @ CLINT..CLINT_END => self.clint.store((address - CLINT) as usize, size, value),
            address @ UART.. => self.uart.store(address - UART, value as u8, host),
            PRIORITY => self.priority = value & 7,
            ENABLED => self.enabled = value & u64::from(u32::MAX),
            THRESHOLD => self.threshold = value & 7,
            CLAIM => self.is_claimed &= value != SOURCE,
            FINISHER | PLIC..PLIC_END => {}
            _ => return None,
        }
        Some(())
    }

    fn load(
        &mut self,
        offset: usize,
        size: usize,
        now: &dyn Fn() -> Duration,
        host: &mut dyn Host,
    ) -> Option<u64> {
        match address_of(offset) {
            address @ UART.. => return Some(self.uart.load(address - UART, host).into()),
            CLAIM if self.can_be_claimed() => {
                self.is_claimed = true;
                return Some(SOURCE);
            }
            CLINT..CLINT_END => {
                host.note_clock_use();
                self.clint.count(now());
            }
            _ => {}
        }
        self.peek(offset, size)
    }

    fn timer_count(&mut self, now: &dyn Fn() -> Duration) -> u64 {
        self.clint.count(now())
    }

    fn update(&mut self, _: u64, host: &mut dyn Host) {
        self.uart.update(host);
    }

    fn signals(&self) -> Signals {
        let timer = self.clint.signals();
        Signals {
            lines: timer.lines | if self.can_be_claimed() { EXTERNAL_LINE } else { 0 },
            exit: self.exit,
            awaits_console: self.uart.receiver.awaits_console,
            awaits_key: self.uart.interrupts_for_input(),
            ..timer
        }
    }
}
