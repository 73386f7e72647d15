//! Reading files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use asmlab_core::{Loader, RawFile};

use crate::output::guard::{self, Input};
use crate::paths::{find, readable, without_detours};

const LARGEST_FILE: u64 = 64 << 20;

pub fn read(path: &Path) -> io::Result<RawFile> {
    read_at_most(path, LARGEST_FILE)
}

pub fn read_at_most(path: &Path, most: u64) -> io::Result<RawFile> {
    let file = File::open(path)?;
    check_size(file.metadata()?.len(), most)?;
    let bytes = bytes_at_most(file, most)?;
    guard::note_input(path, Input::Source);
    Ok(RawFile::new(path.to_string_lossy(), bytes))
}

/// All of a stream, unless that is more than `most` bytes.
pub(crate) fn bytes_at_most(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    check_size(source.take(most + 1).read_to_end(&mut bytes)? as u64, most).map(|()| bytes)
}

fn check_size(size: u64, most: u64) -> io::Result<()> {
    if size > most {
        return Err(io::Error::other(format!("it is larger than {} MiB", most >> 20)));
    }
    Ok(())
}

/// Reads a file, with its path in the message of a failure.
pub fn read_named(path: &Path) -> anyhow::Result<RawFile> {
    read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The names of the files directly in a folder, in order.
pub fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let files = Path::new(".").join(folder).read_dir()?.flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<_> = files.map(|entry| readable(&entry.file_name())).collect();
    names.sort();
    Ok(names)
}

/// Finds included files relative to the file that names them.
pub struct DiskLoader;

impl DiskLoader {
    /// The file that `name` means in the file called `including`.
    pub fn path(including: &str, name: &str) -> PathBuf {
        without_detours(find(Path::new(including).parent().unwrap_or(Path::new("")), name))
    }
}

impl Loader for DiskLoader {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let path = Self::path(including, name);
        // Opening a pipe or a terminal would wait for ever.
        if path.exists() && !path.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        read(&path).map_err(|error| format!("{}: {error}", path.display()))
    }
}
