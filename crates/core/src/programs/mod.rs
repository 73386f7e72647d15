//! What an assembler makes, its file formats, and the kind of machine that it is for.

pub mod image;
pub(crate) mod program;
pub(crate) mod protection;
pub(crate) mod target;
