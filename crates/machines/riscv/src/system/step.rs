//! One instruction with the whole machine at hand: whatever the fast loop leaves undone.

use asmlab_core::{Address, Host, Machine, Stop};
use asmlab_mars::processor::{Flow, Operation, WholeBus, index_of};

use super::traps::Exception;
use super::{Rest, System};
use crate::cpu::{Kind, Op, execute};

/// `Err` ends the current call of `run`.
pub(super) type Stepped = Result<(), Stop>;

impl System {
    /// The instruction at `address`: absent in the unused text section, and `None` where no code may be.
    pub(super) fn fetch(&self, address: Address) -> Option<Op> {
        self.code.get(index_of(address)).copied().or_else(|| {
            Some(self.board.fetch(address)?.map_or(Op::ABSENT, |word| Op::decode(word, address, self.xlen)))
        })
    }

    pub(super) fn has_run_off_the_end(&self) -> bool {
        self.fetch(self.pc()).is_some_and(|op| op.kind == Kind::Absent)
    }

    /// The encoding of the instruction being executed.
    pub(super) fn word(&self) -> u32 {
        self.board.peek(self.pc(), 4).unwrap_or(0) as u32
    }

    /// Counts the instruction, and moves on to the next.
    pub(super) fn retire(&mut self) {
        self.retire_to(index_of(self.pc().wrapping_add(4)));
    }

    pub(super) fn retire_to(&mut self, pc: u32) {
        self.cpu.pc = pc;
        self.steps += 1;
    }

    pub(super) fn execute_one(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(op) = self.fetch(self.pc()) else { return self.raise(Exception::BadFetch) };
        let (pc, word) = (self.cpu.pc, if self.board.observer.is_on() { self.word() } else { 0 });
        let mut bus = WholeBus::new(&mut self.board, host, self.steps);
        let flow = execute(&mut self.cpu, &mut bus, op.kind, &op, pc);
        let refused = bus.refused;
        self.board.observer.note(|effects| {
            let is_csr = matches!(op.kind, Kind::CsrWrite | Kind::CsrSet | Kind::CsrClear);
            self.note_registers(word, flow.is_some() || is_csr, effects);
            if let Some(Flow::Jump(_)) = flow {
                effects.transfer = op.transfer(self.pc(), || None);
            }
        });
        let stepped = match (flow, refused) {
            (None, Some(error)) => self.raise(Exception::Access(error, op.rs1)),
            (None, None) => self.system_instruction(&op, host),
            (Some(flow), _) => {
                match flow {
                    Flow::Next => self.retire(),
                    Flow::Jump(target) => self.retire_to(target),
                }
                Ok(())
            }
        };
        if let Some(changed) = self.board.take_changed_text() {
            self.decode(changed);
        }
        stepped
    }

    fn system_instruction(&mut self, op: &Op, host: &mut dyn Host) -> Stepped {
        match op.kind {
            Kind::Absent => return Err(Stop::Halt),
            Kind::Ecall => return self.system_call(host),
            Kind::CsrWrite | Kind::CsrSet | Kind::CsrClear => return self.access_csr(op, host),
            Kind::Uret => self.return_from_trap(),
            Kind::Ebreak => {
                self.retire();
                return Err(Stop::Breakpoint);
            }
            Kind::Wfi => {
                self.retire();
                self.rest = Some(Rest::WaitForInterrupt);
            }
            Kind::Single | Kind::Double => return self.raise(Exception::BadRoundingMode),
            _ => return self.raise(Exception::Illegal),
        }
        Ok(())
    }
}
