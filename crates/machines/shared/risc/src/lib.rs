//! The machine around a RISC-V or a MIPS processor, apart from any instruction set and any board.
//!
//! An instruction set supplies a [`system::System`]. A [`Board`] supplies a memory map, devices and system calls.

mod board;
mod bus;
mod call;
mod details;
mod disassembly;
mod driver;
pub mod explain;
pub mod layout;
pub mod memory;
mod post_mortem;
mod simulator;
mod start;
pub mod system;

pub use board::{Board, BuildBoard, Devices, Interrupt, MachineMode, NoDevices, Signals, SystemCalls};
pub use bus::{MemoryMap, SystemBus, WholeBus};
pub use call::{Call, CallRegisters, Interruption, Outcome, RegisterFile, Roles};
pub use details::{Details, ImageLimits};
pub use disassembly::disassemble;
pub use post_mortem::{Examined, PostMortem, Trap};
pub use simulator::Simulator;
pub use start::{BuildStart, Start};

/// One of the two simulators, where they differ in more than their instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// RARS, for RISC-V.
    Rars,
    Mars,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rars => "RARS",
            Self::Mars => "MARS",
        }
    }
}
