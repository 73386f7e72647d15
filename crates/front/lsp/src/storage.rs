//! Where the files that are not open in the editor are kept.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use asmlab_core::{Loader, RawFile};
use asmlab_system::disk::{self, DiskLoader};
use asmlab_system::programs;

/// What the server may read besides the open documents.
#[derive(Clone, Copy, Default)]
pub enum Storage {
    #[default]
    Disk,
    /// No path is ever looked up on a disk.
    Nothing,
}

impl Storage {
    fn on_disk<T>(self, look: impl FnOnce() -> Option<T>) -> Option<T> {
        matches!(self, Self::Disk).then(look).flatten()
    }

    fn file(self, name: &str, read: impl FnOnce() -> Result<RawFile, String>) -> Result<RawFile, String> {
        self.on_disk(|| Some(read())).unwrap_or_else(|| Err(format!("{name}: it is not open")))
    }

    /// What all the names of a file have in common.
    pub(crate) fn identity(self, path: impl AsRef<Path>) -> PathBuf {
        self.on_disk(|| path.as_ref().canonicalize().ok()).unwrap_or_else(|| path.as_ref().to_owned())
    }

    /// The file that `name` means in the file called `including`.
    pub(crate) fn path(self, including: &str, name: &str) -> PathBuf {
        self.on_disk(|| Some(DiskLoader::path(including, name)))
            .unwrap_or_else(|| Path::new(including).with_file_name(name))
    }

    /// The error is a cause, for a message.
    pub(crate) fn read(self, path: &Path) -> Result<RawFile, String> {
        self.load("", &path.to_string_lossy()).map_err(|cause| format!("cannot read {cause}"))
    }

    pub(crate) fn last_written(self, path: &Path) -> Option<SystemTime> {
        self.on_disk(|| path.metadata().and_then(|facts| facts.modified()).ok())
    }

    pub(crate) fn file_names(self, folder: &Path) -> Vec<String> {
        self.on_disk(|| disk::file_names(folder).ok()).unwrap_or_default()
    }

    pub(crate) fn nearest_project(self, folder: &Path) -> Option<PathBuf> {
        self.on_disk(|| programs::nearest(folder))
    }
}

impl Loader for Storage {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.file(name, || DiskLoader.load(including, name))
    }

    fn load_binary(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.file(name, || DiskLoader.load_binary(including, name))
    }
}
