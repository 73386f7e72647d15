//! Taking over the user's terminal, for whatever is shown full-screen or steered by keys.

pub mod keyboard;
pub mod modes;
pub mod palette;
