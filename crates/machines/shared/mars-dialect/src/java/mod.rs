//! The parts of Java's library that show through in the tools' behaviour.

mod float_text;
pub mod integers;

pub use float_text::{double_text, float_text, parse_float};
