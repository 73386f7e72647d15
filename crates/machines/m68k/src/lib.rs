//! The Motorola 68000, as EASy68K has it.

pub mod asm;
pub mod cpu;
pub mod isa;
pub mod recognise;
