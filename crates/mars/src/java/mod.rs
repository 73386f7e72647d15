//! The parts of Java's library that show through in a guest's output.

mod float_text;
mod random;

pub use float_text::{double_text, float_text, parse_float};
pub use random::Random;
