//! The control and status registers of machine mode.

use asmlab_core::Host;

use super::{
    AS_PREVIOUS_MODE, FLOATS, INTERRUPTS, INTERRUPTS_ON, INTERRUPTS_WERE_ON, Mode, PREVIOUS_MODE,
    WAITING_TRAPS,
};
use crate::isa::Xlen;
use crate::isa::registers::Csr;
use crate::isa::registers::machine::*;
use crate::system::System;
use crate::system::traps::Exception;

const ISA: u16 = Csr::Misa as u16;
/// In `misa`: A, C, D, F, I, M and U.
const EXTENSIONS: u64 = 0x10_112d;
/// In `mstatus` on RV64: user mode has 64 bits too.
const WIDE_USERS: u64 = 2 << 32;
/// Added to a counter's CSR number, this gives the number of its upper half.
const UPPER_HALF: u16 = 0x80;

/// `mcycle` or `minstret`. It is stored as its difference from the machine's steps, or as its value while
/// `mcountinhibit` holds it still.
#[derive(Clone, Copy, Default)]
pub(super) struct Counter {
    lead: u64,
    is_held: bool,
}

impl Counter {
    fn at(self, steps: u64) -> u64 {
        self.lead.wrapping_add(if self.is_held { 0 } else { steps })
    }

    fn new(value: u64, steps: u64, is_held: bool) -> Self {
        Self { lead: value.wrapping_sub(if is_held { 0 } else { steps }), is_held }
    }
}

impl System {
    /// Why the mode does not allow any use of a CSR, if it does not.
    pub(in crate::system) fn forbidden_csr(&self, number: u16) -> Option<Exception> {
        let machine = self.privileged()?;
        let is_hidden_counter = number >> 8 == 0xc && machine.counters_enabled >> (number & 31) & 1 == 0;
        if (Csr::Fflags as u16..=Csr::Fcsr as u16).contains(&number) && !machine.has_floats() {
            Some(Exception::NoFloats)
        } else if number >> 8 & 3 > machine.mode as u16 || is_hidden_counter && machine.mode != Mode::Machine
        {
            Some(Exception::Privileged)
        } else {
            let is_upper_half = matches!(number, 0x310 | 0x31a | 0x3a1 | 0x3a3 | 0xb80..0xba0 | 0xc80..0xca0);
            (is_upper_half && self.xlen == Xlen::Rv64).then_some(Exception::NoSuchCsr(number.into()))
        }
    }

    /// The board's `mtime`.
    pub(in crate::system) fn read_timer(&mut self, host: &mut dyn Host) -> u64 {
        host.note_clock_use();
        let now = self.core.now();
        self.core.bus.devices.timer_count(&|| now)
    }

    /// `None` if there is none of this number.
    pub(in crate::system) fn read_machine_csr(&self, number: u16) -> Option<u64> {
        let (machine, bits) = (self.privileged()?, self.xlen as u32);
        Some(match number {
            STATUS => {
                let wide = if self.xlen == Xlen::Rv64 { WIDE_USERS } else { 0 };
                machine.status | wide | u64::from(machine.has_floats()) << (bits - 1)
            }
            ISA => u64::from(bits / 32) << (bits - 2) | EXTENSIONS,
            ENABLED => machine.enabled,
            VECTOR => machine.vector,
            COUNTERS_ENABLED => machine.counters_enabled,
            COUNTERS_INHIBITED => {
                u64::from(machine.counters[0].is_held) | u64::from(machine.counters[1].is_held) << 2
            }
            SCRATCH => machine.scratch,
            RETURN => machine.return_address,
            CAUSE => machine.cause,
            VALUE => machine.value,
            PENDING => self.raised_interrupts(),
            FIRST_PMP_CONFIGURATION..0x3a4 => {
                machine.protection.configurations(number - FIRST_PMP_CONFIGURATION, self.xlen)
            }
            FIRST_PMP_ADDRESS..0x3c0 => machine.protection.address(number - FIRST_PMP_ADDRESS),
            _ if let 0xb00 | 0xb02 | 0xc00 | 0xc02 = number & !UPPER_HALF => {
                let count = machine.counters[usize::from(number >> 1 & 1)].at(self.core.steps);
                if number & UPPER_HALF == 0 { count } else { count >> 32 }
            }
            // There are no counters of events, no triggers and nothing to delegate to.
            _ if matches!(number, 0x323..0x340) || matches!(number & !UPPER_HALF, 0xb03..0xb20) => 0,
            _ => name(number).map(|_| 0)?,
        })
    }

    /// Writes one, with effect after so many steps. `None` if it cannot be written.
    pub(in crate::system) fn write_machine_csr(&mut self, number: u16, value: u64, steps: u64) -> Option<()> {
        let (xlen, machine) = (self.xlen, self.core.control.machine.as_mut()?);
        let all = u64::MAX >> (64 - xlen as u32);
        let value = value & all;
        // A field that holds only its lowest and its highest value.
        let filled = |field: u64, is_set: bool| if is_set { field } else { 0 };
        match number {
            0xc00.. => return None,
            STATUS => {
                machine.status = value
                    & (INTERRUPTS_ON | INTERRUPTS_WERE_ON | AS_PREVIOUS_MODE | WAITING_TRAPS)
                    | filled(PREVIOUS_MODE, value & PREVIOUS_MODE == PREVIOUS_MODE)
                    | filled(FLOATS, value & FLOATS != 0);
            }
            ENABLED => machine.enabled = value & INTERRUPTS.iter().map(|cause| 1 << cause).sum::<u64>(),
            VECTOR => machine.vector = value & !2,
            COUNTERS_ENABLED => machine.counters_enabled = value & 7,
            COUNTERS_INHIBITED => {
                for (counter, bit) in machine.counters.iter_mut().zip([1, 4]) {
                    *counter = Counter::new(counter.at(steps), steps, value & bit != 0);
                }
            }
            SCRATCH => machine.scratch = value,
            RETURN => machine.return_address = value & !1,
            CAUSE => machine.cause = value,
            VALUE => machine.value = value,
            FIRST_PMP_CONFIGURATION..0x3a4 => {
                machine.protection.configure(number - FIRST_PMP_CONFIGURATION, value, xlen)
            }
            FIRST_PMP_ADDRESS..0x3c0 => machine.protection.set_address(number - FIRST_PMP_ADDRESS, value),
            _ if let 0xb00 | 0xb02 = number & !UPPER_HALF => {
                let (counter, shift) =
                    (&mut machine.counters[usize::from(number >> 1 & 1)], 32 * (number >> 7 & 1));
                let kept = counter.at(self.core.steps) & !(all << shift);
                *counter = Counter::new(kept | value << shift, steps, counter.is_held);
            }
            _ => {}
        }
        Some(())
    }
}
