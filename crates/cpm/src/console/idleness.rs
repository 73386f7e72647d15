//! Telling a program that waits for a key from one that only looks for Ctrl-C while it works.

use asmlab_z80::{Cpu, State};

/// No interpreter gets through a statement in so few instructions.
const TIGHT_LOOP: u64 = 64;
const TIGHT_POLLS: u64 = 64;
const CHANGES_OF_CALLER: u64 = 1024;
/// After so many polls with nothing else, whatever the program does, it is waiting.
const ENDLESS_POLLS: u64 = 1 << 25;
/// A loop that has waited for so many polls has no time-out.
const POLLS_PAST_ANY_TIME_OUT: u64 = 1 << 22;
const FIRST_SNAPSHOT: u64 = 32;
/// The most polls in one round of a loop that is recognised as repeating.
const LONGEST_ROUND: u64 = 16;

/// The polls since the program last did anything else.
#[derive(Default)]
pub(super) struct Idleness {
    polls: u64,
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
}

impl Idleness {
    /// Returns whether the program seems to be waiting.
    pub(super) fn note_poll(&mut self, cpu: &Cpu) -> bool {
        // A poll that waited for input is made again.
        if cpu.steps != self.last_step {
            let caller = cpu.word(cpu.state.sp);
            self.polls += 1;
            self.tight_polls =
                if cpu.steps - self.last_step <= TIGHT_LOOP { self.tight_polls + 1 } else { 0 };
            self.changes_of_caller += u64::from(caller != self.last_caller);
            (self.last_step, self.last_caller) = (cpu.steps, caller);
            self.look_for_repetition(cpu);
        }
        self.repeats
            || self.tight_polls >= TIGHT_POLLS
            || self.changes_of_caller >= CHANGES_OF_CALLER
            || self.polls >= ENDLESS_POLLS
    }

    /// Whether a program that is waiting will do so for ever.
    pub(super) fn is_for_good(&self) -> bool {
        self.repeats || self.polls >= POLLS_PAST_ANY_TIME_OUT
    }

    /// Snapshots come at powers of two, so they cost a working program next to nothing.
    fn look_for_repetition(&mut self, cpu: &Cpu) {
        let (state, since_snapshot) = (State { r: 0, ..cpu.state }, self.polls - (1 << self.polls.ilog2()));
        if self.polls < FIRST_SNAPSHOT || self.repeats || since_snapshot > LONGEST_ROUND {
            return;
        }
        match &self.snapshot {
            Some((old, memory)) if since_snapshot > 0 => {
                self.repeats = *old == state && *memory == cpu.memory
            }
            _ => self.snapshot = Some((state, cpu.memory.to_vec())),
        }
    }
}
