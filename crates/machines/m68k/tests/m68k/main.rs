//! The 68000: its processor, its assembler and its simulator.

mod disassembly;
mod exceptions;
mod processor;
mod vectors;
