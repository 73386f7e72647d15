//! A guest's files.

use std::io::{self, SeekFrom};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenMode {
    /// For reading; it must exist.
    Read,
    /// For writing; it is created or emptied.
    Write,
    /// For writing at the end; it is created if need be.
    Append,
    /// For reading and writing; it must exist.
    Update,
}

/// An open file, in the numbering of the [`Files`] that opened it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileHandle(pub u64);

/// What is known about a file without opening it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFacts {
    pub size: u64,
    /// Whether it is marked as not to be changed.
    pub read_only: bool,
}

/// The files that a guest may use.
pub trait Files {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle>;
    /// Reads up to `most` bytes; fewer only at the end of the file.
    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>>;
    /// Writes all of `bytes`.
    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()>;
    /// Moves within a file, and returns the new position.
    fn seek(&mut self, file: FileHandle, to: SeekFrom) -> io::Result<u64>;
    fn close(&mut self, file: FileHandle);
    /// The names in a folder, in no order.
    fn list(&mut self, folder: &str) -> io::Result<Vec<String>>;
    /// Looks at a file. It fails for a folder, and for whatever the guest could not open.
    fn facts(&mut self, path: &str) -> io::Result<FileFacts>;
    fn remove(&mut self, path: &str) -> io::Result<()>;
    /// Gives a file another name.
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;
    /// Makes a folder, unless it exists.
    fn create_folder(&mut self, path: &str) -> io::Result<()>;
    /// The directory that relative paths start from.
    fn working_directory(&self) -> String;

    /// The work that the calls have made, as so many bytes moved, where that is counted.
    fn traffic(&self) -> usize {
        0
    }
}
