//! The control and status registers.

use asmlab_core::{Host, Machine};

use super::System;
use super::step::Stepped;
use super::traps::{ENABLED, Exception, SOFTWARE, WAS_ENABLED};
use crate::cpu::{Kind, Op, extend};
use crate::isa::registers::{self, Csr};
use crate::isa::{Slot, Xlen};

const FLAGS_MASK: u8 = 0x1f;

/// The trap registers. The float ones are in the processor, and the counters follow from the clock.
#[derive(Clone, Default)]
pub(super) struct Csrs {
    pub(super) ustatus: u64,
    pub(super) uie: u64,
    pub(super) utvec: u64,
    pub(super) uscratch: u64,
    pub(super) uepc: u64,
    pub(super) ucause: u64,
    pub(super) utval: u64,
    /// Only the software interrupt's bit; the devices know the others.
    pub(super) uip: u64,
}

impl System {
    /// A CSR that holds state of its own, unlike the counters and the two views of `fcsr`.
    pub(super) fn stored_csr(&self, csr: Csr) -> Option<u64> {
        Some(match csr {
            Csr::Ustatus => self.csrs.ustatus,
            Csr::Fcsr => self.cpu.fcsr.into(),
            Csr::Uie => self.csrs.uie,
            Csr::Utvec => self.csrs.utvec,
            Csr::Uscratch => self.csrs.uscratch,
            Csr::Uepc => self.csrs.uepc,
            Csr::Ucause => self.csrs.ucause,
            Csr::Utval => self.csrs.utval,
            Csr::Uip => self.pending_interrupts(),
            _ => return None,
        })
    }

    fn read_csr(&self, csr: Csr, host: &mut dyn Host) -> u64 {
        let value = self.stored_csr(csr).unwrap_or_else(|| match csr {
            Csr::Fflags => (self.cpu.fcsr & FLAGS_MASK).into(),
            Csr::Frm => (self.cpu.fcsr >> 5).into(),
            Csr::Time | Csr::TimeHigh => host.calendar_time(self.now()),
            _ => self.steps,
        });
        if matches!(csr, Csr::CycleHigh | Csr::TimeHigh | Csr::InstretHigh) { value >> 32 } else { value }
    }

    /// `None` for a counter, which cannot be written.
    fn write_csr(&mut self, csr: Csr, value: u64) -> Option<()> {
        let fcsr = &mut self.cpu.fcsr;
        match csr {
            Csr::Ustatus => self.csrs.ustatus = value & (ENABLED | WAS_ENABLED),
            Csr::Fflags => *fcsr = *fcsr & !FLAGS_MASK | value as u8 & FLAGS_MASK,
            Csr::Frm => *fcsr = *fcsr & FLAGS_MASK | (value as u8) << 5,
            Csr::Fcsr => *fcsr = value as u8,
            Csr::Uie => self.csrs.uie = value,
            Csr::Utvec => self.csrs.utvec = value,
            Csr::Uscratch => self.csrs.uscratch = value,
            Csr::Uepc => self.csrs.uepc = value,
            Csr::Ucause => self.csrs.ucause = value,
            Csr::Utval => self.csrs.utval = value,
            Csr::Uip => self.csrs.uip = value & SOFTWARE,
            Csr::Cycle | Csr::Time | Csr::Instret | Csr::CycleHigh | Csr::TimeHigh | Csr::InstretHigh => {
                return None;
            }
        }
        Some(())
    }

    pub(super) fn access_csr(&mut self, op: &Op, host: &mut dyn Host) -> Stepped {
        let number = Slot::Csr.extract(self.word());
        let Some((name, csr)) = registers::numbered_csr(number) else {
            return self.raise(Exception::NoSuchCsr(number));
        };
        // An instruction has a register or an immediate, and the other is zero.
        let immediate = self.program.wide_operands.get(&self.pc()).copied().unwrap_or(op.imm);
        let operand = self.cpu.get(op.rs1) | immediate as u64;
        let old = self.read_csr(csr, host);
        let new = match op.kind {
            Kind::CsrWrite => Some(operand),
            _ if op.rs1 == 0 && immediate == 0 => None,
            Kind::CsrSet => Some(old | operand),
            _ => Some(old & !operand),
        };
        if new.is_some_and(|new| self.write_csr(csr, new).is_none()) {
            return self.raise(Exception::ReadOnlyCsr(name));
        }
        self.cpu.set(op.rd, if self.xlen == Xlen::Rv32 { extend(old as u32) } else { old });
        self.retire();
        Ok(())
    }
}
