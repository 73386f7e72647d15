//! When to type the next byte of a script.
//!
//! A program gets one only while it waits. BASIC looks for Ctrl-C as it runs and throws away what else it finds, which
//! would be the rest of the script.

use asmlab_z80::{Cpu, State};

/// In steps. The machine is first copied after so many, and then at each doubling.
const FIRST_SNAPSHOT: u64 = 128;
const LONGEST_ROUND: u64 = 1 << 14;
/// A loop of few instructions that lasts this long does more than go over the memory once.
const SMALL_LOOP: usize = 48;
const LONG_IN_A_SMALL_LOOP: u64 = 1 << 19;
/// Half a minute at 4 MHz.
const LONG_IN_ANY_LOOP: u64 = 1 << 24;
/// Looks at an empty receiver, with at most so many steps between them. No interpreter's statement is as quick.
const TIGHT_LOOP: u64 = 32;
const TIGHT_POLLS: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Occupation {
    Working,
    Waiting,
    /// Only input can change what it does.
    Stuck,
}

/// What a program has done since it last sent or got a byte.
#[derive(Clone, Default)]
pub(super) struct Typist {
    steps: u64,
    snapshot: Option<(State, Vec<u8>)>,
    repeats: bool,
    /// The instructions of the loop that it seems to be in, and the step since which it has been.
    addresses: Vec<u16>,
    loop_start: u64,
    tight_polls: u64,
    last_poll: u64,
}

impl Typist {
    pub(super) fn note_poll(&mut self) {
        self.tight_polls = if self.steps - self.last_poll <= TIGHT_LOOP { self.tight_polls + 1 } else { 0 };
        self.last_poll = self.steps;
    }

    /// Looks at the processor before each of its instructions.
    pub(super) fn watch(&mut self, cpu: &Cpu) -> Occupation {
        self.steps += 1;
        let (steps, pc) = (self.steps, cpu.state.pc);
        if !self.addresses.contains(&pc) {
            if self.addresses.len() == SMALL_LOOP {
                self.addresses.clear();
                self.loop_start = steps;
            }
            self.addresses.push(pc);
        }
        let state = || State { r: 0, ..cpu.state };
        if steps >= FIRST_SNAPSHOT && (steps.is_power_of_two() || steps % LONGEST_ROUND == 0) {
            self.snapshot = Some((state(), cpu.memory.to_vec()));
        } else if let Some((old, memory)) =
            self.snapshot.as_ref().filter(|(old, _)| old.pc == pc && !self.repeats)
        {
            self.repeats = *old == state() && *memory == cpu.memory;
        }
        let in_small_loop = steps - self.loop_start;
        if self.repeats || in_small_loop >= LONG_IN_ANY_LOOP {
            Occupation::Stuck
        } else if self.tight_polls >= TIGHT_POLLS
            || in_small_loop >= LONG_IN_A_SMALL_LOOP
            || steps >= LONG_IN_ANY_LOOP
        {
            Occupation::Waiting
        } else {
            Occupation::Working
        }
    }
}
