//! The run loop, and what happens between instructions.

use std::sync::LazyLock;

use super::{Cause, Cpu, Exception, Reason, TRACE};
use crate::isa::{Op, Size, form_of};

/// What to do for each first word.
type Dispatch = [(Op, Size); 1 << 16];

pub(super) static DISPATCH: LazyLock<Box<Dispatch>> = LazyLock::new(|| {
    let entry = |word| form_of(word).map_or((Op::Illegal, Size::Word), |(form, size)| (form.op, size));
    let entries: Box<[_]> = (0..=u16::MAX).map(entry).collect();
    entries.try_into().expect("there is an entry for each word")
});

impl Cpu {
    /// Runs until [`Cpu::steps`] reaches `step_limit`, [`Cpu::cycles`] reaches `cycle_limit`, or something
    /// needs the caller. Both limits are totals, and the last instruction may end beyond the second.
    ///
    /// It also returns [`Reason::Budget`] on entering the handler of an interrupt or a trace, which is no step.
    pub fn run(&mut self, step_limit: u64, cycle_limit: u64) -> Reason {
        loop {
            if self.is_stopped && !self.has_pending() {
                return Reason::Stopped;
            }
            if self.steps >= step_limit || self.cycles >= cycle_limit {
                return Reason::Budget;
            }
            if self.has_pending() {
                return self.take_pending().err().unwrap_or(Reason::Budget);
            }
            if let Err(reason) = self.run_stretch(step_limit, cycle_limit) {
                return reason;
            }
        }
    }

    /// Executes the instruction at the PC and takes any exception that it raises, but neither an interrupt
    /// nor the trace that follows it. [`Reason::Budget`] means that all went well.
    pub fn step(&mut self) -> Reason {
        self.run_stretch(self.steps + 1, u64::MAX).err().unwrap_or(Reason::Budget)
    }

    /// Completes the `TRAP #15` of a [`Reason::Task`]. It is a step of no cycles, as in EASy68K.
    pub fn finish_task(&mut self) {
        self.pc = self.pc.wrapping_add(2);
        self.steps += 1;
        self.owes_trace = self.system_bits & TRACE != 0;
    }

    fn due_interrupt(&self) -> Option<u8> {
        self.requests.checked_ilog2().map(|level| level as u8).filter(|&level| self.accepts_interrupt(level))
    }

    pub(super) fn has_pending(&self) -> bool {
        self.owes_trace || self.due_interrupt().is_some()
    }

    fn take_pending(&mut self) -> Result<(), Reason> {
        let exception = match self.due_interrupt() {
            Some(level) if !self.owes_trace => {
                self.requests ^= 1 << level;
                Exception { cause: Cause::Interrupt(level), instruction: self.pc }
            }
            _ => Exception { cause: Cause::Trace, instruction: self.instruction },
        };
        self.owes_trace = false;
        if !self.options.takes_exceptions {
            return Err(Reason::Exception(exception));
        }
        self.entries += 1;
        self.take(exception)
    }

    /// Executes at least one instruction, and more for as long as nothing can happen between them.
    fn run_stretch(&mut self, step_limit: u64, cycle_limit: u64) -> Result<(), Reason> {
        let is_traced = self.system_bits & TRACE != 0;
        self.horizon = if is_traced { 0 } else { cycle_limit };
        // Jumps check their targets, so only a PC set from outside can be odd.
        if self.pc & 1 != 0 || self.memory.is_guarded() {
            (self.horizon, self.instruction) = (0, self.pc);
            if self.check_fetch(self.pc).is_err() {
                return self.recover(self.cycles, false);
            }
        }
        let dispatch: &Dispatch = &DISPATCH;
        loop {
            self.run_fast(step_limit);
            let cycles_before = self.cycles;
            let opcode = self.memory.word(self.pc);
            (self.instruction, self.opcode, self.pc) = (self.pc, opcode, self.pc.wrapping_add(2));
            let (op, size) = dispatch[usize::from(opcode)];
            if self.execute(op, size, opcode).is_err() {
                return self.recover(cycles_before, is_traced);
            }
            // Every instruction ends by fetching a word ahead.
            self.cycles += 4;
            self.steps += 1;
            if self.steps >= step_limit || self.cycles >= self.horizon {
                self.owes_trace = is_traced;
                return Ok(());
            }
        }
    }

    /// Deals with an instruction that has given up.
    #[cold]
    fn recover(&mut self, cycles_before: u64, is_traced: bool) -> Result<(), Reason> {
        match self.aborted_by {
            Reason::SimHalt => {
                self.steps += 1;
                Err(Reason::SimHalt)
            }
            Reason::Exception(exception) if self.options.takes_exceptions => {
                self.steps += 1;
                self.take(exception)?;
                self.owes_trace = is_traced && exception.cause.completes_instruction();
                Ok(())
            }
            reason => {
                (self.pc, self.cycles) = (self.instruction, cycles_before);
                Err(reason)
            }
        }
    }
}
