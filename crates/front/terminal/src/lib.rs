//! A guest on the user's terminal or on the standard streams, in a plain run or in the debugger.

mod captions;
mod console;
pub mod debug;
mod half_blocks;
pub mod keyboard;
pub mod modes;
pub mod palette;
mod picture;
pub mod pipes;
pub mod run;
mod wall_clock;
pub mod window;
