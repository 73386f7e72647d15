//! IEEE 754 arithmetic with the rounding modes and the flags that the host's floats do not offer.

mod format;
mod soft;

pub use format::{Class, Finite, Format};
pub use soft::{DIVIDE_BY_ZERO, INEXACT, INVALID, OVERFLOW, Rounding, UNDERFLOW, Unit};
