//! A meter on a guest's files. One instruction can copy megabytes, so a step limit alone bounds no time.

use std::cell::Cell;
use std::io::{self, SeekFrom};
use std::rc::Rc;

use asmlab_core::{FileFacts, FileHandle, Files, MemoryFiles, OpenMode};

/// The bytes that a run may move.
pub(super) const MOST_TRAFFIC: usize = 64 << 20;
/// What a call counts as besides its bytes, and what one that goes through every file counts as.
const CALL: usize = 256;
const SEARCH: usize = 16 << 10;

pub(super) struct Metered {
    pub(super) files: MemoryFiles,
    pub(super) traffic: Rc<Cell<usize>>,
}

impl Metered {
    fn charge(&mut self, bytes: usize) -> io::Result<&mut MemoryFiles> {
        self.traffic.set(self.traffic.get().saturating_add(bytes).saturating_add(CALL));
        if self.traffic.get() > MOST_TRAFFIC {
            Err(io::ErrorKind::QuotaExceeded.into())
        } else {
            Ok(&mut self.files)
        }
    }
}

impl Files for Metered {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        self.charge(SEARCH + path.len())?.open(path, mode)
    }

    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>> {
        let bytes = self.charge(0)?.read(file, most)?;
        self.charge(bytes.len())?;
        Ok(bytes)
    }

    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()> {
        // A write beyond the end fills the gap too.
        let before = self.files.size();
        self.charge(bytes.len())?.write(file, bytes)?;
        let gap = self.files.size().saturating_sub(before + bytes.len() as u64);
        self.charge(gap as usize).map(drop)
    }

    fn seek(&mut self, file: FileHandle, to: SeekFrom) -> io::Result<u64> {
        self.charge(0)?.seek(file, to)
    }

    fn close(&mut self, file: FileHandle) {
        self.files.close(file);
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        self.charge(SEARCH)?.list(folder)
    }

    fn facts(&mut self, path: &str) -> io::Result<FileFacts> {
        self.charge(path.len())?.facts(path)
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        self.charge(path.len())?.remove(path)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.charge(from.len() + to.len())?.rename(from, to)
    }

    fn create_folder(&mut self, path: &str) -> io::Result<()> {
        self.charge(path.len())?.create_folder(path)
    }

    fn working_directory(&self) -> String {
        self.files.working_directory()
    }
}
