//! A slice of a run: the processor, its tasks, and the interrupts between them.

use std::time::Duration;

use asmlab_core::{Budget, Host, Machine, Stop, Stream};
use asmlab_m68k::cpu::{Cause, Exception, Reason, SP};

use super::{LANDING, System, explain};

/// A task takes no cycles, but it does take time, as games that never wait rely on.
const TASK_TIME: Duration = Duration::from_micros(5);
pub(super) const PIXEL_NANOS: u64 = 5;
/// One step can fill the whole window, so a slice also ends after this many pixels.
const MOST_PIXELS: u64 = 1 << 22;
/// How often keys and the mouse are looked at, when they interrupt.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

impl System {
    pub(super) fn run_slice(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let last_step = self.cpu.steps.saturating_add(budget.steps);
        let last_pixel = self.pixels_painted + MOST_PIXELS;
        loop {
            let next_interrupt = self.raise_interrupts(host);
            let until = budget.ending_by(next_interrupt).until;
            let entries = self.cpu.entries;
            match self.cpu.run(last_step, until.map_or(u64::MAX, |time| self.clock.tick_at(time))) {
                // To whoever goes step by step, entering a handler is a move of its own.
                Reason::Budget if self.cpu.entries > entries && budget.steps > 1 => {}
                Reason::Budget if self.cpu.entries > entries => return Stop::BudgetSpent,
                Reason::Budget if self.cpu.steps >= last_step || until == budget.until => {
                    return Stop::BudgetSpent;
                }
                Reason::Budget => {}
                Reason::Task => {
                    self.copied.set(0);
                    let outcome = self.perform_task(host);
                    host.note_copied(self.copied.get());
                    let text = self.window.take_transcript();
                    if !text.is_empty() {
                        host.write(Stream::Output, text.as_bytes());
                    }
                    if let Err(stop) = outcome {
                        return stop;
                    }
                    let work = self.window.take_work();
                    self.clock.wait(TASK_TIME + Duration::from_nanos(PIXEL_NANOS * work));
                    self.pixels_painted += work + self.window.take_overhead();
                    if self.pixels_painted >= last_pixel || host.output_is_full() {
                        return Stop::BudgetSpent;
                    }
                }
                Reason::SimHalt => return self.halt(),
                Reason::Stopped => return self.next_wakening(host).map_or(Stop::Halt, Stop::Sleep),
                // The program counts on EASy68K's menu option for exceptions. The trap runs again.
                Reason::Exception(Exception { cause: cause @ Cause::Trap(_), .. })
                    if !self.cpu.options.takes_exceptions
                        && explain::has_handler(cause, &self.cpu, &self.program) =>
                {
                    self.cpu.options.takes_exceptions = true;
                }
                Reason::Exception(exception) => {
                    return Stop::Fault(explain::exception(exception, &self.cpu, &self.program).into());
                }
                Reason::DoubleFault { first, then } => {
                    return Stop::Fault(explain::double_fault(first, then, &self.cpu, &self.program).into());
                }
            }
        }
    }

    /// Requests the interrupts that are due, and says when to look again.
    pub(super) fn raise_interrupts(&mut self, host: &mut dyn Host) -> Option<Duration> {
        if self.timers.is_idle() && self.controls.levels().next().is_none() {
            return None;
        }
        let now = self.now();
        host.note_clock_use();
        self.timers.take_due(now).for_each(|level| self.cpu.request_interrupt(level));
        let polls = self.controls.levels().next().is_some();
        // One at a time, so that the handler finds each event as the latest.
        while polls
            && now >= self.controls.next_poll
            && let Some(event) = host.take_event(now)
        {
            if let Some(level) = self.controls.apply(event, now) {
                self.cpu.request_interrupt(level);
                break;
            }
        }
        if polls && now >= self.controls.next_poll {
            self.controls.next_poll = now.saturating_add(POLL_INTERVAL);
        }
        self.timers.next(|_| true).into_iter().chain(polls.then_some(self.controls.next_poll)).min()
    }

    /// When an interrupt that would be taken may come next.
    pub(super) fn next_wakening(&self, host: &dyn Host) -> Option<Duration> {
        let is_taken = |level| self.cpu.accepts_interrupt(level);
        let polls = host.expects_events() && self.controls.levels().any(is_taken);
        let next =
            self.timers.next(is_taken).into_iter().chain(polls.then_some(self.controls.next_poll)).min();
        next.map(|time| time.max(self.now()))
    }

    fn halt(&mut self) -> Stop {
        let address = self.cpu.last_instruction();
        if address == LANDING {
            (self.cpu.pc, self.cpu.steps) = (LANDING, self.cpu.steps - 1);
        } else {
            self.warnings.extend(explain::stray_halt(address, self.cpu.registers[SP], &self.program));
        }
        Stop::Halt
    }
}
