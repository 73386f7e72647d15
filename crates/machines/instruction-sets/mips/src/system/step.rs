//! One instruction with the whole machine at hand: whatever the fast loop leaves undone.

use asmlab_core::{Address, Host, Stop};
use asmlab_interpreter::{Flow, Operation};
use asmlab_risc::memory::{Access, AccessError};
use asmlab_risc::system::{Core, Stepped};
use asmlab_risc::{Trap, WholeBus};

use super::effects::note_registers;
use super::traps::Exception;
use super::{System, op_at};
use crate::cpu::{Kind, Op, does_nothing, execute, in_order};

impl System {
    /// The instruction at `address`: absent in an unused part of a text section, and `None` where no code may be.
    pub(super) fn fetch(&self, address: Address) -> Option<Op> {
        if let Some(op) = self
            .core
            .code
            .get(self.core.code.text.index_of(address))
            .or_else(|| self.kernel_code.get(&address))
        {
            Some(*op)
        } else {
            Some(
                self.core
                    .bus
                    .fetch(address)?
                    .map_or(Op::ABSENT, |_| op_at(&self.core.bus, &self.core.program, address, self.variant)),
            )
        }
    }

    /// The next instruction's encoding.
    pub(super) fn word(&self) -> u32 {
        self.variant.instruction(self.core.word_at(self.core.pc()))
    }

    pub(super) fn has_code_at(&self, address: Address) -> bool {
        self.fetch(address).is_some_and(|op| op.kind != Kind::Absent)
    }

    /// Counts the instruction, and moves on to the next.
    pub(super) fn retire(&mut self) {
        let next = self.core.cpu.after_slot.take().unwrap_or(self.next_index());
        self.core.retire_to(next);
    }

    fn next_index(&self) -> u32 {
        self.core.code.text.index_of(self.core.pc().wrapping_add(4))
    }

    pub(super) fn step_slowly(&mut self, host: &mut dyn Host) -> Stepped {
        // MARS calls no handler for a jump that leads nowhere.
        let Some(op) = self.fetch(self.core.pc()) else {
            self.core.bus.post_mortem.trap = Some(Trap::Fetch);
            return Err(Stop::Fault(self.bad_jump().into()));
        };
        let pc = self.core.pc();
        let word = self.core.bus.observer.is_on().then(|| self.word());
        let is_idle = word.is_some() && does_nothing(&self.core.cpu, &op);
        let mut bus = WholeBus::new(&mut self.core.bus, host, self.core.steps);
        let flow = execute(&mut self.core.cpu, &mut bus, op.kind, &op, pc);
        let refused = bus.refused;
        self.core.bus.observer.note(|effects| {
            let has_completed = flow.is_some() || matches!(op.action, Kind::Mfc0 | Kind::Mtc0);
            note_registers(word.unwrap_or(0), has_completed && !is_idle, effects);
            if let Some(Flow::Jump(_)) = flow {
                effects.has_jumped = true;
                effects.transfer = op.transfer(self.core.pc(), || self.fetch(self.core.pc().wrapping_sub(4)));
            }
        });
        match (flow, refused) {
            (None, Some(error)) => self.raise(Exception::Access(error, op.rs1)),
            (None, None) => self.system_instruction(op, host),
            (Some(flow), _) => {
                self.core.retire_to(if let Flow::Jump(target) = flow { target } else { self.next_index() });
                Ok(())
            }
        }
    }

    /// Loads or stores a double that is not at a multiple of 8. MARS refuses it, SPIM needs only its words to be
    /// aligned, and Linux emulates the access.
    fn access_misaligned_double(&mut self, op: Op, host: &mut dyn Host) -> Stepped {
        let Core { cpu, bus, steps, .. } = &mut self.core;
        let (access, register, offset) = match op.action {
            Kind::Ldc1 | Kind::BigLdc1 => (Access::Load, op.rs2, op.imm),
            Kind::Ldxc1 => (Access::Load, op.rd, cpu.get(op.rs2)),
            Kind::Sdxc1 => (Access::Store, op.imm as u8, cpu.get(op.rs2)),
            _ => (Access::Store, op.rs2, op.imm),
        };
        let address = cpu.get(op.rs1).wrapping_add(offset);
        let in_order = |bits| in_order(bits, 8, self.variant.is_big_endian);
        let outcome = match access {
            _ if !(self.variant.is_spim || self.variant.is_executable) => {
                Err(AccessError { access, address, size: 8, alignment: 8 })
            }
            Access::Load => {
                bus.load(address, 8, *steps, host).map(|bits| cpu.set_pair(register, in_order(bits)))
            }
            _ => bus.store(address, 8, in_order(cpu.pair(register)), *steps, host),
        };
        if let Err(error) = outcome {
            return self.raise(Exception::Access(error, op.rs1));
        }
        let word = self.word();
        self.core.bus.observer.note(|effects| note_registers(word, true, effects));
        self.retire();
        Ok(())
    }

    fn system_instruction(&mut self, op: Op, host: &mut dyn Host) -> Stepped {
        use Kind::*;
        let exception = match op.action {
            Absent => return Err(Stop::Halt),
            Syscall => return self.system_call(host),
            Mfc0 | Mtc0 | Eret => {
                self.control_instruction(op);
                return Ok(());
            }
            Add | Addi | Sub => Exception::Overflow(op),
            Tge | Tgeu | Tlt | Tltu | Teq | Tne => Exception::Trap(op),
            Ldc1 | Sdc1 | BigLdc1 | BigSdc1 | Ldxc1 | Sdxc1 => {
                return self.access_misaligned_double(op, host);
            }
            ExactSingle | ExactDouble | Ctc1 => Exception::Float,
            Break => Exception::Break(op.imm),
            OddPair => Exception::OddPair(op.rs1),
            _ => Exception::Illegal,
        };
        self.raise(exception)
    }
}
