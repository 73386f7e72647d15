//! What the panels beside a run show and take: the pictures of the models, the screen and its keys.
//!
//! The playground and the extension for VS Code draw them with the same code, so both have them from here.

mod models;
mod protocol;
mod screen;
mod typing;

pub use self::models::{MODELS, encodings, figures, hardware};
pub use self::protocol::*;
pub use self::screen::PackedFrame;
pub use self::typing::keys;
