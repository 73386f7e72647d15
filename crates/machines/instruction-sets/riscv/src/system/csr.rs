//! The control and status registers.

use asmlab_core::Host;
use asmlab_risc::Details;
use asmlab_risc::system::Stepped;

use super::System;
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
        let Some((name, csr)) = registers::numbered_csr(number) else {
            return self.raise(Exception::NoSuchCsr(number));
        };
        // An instruction has a register or an immediate, and the other is zero.
        let immediate =
            Details::of(&self.core.program).wide_operands.get(&self.core.pc()).copied().unwrap_or(op.imm);
        let operand = self.core.cpu.get(op.rs1) | immediate as u64;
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
        self.core.cpu.set(op.rd, if self.xlen == Xlen::Rv32 { extend(old as u32) } else { old });
        self.retire();
        Ok(())
    }
}
