//! Taking over the user's terminal, for whatever is shown full-screen or steered by keys.

mod captions;
pub mod console;
mod half_blocks;
pub mod keyboard;
pub mod modes;
pub mod palette;
pub mod picture;
pub mod wall_clock;
pub mod window;
