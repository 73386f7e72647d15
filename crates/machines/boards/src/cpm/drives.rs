//! Drives, which are [disks](super::disk) or folders of the host. User 0 has the folder itself, and user 1 to 15 a subfolder of that name.
//!
//! Nothing is buffered, so a record is on the host as soon as it is written. CP/M keeps a file's position
//! in its FCB, which programs copy and go on using after closing it, so files are known by name alone.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, SeekFrom};
use std::rc::Rc;

use asmlab_core::{FileFacts, FileHandle, Files, OpenMode, Sorting};

use crate::cpm::Medium;
use crate::cpm::disk::Disk;
use crate::cpm::long_names::LongNames;
use crate::cpm::memory_map::RECORD;
use crate::cpm::name::Name;

/// The number of drives, from A: to P:.
pub const DRIVES: usize = 16;
pub(crate) const END_OF_TEXT: u8 = 0x1a;
/// The most records in a file: 8 MiB.
pub(crate) const MOST_RECORDS: u32 = 0x1_0000;
const MOST_OPEN_FILES: usize = 16;

/// A user's part of a drive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Area {
    pub(crate) drive: u8,
    pub(crate) user: u8,
}

impl Area {
    pub(crate) fn letter(self) -> char {
        char::from(b'A' + self.drive)
    }
}

/// A file's place and name.
pub(crate) type Path = (Area, Name);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) name: Name,
    pub(crate) records: u32,
    pub(crate) read_only: bool,
}

#[derive(Clone)]
pub(crate) struct Drives {
    folders: [Option<String>; DRIVES],
    disks: BTreeMap<u8, Disk>,
    /// Each with whether it may be written.
    open: BTreeMap<Path, (FileHandle, bool)>,
    /// The names in each area when it was last listed, so that opening each file does not list it again.
    listed: RefCell<BTreeMap<Area, Rc<BTreeMap<Name, String>>>>,
    pub(crate) long_names: LongNames,
}

fn records_in(bytes: u64) -> u32 {
    bytes.div_ceil(RECORD as u64).min(MOST_RECORDS.into()) as u32
}

fn up_to_end_mark(mut text: Vec<u8>) -> Vec<u8> {
    text.truncate(text.iter().position(|&byte| byte == END_OF_TEXT).unwrap_or(text.len()));
    text
}

impl Drives {
    pub(crate) fn new(media: [Option<Medium>; DRIVES]) -> Self {
        let (mut folders, mut disks): ([_; DRIVES], BTreeMap<_, _>) = Default::default();
        for (drive, medium) in media.into_iter().enumerate() {
            match medium {
                Some(Medium::Folder(path)) => folders[drive] = Some(path),
                Some(Medium::Image(path, format)) => _ = disks.insert(drive as u8, Disk::new(path, format)),
                None => {}
            }
        }
        Self {
            folders,
            disks,
            open: BTreeMap::new(),
            listed: RefCell::default(),
            long_names: LongNames::default(),
        }
    }

    pub(crate) fn exists(&self, drive: u8) -> bool {
        self.folders.get(usize::from(drive)).is_some_and(Option::is_some) || self.disks.contains_key(&drive)
    }

    pub(crate) fn disk(&mut self, drive: u8) -> Option<&mut Disk> {
        self.disks.get_mut(&drive)
    }

    /// The disk that a file is on, if it may be changed there.
    fn disk_to_change(
        &mut self,
        files: &mut dyn Files,
        (area, pattern): Path,
    ) -> io::Result<Option<&mut Disk>> {
        let Some(disk) = self.disks.get_mut(&area.drive) else { return Ok(None) };
        if self.long_names.has_any() {
            for Entry { name, .. } in disk.find(files, area.user, pattern) {
                self.long_names.cut_to((area, name)).map_or(Ok(()), |long| Err(long.mistaken_for(name)))?;
            }
        }
        Ok(Some(disk))
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = u8> {
        (0..DRIVES as u8).filter(|&drive| self.exists(drive))
    }

    fn folder(&self, area: Area) -> io::Result<String> {
        let folder =
            self.folders.get(usize::from(area.drive)).cloned().flatten().ok_or(ErrorKind::NotFound)?;
        Ok(if area.user == 0 { folder } else { format!("{folder}/{}", area.user) })
    }

    /// The host's paths for the names that match. Of names that differ only in case, the lowest case counts.
    fn host_paths(&self, files: &mut dyn Files, (area, pattern): Path) -> BTreeMap<Name, String> {
        let Ok(folder) = self.folder(area) else { return BTreeMap::new() };
        let known = self.listed.borrow().get(&area).and_then(|paths| paths.get(&pattern).cloned());
        // The file may have gone since. One that has come since is found by listing again.
        if let Some(path) = known.filter(|path| files.facts(path).is_ok()) {
            return BTreeMap::from([(pattern, path)]);
        }
        let mut names = files.list(&folder).unwrap_or_default();
        names.order();
        let all = BTreeMap::from_iter(
            names.iter().filter_map(|text| Some((Name::from_host(text)?, format!("{folder}/{text}")))),
        );
        let matching = all
            .iter()
            .filter(|&(&name, _)| pattern.matches(name))
            .map(|(&name, path)| (name, path.clone()))
            .collect();
        self.listed.borrow_mut().insert(area, Rc::new(all));
        matching
    }

    fn host_path(&self, files: &mut dyn Files, path: Path) -> io::Result<String> {
        Ok(self.host_paths(files, path).remove(&path.1).ok_or(ErrorKind::NotFound)?)
    }

    /// Refuses to change an existing file that a long argument is cut to, and to read it in place of a real one.
    fn check_meant(&self, files: &mut dyn Files, path: Path, changes: bool) -> io::Result<()> {
        let Some(long) = self.long_names.cut_to(path) else { return Ok(()) };
        let is_mistaken =
            changes || files.list(&self.folder(path.0)?)?.iter().any(|name| long.is_named(name));
        if is_mistaken { Err(long.mistaken_for(path.1)) } else { Ok(()) }
    }

    fn new_host_path(&self, (area, name): Path) -> io::Result<String> {
        Ok(format!("{}/{}", self.folder(area)?, name.on_host().ok_or(ErrorKind::InvalidFilename)?))
    }

    /// The files that match, in order of name.
    pub(crate) fn find(&mut self, files: &mut dyn Files, pattern: Path) -> Vec<Entry> {
        if let Some(disk) = self.disk(pattern.0.drive) {
            return disk.find(files, pattern.0.user, pattern.1);
        }
        let paths = self.host_paths(files, pattern).into_iter();
        let entry =
            |name, FileFacts { size, read_only }| Entry { name, records: records_in(size), read_only };
        paths.filter_map(|(name, path)| Some(entry(name, files.facts(&path).ok()?))).collect()
    }

    fn handle(&mut self, files: &mut dyn Files, path: Path, writes: bool) -> io::Result<FileHandle> {
        if let Some(&(handle, _)) = self.open.get(&path).filter(|&&(_, writable)| writable || !writes) {
            return Ok(handle);
        }
        if self.open.len() == MOST_OPEN_FILES || self.open.contains_key(&path) {
            self.close_all(files);
        }
        let host_path = self.host_path(files, path)?;
        self.check_meant(files, path, writes)?;
        if writes && files.facts(&host_path).is_ok_and(|facts| facts.read_only) {
            return Err(read_only());
        }
        let handle = files.open(&host_path, if writes { OpenMode::Update } else { OpenMode::Read })?;
        self.open.insert(path, (handle, writes));
        Ok(handle)
    }

    /// Lets go of the host's files. Each is opened again when it is next used.
    pub(crate) fn close_all(&mut self, files: &mut dyn Files) {
        std::mem::take(&mut self.open).into_values().for_each(|(handle, _)| files.close(handle));
    }

    /// A file's length.
    pub(crate) fn records(&mut self, files: &mut dyn Files, path: Path) -> io::Result<u32> {
        if let Some(disk) = self.disk(path.0.drive) {
            return disk.records(files, (path.0.user, path.1));
        }
        let handle = self.handle(files, path, false)?;
        files.seek(handle, SeekFrom::End(0)).map(records_in)
    }

    /// Up to `most` bytes from a record on. A short last record is padded.
    pub(crate) fn read(
        &mut self,
        files: &mut dyn Files,
        path: Path,
        record: u32,
        most: usize,
    ) -> io::Result<Vec<u8>> {
        if let Some(disk) = self.disk(path.0.drive) {
            return disk.read(files, (path.0.user, path.1), record as usize, most);
        }
        let handle = self.handle(files, path, false)?;
        files.seek(handle, SeekFrom::Start(u64::from(record) * RECORD as u64))?;
        let mut bytes = files.read(handle, most)?;
        bytes.resize(bytes.len().next_multiple_of(RECORD), END_OF_TEXT);
        Ok(bytes)
    }

    /// A text file, up to its end mark.
    pub(crate) fn read_text(&mut self, files: &mut dyn Files, path: Path) -> io::Result<Vec<u8>> {
        self.read(files, path, 0, MOST_RECORDS as usize * RECORD).map(up_to_end_mark)
    }

    pub(crate) fn write(
        &mut self,
        files: &mut dyn Files,
        path: Path,
        record: u32,
        bytes: &[u8],
    ) -> io::Result<()> {
        if let Some(disk) = self.disk_to_change(files, path)? {
            return disk.write(files, (path.0.user, path.1), record as usize, bytes);
        }
        let handle = self.handle(files, path, true)?;
        let (start, end) = (u64::from(record) * RECORD as u64, files.seek(handle, SeekFrom::End(0))?);
        if start > end {
            // A short last record must go on reading as it did.
            files.write(handle, &[END_OF_TEXT; RECORD][..end.wrapping_neg() as usize % RECORD])?;
        }
        files.seek(handle, SeekFrom::Start(start))?;
        files.write(handle, bytes)
    }

    /// Adds to the end of a file, which is made if need be.
    pub(crate) fn append(&mut self, files: &mut dyn Files, path: Path, bytes: &[u8]) -> io::Result<()> {
        if self.disks.contains_key(&path.0.drive) {
            // A disk's text ends at its mark, within its last record.
            let records = self
                .records(files, path)
                .or_else(|_| self.create(files, path).map(|()| 0))?
                .saturating_sub(1);
            let mut tail = up_to_end_mark(self.read(files, path, records, RECORD)?);
            tail.extend(bytes);
            tail.resize(tail.len().next_multiple_of(RECORD), END_OF_TEXT);
            return self.write(files, path, records, &tail);
        }
        let handle = match self.handle(files, path, true) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.create(files, path).and_then(|()| self.handle(files, path, true))?
            }
            other => other?,
        };
        files.seek(handle, SeekFrom::End(0))?;
        files.write(handle, bytes)
    }

    /// Makes an empty file.
    pub(crate) fn create(&mut self, files: &mut dyn Files, path: Path) -> io::Result<()> {
        if let Some(disk) = self.disk_to_change(files, path)? {
            return disk.create(files, (path.0.user, path.1)).inspect(|()| self.long_names.note_made(path));
        }
        self.close_all(files);
        let host_path = match self.host_path(files, path) {
            Ok(existing) => self.check_meant(files, path, true).map(|()| existing)?,
            Err(_) => self.new_host_path(path)?,
        };
        self.long_names.note_made(path);
        if files.facts(&host_path).is_ok_and(|facts| facts.read_only) {
            return Err(read_only());
        }
        if path.0.user > 0 {
            files.create_folder(&self.folder(path.0)?)?;
        }
        let handle = files.open(&host_path, OpenMode::Write)?;
        files.close(handle);
        Ok(())
    }

    /// Deletes the files that match. Those that are read-only stay.
    pub(crate) fn delete(&mut self, files: &mut dyn Files, pattern: Path) -> io::Result<()> {
        if let Some(disk) = self.disk_to_change(files, pattern)? {
            return disk.delete(files, pattern.0.user, pattern.1);
        }
        self.close_all(files);
        let (paths, mut results) = (self.host_paths(files, pattern), Vec::new());
        paths.keys().try_for_each(|&name| self.check_meant(files, (pattern.0, name), true))?;
        for path in paths.into_values() {
            if let Ok(facts) = files.facts(&path) {
                results.push(if facts.read_only { Err(read_only()) } else { files.remove(&path) });
            }
        }
        results.into_iter().reduce(Result::and).unwrap_or(Err(ErrorKind::NotFound.into()))
    }

    /// Gives a file a name that no other has.
    pub(crate) fn rename(&mut self, files: &mut dyn Files, path: Path, name: Name) -> io::Result<()> {
        if let Some(disk) = self.disk_to_change(files, path)? {
            return disk
                .rename(files, (path.0.user, path.1), name)
                .inspect(|()| self.long_names.note_made((path.0, name)));
        }
        self.close_all(files);
        let (old, new) = (self.host_path(files, path)?, self.new_host_path((path.0, name))?);
        files.facts(&old)?;
        self.check_meant(files, path, true)?;
        match self.host_path(files, (path.0, name)) {
            Ok(taken) if taken == old => Ok(()),
            Ok(_) => Err(ErrorKind::AlreadyExists.into()),
            Err(_) => files.rename(&old, &new).inspect(|()| self.long_names.note_made((path.0, name))),
        }
    }
}

pub(crate) fn read_only() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "it is read-only")
}
