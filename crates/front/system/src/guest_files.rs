//! The guest's files on disk, confined to the directories that it was given, links included.
//! Its own sources and Git's files can only be read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use asmlab_core::image::Format;
use asmlab_core::text::quoted;
use asmlab_core::{FileFacts, FileHandle, Files, OpenMode};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, File, OpenOptions};

use crate::messages;
use crate::output::guard::{self, Input};

const MOST_REFUSALS_SHOWN: usize = 5;

pub struct GuestFiles {
    /// The real paths that were given, each with the directory that it is or is in, and the real path of that.
    roots: Vec<(PathBuf, Dir, PathBuf)>,
    /// Each with its name, if it was opened for update but may not be changed.
    open: BTreeMap<FileHandle, (File, Option<String>)>,
    opened: u64,
    refusals: Refusals,
}

/// What the guest was refused, by path. It sees only a failure, so the user is told why.
#[derive(Clone, Default)]
struct Refusals(Rc<RefCell<BTreeMap<String, Reason>>>);

/// Tells the user what the guest was refused, when it is dropped.
pub struct RefusalReport {
    refusals: Refusals,
    /// What gives a guest another folder.
    flag: &'static str,
}

impl Drop for RefusalReport {
    fn drop(&mut self) {
        self.refusals.show(self.flag);
    }
}

#[derive(Clone, Copy)]
enum Reason {
    Outside,
    Source,
    Git,
}

impl Reason {
    fn text(self) -> &'static str {
        match self {
            Self::Outside => "is outside its folders",
            Self::Source => "is one of its sources",
            Self::Git => "is one of Git's files",
        }
    }

    /// Why a file must stay as it is. A memory image is no source: some programs keep their settings in their own.
    fn to_keep(path: &str) -> Option<Self> {
        let (path, real) = (Path::new(path), guard::real_path(path.as_ref()).unwrap_or_default());
        if guard::is_under_git(path) || guard::is_under_git(&real) {
            return Some(Self::Git);
        }
        let is_image = Format::of_extension(&crate::paths::extension(&real)).is_some();
        (guard::input_at(path) == Some(Input::Source) && !is_image).then_some(Self::Source)
    }
}

impl Refusals {
    fn show(&self, flag: &str) {
        for (path, reason) in self.0.borrow().iter() {
            let (verb, help) = match reason {
                Reason::Outside => ("open", format!("allow the folder that holds it with `{flag}`")),
                _ => ("change", "have it write to a file of another name".to_owned()),
            };
            let message =
                format!("the program was not allowed to {verb} {}, which {}", quoted(path), reason.text());
            messages::warning(&message, &help);
        }
    }

    fn add(&self, path: &str, reason: Reason) -> io::Error {
        let mut refused = self.0.borrow_mut();
        if refused.len() < MOST_REFUSALS_SHOWN {
            refused.insert(path.to_owned(), reason);
        }
        io::Error::new(io::ErrorKind::PermissionDenied, format!("it {}", reason.text()))
    }
}

impl GuestFiles {
    /// Files under each of `directories`. A plain file among those stands for itself alone.
    pub fn new(directories: &[PathBuf]) -> Result<Self> {
        let root = |path: &PathBuf| {
            let opened = path.canonicalize().and_then(|real| {
                let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real).to_owned();
                Ok((real, Dir::open_ambient_dir(&folder, ambient_authority())?, folder))
            });
            opened.with_context(|| format!("cannot open the folder {}", path.display()))
        };
        let roots = directories.iter().map(root).collect::<Result<_>>()?;
        Ok(Self { roots, open: BTreeMap::new(), opened: 0, refusals: Refusals::default() })
    }

    pub fn refusal_report(&self, flag: &'static str) -> RefusalReport {
        RefusalReport { refusals: self.refusals.clone(), flag }
    }

    /// The directory that holds a real path, and the path within it.
    ///
    /// Resolving only picks the directory. It is `Dir` that keeps each operation inside it.
    fn within(&self, real: &Path) -> io::Result<(&Dir, PathBuf)> {
        let found =
            self.roots.iter().filter(|(given, ..)| real.starts_with(given)).find_map(|(_, root, folder)| {
                Some((root, Path::new(".").join(real.strip_prefix(folder).ok()?)))
            });
        found.ok_or_else(|| {
            io::Error::new(io::ErrorKind::PermissionDenied, "it leads outside the folders that were given")
        })
    }

    /// The same for an entry that is about to be changed.
    fn changeable(&self, path: &str) -> io::Result<(&Dir, PathBuf)> {
        self.allow_change(path)?;
        self.within(&guard::entry_path(path.as_ref())?)
    }

    fn allow_change(&self, path: &str) -> io::Result<()> {
        Reason::to_keep(path).map_or(Ok(()), |reason| Err(self.refusals.add(path, reason)))
    }

    fn file(&mut self, handle: FileHandle) -> io::Result<&mut File> {
        self.open.get_mut(&handle).map(|(file, _)| file).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Files for GuestFiles {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        let real = guard::real_path(path.as_ref())?;
        let (root, inner) =
            self.within(&real).inspect_err(|_| _ = self.refusals.add(path, Reason::Outside))?;
        if real.exists() && !real.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        // Some systems open every file for update, so only a write to it is refused.
        let kept = (mode == OpenMode::Update && Reason::to_keep(path).is_some()).then(|| path.to_owned());
        let mut options = OpenOptions::new();
        match mode {
            OpenMode::Read => options.read(true),
            OpenMode::Write => {
                self.allow_change(path).map(|()| options.write(true).create(true).truncate(true))?
            }
            OpenMode::Append => self.allow_change(path).map(|()| options.append(true).create(true))?,
            OpenMode::Update => options.read(true).write(kept.is_none()),
        };
        let file = root.open_with(inner, &options)?;
        guard::note_input(&real, Input::Data);
        self.opened += 1;
        self.open.insert(FileHandle(self.opened), (file, kept));
        Ok(FileHandle(self.opened))
    }

    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file(file)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()> {
        if let Some((_, Some(kept))) = self.open.get(&file) {
            self.allow_change(kept)?;
        }
        self.file(file)?.write_all(bytes)
    }

    fn seek(&mut self, file: FileHandle, to: SeekFrom) -> io::Result<u64> {
        self.file(file)?.seek(to)
    }

    fn close(&mut self, file: FileHandle) {
        self.open.remove(&file);
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        let (root, inner) = self.within(&Path::new(folder).canonicalize()?)?;
        Ok(root.read_dir(inner)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }

    fn facts(&mut self, path: &str) -> io::Result<FileFacts> {
        let (root, inner) = self.within(&Path::new(path).canonicalize()?)?;
        let metadata = root.metadata(inner)?;
        let facts = FileFacts { size: metadata.len(), read_only: metadata.permissions().readonly() };
        if metadata.is_file() { Ok(facts) } else { Err(io::ErrorKind::InvalidInput.into()) }
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        let (root, inner) = self.changeable(path)?;
        root.remove_file(inner)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let ((old_root, old), (new_root, new)) = (self.changeable(from)?, self.changeable(to)?);
        old_root.rename(old, new_root, new)
    }

    fn create_folder(&mut self, path: &str) -> io::Result<()> {
        let (root, inner) = self.changeable(path)?;
        root.create_dir_all(inner)
    }

    fn working_directory(&self) -> String {
        std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned()
    }
}
