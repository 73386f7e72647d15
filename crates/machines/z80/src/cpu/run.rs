//! The run loop, and the state that it keeps in the host's registers.
//!
//! Steps and T-states share one counter, so an instruction's book-keeping is one addition. R, Q and the
//! other latches that depend on the last instruction are worked out from the step count when they are read.

use super::{Cpu, Ports};
use crate::isa::Model;
use crate::isa::timing::{FETCH, Timing};

/// The counter holds the steps below this bit, and from it up the T-states left, less one.
const STEP_BITS: u32 = 24;
const STEP_MASK: u32 = (1 << STEP_BITS) - 1;
/// Few enough T-states that the steps never fill their bits.
const LONGEST_BURST: u64 = 1 << (STEP_BITS + 1);

/// What a burst notes about its instructions.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    /// The counter at the last instruction of each kind.
    pub(super) wrote_flags: u32,
    pub(super) ei: u32,
    pub(super) ld_a_ir: u32,
    /// R less the steps.
    pub(super) refresh: u8,
}

impl Default for Marks {
    fn default() -> Self {
        Self { wrote_flags: STEP_MASK, ei: STEP_MASK, ld_a_ir: STEP_MASK, refresh: 0 }
    }
}

/// A burst of instructions. Every method is inlined into the loop, so that no field needs an address.
pub(super) struct Run<'r, const INTEL: bool> {
    pub(super) cpu: &'r mut Cpu,
    pub(super) ports: &'r mut dyn Ports,
    pub(super) counter: i64,
    pub(super) pc: u16,
    pub(super) a: u8,
    pub(super) f: u8,
    pub(super) bc: u16,
    pub(super) de: u16,
    pub(super) hl: u16,
}

/// What follows an opcode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    /// It was a prefix with no effect, and the next opcode is part of the same step.
    SameStep,
    Halt,
}

/// Calls `$run.$method::<OPCODE>(...)` for the opcode that `$opcode` holds.
macro_rules! dispatch {
    ($opcode:expr, $run:ident.$method:ident $arguments:tt) => {
        dispatch!(@rows $opcode, $run $method $arguments [] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@rows $opcode:expr, $run:ident $method:ident $arguments:tt [$($done:tt)*] $row:tt $($rows:tt)*) => {
        dispatch!(@rows $opcode, $run $method $arguments [
            $($done)* $row 0 $row 1 $row 2 $row 3 $row 4 $row 5 $row 6 $row 7
            $row 8 $row 9 $row 10 $row 11 $row 12 $row 13 $row 14 $row 15
        ] $($rows)*)
    };
    (@rows $opcode:expr, $run:ident $method:ident $arguments:tt [$($row:tt $column:tt)*]) => {
        match $opcode {
            $(super::run::Opcode::<$row, $column>::VALUE => $run.$method::<{ 16 * $row + $column }> $arguments,)*
        }
    };
}
pub(super) use dispatch;

/// Lets [`dispatch`] spell an opcode as a pattern.
pub(super) struct Opcode<const ROW: u8, const COLUMN: u8>;

impl<const ROW: u8, const COLUMN: u8> Opcode<ROW, COLUMN> {
    pub(super) const VALUE: u8 = 16 * ROW + COLUMN;
}

impl Cpu {
    /// Executes whole instructions until there have been `steps` more, or `cycles` more T-states, or a `halt`.
    pub fn run(&mut self, ports: &mut dyn Ports, steps: u64, cycles: u64) {
        let (last_step, last_cycle) = (self.steps.saturating_add(steps), self.cycles.saturating_add(cycles));
        while !self.state.halted && self.steps < last_step && self.cycles < last_cycle {
            // No instruction is quicker than a fetch, so the steps cannot overrun.
            let safe = (last_step - self.steps).saturating_mul(FETCH.into());
            let cycles = safe.min(last_cycle - self.cycles).min(LONGEST_BURST);
            match self.model {
                Model::Z80 => self.burst::<false>(ports, cycles as i64),
                Model::I8080 => self.burst::<true>(ports, cycles as i64),
            }
        }
    }

    #[inline(never)]
    fn burst<const INTEL: bool>(&mut self, ports: &mut dyn Ports, cycles: i64) {
        let super::State { pc, a, f, bc, de, hl, r, .. } = self.state;
        self.marks = Marks { refresh: r, ..Marks::default() };
        let counter = (cycles - 1) << STEP_BITS;
        let mut run = Run::<INTEL> { cpu: self, ports, counter, pc, a, f, bc, de, hl };
        loop {
            match dispatch!(run.fetch(), run.opcode()) {
                Flow::Next if run.counter < 0 => break,
                Flow::Next | Flow::SameStep => {}
                Flow::Halt => break,
            }
        }
        let (steps, r) = (run.steps(), run.r());
        let Run { counter, pc, a, f, bc, de, hl, .. } = run;
        let was_last = |mark: u32| mark & STEP_MASK == steps;
        let q = if was_last(self.marks.wrote_flags) { f } else { 0 };
        let (after_ei, after_ld_a_ir) = (was_last(self.marks.ei), was_last(self.marks.ld_a_ir));
        self.state = super::State { pc, a, f, bc, de, hl, r, q, after_ei, after_ld_a_ir, ..self.state };
        self.steps += u64::from(steps);
        self.cycles += (cycles - 1 - (counter >> STEP_BITS)) as u64;
    }
}

impl<const INTEL: bool> Run<'_, INTEL> {
    /// Counts an instruction, before its effects.
    #[inline(always)]
    pub(super) fn count(&mut self, timing: Timing) {
        self.counter += 1;
        self.spend(timing.plain);
    }

    /// Counts what an instruction takes more because its condition holds.
    #[inline(always)]
    pub(super) fn count_taken(&mut self, timing: Timing) {
        self.spend(timing.taken - timing.plain);
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, t_states: u8) {
        self.counter -= i64::from(t_states) << STEP_BITS;
    }

    /// Counts a prefix's fetch in R.
    #[inline(always)]
    pub(super) fn count_prefix(&mut self) {
        self.cpu.marks.refresh = self.cpu.marks.refresh.wrapping_add(1);
    }

    #[inline(always)]
    fn steps(&self) -> u32 {
        self.counter as u32 & STEP_MASK
    }

    #[inline(always)]
    pub(super) fn r(&self) -> u8 {
        self.cpu.state.r & 0x80 | self.cpu.marks.refresh.wrapping_add(self.counter as u8) & 0x7f
    }

    #[inline(always)]
    pub(super) fn set_r(&mut self, value: u8) {
        self.cpu.state.r = value;
        self.cpu.marks.refresh = value.wrapping_sub(self.counter as u8);
    }

    /// Q as the last instruction left it.
    #[inline(always)]
    pub(super) fn q(&self) -> u8 {
        match self.steps() - 1 {
            0 => self.cpu.state.q,
            last if last == self.cpu.marks.wrote_flags & STEP_MASK => self.f,
            _ => 0,
        }
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        if !INTEL {
            self.cpu.marks.wrote_flags = self.counter as u32;
        }
    }

    #[inline(always)]
    pub(super) fn latch(&mut self, address: u16) {
        if !INTEL {
            self.cpu.state.wz = address;
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, address: u16) -> u8 {
        self.cpu.memory[usize::from(address)]
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.cpu.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self) -> u8 {
        let byte = self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self) -> u16 {
        let word = self.cpu.word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        word
    }

    /// Fetches the address of a word, and leaves the latch as an access to that word does.
    #[inline(always)]
    pub(super) fn fetch_address(&mut self) -> u16 {
        let address = self.fetch_word();
        self.latch(address.wrapping_add(1));
        address
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        let sp = self.cpu.state.sp.wrapping_sub(2);
        self.cpu.state.sp = sp;
        self.cpu.set_word(sp, value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let sp = self.cpu.state.sp;
        self.cpu.state.sp = sp.wrapping_add(2);
        self.cpu.word(sp)
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.latch(target);
    }

    /// BC, DE, HL or SP, by its number in opcodes. `index` chooses IX or IY in place of HL.
    #[inline(always)]
    pub(super) fn pair(&self, number: u8, index: Option<usize>) -> u16 {
        match (number & 3, index) {
            (0, _) => self.bc,
            (1, _) => self.de,
            (2, None) => self.hl,
            (2, Some(index)) => self.cpu.state.index[index],
            _ => self.cpu.state.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, number: u8, index: Option<usize>, value: u16) {
        match (number & 3, index) {
            (0, _) => self.bc = value,
            (1, _) => self.de = value,
            (2, None) => self.hl = value,
            (2, Some(index)) => self.cpu.state.index[index] = value,
            _ => self.cpu.state.sp = value,
        }
    }

    /// B, C, D, E, H, L, the byte at `address`, or A, by its number in opcodes.
    #[inline(always)]
    pub(super) fn operand(&self, number: u8, index: Option<usize>, address: u16) -> u8 {
        match number & 7 {
            6 => self.read(address),
            7 => self.a,
            half => self.pair(half / 2, index).to_be_bytes()[usize::from(half % 2)],
        }
    }

    #[inline(always)]
    pub(super) fn set_operand(&mut self, number: u8, index: Option<usize>, address: u16, value: u8) {
        match number & 7 {
            6 => self.write(address, value),
            7 => self.a = value,
            half => {
                let (old, value) = (self.pair(half / 2, index), u16::from(value));
                let new = if half % 2 == 0 { old & 0xff | value << 8 } else { old & 0xff00 | value };
                self.set_pair(half / 2, index, new);
            }
        }
    }
}
