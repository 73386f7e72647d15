//! The instruction sets of the Z80 and the 8080.

pub(crate) mod timing;

/// A processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Zilog's NMOS Z80.
    Z80,
    /// Intel's 8080.
    I8080,
}
