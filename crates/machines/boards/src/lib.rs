//! The boards: each is a memory map, devices and system calls around an instruction set. With one, that set is a machine.

pub mod cpm;
mod easy68k;
mod mars;
mod z80;

pub use easy68k::M68K;
pub use mars::{MIPS, RISCV32, RISCV64};
pub use z80::{CPM, I8080, Z80};
