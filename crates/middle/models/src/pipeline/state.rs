//! A pipeline's state relative to the present cycle, so that the timing of a block can be used again later.

use asmlab_core::{Address, RegisterIndex};

use super::{Detour, Moments, Passage, Pipeline, RECENT};

/// All that matters to the instructions to come. Its cycles count from [`Pipeline::now`].
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// When the latest instruction enters EX, MEM and WB.
    enters: [u64; 3],
    /// The registers that can still be waited for.
    pending: Vec<(RegisterIndex, u64, Address)>,
    /// The last write and the last idle load, or 0 for one that no longer matters.
    last: [u64; 2],
    detour: Option<Detour>,
}

impl Pipeline {
    /// The cycle in which the latest instruction has left IF.
    pub(crate) fn now(&self) -> u64 {
        self.latest().enters[1]
    }

    pub(crate) fn state(&self) -> State {
        let [_, now, execute, memory, write_back] = self.latest().enters;
        // The next instruction cannot enter EX before the latest enters MEM.
        let pending =
            self.ready.iter().zip(0..=RegisterIndex::MAX).filter(|((ready, _), _)| *ready >= memory);
        State {
            enters: [execute, memory, write_back].map(|cycle| cycle - now),
            pending: pending.map(|(&(ready, writer), register)| (register, ready - now, writer)).collect(),
            last: [self.last_write, self.last_idle_load].map(|it| if it >= memory { it - now } else { 0 }),
            detour: self.detour.map(|it| Detour { until: it.until.saturating_sub(now), ..it }),
        }
    }

    /// Takes in a passage as it was on another occasion, so many cycles later and with this number.
    #[inline]
    pub(crate) fn repeat(&mut self, passage: &Passage, later: u64, number: u64) {
        let copy = &mut self.recent[number as usize % RECENT];
        *copy = Passage { number, enters: passage.enters.map(|cycle| cycle + later), ..*passage };
        copy.detour.iter_mut().for_each(|detour| detour.until += later);
    }

    /// Goes on after the passage of this number, which has been repeated, and has left this state.
    pub(crate) fn resume(&mut self, number: u64, state: &State) {
        self.counts.instructions = number;
        let [_, now, .., write_back] = self.latest().enters;
        for &(register, ready, writer) in &state.pending {
            self.ready[usize::from(register)] = (now + ready, writer);
        }
        [self.last_write, self.last_idle_load] =
            state.last.map(|cycle| if cycle > 0 { now + cycle } else { 0 });
        (self.counts.cycles, self.detour) = (write_back, None);
    }
}

impl Moments {
    #[inline]
    pub(crate) fn later(self, cycles: u64) -> Self {
        let Self { guessed, learnt, executed, decided } = self;
        Self {
            guessed: guessed + cycles,
            learnt: learnt + cycles,
            executed: executed + cycles,
            decided: decided + cycles,
        }
    }
}
