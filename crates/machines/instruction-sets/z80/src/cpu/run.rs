//! Running in bursts of instructions.
//!
//! Steps and T-states share one counter, so an instruction's book-keeping is one addition. R, Q and the
//! other latches that depend on the last instruction are worked out from the step count when they are read.

use super::{Cpu, Ports, State};
use crate::isa::Model;
use crate::isa::timing::{FETCH, Timing};

const IS_FOR_BROWSER: bool = cfg!(any(target_family = "wasm", feature = "browser-loop"));
/// The counter holds the steps below this bit, and from it up the T-states left, less one.
const STEP_BITS: u32 = u16::BITS;
/// In T-states. Without optimisation, each instruction of a burst is a stack frame.
const LONGEST_BURST: u64 = if cfg!(debug_assertions) { 1 << 9 } else { 1 << 13 };

/// The state of a burst that is not in the host's registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Burst {
    /// B, D, H, C, E and L. Reading a pair whole just after writing a half would stall the host.
    pub(super) halves: [u8; 6],
    /// The steps of the last instruction that wrote the flags, of the last `ei`, and of the last `ld a,i` or `ld
    /// a,r`. Each is 0 if there was none in this burst.
    wrote_flags: u16,
    pub(super) ei: u16,
    pub(super) ld_a_ir: u16,
    /// R minus the number of steps in this burst.
    refresh: u8,
}

/// A handler's arguments: six, because with one on the stack the calls would not become jumps.
/// Every method is inlined, so that none of them needs an address.
pub(super) struct Run<'r, 'p, const INTEL: bool> {
    pub(super) cpu: &'r mut Cpu,
    pub(super) pc: u16,
    pub(super) counter: i64,
    pub(super) a: u8,
    pub(super) f: u8,
    pub(super) ports: &'r mut &'p mut dyn Ports,
}

/// What follows an opcode.
#[derive(Clone, Copy)]
pub(super) enum Flow {
    Next,
    Halt,
    /// It was a prefix with no effect, and the next opcode is part of the same step.
    SameStep,
    Bits,
    Extended,
    Ix,
    Iy,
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

    fn burst<const INTEL: bool>(&mut self, mut ports: &mut dyn Ports, cycles: i64) {
        let State { pc, a, f, bc, de, hl, r, .. } = self.state;
        let [[b, c], [d, e], [h, l]] = [bc, de, hl].map(u16::to_be_bytes);
        self.burst = Burst { halves: [b, d, h, c, e, l], refresh: r, ..Burst::default() };
        let run = Run::<INTEL> { cpu: self, pc, counter: (cycles - 1) << STEP_BITS, a, f, ports: &mut ports };
        let counter = if const { IS_FOR_BROWSER } { run.switch() } else { run.go_on(Flow::Next) };

        let (burst, state, steps) = (self.burst, &mut self.state, counter as u16);
        let [b, d, h, c, e, l] = burst.halves;
        [state.bc, state.de, state.hl] = [[b, c], [d, e], [h, l]].map(u16::from_be_bytes);
        state.r = state.r & 0x80 | burst.refresh.wrapping_add(steps as u8) & 0x7f;
        state.q = if burst.wrote_flags == steps { state.f } else { 0 };
        (state.after_ei, state.after_ld_a_ir) = (burst.ei == steps, burst.ld_a_ir == steps);
        self.steps += u64::from(steps);
        self.cycles += (cycles - 1 - (counter >> STEP_BITS)) as u64;
    }
}

/// Calls a macro with these arguments, and then the row and column of every opcode.
macro_rules! with_opcodes {
    ($then:ident $arguments:tt) => { with_opcodes!($then $arguments [] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($then:ident $arguments:tt [$($done:tt)*] $row:tt $($rows:tt)*) => {
        with_opcodes!($then $arguments [
            $($done)* $row 0 $row 1 $row 2 $row 3 $row 4 $row 5 $row 6 $row 7
            $row 8 $row 9 $row 10 $row 11 $row 12 $row 13 $row 14 $row 15
        ] $($rows)*)
    };
    ($then:ident $arguments:tt $opcodes:tt) => { $then!($arguments $opcodes) };
}
pub(super) use with_opcodes;

impl<const INTEL: bool> Run<'_, '_, INTEL> {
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
        self.cpu.burst.refresh = self.cpu.burst.refresh.wrapping_add(1);
    }

    /// The number of the current step within the burst, from 1.
    #[inline(always)]
    pub(super) fn step(&self) -> u16 {
        self.counter as u16
    }

    #[inline(always)]
    pub(super) fn r(&self) -> u8 {
        self.cpu.state.r & 0x80 | self.cpu.burst.refresh.wrapping_add(self.counter as u8) & 0x7f
    }

    #[inline(always)]
    pub(super) fn set_r(&mut self, value: u8) {
        self.cpu.state.r = value;
        self.cpu.burst.refresh = value.wrapping_sub(self.counter as u8);
    }

    /// Q as the last instruction left it.
    #[inline(always)]
    pub(super) fn q(&self) -> u8 {
        match self.step() - 1 {
            0 => self.cpu.state.q,
            last if last == self.cpu.burst.wrote_flags => self.f,
            _ => 0,
        }
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        if !INTEL {
            self.cpu.burst.wrote_flags = self.step();
        }
    }
}
