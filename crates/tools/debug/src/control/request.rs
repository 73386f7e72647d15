//! What a client asks the debugger to do, and how that is going.

use std::time::Duration;

use asmlab_core::{Address, Subject, Wanted};
use asmlab_models::Choice;

/// The way through time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// How far to go. A breakpoint or a watchpoint on the way ends any of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Motion {
    Instruction,
    /// One instruction, with a call as one.
    OverInstruction,
    /// To the start of a line.
    Line,
    /// The same, but not within a call.
    OverLine,
    /// To the caller: after the call, or going backward before it.
    Out,
    /// As far as the run goes.
    Continue,
    To(Vec<Address>),
}

/// Something that takes time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// A motion, this many times.
    Move(Motion, Direction, u64),
    /// So many cycles of the pipeline. A breakpoint or a watchpoint on the way ends it.
    Cycles(Direction, u64),
    /// To this moment again, in a run that has had these models from its start.
    SetModels(Box<Choice>),
    /// Back to just before the last write to something, which has this name in the message.
    Who(Subject, String),
    /// To the moment after this many steps, past any breakpoint.
    GoTo(u64),
    /// To this virtual time within the run so far, past any breakpoint.
    GoToTime(Duration),
    /// Forward at full speed, past any breakpoint. The first request of another kind then replays the run.
    Run,
}

/// How things stand after [`crate::Debugger::work`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The guest runs forward, and may be shown.
    Running,
    /// The debugger replays the past to find a moment. What the views hold meanwhile is not worth showing.
    Seeking,
    /// Nothing happens before this virtual time; pass it, or an earlier one, to [`crate::Debugger::pass_time`].
    Sleeping(Duration),
    /// The guest must be given input.
    Waiting(Wanted),
    /// The request is done. [`crate::Debugger::reason`] says why.
    Stopped,
}
