//! A debugger that goes backwards too. It knows only the traits of the core, and no interface.
//!
//! A client sets points, starts a [`Request`], calls [`Debugger::work`] until the [`Status`] is a stop, and then
//! reads the views. Only expressions are text.

mod control;
mod expression;
pub mod hardware;
mod history;
mod lines;
mod player;
mod points;
mod views;

pub use control::{Debugger, Direction, Motion, Reading, Reason, Request, Status};
pub use expression::Value;
pub use history::Input;
pub use lines::Place;
pub use player::Player;
pub use points::{Change, HitRule, Point, PointKind, Touch, Trigger};
pub use views::{Format, Instruction, Item, MemoryRow, Parts, RegisterView, StackFrame, Style, VariableView};
