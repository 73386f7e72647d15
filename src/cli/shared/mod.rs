//! What several subcommands need of the disk, the terminal, the network and the process.

pub mod animation;
pub mod folder;
pub mod load;
pub mod messages;
pub mod output;
pub mod signals;
pub mod site;
pub mod tty;
pub mod workers;
