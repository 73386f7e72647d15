//! The GHC, the ghosts' processor: eight registers, 256 bytes of data and 256 instructions.

mod asm;
mod cpu;
mod isa;
mod system;

pub(crate) use self::cpu::{Cpu, Event, Turn};
pub use self::isa::Instruction;
pub(crate) use self::isa::{Opcode, Operand};
