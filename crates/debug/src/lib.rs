//! The tools that watch a run: a debugger that goes backwards too, checks for beginners' mistakes, and a profiler.
//!
//! They know only the traits of the core, and no interface. A face starts a [`Request`] or a line of
//! [`Debugger::command`], calls [`Debugger::work`] until the [`Status`] is a stop, and then draws the views.

mod check;
mod commands;
mod control;
mod expression;
mod frames;
mod history;
mod lines;
mod points;
mod profile;
mod subject;
mod views;
mod watchers;

pub use check::{Checker, Finding, Mistake};
pub use commands::{COMMANDS, CommandHelp, Reply};
pub use control::{Debugger, Direction, Motion, Options, Reason, Request, Status};
pub use expression::Value;
pub use history::Input;
pub use lines::Line;
pub use points::{Point, PointKind, Touch};
pub use profile::{LineCost, Profile, Profiler, SubroutineCost};
pub use subject::Subject;
pub use views::{Format, Instruction, MemoryRow, RegisterView, StackFrame, Style};
pub use watchers::Watchers;
