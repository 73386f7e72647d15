//! What stands in for the translator in a build without one.

use asmlab_core::Engine;

pub use super::Operation as Runnable;
use super::{Code, Operation};
use crate::memory::Ram;

/// Runs decoded code with the interpreter.
pub struct Driver;

impl Driver {
    /// The interpreter, whatever is asked for.
    pub fn new(_: Engine) -> Self {
        Self
    }

    /// Takes in that the code has changed.
    pub fn forget(&mut self) {}

    /// How many instructions have been executed as native code.
    pub fn native_steps(&self) -> u64 {
        0
    }

    /// See [`Code::run`].
    pub fn run<O: Operation>(&mut self, code: &Code<O>, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        code.run(cpu, ram, budget)
    }
}
