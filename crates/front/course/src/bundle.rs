//! The files that one student has handed in, from a folder, a download or an archive alike.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use asmlab_core::text::quoted;
use asmlab_core::{Loader, RawFile, path_within};
use asmlab_system::disk;
use asmlab_system::folder::Folder;

use crate::archive::{self, Packed, is_zip};
use crate::grading::without_counter;

/// The most bytes in a source, and in all that is unpacked for one student.
pub const LARGEST_SOURCE: u64 = 4 << 20;
const MOST_UNPACKED: u64 = 64 << 20;
const MOST_PACKED_FILES: usize = 10_000;
/// How many archives may lie one within the other.
const DEEPEST: usize = 3;

#[derive(Clone)]
pub enum Entry {
    Disk(PathBuf),
    Packed(Packed),
    Text(String),
}

/// Files by their paths, with `/` between folders.
pub type Entries = Vec<(String, Entry)>;

impl Entry {
    /// Its bytes, unless there are more than `most`. The error is a cause, for a message.
    pub fn read(&self, name: &str, most: u64) -> Result<Vec<u8>, String> {
        let too_large = || format!("{} is larger than {} MiB", quoted(name), most >> 20);
        let bytes = match self {
            Self::Disk(path) => match path.metadata().map_err(unreadable)? {
                facts if !facts.is_file() => return Err("it is not a file".to_owned()),
                facts if facts.len() > most => return Err(too_large()),
                _ => disk::read_at_most(path, most).map_err(unreadable)?.bytes,
            },
            Self::Packed(packed) => {
                packed.read(most + 1).map_err(|cause| format!("{} {cause}", quoted(name)))?
            }
            Self::Text(text) => text.clone().into_bytes(),
        };
        if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
    }
}

/// The cause to give for a file or a folder that cannot be read.
pub fn unreadable(error: io::Error) -> String {
    format!("it cannot be read: {error}")
}

/// The files under a folder, without links that lead out of it.
pub fn entries_in(folder: &Folder) -> io::Result<Entries> {
    Ok(folder
        .files()?
        .into_iter()
        .map(|name| (name.clone(), Entry::Disk(folder.locate("", &name))))
        .collect())
}

/// A [`Loader`] over a submission. The files of an archive lie under its name, as in a folder.
#[derive(Default)]
pub struct Bundle {
    entries: BTreeMap<String, Entry>,
    /// Why some archive among them could not be opened.
    pub problems: Vec<String>,
    /// Where they lie, if that is one folder. It knows why a file that is there may not be read.
    pub folder: Option<Folder>,
    /// Whether Canvas's counters have been taken off the names, and so perhaps a student's own.
    pub has_lost_counters: bool,
    unpacked: Cell<u64>,
    loaded: RefCell<BTreeMap<String, Vec<u8>>>,
}

impl Bundle {
    pub fn new(entries: Entries) -> Self {
        let mut bundle = Self::default();
        entries.into_iter().for_each(|(name, entry)| bundle.add(name, entry, 0));
        bundle
    }

    /// The same with its archives left closed.
    pub fn flat(entries: Entries) -> Self {
        Self { entries: entries.into_iter().collect(), ..Self::default() }
    }

    pub fn names(&self) -> Vec<String> {
        self.entries.keys().cloned().collect()
    }

    fn add(&mut self, name: String, entry: Entry, depth: usize) {
        if !is_zip(&name) {
            self.entries.insert(name, entry);
            return;
        }
        match self.open(&name, &entry, depth) {
            Ok(files) => {
                for (inner, packed) in files {
                    self.add(format!("{name}/{inner}"), Entry::Packed(packed), depth + 1);
                }
            }
            Err(problem) => self.problems.push(problem),
        }
    }

    fn open(&self, name: &str, entry: &Entry, depth: usize) -> Result<Vec<(String, Packed)>, String> {
        let refusal = |cause| format!("{} {cause}", quoted(name));
        if depth == DEEPEST {
            return Err(refusal(format!("lies within {DEEPEST} other archives")));
        } else if depth > 0 && self.entries.len() + self.problems.len() > MOST_PACKED_FILES {
            return Err(refusal(format!("comes after more than {MOST_PACKED_FILES} other files")));
        }
        archive::list(self.read(name, entry, MOST_UNPACKED)?, MOST_PACKED_FILES).map_err(refusal)
    }

    fn read(&self, name: &str, entry: &Entry, most: u64) -> Result<Vec<u8>, String> {
        if self.unpacked.get() > MOST_UNPACKED {
            return Err(format!("the submission unpacks to more than {} MiB", MOST_UNPACKED >> 20));
        }
        let bytes = entry.read(name, most);
        // A file that turns out too large or damaged may have been unpacked all the way.
        let cost = bytes.as_ref().map_or(most, |bytes| bytes.len() as u64);
        self.unpacked.update(|sum| sum + if matches!(entry, Entry::Packed(_)) { cost } else { 0 });
        bytes
    }

    /// The file of this path, in any letter case if there is no exact match.
    fn find(&self, path: &str) -> Option<(&String, &Entry)> {
        let alike = || self.entries.iter().find(|(name, _)| name.eq_ignore_ascii_case(path));
        self.entries.get_key_value(path).or_else(alike)
    }
}

impl Loader for Bundle {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let path = path_within(including, name).filter(|_| !Path::new(name).has_root());
        let uncounted = || self.find(&without_counter(path.as_ref()?)).filter(|_| self.has_lost_counters);
        let Some((name, entry)) = path.as_ref().and_then(|path| self.find(path)).or_else(uncounted) else {
            let folder = self.folder.as_ref().ok_or("there is no such file")?;
            let place = folder.locate(including, name);
            let Some(name) = folder.within(&place) else { return folder.load(including, name) };
            return Entry::Disk(place).read(&name, LARGEST_SOURCE).and_then(|_| folder.load("", &name));
        };
        let mut loaded = self.loaded.borrow_mut();
        if !loaded.contains_key(name) {
            loaded.insert(name.clone(), self.read(name, entry, LARGEST_SOURCE)?);
        }
        Ok(RawFile::new(name, loaded[name].clone()))
    }
}
