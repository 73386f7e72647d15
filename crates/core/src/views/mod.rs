//! Programs and runs as text.

pub mod disassembly;
pub mod highlight;
pub mod listing;
pub mod trace;
