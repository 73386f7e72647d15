//! A guest's files in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, SeekFrom};
use std::rc::Rc;

use asmlab_core::{FileFacts, FileHandle, Files, OpenMode, plain_path};

/// The most bytes in all files together, with [`OVERHEAD`] for each.
const CAPACITY: u64 = 64 << 20;
const OVERHEAD: u64 = 4096;
/// The traffic that a call which looks for a file counts as besides its name, and what each file adds to that.
const SEARCH: usize = 256;
const ENTRY: usize = 64;

/// [`Files`] that touch no disk. Clones share their files, so one can be kept to look at what a guest wrote.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    /// By path. A folder is only the start of some paths.
    contents: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    open: BTreeMap<FileHandle, Open>,
    opened: u64,
    traffic: usize,
    /// The traffic beyond which every call fails.
    most_traffic: Option<usize>,
}

#[derive(Clone, Debug)]
struct Open {
    path: String,
    mode: OpenMode,
    position: u64,
}

impl MemoryFiles {
    /// No files yet, and a limit on the traffic.
    pub fn metered(most_traffic: Option<usize>) -> Self {
        Self { most_traffic, ..Self::default() }
    }

    pub fn insert(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.contents.borrow_mut().insert(plain_path(path), contents.into());
    }

    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        self.contents.borrow().clone()
    }

    /// The path and the size of each file that `others` lack, or have with other contents.
    pub fn changed_from(&self, others: &BTreeMap<String, Vec<u8>>) -> Vec<(String, usize)> {
        let contents = self.contents.borrow();
        let changed = contents.iter().filter(|&(path, bytes)| others.get(path) != Some(bytes));
        changed.map(|(path, bytes)| (path.clone(), bytes.len())).collect()
    }

    /// One file's contents, under this path in any letter case if there is no exact match.
    pub fn get(&self, path: &str) -> Option<Vec<u8>> {
        let (path, contents) = (plain_path(path), self.contents.borrow());
        let alike =
            || contents.iter().find(|(name, _)| name.eq_ignore_ascii_case(&path)).map(|(_, bytes)| bytes);
        contents.get(&path).or_else(alike).cloned()
    }

    /// The room that all files take together.
    fn size(&self) -> u64 {
        self.contents.borrow().iter().map(|(path, bytes)| (path.len() + bytes.len()) as u64 + OVERHEAD).sum()
    }

    /// Counts some bytes, and so many more for each file, as traffic.
    fn charge(&mut self, bytes: usize, for_each_file: usize) -> io::Result<()> {
        self.traffic =
            self.traffic.saturating_add(bytes).saturating_add(for_each_file * self.contents.borrow().len());
        let is_beyond = self.most_traffic.is_some_and(|most| self.traffic > most);
        if is_beyond { Err(ErrorKind::QuotaExceeded.into()) } else { Ok(()) }
    }

    fn check_room(&self, more: u64) -> io::Result<()> {
        if self.size().saturating_add(more) <= CAPACITY { Ok(()) } else { Err(ErrorKind::StorageFull.into()) }
    }

    fn with<T>(&mut self, file: FileHandle, act: impl FnOnce(&mut Open, &mut Vec<u8>) -> T) -> io::Result<T> {
        self.charge(0, 0)?;
        let open = self.open.get_mut(&file).ok_or(ErrorKind::NotFound)?;
        let mut contents = self.contents.borrow_mut();
        let bytes = contents.get_mut(&open.path).ok_or(ErrorKind::NotFound)?;
        Ok(act(open, bytes))
    }
}

impl Files for MemoryFiles {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        self.charge(SEARCH, ENTRY)?;
        match (mode, self.facts(path)) {
            (OpenMode::Read | OpenMode::Update, Err(error)) => return Err(error),
            (OpenMode::Write, _) | (_, Err(_)) => {
                self.check_room(OVERHEAD + path.len() as u64).map(|()| self.insert(path, []))?
            }
            _ => {}
        }
        self.opened += 1;
        self.open.insert(FileHandle(self.opened), Open { path: plain_path(path), mode, position: 0 });
        Ok(FileHandle(self.opened))
    }

    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>> {
        let read = self.with(file, |open, bytes| {
            let rest = &bytes[open.position.min(bytes.len() as u64) as usize..];
            let read = rest[..most.min(rest.len())].to_vec();
            open.position += read.len() as u64;
            read
        })?;
        self.charge(read.len(), 0).map(|()| read)
    }

    fn write(&mut self, file: FileHandle, new: &[u8]) -> io::Result<()> {
        let (mode, position, size) =
            self.with(file, |open, bytes| (open.mode, open.position, bytes.len() as u64))?;
        let start = match mode {
            OpenMode::Read => return Err(ErrorKind::PermissionDenied.into()),
            OpenMode::Append => size,
            _ => position,
        };
        let end = start.saturating_add(new.len() as u64);
        self.charge(new.len(), 1)?;
        self.check_room(end.saturating_sub(size))?;
        // A write beyond the end fills the gap too.
        self.charge(start.saturating_sub(size) as usize, 0)?;
        self.with(file, |open, bytes| {
            bytes.resize(end.max(size) as usize, 0);
            bytes[start as usize..end as usize].copy_from_slice(new);
            open.position = end;
        })
    }

    fn seek(&mut self, file: FileHandle, to: SeekFrom) -> io::Result<u64> {
        self.with(file, |open, bytes| {
            let position = match to {
                SeekFrom::Start(position) => Some(position),
                SeekFrom::Current(distance) => open.position.checked_add_signed(distance),
                SeekFrom::End(distance) => (bytes.len() as u64).checked_add_signed(distance),
            };
            position.inspect(|&position| open.position = position).ok_or(ErrorKind::InvalidInput.into())
        })?
    }

    fn close(&mut self, file: FileHandle) {
        self.open.remove(&file);
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        self.charge(SEARCH, ENTRY)?;
        let (folder, contents) = (plain_path(folder), self.contents.borrow());
        let places = contents.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        Ok(places.filter(|&(parent, _)| parent == folder).map(|(_, name)| name.to_owned()).collect())
    }

    fn facts(&mut self, path: &str) -> io::Result<FileFacts> {
        self.charge(path.len(), 0)?;
        let size = self.contents.borrow().get(&plain_path(path)).ok_or(ErrorKind::NotFound)?.len() as u64;
        Ok(FileFacts { size, read_only: false })
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        self.charge(path.len(), 0)?;
        self.contents.borrow_mut().remove(&plain_path(path)).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.charge(from.len() + to.len(), 0)?;
        let bytes = self.contents.borrow_mut().remove(&plain_path(from)).ok_or(ErrorKind::NotFound)?;
        self.insert(to, bytes);
        Ok(())
    }

    fn create_folder(&mut self, path: &str) -> io::Result<()> {
        self.charge(path.len(), 0)
    }

    fn traffic(&self) -> usize {
        self.traffic
    }

    fn working_directory(&self) -> String {
        "/".to_owned()
    }
}
