//! Lambda-Man on the command line: the parts of a game, its view, its records and tournaments.

mod entry;
pub mod parts;
mod play;
mod records;
pub mod tournament;
mod view;
mod watch;

pub use entry::Entry;
pub use play::Play;
pub use watch::SPEEDS;
