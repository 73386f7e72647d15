//! The GCC, Lambda-Man's processor: an SECD machine with a garbage collector.

mod annotations;
mod asm;
mod code;
mod execute;
mod faults;
mod heap;
mod idioms;
mod isa;
mod notation;
mod panes;
mod processor;
mod system;
mod value;

pub use self::annotations::{Annotations, check_player, compiled_program};
pub use self::execute::floor_quotient;
pub(crate) use self::heap::Heap;
pub use self::isa::{Instruction, Opcode, Operand};
pub(crate) use self::processor::{Event, Processor};
pub(crate) use self::value::Value;
pub use self::value::{Datum, Shape};

/// The most instructions that a program may have.
pub const MOST_INSTRUCTIONS: usize = 1 << 20;
/// The cycles that a player's `main` may use.
pub const MAIN_CYCLES: u64 = 184_320_000;
/// The cycles that each of a player's steps may use.
pub const STEP_CYCLES: u64 = 3_072_000;
/// The cells that the heap and the stacks share.
pub const MOST_CELLS: usize = 10_000_000;
