//! Branches, calls, returns and traps.

use super::access::{Ea, sign_extend};
use super::{Abort, Attempt, Cause, Cpu, Reason};
use crate::isa::Size::{self, Byte, Long, Word};

impl Cpu {
    /// Goes on at `target`, at the cost of one more word to refill the chip's queue.
    #[inline(always)]
    pub(super) fn jump(&mut self, target: u32) -> Attempt {
        self.check_fetch(target)?;
        self.pc = target;
        self.cycles += 4;
        Ok(())
    }

    /// A branch's second word is in the queue already, so it costs nothing if the branch is taken.
    #[inline(always)]
    fn branch_target(&self, opcode: u16, size: Size) -> u32 {
        self.pc.wrapping_add(match size {
            Byte => sign_extend(opcode.into(), Byte),
            _ => sign_extend(self.memory.word(self.pc).into(), Word),
        })
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, opcode: u16, size: Size) -> Attempt {
        if self.flags.satisfy(opcode) {
            self.cycles += 2;
            return self.jump(self.branch_target(opcode, size));
        }
        if size == Word {
            self.fetch();
        }
        self.cycles += 4;
        Ok(())
    }

    pub(super) fn branch_to_subroutine(&mut self, opcode: u16, size: Size) -> Attempt {
        let target = self.branch_target(opcode, size);
        self.cycles += 2;
        self.push(Long, self.pc.wrapping_add(if size == Word { 2 } else { 0 }))?;
        self.pc = target;
        self.jump(target)
    }

    #[inline(always)]
    pub(super) fn count_and_branch(&mut self, opcode: u16) -> Attempt {
        let (target, register) = (self.branch_target(opcode, Word), usize::from(opcode & 7));
        self.pc = self.pc.wrapping_add(2);
        if self.flags.satisfy(opcode) {
            self.cycles += 8;
            return Ok(());
        }
        self.cycles += 2;
        // The chip fetches from the target before it knows whether the count has run out.
        let (next, count) = (self.pc, self.registers[register] as u16);
        self.jump(target)?;
        self.set_low(register, Word, count.wrapping_sub(1).into());
        if count == 0 {
            self.pc = next;
            self.cycles += 4;
        }
        Ok(())
    }

    pub(super) fn jump_to(&mut self, ea: Ea, is_call: bool) -> Attempt {
        let target = self.address(ea);
        self.cycles -= u64::from(ea.cycles_from_queue());
        let next = self.pc;
        if !is_call {
            self.pc = self.instruction.wrapping_add(2);
        }
        self.jump(target)?;
        if is_call { self.push(Long, next) } else { Ok(()) }
    }

    /// `rte`, or `rtr` for the condition codes alone.
    pub(super) fn return_with_status(&mut self, is_whole: bool) -> Attempt {
        if is_whole {
            self.require_supervisor()?;
        }
        let (status, target) = (self.pop(Word)?, self.pop(Long)?);
        self.set_status(status, is_whole);
        self.jump(target)
    }

    pub(super) fn check_bounds(&mut self, ea: Ea, dn: usize) -> Attempt {
        let (bound, value) = (self.load(ea, Word)? as i16, self.registers[dn] as i16);
        self.flags.test(Word, self.registers[dn]);
        // The chip leaves early if the difference is negative or has overflowed.
        let is_early = bound.checked_sub(value).is_none_or(|room| room < 0);
        self.cycles += if is_early { 4 } else { 6 };
        if value < 0 || value > bound { Err(self.raise(Cause::Chk { value, bound })) } else { Ok(()) }
    }

    pub(super) fn stop(&mut self) -> Attempt {
        self.require_supervisor()?;
        self.set_sr(self.memory.word(self.pc));
        self.pc = self.pc.wrapping_add(2);
        self.is_stopped = true;
        Ok(())
    }

    /// Deals with a word that is no instruction of the chip's.
    #[cold]
    pub(super) fn reject(&mut self, opcode: u16) -> Abort {
        if opcode == 0xffff && self.memory.word(self.pc) == 0xffff && self.options.has_simhalt {
            self.pc = self.pc.wrapping_add(2);
            return self.abort(Reason::SimHalt);
        }
        self.refuse(match opcode >> 12 {
            0xa => Cause::LineA,
            0xf => Cause::LineF,
            _ => Cause::Illegal,
        })
    }
}
