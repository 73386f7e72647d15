//! Zilog's Z80 and Intel's 8080.

mod cpu;
mod isa;
mod system;

pub use cpu::{Cpu, Ports, State};
pub use isa::Model;
pub use system::{Firmware, System, boot_bare_board};
