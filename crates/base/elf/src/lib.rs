//! ELF executables: from a file to a program, with its symbols and its DWARF, and from a program to a file.
//!
//! Nothing here knows a machine. The registry says which one a [`Header`] stands for.

mod debug_info;
mod note;
mod read;
mod write;

pub use read::{ElfFile, Header, Original};
pub use write::write;
