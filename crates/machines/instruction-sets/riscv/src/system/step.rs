//! One instruction with the whole machine at hand: whatever the fast loop leaves undone.

use asmlab_core::{Address, Host, Stop};
use asmlab_interpreter::{Flow, Operation};
use asmlab_risc::WholeBus;
use asmlab_risc::memory::{Access, AccessError};
use asmlab_risc::system::{Rest, Stepped};

use super::System;
use super::traps::Exception;
use crate::cpu::{Kind, LOAD_RESERVED, Op, execute};
use crate::isa::registers::Csr;

impl System {
    /// Counts the instruction, and moves on to the next.
    pub(super) fn retire(&mut self) {
        self.retire_over(4);
    }

    fn retire_over(&mut self, size: u8) {
        self.core.retire_to(self.core.code.text.index_of(self.core.pc().wrapping_add(size.into())));
    }

    pub(super) fn step_slowly(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(op) = self.fetch(self.core.pc()) else { return self.raise(Exception::BadFetch) };
        if let Some(exception) = self.forbidden(&op) {
            return self.raise(exception);
        }
        let (pc, word) = (self.core.pc(), if self.core.bus.observer.is_on() { self.word() } else { 0 });
        let fcsr = self.core.cpu.fcsr;
        let mut bus = WholeBus::new(&mut self.core.bus, host, self.core.steps);
        let flow = execute(&mut self.core.cpu, &mut bus, op.kind, &op, pc);
        let refused = bus.refused;
        self.core.bus.observer.note(|effects| {
            let is_csr = matches!(op.kind, Kind::CsrWrite | Kind::CsrSet | Kind::CsrClear);
            self.note_registers(word, flow.is_some() || is_csr, effects);
            if self.core.cpu.fcsr != fcsr {
                effects.writes.extend(self.csr_index(Csr::Fcsr as i64));
            }
            if let Some(Flow::Jump(_)) = flow {
                effects.has_jumped = true;
                effects.transfer = op.transfer(self.core.pc(), || None);
            }
        });
        match (flow, refused) {
            (None, Some(error)) => {
                let access = self.access_of(&op).map_or(error.access, |own| own.access);
                self.raise(Exception::Access(AccessError { access, ..error }, op.rs1))
            }
            (None, None) => self.system_instruction(&op, host),
            (Some(flow), _) => {
                match flow {
                    Flow::Jump(target) => self.core.retire_to(target),
                    Flow::Next => self.retire_over(op.size),
                }
                Ok(())
            }
        }
    }

    /// The access that an instruction is about to make, as if it were refused. A change in place counts as a store.
    pub(super) fn access_of(&self, op: &Op) -> Option<AccessError> {
        use Kind::*;
        let size = op.kind.access_size()?;
        let is_store = matches!(op.kind, Sb | Sh | Sw | Sd | Fsw | Fsd)
            || matches!(op.kind, Atomic | AtomicW) && op.rs3 != LOAD_RESERVED;
        let address = (self.core.cpu.get(op.rs1) as Address).wrapping_add_signed(op.imm);
        Some(AccessError {
            access: if is_store { Access::Store } else { Access::Load },
            address,
            size,
            alignment: 1,
        })
    }

    fn system_instruction(&mut self, op: &Op, host: &mut dyn Host) -> Stepped {
        match op.kind {
            Kind::Absent => return Err(Stop::Halt),
            Kind::Ecall => return self.system_call(host),
            Kind::CsrWrite | Kind::CsrSet | Kind::CsrClear => return self.access_csr(op, host),
            Kind::Uret if self.core.control.machine.is_none() => self.return_from_trap(),
            Kind::Mret => return self.return_from_machine_mode(),
            Kind::Atomic | Kind::AtomicW if let Some(error) = self.access_of(op) => {
                return self
                    .raise(Exception::Access(AccessError { alignment: error.size as u32, ..error }, op.rs1));
            }
            Kind::Ebreak if self.is_semihosting() => return self.semihost(host),
            Kind::Ebreak if self.core.ends_at_break => {
                self.core.steps += 1;
                return Err(Stop::Exit(0));
            }
            Kind::Ebreak if self.has_machine_handler() => return self.raise(Exception::Breakpoint),
            Kind::Ebreak => {
                self.retire_over(op.size);
                return Err(Stop::Breakpoint);
            }
            Kind::Wfi => {
                self.retire();
                self.core.rest = Some(Rest::Waiting);
            }
            Kind::Single | Kind::Double => return self.raise(Exception::BadRoundingMode),
            _ => return self.raise(Exception::Illegal),
        }
        Ok(())
    }
}
