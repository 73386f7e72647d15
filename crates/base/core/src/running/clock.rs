//! Virtual time.

use std::time::Duration;

use crate::Budget;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Turns a machine's ticks (instructions or cycles) and its waits into virtual time.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    hertz: u64,
    waited: Duration,
}

impl Clock {
    /// A clock with `hertz` ticks in a second.
    pub fn new(hertz: u64) -> Self {
        Self { hertz: hertz.max(1), waited: Duration::ZERO }
    }

    /// The time after `ticks` ticks.
    pub fn time_at(&self, ticks: u64) -> Duration {
        let rest = ticks % self.hertz;
        let exactly = || (u128::from(rest) * NANOS_PER_SECOND / u128::from(self.hertz)) as u64;
        let nanos = rest.checked_mul(NANOS_PER_SECOND as u64).map_or_else(exactly, |all| all / self.hertz);
        Duration::new(ticks / self.hertz, nanos as u32).saturating_add(self.waited)
    }

    /// The first tick at which `time` has come.
    pub fn tick_at(&self, time: Duration) -> u64 {
        let nanos = time.saturating_sub(self.waited).as_nanos();
        let ticks = nanos.saturating_mul(self.hertz.into()).div_ceil(NANOS_PER_SECOND);
        ticks.try_into().unwrap_or(u64::MAX)
    }

    /// The tick at which a budget that starts at `tick` is spent, where each instruction is one tick.
    pub fn last_tick(&self, tick: u64, budget: Budget) -> u64 {
        tick.saturating_add(budget.steps).min(budget.until.map_or(u64::MAX, |until| self.tick_at(until)))
    }

    /// Lets time pass between two ticks.
    pub fn wait(&mut self, time: Duration) {
        self.waited = self.waited.saturating_add(time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tick_at_is_the_first_tick_that_reaches_the_time() {
        for hertz in [1, 3, 3_579_545, 10_000_000, 7_000_000_001] {
            let mut clock = Clock::new(hertz);
            clock.wait(Duration::from_millis(5));
            for millis in [6, 7, 250, 1001, 86_400_000] {
                let time = Duration::from_millis(millis);
                let tick = clock.tick_at(time);
                assert!(
                    clock.time_at(tick - 1) < time && time <= clock.time_at(tick),
                    "{hertz} Hz, {time:?}"
                );
            }
        }
    }
}
