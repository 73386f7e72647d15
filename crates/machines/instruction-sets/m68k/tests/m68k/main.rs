//! The 68000: its processor, its assembler and its simulator.

mod assembling;
mod disassembly;
mod exceptions;
mod fast_path;
mod generated_vectors;
mod mistakes;
mod processor;
mod system;
mod vectors;
