//! Users' text, and messages about places in it.

mod conversion;
pub(crate) mod diagnostic;
pub mod encoding;
pub(crate) mod loading;
pub(crate) mod numbers;
pub(crate) mod render;
pub(crate) mod source;
pub mod text;
