//! The boards: each is a memory map, devices and system calls around an instruction set. With one, that set is a machine.

mod clint;
pub mod cpm;
mod descriptors;
mod easy68k;
mod fpgrars;
mod linux;
mod mars;
mod printf;
mod qtrvsim;
mod ripes;
mod risc;
mod serial;
mod spim;
mod venus;
mod virt;
mod words;
mod z80;

pub use easy68k::M68K;
pub use risc::{MIPS, MIPS_BIG_ENDIAN, RISCV32, RISCV64};
pub use z80::{CPM, I8080, Z80, z80_needs_tools};
