//! The hardware panel's timers, and the waits of task 23.

use std::time::Duration;

/// Waits nest only as deep as interrupts do, unless a handler never returns.
const MOST_WAITS: usize = 32;

#[derive(Clone, Copy)]
struct Timer {
    level: u8,
    interval: Duration,
    due: Duration,
}

/// A task that is under way, known by its address and its stack pointer.
type Caller = (u32, u32);

#[derive(Clone, Default)]
pub(super) struct Timers {
    running: Vec<Timer>,
    waits: Vec<(Caller, Duration)>,
}

impl Timers {
    pub(super) fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub(super) fn start(&mut self, level: u8, interval: Duration, now: Duration) {
        self.stop(level);
        if !interval.is_zero() {
            self.running.push(Timer { level, interval, due: now.saturating_add(interval) });
        }
    }

    /// Level 0 stands for all.
    pub(super) fn stop(&mut self, level: u8) {
        self.running.retain(|timer| level != 0 && timer.level != level);
    }

    pub(super) fn next(&self, counts: impl Fn(u8) -> bool) -> Option<Duration> {
        self.running.iter().filter(|timer| counts(timer.level)).map(|timer| timer.due).min()
    }

    /// The levels whose time has come. Ticks that were missed count as one.
    pub(super) fn take_due(&mut self, now: Duration) -> impl Iterator<Item = u8> {
        self.running.iter_mut().filter(move |timer| timer.due <= now).map(move |timer| {
            let next = timer.due.saturating_add(timer.interval);
            timer.due = if next > now { next } else { now.saturating_add(timer.interval) };
            timer.level
        })
    }

    /// When a wait ends, unless it is over. The task is tried again after each interrupt, and goes on waiting.
    pub(super) fn wait(&mut self, caller: Caller, length: Duration, now: Duration) -> Option<Duration> {
        let begun = self.waits.iter().position(|&(other, _)| other == caller);
        let end = begun.map_or(now.saturating_add(length), |index| self.waits.remove(index).1);
        if end <= now {
            return None;
        }
        self.waits.drain(..self.waits.len().saturating_sub(MOST_WAITS));
        self.waits.push((caller, end));
        Some(end)
    }
}
