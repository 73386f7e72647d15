//! Exceptions and interrupts, in user mode as RARS has them.

use asmlab_core::{Address, Link, Stop, Transfer};
use asmlab_risc::memory::{Access, AccessError};
use asmlab_risc::system::Stepped;
use asmlab_risc::{Interrupt, Trap};

use super::System;
use crate::cpu::{Kind, extend};
use crate::isa::registers::Csr;

/// In `ustatus`: traps are delivered.
pub(super) const ENABLED: u64 = 0x01;
/// In `ustatus`: they were before this trap.
pub(super) const WAS_ENABLED: u64 = 0x10;

// The bits of `uie` and `uip`. Each one's position is its interrupt's cause.
pub(super) const SOFTWARE: u64 = 0x001;
const TIMER: u64 = 0x010;
const EXTERNAL: u64 = 0x100;

const INTERRUPT_CAUSE: u32 = 1 << 31;
/// The low bits of `utvec` that make interrupts vectored in RARS. The standard's value is 1.
const VECTORED: u64 = 2;

/// Something that an instruction cannot complete, and that a handler may deal with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Exception {
    BadFetch,
    Illegal,
    BadRoundingMode,
    NoSuchCsr(i64),
    ReadOnlyCsr(i64),
    /// With the base register.
    Access(AccessError, u8),
    NoSuchCall,
    /// By semihosting.
    NoSuchRequest,
    Breakpoint,
    /// User mode has tried what only machine mode may do.
    Privileged,
    /// `mstatus` has switched the float registers off.
    NoFloats,
    /// Physical memory protection has refused an access, or else the fetch.
    Protected(Option<AccessError>),
}

fn interrupt_bit(device: Interrupt) -> u64 {
    if device == Interrupt::Counter { TIMER } else { EXTERNAL }
}

impl System {
    /// Enters the handler if there is one, and otherwise ends the run.
    pub(super) fn raise(&mut self, exception: Exception) -> Stepped {
        let (cause, value) = match exception {
            Exception::BadFetch => (u32::from(self.core.pc().is_multiple_of(4)), 0),
            Exception::Illegal | Exception::BadRoundingMode => (2, 0),
            Exception::NoSuchCsr(_)
            | Exception::ReadOnlyCsr(_)
            | Exception::Privileged
            | Exception::NoFloats => (2, 0),
            Exception::Protected(None) => (1, 0),
            Exception::Breakpoint | Exception::NoSuchRequest => (3, 0),
            Exception::Access(error, _) | Exception::Protected(Some(error)) => {
                let misaligned = if error.access == Access::Load { 4 } else { 6 };
                (misaligned + u32::from(!error.is_misaligned()), error.address)
            }
            Exception::NoSuchCall => (8, 0),
        };
        if self.trap_to_machine_mode(cause, value)
            || self.core.control.ustatus & ENABLED != 0 && self.enter_handler(self.handler(), cause, value)
        {
            return Ok(());
        }
        let fault = self.explain(exception);
        self.core.bus.post_mortem.trap =
            self.trap_in_rars_words(exception).or(self.core.bus.post_mortem.trap.take());
        self.note_trap(cause, value);
        // The instruction that ends a run counts, whether it exits or faults.
        self.core.steps += u64::from(!matches!(exception, Exception::BadFetch));
        Err(Stop::Fault(fault.into()))
    }

    fn note_trap(&mut self, cause: u32, value: u32) {
        let (pc, control) = (self.core.pc(), &mut self.core.control);
        (control.uepc, control.ucause, control.utval) = (extend(pc), extend(cause), extend(value));
    }

    fn handler(&self) -> Address {
        self.core.control.utvec as Address & !3
    }

    pub(super) fn has_code_at(&self, address: Address) -> bool {
        self.fetch(address).is_some_and(|op| op.kind != Kind::Absent)
    }

    /// Returns false, and changes nothing, if there is no code at `handler`.
    fn enter_handler(&mut self, handler: Address, cause: u32, value: u32) -> bool {
        if !self.has_code_at(handler) {
            return false;
        }
        self.note_trap(cause, value);
        self.core.control.ustatus = WAS_ENABLED;
        self.go_to_handler(handler, [Csr::Ustatus, Csr::Uepc, Csr::Ucause, Csr::Utval].map(|csr| csr as u16));
        true
    }

    /// `written` are the CSRs that say why.
    pub(super) fn go_to_handler(&mut self, handler: Address, written: [u16; 4]) {
        self.core.trap_entries += 1;
        self.core.cpu.reservation = None;
        self.core.bus.observer.note(|effects| {
            effects.writes.extend(written.into_iter().filter_map(|csr| self.csr_index(csr.into())));
            effects.transfer =
                Some(Transfer::Trap(Link { site: self.core.pc(), returns_to: self.core.pc(), stack: None }));
        });
        self.core.cpu.pc = self.core.code.text.index_of(handler);
    }

    pub(super) fn return_from_trap(&mut self) {
        self.core.control.ustatus = if self.core.control.ustatus & WAS_ENABLED == 0 { 0 } else { ENABLED };
        self.leave_handler(self.core.control.uepc as Address);
    }

    pub(super) fn leave_handler(&mut self, target: Address) {
        self.core.bus.observer.note(|effects| effects.transfer = Some(Transfer::TrapReturn));
        self.core.cpu.last_indirect_jump = self.core.pc();
        self.core.retire_to(self.core.code.text.index_of(target));
    }

    /// The value of `uip`.
    pub(super) fn pending_interrupts(&self) -> u64 {
        let signals = self.core.bus.devices.signals();
        let timer = if signals.alarm.is_some_and(|alarm| alarm <= self.core.now()) { TIMER } else { 0 };
        signals.pending().map(interrupt_bit).fold(self.core.control.uip | timer, |all, bit| all | bit)
    }

    pub(super) fn ready_interrupts(&self) -> u64 {
        let control = &self.core.control;
        if control.ustatus & ENABLED == 0 { 0 } else { self.pending_interrupts() & control.uie }
    }

    /// Enters the handler for the most urgent interrupt that is pending and enabled. Returns whether there was one.
    pub(super) fn interrupt(&mut self) -> Result<bool, Stop> {
        let ready = self.ready_interrupts();
        let Some(interrupt) = [EXTERNAL, SOFTWARE, TIMER].into_iter().find(|bit| ready & bit != 0) else {
            return Ok(false);
        };
        let device =
            self.core.bus.devices.signals().pending().find(|&device| interrupt_bit(device) == interrupt);
        let device = match (device, interrupt) {
            (Some(device), _) => {
                self.core.bus.devices.acknowledge(Some(device));
                device.code()
            }
            (None, TIMER) => {
                self.core.bus.devices.acknowledge(None);
                0x10
            }
            _ => {
                self.core.control.uip = 0;
                0
            }
        };
        let cause = interrupt.ilog2();
        let handler =
            self.handler().wrapping_add(if self.core.control.utvec & 3 == VECTORED { 4 * cause } else { 0 });
        if self.enter_handler(handler, INTERRUPT_CAUSE | cause, device) {
            Ok(true)
        } else {
            let text = "Interrupt handler was not supplied, but interrupt enable was high";
            self.core.bus.post_mortem.trap = Some(Trap::Unplaced(text));
            Err(Stop::Fault(self.missing_handler(handler).into()))
        }
    }
}
