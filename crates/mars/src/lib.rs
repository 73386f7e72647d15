//! What RARS and MARS have in common, apart from any instruction set.
//!
//! RARS descends from MARS, and kept its directives and macros ([`dialect`]), its memory map
//! ([`memory`]), its devices ([`Board`]) and its system calls ([`services`]). The two also share the loops
//! that run their code ([`processor`]), and the machine around those ([`system`]).

mod board;
mod devices;
pub mod dialect;
pub mod explain;
pub mod java;
mod lab;
pub mod layout;
pub mod memory;
pub mod original;
pub mod processor;
mod saved;
pub mod services;
pub mod system;

pub use board::Board;
pub use devices::{Devices, Interrupt};
use saved::SavedBoard;

/// One of the two simulators, where they differ in more than their instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// RARS, for RISC-V.
    Rars,
    /// MARS, for MIPS.
    Mars,
}

impl Tool {
    /// Its name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rars => "RARS",
            Self::Mars => "MARS",
        }
    }
}
