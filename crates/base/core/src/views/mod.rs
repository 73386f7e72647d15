//! Programs and runs as text.

pub mod disassembly;
pub mod listing;
