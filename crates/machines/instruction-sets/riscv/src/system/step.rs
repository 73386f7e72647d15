//! One instruction with the whole machine at hand: whatever the fast loop leaves undone.

use asmlab_core::{Address, Host, Stop};
use asmlab_interpreter::{Flow, Operation};
use asmlab_risc::WholeBus;
use asmlab_risc::system::{Rest, Stepped};

use super::System;
use super::traps::Exception;
use crate::cpu::{Kind, Op, execute};
use crate::isa::registers::Csr;

impl System {
    /// The instruction at `address`: absent in the unused text section, and `None` where no code may be.
    pub(super) fn fetch(&self, address: Address) -> Option<Op> {
        let decode = |word| Op::decode(word, address, self.core.code.text, self.xlen);
        let decoded = self.core.code.get(self.core.code.text.index_of(address)).copied();
        decoded.or_else(|| Some(self.core.bus.fetch(address)?.map_or(Op::ABSENT, decode)))
    }

    /// The encoding of the instruction being executed.
    pub(super) fn word(&self) -> u32 {
        self.core.word_at(self.core.pc())
    }

    /// Counts the instruction, and moves on to the next.
    pub(super) fn retire(&mut self) {
        self.core.retire_to(self.core.code.text.index_of(self.core.pc().wrapping_add(4)));
    }

    pub(super) fn step_slowly(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(op) = self.fetch(self.core.pc()) else { return self.raise(Exception::BadFetch) };
        let (pc, word) = (self.core.cpu.pc, if self.core.bus.observer.is_on() { self.word() } else { 0 });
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
                effects.transfer = op.transfer(self.core.pc(), || None);
            }
        });
        match (flow, refused) {
            (None, Some(error)) => self.raise(Exception::Access(error, op.rs1)),
            (None, None) => self.system_instruction(&op, host),
            (Some(flow), _) => {
                let next = self.core.code.text.index_of(self.core.pc().wrapping_add(4));
                self.core.retire_to(if let Flow::Jump(target) = flow { target } else { next });
                Ok(())
            }
        }
    }

    fn system_instruction(&mut self, op: &Op, host: &mut dyn Host) -> Stepped {
        match op.kind {
            Kind::Absent => return Err(Stop::Halt),
            Kind::Ecall => return self.system_call(host),
            Kind::CsrWrite | Kind::CsrSet | Kind::CsrClear => return self.access_csr(op, host),
            Kind::Uret => self.return_from_trap(),
            Kind::Ebreak if self.core.ends_at_break => {
                self.core.steps += 1;
                return Err(Stop::Exit(0));
            }
            Kind::Ebreak => {
                self.retire();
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
