//! A guest's only way to the outside world.

use std::io::{self, SeekFrom};
use std::time::Duration;

use crate::Key;

/// The console, keyboard, calendar, randomness and files of a guest. No call blocks.
pub trait Host {
    /// Writes to the console.
    fn write(&mut self, stream: Stream, bytes: &[u8]);

    /// Whether the guest should pause so that its output can be passed on.
    fn output_is_full(&self) -> bool;

    /// Takes a line from the console, without its line ending.
    fn read_line(&mut self) -> Input;

    /// Takes up to `most` bytes from the console.
    fn read_bytes(&mut self, most: usize) -> Input;

    /// Takes the oldest key that was pressed.
    fn take_key(&mut self) -> Option<Key>;

    /// Whether [`Host::take_key`] has a key, or may have one later.
    fn expects_keys(&self) -> bool;

    /// The number from which all of the run's randomness follows.
    fn seed(&self) -> u64;

    /// The milliseconds since 1970 at the virtual time `now`. It counts as a use of the clock.
    fn calendar_time(&mut self, now: Duration) -> u64;

    /// Tells the host that the guest is watching the clock, so a person would notice it running fast.
    fn note_clock_use(&mut self);

    /// The guest's files.
    fn files(&mut self) -> &mut dyn Files;
}

/// One of the console's two outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Output,
    /// Standard error.
    Error,
}

/// The result of reading the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// What was read.
    Data(Vec<u8>),
    /// Nothing yet.
    Pending,
    /// Nothing more will come.
    End,
}

/// How a file is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenMode {
    /// For reading; it must exist.
    Read,
    /// For writing; it is created or emptied.
    Write,
    /// For writing at the end; it is created if need be.
    Append,
}

/// An open file, in the numbering of the [`Files`] that opened it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileHandle(pub u64);

/// The files that a guest may use.
pub trait Files {
    /// Opens a file.
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle>;
    /// Reads up to `most` bytes; fewer only at the end of the file.
    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>>;
    /// Writes all of `bytes`.
    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()>;
    /// Moves within a file, and returns the new position.
    fn seek(&mut self, file: FileHandle, to: SeekFrom) -> io::Result<u64>;
    /// Closes a file.
    fn close(&mut self, file: FileHandle);
    /// The directory that relative paths start from.
    fn working_directory(&self) -> String;
}

/// [`Files`] for a guest that has none.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn open(&mut self, _: &str, _: OpenMode) -> io::Result<FileHandle> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    fn read(&mut self, _: FileHandle, _: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, _: FileHandle, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn seek(&mut self, _: FileHandle, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn close(&mut self, _: FileHandle) {}

    fn working_directory(&self) -> String {
        "/".to_owned()
    }
}
