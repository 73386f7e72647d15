//! Zilog's Z80 and Intel's 8080.

mod asm;
mod cpu;
mod disasm;
mod flag_names;
mod isa;
mod recognise;
pub mod spectrum;
mod system;
mod target;

pub use asm::is_in_large_dialect;
pub use cpu::{Cpu, Ports, State};
pub use flag_names::I8080_FLAGS;
pub use isa::Model;
pub use system::{FLOATING_BUS, Firmware, System};
pub use target::Z80;
