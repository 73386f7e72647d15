//! Where programs spend their time: a handler for each opcode, which ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps. Nothing relies on that, because a burst is short.
//!
//! Steps and T-states share one counter, so an instruction's book-keeping is one addition. R, Q and the
//! other latches that depend on the last instruction are worked out from the step count when they are read.

use super::{Cpu, Ports, State};
use crate::isa::Model;
use crate::isa::timing::{FETCH, Timing};

/// The counter holds the steps below this bit, and from it up the T-states left, less one.
const STEP_BITS: u32 = u16::BITS;
/// In T-states. Without optimisation, each instruction of a burst is a stack frame.
const LONGEST_BURST: u64 = if cfg!(debug_assertions) { 1 << 9 } else { 1 << 13 };

/// The state of a burst that is not in the host's registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Burst {
    /// B, D, H, C, E and L. Reading a pair whole just after writing a half would stall the host.
    pub(super) halves: [u8; 6],
    /// The step of the last instruction of each kind, or 0.
    wrote_flags: u16,
    pub(super) ei: u16,
    pub(super) ld_a_ir: u16,
    /// R less the steps.
    refresh: u8,
}

/// A handler's arguments: six, because with one on the stack the calls would not become jumps.
/// Every method is inlined, so that none of them needs an address.
pub(super) struct Run<'r, 'p, const INTEL: bool> {
    pub(super) cpu: &'r mut Cpu,
    pub(super) pc: u16,
    counter: i64,
    pub(super) a: u8,
    pub(super) f: u8,
    pub(super) ports: &'r mut &'p mut dyn Ports,
}

/// Returns the counter at the end of the burst.
type Handler = fn(&mut Cpu, u16, i64, u8, u8, &mut &mut dyn Ports) -> i64;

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
        let counter = run.go_on(Flow::Next);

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

/// The handlers that call `$method::<OPCODE>`, for each opcode in turn.
macro_rules! page {
    ($method:ident $arguments:tt) => { page!(@rows $method $arguments [] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    (@rows $method:ident $arguments:tt [$($done:tt)*] $row:tt $($rows:tt)*) => {
        page!(@rows $method $arguments [
            $($done)* $row 0 $row 1 $row 2 $row 3 $row 4 $row 5 $row 6 $row 7
            $row 8 $row 9 $row 10 $row 11 $row 12 $row 13 $row 14 $row 15
        ] $($rows)*)
    };
    (@rows $method:ident $arguments:tt [$($row:tt $column:tt)*]) => {
        [$(|cpu, pc, counter, a, f, ports| {
            let mut run = Run::<INTEL> { cpu, ports, counter, pc, a, f };
            let flow = run.$method::<{ 16 * $row + $column }> $arguments;
            run.go_on(flow)
        },)*]
    };
}

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    const MAIN: [Handler; 256] = page!(opcode());
    const BITS: [Handler; 256] = page!(bit_opcode());
    const EXTENDED: [Handler; 256] = page!(extended_opcode());
    const IX: [Handler; 256] = page!(indexed_opcode(0));
    const IY: [Handler; 256] = page!(indexed_opcode(1));

    #[inline(always)]
    fn go_on(mut self, flow: Flow) -> i64 {
        let page = match flow {
            Flow::Next if self.counter >= 0 => &Self::MAIN,
            Flow::SameStep => &Self::MAIN,
            // The 8080 has no prefixes, so its pages for them need not exist.
            Flow::Bits => &Run::<false>::BITS,
            Flow::Extended => &Run::<false>::EXTENDED,
            Flow::Ix => &Run::<false>::IX,
            Flow::Iy => &Run::<false>::IY,
            Flow::Next | Flow::Halt => return leave(self.cpu, self.pc, self.counter, self.a, self.f),
        };
        let handler = page[usize::from(self.fetch())];
        handler(self.cpu, self.pc, self.counter, self.a, self.f, self.ports)
    }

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

#[cold]
#[inline(never)]
fn leave(cpu: &mut Cpu, pc: u16, counter: i64, a: u8, f: u8) -> i64 {
    (cpu.state.pc, cpu.state.a, cpu.state.f) = (pc, a, f);
    // If the optimiser knew the result, each handler would keep it across a real call.
    std::hint::black_box(counter)
}
