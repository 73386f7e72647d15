//! The operating system as the command line uses it: files, messages, signals, threads and a local web server.

pub mod animation;
pub mod book_folder;
pub mod cpm_drives;
pub mod disk;
pub mod folder;
pub mod guest_files;
pub mod messages;
pub mod output;
pub mod paths;
pub mod products;
pub mod programs;
pub mod signals;
pub mod site;
pub mod workers;

use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

/// The seed is also the guest's start time, so the default gives it the true date.
pub fn clock_seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

/// Whoever read our output has seen enough, which is no failure.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
