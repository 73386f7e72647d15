//! Lambda-Man, the game of the ICFP Programming Contest 2014, and the two processors that play it.

mod asm;
mod code_store;
pub mod game;
pub mod gcc;
pub mod ghc;
mod target;

pub use self::target::{ContestTarget, InstructionSet};

/// The ghosts' processor, as the registry lists it. The GCC gets its entry from the crate of its compiler.
pub static GHC: ContestTarget<ghc::Instruction> = ContestTarget::new(None);
