//! A meter on a guest's files. One instruction can copy megabytes, so a step limit alone bounds no time.

use std::cell::Cell;
use std::io::{self, SeekFrom};
use std::rc::Rc;

use asmlab_core::{FileFacts, FileHandle, Files, MemoryFiles, OpenMode};

/// What a call that looks for a file counts as besides its name, and what each file adds to that.
const SEARCH: usize = 256;
const ENTRY: usize = 64;

pub(super) struct Metered {
    pub(super) files: MemoryFiles,
    pub(super) traffic: Rc<Cell<usize>>,
    /// The traffic beyond which every call fails.
    pub(super) most: usize,
    /// How many files there are. Opening, listing and writing go through them all.
    pub(super) count: usize,
}

impl Metered {
    fn charge(&mut self, bytes: usize) -> io::Result<&mut MemoryFiles> {
        self.traffic.set(self.traffic.get().saturating_add(bytes));
        if self.traffic.get() > self.most {
            Err(io::ErrorKind::QuotaExceeded.into())
        } else {
            Ok(&mut self.files)
        }
    }
}

impl Files for Metered {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        let is_new = self.files.facts(path).is_err();
        let file = self.charge(SEARCH + ENTRY * self.count + path.len())?.open(path, mode)?;
        self.count += usize::from(is_new);
        Ok(file)
    }

    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>> {
        let bytes = self.charge(0)?.read(file, most)?;
        self.charge(bytes.len())?;
        Ok(bytes)
    }

    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()> {
        // A write beyond the end fills the gap too.
        let before = self.files.size();
        self.charge(bytes.len() + self.count)?.write(file, bytes)?;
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
        self.charge(SEARCH + ENTRY * self.count)?.list(folder)
    }

    fn facts(&mut self, path: &str) -> io::Result<FileFacts> {
        self.charge(path.len())?.facts(path)
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        self.charge(path.len())?.remove(path).inspect(|()| self.count = self.count.saturating_sub(1))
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
