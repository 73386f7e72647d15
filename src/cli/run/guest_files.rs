//! The guest's files on disk, confined to the directories that it was given, links included.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use asmlab_core::text::quoted;
use asmlab_core::{FileFacts, FileHandle, Files, OpenMode};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, File, OpenOptions};

use crate::cli::messages;

const MOST_REFUSALS_SHOWN: usize = 5;

pub struct GuestFiles {
    /// The directories by their real paths.
    roots: Vec<(PathBuf, Dir)>,
    open: BTreeMap<FileHandle, File>,
    opened: u64,
    refusals: Refusals,
}

/// The paths outside its directories that the guest asked for. It sees only a failure, so the user is told why.
#[derive(Clone, Default)]
pub struct Refusals(Rc<RefCell<BTreeSet<String>>>);

impl Refusals {
    /// `flag` is the one that gives a guest another folder.
    pub fn show(&self, flag: &str) {
        for path in self.0.borrow().iter() {
            let message =
                format!("the program was not allowed to open {}, which is outside its folders", quoted(path));
            messages::warning(&message, &format!("allow the folder that holds it with `{flag}`"));
        }
    }
}

impl GuestFiles {
    /// Files under each of `directories`.
    pub fn new(directories: &[PathBuf]) -> Result<Self> {
        let root = |path: &PathBuf| {
            let opened = path
                .canonicalize()
                .and_then(|real| Ok((real, Dir::open_ambient_dir(path, ambient_authority())?)));
            opened.with_context(|| format!("cannot open the folder {}", path.display()))
        };
        let roots = directories.iter().map(root).collect::<Result<_>>()?;
        Ok(Self { roots, open: BTreeMap::new(), opened: 0, refusals: Refusals::default() })
    }

    pub fn refusals(&self) -> Refusals {
        self.refusals.clone()
    }

    /// The directory that holds a real path, and the path within it.
    ///
    /// Resolving only picks the directory. It is `Dir` that keeps each operation inside it.
    fn within(&self, real: &Path) -> io::Result<(&Dir, PathBuf)> {
        let found = self
            .roots
            .iter()
            .find_map(|(prefix, root)| Some((root, Path::new(".").join(real.strip_prefix(prefix).ok()?))));
        found.ok_or_else(|| {
            io::Error::new(io::ErrorKind::PermissionDenied, "it leads outside the folders that were given")
        })
    }

    fn file(&mut self, handle: FileHandle) -> io::Result<&mut File> {
        self.open.get_mut(&handle).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// The real path of a directory's entry, which may be a link or not exist yet.
fn entry(path: &str) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(folder.canonicalize()?.join(name))
}

impl Files for GuestFiles {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        let real = Path::new(path).canonicalize().or_else(|_| entry(path))?;
        let (root, inner) = self.within(&real).inspect_err(|_| {
            let mut refused = self.refusals.0.borrow_mut();
            if refused.len() < MOST_REFUSALS_SHOWN {
                refused.insert(path.to_owned());
            }
        })?;
        if real.exists() && !real.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let mut options = OpenOptions::new();
        match mode {
            OpenMode::Read => options.read(true),
            OpenMode::Write => options.write(true).create(true).truncate(true),
            OpenMode::Append => options.append(true).create(true),
            OpenMode::Update => options.read(true).write(true),
        };
        let file = root.open_with(inner, &options)?;
        self.opened += 1;
        self.open.insert(FileHandle(self.opened), file);
        Ok(FileHandle(self.opened))
    }

    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file(file)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()> {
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
        let (root, inner) = self.within(&entry(path)?)?;
        root.remove_file(inner)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let ((old_root, old), (new_root, new)) = (self.within(&entry(from)?)?, self.within(&entry(to)?)?);
        old_root.rename(old, new_root, new)
    }

    fn create_folder(&mut self, path: &str) -> io::Result<()> {
        let (root, inner) = self.within(&entry(path)?)?;
        root.create_dir_all(inner)
    }

    fn working_directory(&self) -> String {
        std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned()
    }
}
