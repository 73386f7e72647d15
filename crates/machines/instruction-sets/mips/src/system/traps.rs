//! Coprocessor 0: exceptions and interrupts, as MARS has them.

use asmlab_core::{Link, Stop, Transfer};
use asmlab_risc::Interrupt;
use asmlab_risc::memory::{Access, AccessError};
use asmlab_risc::system::Stepped;

use super::System;
use super::effects::CONTROL;
use crate::cpu::{Kind, Op};

/// In `status`: devices may interrupt.
const ENABLED: u32 = 1;
/// In `status`: a handler is running.
const IN_HANDLER: u32 = 2;
const FIRST_STATUS: u32 = 0xff11;
/// In `cause`: the exception's code, and the bits of the keyboard and the display. MARS never clears the Digital Lab's.
const CODE_AND_DEVICES: u32 = 0x37c;
/// In `cause`: the instruction is in a delay slot, and `epc` is the address of its branch.
const IN_DELAY_SLOT: u32 = 1 << 31;

#[derive(Clone)]
pub struct Coprocessor0 {
    vaddr: u32,
    status: u32,
    cause: u32,
    pub(super) epc: u32,
    /// On SPIM the rest hold what is written to them.
    others: [u32; 32],
}

impl Default for Coprocessor0 {
    fn default() -> Self {
        Self { vaddr: 0, status: FIRST_STATUS, cause: 0, epc: 0, others: [0; 32] }
    }
}

impl Coprocessor0 {
    const NUMBERS: [u8; 4] = [8, 12, 13, 14];

    pub(super) fn named(&self) -> [(&'static str, u32); 4] {
        [("vaddr", self.vaddr), ("status", self.status), ("cause", self.cause), ("epc", self.epc)]
    }

    fn at(&mut self, index: usize) -> Option<&mut u32> {
        [&mut self.vaddr, &mut self.status, &mut self.cause, &mut self.epc].into_iter().nth(index)
    }

    pub(super) fn by_name(&mut self, name: &str) -> Option<&mut u32> {
        self.at(self.named().iter().position(|&(known, _)| known == name)?)
    }

    fn by_number(&mut self, number: u8, is_spim: bool) -> Option<&mut u32> {
        match Self::place_of(number) {
            Some(place) => self.at(place),
            None => self.others.get_mut(usize::from(number)).filter(|_| is_spim),
        }
    }

    pub(super) fn place_of(number: u8) -> Option<usize> {
        Self::NUMBERS.iter().position(|&known| known == number)
    }
}

/// Something that an instruction cannot complete, and that a handler may deal with.
#[derive(Clone, Debug)]
pub(super) enum Exception {
    /// With the base register.
    Access(AccessError, u8),
    /// The same, for an argument of a system call.
    CallAccess(AccessError, u8),
    NoSuchCall,
    /// What happened, and what to try.
    FailedCall(String, &'static str),
    /// With its code.
    Break(u32),
    Illegal,
    /// With the odd register.
    OddPair(u8),
    Overflow(Op),
    Trap(Op),
    /// One of those of floats that `fcsr` enables.
    Float,
}

impl Exception {
    fn code(&self) -> u32 {
        match self {
            Self::Access(error, _) | Self::CallAccess(error, _) => {
                4 + u32::from(error.access == Access::Store)
            }
            Self::NoSuchCall | Self::FailedCall(..) => 8,
            Self::Break(_) => 9,
            Self::Illegal | Self::OddPair(_) => 10,
            Self::Overflow(_) => 12,
            Self::Trap(_) => 13,
            Self::Float => 15,
        }
    }
}

impl System {
    /// Enters the handler if there is one, and otherwise ends the run. Either way the instruction counts.
    pub(super) fn raise(&mut self, exception: Exception) -> Stepped {
        self.core.steps += 1;
        if let Exception::Access(error, _) | Exception::CallAccess(error, _) = exception {
            self.core.control.vaddr = error.address;
        }
        if self.enter_handler(exception.code() << 2) {
            Ok(())
        } else {
            self.core.bus.post_mortem.trap =
                self.trap_in_mars_words(&exception).or(self.core.bus.post_mortem.trap.take());
            Err(Stop::Fault(self.explain(exception).into()))
        }
    }

    /// Records the cause, and returns whether there is a handler to go to.
    fn enter_handler(&mut self, cause: u32) -> bool {
        let (pc, is_in_slot) = (self.core.pc(), self.core.cpu.after_slot.take().is_some());
        let control = &mut self.core.control;
        control.cause = control.cause & !(CODE_AND_DEVICES | IN_DELAY_SLOT)
            | cause
            | if is_in_slot { IN_DELAY_SLOT } else { 0 };
        control.epc = if is_in_slot { pc.wrapping_sub(4) } else { pc };
        control.status |= IN_HANDLER;
        let has_handler = self.has_code_at(self.core.bus.layout.handler);
        if has_handler {
            self.core.cpu.pc = self.core.code.text.index_of(self.core.bus.layout.handler);
            self.core.bus.observer.note(|effects| {
                effects.writes.extend(CONTROL..CONTROL + 4);
                effects.transfer =
                    Some(Transfer::Trap(Link { site: pc, returns_to: self.core.control.epc, stack: None }));
            });
        }
        has_handler
    }

    /// `mfc0`, `mtc0` and `eret`. The registers that MARS lacks read as 0.
    pub(super) fn control_instruction(&mut self, op: Op) {
        if op.action == Kind::Eret {
            self.core.control.status &= !IN_HANDLER;
            self.core.bus.observer.note(|effects| effects.transfer = Some(Transfer::TrapReturn));
            self.core.cpu.last_indirect_jump = self.core.pc();
            let target = self
                .core
                .cpu
                .after_slot
                .take()
                .unwrap_or(self.core.code.text.index_of(self.core.control.epc));
            return self.core.retire_to(target);
        }
        match (op.action, self.core.control.by_number(op.rs1, self.variant.is_spim)) {
            (Kind::Mfc0, register) => self.core.cpu.set(op.rd, register.map_or(0, |value| *value)),
            (_, Some(register)) => *register = self.core.cpu.get(op.rs2),
            _ => {}
        }
        self.retire();
    }

    /// Enters the handler if a device asks for that and may. Returns whether it did.
    pub(super) fn interrupt(&mut self) -> Result<bool, Stop> {
        let devices = &mut self.core.bus.devices;
        let is_masked = self.core.control.status & (ENABLED | IN_HANDLER) != ENABLED;
        for interrupt in devices.signals().pending() {
            // MARS drops a masked interrupt. Here a key's interrupt stays pending, because scripted keys come faster
            // than a person types.
            let is_dropped = match interrupt {
                Interrupt::Keyboard => !devices.signals().has_key,
                Interrupt::Keypad => false,
                Interrupt::Terminal | Interrupt::Counter => is_masked,
            };
            if is_dropped {
                devices.acknowledge(Some(interrupt));
            }
        }
        let may_enter = !is_masked && self.core.cpu.after_slot.is_none();
        let Some(interrupt) = devices.signals().pending().next().filter(|_| may_enter) else {
            return Ok(false);
        };
        devices.acknowledge(Some(interrupt));
        if self.enter_handler(interrupt.code() << 2) {
            self.core.trap_entries += 1;
            Ok(true)
        } else {
            Err(Stop::Fault(self.missing_handler(interrupt).into()))
        }
    }
}
