//! Telling a program that waits for a key from one that only looks for Ctrl-C while it works.

use asmlab_z80::{Cpu, State};

use super::trial::reacts_to_a_key;

/// No interpreter gets through a statement in so few instructions.
const TIGHT_LOOP: u64 = 64;
const TIGHT_POLLS: u64 = 64;
const CHANGES_OF_CALLER: u64 = 1024;
/// After so many polls with nothing else, whatever the program does, it is waiting.
const ENDLESS_POLLS: u64 = 1 << 25;
/// Half a minute at 4 MHz, which is longer than a pause that a key may cut short.
const STEPS_PAST_ANY_PAUSE: u64 = 1 << 24;
/// A loop that has waited for so many polls or steps has no time-out.
const POLLS_PAST_ANY_TIME_OUT: u64 = 1 << 22;
const STEPS_PAST_ANY_TIME_OUT: u64 = 1 << 30;
const FIRST_SNAPSHOT: u64 = 32;
const FIRST_TRIAL: u64 = 1024;
/// The most polls in one round of a loop that is recognised as repeating.
const LONGEST_ROUND: u64 = 16;
/// Room for a counter or a random generator, but not for a compiler's work.
const MOST_IDLE_BYTES: usize = 64;

/// The polls since the program last did anything else.
#[derive(Clone, Default)]
pub(super) struct Idleness {
    pub(super) polls: u64,
    first_step: u64,
    last_step: u64,
    /// The polls in a row that came close together.
    tight_polls: u64,
    last_caller: u16,
    /// A BASIC program that reads `INKEY$` polls from two places in turn.
    changes_of_caller: u64,
    /// The machine at an earlier poll.
    snapshot: Option<(State, Vec<u8>)>,
    /// The machine has come back to that state, so only a key can change anything.
    repeats: bool,
    /// Next to nothing changes, and a key would end that.
    wants_a_key: bool,
}

impl Idleness {
    /// Returns whether the program seems to be waiting.
    pub(super) fn note_poll(&mut self, cpu: &Cpu) -> bool {
        // A poll that waited for input is made again.
        if cpu.steps != self.last_step {
            let caller = cpu.word(cpu.state.sp);
            self.first_step = if self.polls == 0 { cpu.steps } else { self.first_step };
            self.polls += 1;
            self.tight_polls =
                if cpu.steps - self.last_step <= TIGHT_LOOP { self.tight_polls + 1 } else { 0 };
            self.changes_of_caller += u64::from(caller != self.last_caller);
            (self.last_step, self.last_caller) = (cpu.steps, caller);
            if self.polls >= FIRST_SNAPSHOT && !self.repeats {
                self.compare_with_snapshot(cpu);
            }
        }
        self.repeats
            || self.wants_a_key
            || self.tight_polls >= TIGHT_POLLS
            || self.changes_of_caller >= CHANGES_OF_CALLER
            || self.polls >= ENDLESS_POLLS
    }

    /// Whether a program that is waiting does more than pause.
    pub(super) fn is_long(&self) -> bool {
        self.repeats || self.last_step - self.first_step >= STEPS_PAST_ANY_PAUSE
    }

    /// Whether a program that is waiting will do so for ever.
    pub(super) fn is_for_good(&self) -> bool {
        self.repeats
            || self.polls >= POLLS_PAST_ANY_TIME_OUT
            || self.last_step - self.first_step >= STEPS_PAST_ANY_TIME_OUT
    }

    /// Snapshots come at powers of two, so they cost a working program next to nothing.
    fn compare_with_snapshot(&mut self, cpu: &Cpu) {
        let state = State { r: 0, ..cpu.state };
        match (self.polls - (1 << self.polls.ilog2()), &self.snapshot) {
            (0, old) => {
                let changes = |(_, memory): &(State, Vec<u8>)| {
                    memory.iter().zip(&cpu.memory).filter(|(a, b)| a != b).count()
                };
                self.wants_a_key = self.polls >= FIRST_TRIAL
                    && old.as_ref().is_some_and(|old| changes(old) <= MOST_IDLE_BYTES)
                    && reacts_to_a_key(cpu);
                self.snapshot = Some((state, cpu.memory.to_vec()));
            }
            (..=LONGEST_ROUND, Some((old, memory))) => self.repeats = *old == state && *memory == cpu.memory,
            _ => {}
        }
    }
}
