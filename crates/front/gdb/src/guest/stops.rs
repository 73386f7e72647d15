//! From the debugger's reason for a stop to gdb's, at the moment where gdb expects it.

use asmlab_debug::Reason;
use asmlab_session::Ending;
use gdbstub::common::Signal;
use gdbstub::target::ext::base::reverse_exec::ReplayLogPosition;

use super::points::Inserted;
use super::{Guest, Stop};
use crate::signal::signal_for;

impl Guest<'_> {
    /// What to tell gdb now that the debugger has stopped. `None` if the motion goes on.
    pub(super) fn conclude(&mut self) -> Option<Stop> {
        Some(match self.debugger.reason().clone() {
            Reason::Done => return self.after_step(),
            Reason::Start => Stop::ReplayLog { tid: None, pos: ReplayLogPosition::Begin },
            Reason::Paused => {
                self.is_interrupted = false;
                self.leave_delay_slot();
                signalled(Signal::SIGINT)
            }
            Reason::Points(numbers, text) => self.at_points(&numbers, &text),
            Reason::Told(text) => {
                self.console.say(&text);
                signalled(Signal::SIGTTIN)
            }
            Reason::Fault(fault) => self.at_end(&Ending::Fault(fault)),
            Reason::Ended(ending) => self.at_end(&ending),
            _ => {
                for finding in self.debugger.diagnostics() {
                    self.console.show(&finding, self.debugger.program());
                }
                signalled(Signal::SIGTRAP)
            }
        })
    }

    fn after_step(&mut self) -> Option<Stop> {
        let (pc, last_pc) = (self.debugger.machine().pc(), self.course.last_pc);
        let is_within = self.course.steps_within.as_ref().is_some_and(|range| range.contains(&pc.into()));
        if self.course.is_backward {
            self.leave_delay_slot();
        } else if is_within
            || (self.processor.delay_slots.may_be_next(self.debugger) && pc == last_pc.wrapping_add(4))
        {
            self.go_on();
            return None;
        }
        Some(signalled(Signal::SIGTRAP))
    }

    fn at_points(&mut self, numbers: &[u32], text: &str) -> Stop {
        let met = self.points.iter().filter(|(_, number)| numbers.contains(number)).map(|&(point, _)| point);
        // gdb finds a breakpoint by the program counter, but a watchpoint only by being told.
        let Some(point) = met.max_by_key(|point| matches!(point, Inserted::Watch { .. })) else {
            self.console.say(text);
            return signalled(Signal::SIGTRAP);
        };
        // The debugger stops beyond the access, whichever way it goes.
        if matches!(point, Inserted::Watch { .. }) && self.processor.watches_ahead {
            self.go_to(if self.course.is_backward { self.now() + 1 } else { self.now().saturating_sub(1) });
            self.leave_delay_slot();
        }
        point.stop()
    }

    fn at_end(&mut self, ending: &Ending) -> Stop {
        let Some(signal) = signal_for(ending) else {
            // gdb shows a watchpoint only once it has stepped over the access, which may be the last instruction.
            let is_over_access = self.processor.watches_ahead
                && matches!(self.last_stop, Some(Stop::Watch { .. }))
                && self.course.steps_within.is_some()
                && self.now() > self.course.origin;
            return if is_over_access { signalled(Signal::SIGTRAP) } else { Stop::Exited(ending.status()) };
        };
        // gdb passes the signal on. A program that has been mended runs on, and one that fails again dies of it.
        let failure = Some((self.now(), ending.clone()));
        if self.course.has_signal && self.last_failure == failure {
            return Stop::Terminated(signal);
        }
        self.last_failure = failure;
        if let Some(error) = ending.diagnostic(self.debugger.program(), self.debugger.machine()) {
            self.console.show(&error, self.debugger.program());
        }
        self.leave_delay_slot();
        signalled(signal)
    }

    /// Goes back to the branch, if the next instruction is in its delay slot. A processor's exceptions do the same.
    fn leave_delay_slot(&mut self) {
        let (now, pc) = (self.now(), self.debugger.machine().pc());
        if self.processor.delay_slots.may_be_next(self.debugger) && now > 0 {
            self.go_to(now - 1);
            // It may have been jumped to.
            if self.debugger.machine().pc() != pc.wrapping_sub(4) {
                self.go_to(now);
            }
        }
    }
}

fn signalled(signal: Signal) -> Stop {
    Stop::SignalWithThread { tid: (), signal }
}
