//! Translation of a guest's hot code to native code, with Cranelift. It knows no instruction set.
//!
//! A `Guest` describes each instruction as a `Step`. The [`Translator`] has it interpreted until it is warm, records
//! what runs for a while, and makes one native function of that. Native code does only what is ordinary: before anything
//! else it gives up, with the registers as they should be, and the interpreter takes that instruction.

mod emit;
mod native;
mod plan;
mod profile;
mod shape;
mod translator;

pub use translator::{Translator, Warmth};
