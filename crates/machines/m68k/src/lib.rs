//! The Motorola 68000, as EASy68K has it.

pub mod isa;
