//! What several subcommands need of the disk, the terminal, the network and the process.

pub mod animation;
pub mod arriving_text;
pub mod folder;
pub mod load;
pub mod messages;
pub mod output_file;
pub mod signals;
pub mod site;
pub mod tty;
pub mod workers;
