//! The debugger's run loop, which follows calls and pauses at breakpoints.

use asmlab_core::{Address, Follower, Link, Transfer};

use super::memory::ADDRESS_MASK;
use super::run::DISPATCH;
use super::{Cpu, Reason, SP, TRACE};
use crate::isa::{Op, Size};

impl Cpu {
    /// As [`Cpu::run`], with each instruction shown to `follower`. It ends before any that is out of the ordinary.
    pub fn skim(&mut self, step_limit: u64, cycle_limit: u64, follower: &mut Follower) {
        let is_traced = self.system_bits & TRACE != 0;
        if is_traced || self.is_stopped || self.has_pending() || self.needs_check(self.pc, Size::Word) {
            return;
        }
        while self.steps < step_limit && self.cycles < cycle_limit {
            let (site, (op, _)) = (self.pc, DISPATCH[usize::from(self.memory.word(self.pc))]);
            if matches!(op, Op::MoveToSr | Op::LogicOnStatus | Op::Rte | Op::Stop | Op::Trap | Op::Illegal) {
                return;
            }
            // Without protection, an instruction that fails has written no memory, and so can be undone.
            let before = (self.registers, self.flags);
            let takes_exceptions = std::mem::take(&mut self.options.takes_exceptions);
            let reason = self.step();
            self.options.takes_exceptions = takes_exceptions;
            if reason != Reason::Budget {
                (self.registers, self.flags) = before;
                return;
            }
            if !follower.follow(self.transfer(op, site), self.pc & ADDRESS_MASK) {
                return;
            }
        }
    }

    /// What the instruction at `site` means for the calls, now that it has run.
    #[inline]
    pub fn transfer(&self, op: Op, site: Address) -> Option<Transfer> {
        let sp = self.registers[SP];
        match op {
            Op::Bsr | Op::Jsr => {
                let (site, returns_to) = (site & ADDRESS_MASK, self.memory.long(sp) & ADDRESS_MASK);
                Some(Transfer::Call(Link { site, returns_to, stack: Some(sp.wrapping_add(4)) }))
            }
            Op::Rts | Op::Rtr => Some(Transfer::Return { stack: Some(sp) }),
            Op::Rte => Some(Transfer::TrapReturn),
            Op::Jmp => Some(Transfer::Indirect),
            _ => None,
        }
    }
}
