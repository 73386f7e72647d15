//! Setting the guest going, and keeping it so.

use std::io;
use std::ops::Range;

use asmlab_core::Address;
use asmlab_debug::{Direction, Motion, Request, Status};
use gdbstub::common::Signal;
use gdbstub::target::ext::base::reverse_exec::{ReverseCont, ReverseContOps, ReverseStep, ReverseStepOps};
use gdbstub::target::ext::base::singlethread::{
    SingleThreadRangeStepping, SingleThreadRangeSteppingOps, SingleThreadResume, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};

use super::{Guest, Stop};

/// A motion that gdb has asked for.
#[derive(Default)]
pub(super) struct Course {
    pub(super) is_backward: bool,
    /// For steps, the addresses within which another follows.
    pub(super) steps_within: Option<Range<u64>>,
    /// Whether gdb has passed the signal of the last stop on to the program.
    pub(super) has_signal: bool,
    /// The moment at which it began.
    pub(super) origin: u64,
    /// The program counter before the debugger's latest request.
    pub(super) last_pc: Address,
    /// Its end, if that is known before any move.
    stop: Option<Stop>,
}

impl Guest<'_> {
    /// Works on the motion for a few milliseconds, and says how it has ended if it has.
    pub(crate) fn work(&mut self) -> io::Result<Option<Stop>> {
        let is_step_back = self.course.is_backward && self.course.steps_within.is_some();
        if self.is_interrupted && !is_step_back {
            self.debugger.end_search();
            self.debugger.pause();
        }
        let stop = match self.course.stop.take() {
            None if self.work_slice()? => self.conclude(),
            known => known,
        };
        if stop.is_some() {
            self.last_stop = stop;
            self.console.flush()?;
        }
        Ok(stop)
    }

    /// Asks for a stop. Between two motions, as in a long `next`, it ends the second.
    pub(crate) fn interrupt(&mut self) {
        self.is_interrupted = true;
    }

    /// Gives the debugger and the console a turn, and says whether the request is done.
    pub(super) fn work_slice(&mut self) -> io::Result<bool> {
        let status = self.debugger.work(None);
        self.console.pass_on(self.debugger)?;
        match status {
            Status::Stopped => return Ok(true),
            Status::Sleeping(until) => self.debugger.pass_time(until),
            Status::Waiting(wanted) => self.console.give_input(self.debugger, wanted)?,
            Status::Running | Status::Seeking => {}
        }
        Ok(false)
    }

    pub(super) fn now(&self) -> u64 {
        self.debugger.machine().moves()
    }

    /// Goes to a moment of the run so far, past any point.
    pub(super) fn go_to(&mut self, moment: u64) {
        if self.debugger.start(Request::GoTo(moment)).is_ok() {
            while self.debugger.is_seeking() {
                self.debugger.work(None);
            }
        }
    }

    /// Starts the course's motion, or its next step.
    pub(super) fn go_on(&mut self) {
        let direction = if self.course.is_backward { Direction::Backward } else { Direction::Forward };
        let motion = if self.course.steps_within.is_some() { Motion::Instruction } else { Motion::Continue };
        self.course.last_pc = self.debugger.machine().pc();
        if let Err(cause) = self.debugger.start(Request::Move(motion, direction, 1)) {
            self.debugger.pause_for(&cause);
        }
    }

    fn set_out(&mut self, course: Course) -> io::Result<()> {
        self.course = Course { origin: self.now(), ..course };
        if self.course.stop.is_none() {
            self.go_on();
        }
        Ok(())
    }
}

impl SingleThreadResume for Guest<'_> {
    fn resume(&mut self, signal: Option<Signal>) -> io::Result<()> {
        // gdb lifts a breakpoint that it means to leave. One that is still there, as after `jump`, is met at once.
        let pc = self.debugger.machine().pc();
        let here = self.points.iter().find(|(point, _)| point.breaks_at(pc) && signal.is_none());
        let stop = here.map(|(point, _)| point.stop());
        self.set_out(Course { has_signal: signal.is_some(), stop, ..Course::default() })
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }

    fn support_range_step(&mut self) -> Option<SingleThreadRangeSteppingOps<'_, Self>> {
        Some(self)
    }

    fn support_reverse_step(&mut self) -> Option<ReverseStepOps<'_, (), Self>> {
        Some(self)
    }

    fn support_reverse_cont(&mut self) -> Option<ReverseContOps<'_, (), Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Guest<'_> {
    fn step(&mut self, signal: Option<Signal>) -> io::Result<()> {
        self.set_out(Course { steps_within: Some(0..0), has_signal: signal.is_some(), ..Course::default() })
    }
}

impl SingleThreadRangeStepping for Guest<'_> {
    fn resume_range_step(&mut self, start: u64, end: u64) -> io::Result<()> {
        self.set_out(Course { steps_within: Some(start..end), ..Course::default() })
    }
}

impl ReverseStep<()> for Guest<'_> {
    fn reverse_step(&mut self, _: ()) -> io::Result<()> {
        self.set_out(Course { is_backward: true, steps_within: Some(0..0), ..Course::default() })
    }
}

impl ReverseCont<()> for Guest<'_> {
    fn reverse_cont(&mut self) -> io::Result<()> {
        self.set_out(Course { is_backward: true, ..Course::default() })
    }
}
