//! The boards. A board is the memory map, the devices and the system calls that make a machine of an instruction set.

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
