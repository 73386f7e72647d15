//! Running with watchers.

use asmlab_core::{Budget, Effects, Executed, Host, Machine, Stop};

use crate::{Watcher, Watchers};

/// A watched step takes far longer than a plain one, and a slice should still be short.
const MOST_WATCHED_STEPS: u64 = 1 << 17;
/// What is told at once stays in the host's caches.
const LONGEST_STREAM: u64 = 1 << 12;

impl Watchers {
    /// Stands in for [`Machine::run`].
    pub fn run(&mut self, machine: &mut dyn Machine, host: &mut dyn Host, budget: Budget) -> Stop {
        if self.is_empty() {
            return machine.run(host, budget);
        }
        let budget = Budget { steps: budget.steps.min(MOST_WATCHED_STEPS), ..budget };
        let streamed = self.takes_streams().then(|| self.stream(machine, host, budget)).flatten();
        streamed.unwrap_or_else(|| self.watch(machine, host, budget))
    }

    /// `None`, with nothing done, if the machine has no streams.
    fn stream(&mut self, machine: &mut dyn Machine, host: &mut dyn Host, budget: Budget) -> Option<Stop> {
        let (end, mut effects) = (machine.steps() + budget.steps, Effects::default());
        let mut executed = vec![Executed::default(); budget.steps.min(LONGEST_STREAM) as usize];
        loop {
            // The last move is a step, which gives the reason to stop.
            let steps = (end - machine.steps()).saturating_sub(1).min(LONGEST_STREAM);
            let count = machine.stream(host, Budget { steps, ..budget }, &mut executed)?;
            self.see_stream(&executed[..count], machine);
            if count as u64 == LONGEST_STREAM {
                continue;
            }
            let (one, before) = (Budget { steps: budget.steps.min(1), ..budget }, machine.moves());
            let stop = effects.watch(machine, host, one, &mut |effects, machine| self.see(effects, machine));
            if stop != Stop::BudgetSpent
                || machine.moves() == before
                || machine.steps() >= end
                || host.output_is_full()
                || self.ending().is_some()
            {
                return Some(stop);
            }
        }
    }
}
