//! The control and status registers.

use asmlab_core::Host;
use asmlab_risc::Details;
use asmlab_risc::system::Stepped;

use super::System;
use super::machine_mode::Privileged;
use super::traps::{ENABLED, Exception, SOFTWARE, WAS_ENABLED};
use crate::cpu::{Kind, Op, extend};
use crate::isa::registers::{self, Csr};
use crate::isa::{Slot, Xlen};

const FLAGS_MASK: u8 = 0x1f;
/// In `misa`: D, F, I and M.
const EXTENSIONS: u64 = 0x1128;

/// The trap registers. The float ones are in the processor, and the counters follow from the clock.
#[derive(Clone, Default)]
pub struct Csrs {
    pub(super) ustatus: u64,
    pub(super) uie: u64,
    pub(super) utvec: u64,
    pub(super) uscratch: u64,
    pub(super) uepc: u64,
    pub(super) ucause: u64,
    pub(super) utval: u64,
    /// Only the software interrupt's bit; the devices know the others.
    pub(super) uip: u64,
    /// What takes the place of all these, on a board with machine mode.
    pub(super) machine: Option<Box<Privileged>>,
}

impl System {
    /// A CSR that holds state of its own, unlike the counters and the two views of `fcsr`.
    pub(super) fn stored_csr(&self, csr: Csr) -> Option<u64> {
        Some(match csr {
            Csr::Ustatus => self.core.control.ustatus,
            Csr::Fcsr => self.core.cpu.fcsr.into(),
            Csr::Uie => self.core.control.uie,
            Csr::Utvec => self.core.control.utvec,
            Csr::Uscratch => self.core.control.uscratch,
            Csr::Uepc => self.core.control.uepc,
            Csr::Ucause => self.core.control.ucause,
            Csr::Utval => self.core.control.utval,
            Csr::Uip => self.pending_interrupts(),
            _ => return None,
        })
    }

    /// The name, the number and the value of each CSR that is among the machine's registers.
    pub(super) fn shown_csrs(&self) -> impl Iterator<Item = (&'static str, i64, u64)> {
        let is_there = |csr| self.core.control.machine.is_none() || csr == Csr::Fcsr;
        let usual = registers::CSRS.into_iter().filter_map(move |(name, csr)| {
            Some((name, csr as i64, self.stored_csr(csr).filter(|_| is_there(csr))?))
        });
        let shown = registers::machine::SHOWN.into_iter();
        usual.chain(
            shown.filter_map(|(name, number)| Some((name, number.into(), self.read_machine_csr(number)?))),
        )
    }

    fn read_csr(&self, csr: Csr, host: &mut dyn Host) -> u64 {
        let value = self.stored_csr(csr).unwrap_or_else(|| match csr {
            Csr::Fflags => (self.core.cpu.fcsr & FLAGS_MASK).into(),
            Csr::Frm => (self.core.cpu.fcsr >> 5).into(),
            Csr::Misa => (self.xlen as u64 / 32) << (self.xlen as u64 - 2) | EXTENSIONS,
            Csr::Time | Csr::TimeHigh => host.calendar_time(self.core.now()),
            _ => self.core.steps,
        });
        if matches!(csr, Csr::CycleHigh | Csr::TimeHigh | Csr::InstretHigh) { value >> 32 } else { value }
    }

    /// `None` for a counter, which cannot be written.
    pub(super) fn write_csr(&mut self, csr: Csr, value: u64) -> Option<()> {
        let fcsr = &mut self.core.cpu.fcsr;
        match csr {
            Csr::Ustatus => self.core.control.ustatus = value & (ENABLED | WAS_ENABLED),
            Csr::Fflags => *fcsr = *fcsr & !FLAGS_MASK | value as u8 & FLAGS_MASK,
            Csr::Frm => *fcsr = *fcsr & FLAGS_MASK | (value as u8) << 5,
            Csr::Fcsr => *fcsr = value as u8,
            Csr::Uie => self.core.control.uie = value,
            Csr::Utvec => self.core.control.utvec = value,
            Csr::Uscratch => self.core.control.uscratch = value,
            Csr::Uepc => self.core.control.uepc = value,
            Csr::Ucause => self.core.control.ucause = value,
            Csr::Utval => self.core.control.utval = value,
            Csr::Uip => self.core.control.uip = value & SOFTWARE,
            Csr::Misa => {}
            Csr::Cycle | Csr::Time | Csr::Instret | Csr::CycleHigh | Csr::TimeHigh | Csr::InstretHigh => {
                return None;
            }
        }
        Some(())
    }

    pub(super) fn access_csr(&mut self, op: &Op, host: &mut dyn Host) -> Stepped {
        let number = Slot::Csr.extract(self.word());
        if let Some(exception) = self.forbidden_csr(number as u16) {
            return self.raise(exception);
        }
        let in_machine_mode = self.core.control.machine.is_some();
        let usual = registers::numbered_csr(number).map(|(_, csr)| csr);
        let usual = usual.filter(|csr| !in_machine_mode || matches!(csr, Csr::Fflags | Csr::Frm | Csr::Fcsr));
        let old = match usual {
            Some(csr) => Some(self.read_csr(csr, host)),
            None if in_machine_mode && matches!(number, 0xc01 | 0xc81) => {
                Some(self.read_timer(host) >> (32 * (number >> 7 & 1)))
            }
            None => self.read_machine_csr(number as u16),
        };
        let Some(old) = old else { return self.raise(Exception::NoSuchCsr(number)) };
        // An instruction has a register or an immediate, and the other is zero.
        let immediate =
            Details::of(&self.core.program).wide_operands.get(&self.core.pc()).copied().unwrap_or(op.imm);
        let operand = self.core.cpu.get(op.rs1) | immediate as u64;

        let new = match op.kind {
            Kind::CsrWrite => Some(operand),
            _ if op.rs1 == 0 && immediate == 0 => None,
            Kind::CsrSet => Some(old | operand),
            _ => Some(old & !operand),
        };
        let mut write = |new| match usual {
            Some(csr) => self.write_csr(csr, new),
            // A counter does not count the instruction that sets it.
            None => self.write_machine_csr(number as u16, new, self.core.steps + 1),
        };
        if new.is_some_and(|new| write(new).is_none()) {
            return self.raise(Exception::ReadOnlyCsr(number));
        }
        self.core.cpu.set(op.rd, if self.xlen == Xlen::Rv32 { extend(old as u32) } else { old });
        self.retire();
        Ok(())
    }
}
