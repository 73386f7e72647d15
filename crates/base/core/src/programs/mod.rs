//! What an assembler makes, its file formats, and the kind of machine that it is for.

pub(crate) mod address;
mod data;
pub(crate) mod executable;
pub(crate) mod facts;
pub(crate) mod flags;
pub(crate) mod hardware;
pub mod image;
pub(crate) mod line;
pub(crate) mod options;
pub(crate) mod own_data;
pub(crate) mod program;
pub(crate) mod target;
