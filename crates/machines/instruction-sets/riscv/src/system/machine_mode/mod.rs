//! Machine and user modes, as the privileged architecture has them.

mod csr;
mod protection;

use asmlab_core::{Address, Host, Stop, Wanted};
use asmlab_risc::MachineMode;
use asmlab_risc::system::Stepped;

use self::csr::Counter;
use self::protection::Protection;
use super::System;
use super::traps::Exception;
use crate::cpu::{Kind, Op};
use crate::isa::registers::machine;

// The fields of `mstatus`.
const INTERRUPTS_ON: u64 = 1 << 3;
const INTERRUPTS_WERE_ON: u64 = 1 << 7;
const PREVIOUS_MODE: u64 = 3 << 11;
const FLOATS: u64 = 3 << 13;
/// Loads and stores are checked as in the previous mode.
const AS_PREVIOUS_MODE: u64 = 1 << 17;
const WAITING_TRAPS: u64 = 1 << 21;

const TIMER: u32 = 7;
/// The causes of interrupts, the most urgent first: a board's own two, external, software and timer.
const INTERRUPTS: [u32; 5] = [17, 16, 11, 3, TIMER];
const ILLEGAL: u32 = 2;
const CALL: u32 = 8;

/// A privilege level, with the number that the architecture gives it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    User = 0,
    #[default]
    Machine = 3,
}

/// The mode, and the registers that control it.
#[derive(Clone, Default)]
pub(super) struct Privileged {
    mode: Mode,
    status: u64,
    enabled: u64,
    vector: u64,
    scratch: u64,
    return_address: u64,
    cause: u64,
    value: u64,
    counters_enabled: u64,
    /// Of cycles, and of instructions.
    counters: [Counter; 2],
    protection: Protection,
}

impl Privileged {
    /// The architecture leaves open whether floats are on at the start.
    pub(super) fn new(has_floats: bool) -> Self {
        Self { status: if has_floats { FLOATS } else { 0 }, ..Self::default() }
    }

    pub(super) fn has_floats(&self) -> bool {
        self.status & FLOATS != 0
    }

    fn previous_mode(&self) -> Mode {
        if self.status & PREVIOUS_MODE == 0 { Mode::User } else { Mode::Machine }
    }

    fn mode_of_accesses(&self) -> Mode {
        if self.status & AS_PREVIOUS_MODE == 0 { self.mode } else { self.previous_mode() }
    }

    /// Whether physical memory protection might refuse something now.
    pub(super) fn checks_accesses(&self) -> bool {
        self.protection.restricts(self.mode.min(self.mode_of_accesses()))
    }

    fn handler(&self) -> Address {
        self.vector as Address & !3
    }

    /// A note for the fault of an exception at `pc`.
    pub(super) fn why_unhandled(&self, pc: Address) -> String {
        match self.handler() {
            _ if self.vector == 0 => "no handler ran, because mtvec has not been set".to_owned(),
            handler if handler == pc => format!(
                "this is where mtvec points, so it would trap for ever; mepc is {:#010x}",
                self.return_address as Address
            ),
            handler => format!("no handler ran, because there is no code at mtvec, {handler:#010x}"),
        }
    }
}

impl System {
    fn privileged(&self) -> Option<&Privileged> {
        self.core.control.machine.as_deref()
    }

    pub(super) fn has_machine_handler(&self) -> bool {
        self.privileged().is_some_and(|machine| machine.vector != 0)
    }

    /// Whether `ecall` goes to the program's handler although the board may have such a call.
    pub(super) fn handler_takes_calls(&self) -> bool {
        let is_hosted = |machine: &Privileged| {
            self.core.machine_mode == Some(MachineMode::Hosted) && machine.mode == Mode::Machine
        };
        self.has_machine_handler() && !self.privileged().is_some_and(is_hosted)
    }

    /// Why the mode does not allow an instruction, if it does not.
    pub(super) fn forbidden(&self, op: &Op) -> Option<Exception> {
        let machine = self.privileged()?;
        let Privileged { protection, mode, status, .. } = machine;
        if !protection.allows_fetch(*mode, self.core.pc(), op.size.into()) {
            Some(Exception::Protected(None))
        } else if op.uses_floats() && !machine.has_floats() {
            Some(Exception::NoFloats)
        } else if *mode == Mode::User
            && (op.kind == Kind::Mret || op.kind == Kind::Wfi && status & WAITING_TRAPS != 0)
        {
            Some(Exception::Privileged)
        } else {
            let refused =
                self.access_of(op).filter(|access| !protection.allows(machine.mode_of_accesses(), access));
            refused.map(|access| Exception::Protected(Some(access)))
        }
    }

    /// Enters the handler for an exception. Returns false, and changes nothing, if that would lead nowhere.
    pub(super) fn trap_to_machine_mode(&mut self, cause: u32, address: Address) -> bool {
        let Some(machine) = self.privileged().filter(|machine| machine.vector != 0) else { return false };
        let (handler, pc) = (machine.handler(), self.core.pc());
        let (cause, value) = match cause {
            0 | 1 => (1, pc),
            ILLEGAL => (cause, self.bits()),
            CALL => (cause + machine.mode as u32, 0),
            _ => (cause, address),
        };
        (handler != pc || machine.mode != Mode::Machine)
            && self.enter_machine_mode(handler, cause.into(), value)
    }

    fn enter_machine_mode(&mut self, handler: Address, cause: u64, value: Address) -> bool {
        let (pc, has_code) = (self.core.pc(), self.has_code_at(handler));
        let Some(machine) = self.core.control.machine.as_mut().filter(|_| has_code) else { return false };
        (machine.return_address, machine.cause, machine.value) = (pc.into(), cause, value.into());
        let were_on = if machine.status & INTERRUPTS_ON == 0 { 0 } else { INTERRUPTS_WERE_ON };
        machine.status &= !(INTERRUPTS_ON | INTERRUPTS_WERE_ON | PREVIOUS_MODE);
        machine.status |=
            were_on | (std::mem::take(&mut machine.mode) as u64) << PREVIOUS_MODE.trailing_zeros();
        self.go_to_handler(handler, [machine::STATUS, machine::RETURN, machine::CAUSE, machine::VALUE]);
        true
    }

    /// `mret`.
    pub(super) fn return_from_machine_mode(&mut self) -> Stepped {
        let Some(machine) = &mut self.core.control.machine else { return self.raise(Exception::Illegal) };
        machine.mode = machine.previous_mode();
        let on = if machine.status & INTERRUPTS_WERE_ON == 0 { 0 } else { INTERRUPTS_ON };
        let ended = if machine.mode == Mode::Machine { 0 } else { AS_PREVIOUS_MODE };
        machine.status = machine.status & !(INTERRUPTS_ON | PREVIOUS_MODE | ended) | on | INTERRUPTS_WERE_ON;
        let target = machine.return_address as Address;
        self.core.bus.observer.note(|effects| effects.writes.extend(self.csr_index(machine::STATUS.into())));
        self.leave_handler(target);
        Ok(())
    }

    /// The value of `mip`.
    fn raised_interrupts(&self) -> u64 {
        let signals = self.core.bus.devices.signals();
        u64::from(signals.lines)
            | u64::from(signals.alarm.is_some_and(|alarm| alarm <= self.core.now())) << TIMER
    }

    /// The cause of the interrupt that is to be taken now, if any.
    pub(super) fn ready_machine_interrupt(&self) -> Option<u32> {
        let machine =
            self.privileged().filter(|it| it.status & INTERRUPTS_ON != 0 || it.mode != Mode::Machine)?;
        let ready = self.raised_interrupts() & machine.enabled;
        INTERRUPTS.into_iter().find(|cause| ready >> cause & 1 != 0)
    }

    /// Enters the handler for that interrupt. Returns whether there was one.
    pub(super) fn machine_interrupt(&mut self) -> Result<bool, Stop> {
        let Some((cause, machine)) = self.ready_machine_interrupt().zip(self.privileged()) else {
            return Ok(false);
        };
        let handler = machine.handler().wrapping_add(4 * cause * (machine.vector as u32 & 1));
        if self.enter_machine_mode(handler, 1 << (self.xlen as u32 - 1) | u64::from(cause), 0) {
            return Ok(true);
        }
        Err(Stop::Fault(self.missing_handler(handler).into()))
    }

    /// Why the processor still waits after `wfi`, if it does. With no interrupt enabled, that is how programs end.
    pub(super) fn wait_in_machine_mode(&mut self, host: &dyn Host) -> Option<Stop> {
        let (enabled, signals) = (self.privileged()?.enabled, self.core.bus.devices.signals());
        Some(match signals.alarm.filter(|_| enabled >> TIMER & 1 != 0) {
            _ if self.raised_interrupts() & enabled != 0 => return None,
            _ if enabled == 0 => Stop::Halt,
            Some(alarm) => Stop::Sleep(alarm),
            None if signals.awaits_key && host.expects_keys() => Stop::NeedsInput(Wanted::Key),
            // The input has ended, and the program has dealt with all of it.
            None if signals.awaits_key => Stop::Halt,
            None => Stop::Fault(self.endless_wait().into()),
        })
    }
}
