//! The guest's files on disk, confined to the directories that it was given, links included.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use asmlab_core::text::quoted;
use asmlab_core::{FileHandle, Files, OpenMode};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, File, OpenOptions};

use crate::cli::messages;

const MOST_REFUSALS_SHOWN: usize = 5;

pub(super) struct GuestFiles {
    /// The directories by their real paths.
    roots: Vec<(PathBuf, Dir)>,
    open: BTreeMap<FileHandle, File>,
    opened: u64,
    refusals: Refusals,
}

/// The paths outside its directories that the guest asked for. It sees only a failure, so the user is told why.
#[derive(Clone, Default)]
pub(super) struct Refusals(Rc<RefCell<BTreeSet<String>>>);

impl Refusals {
    pub(super) fn show(&self) {
        for path in self.0.borrow().iter() {
            let message = format!(
                "the program was not allowed to open {}, which is outside the current folder",
                quoted(path)
            );
            messages::warning(&message, "allow the folder that holds it with `--dir`");
        }
    }
}

impl GuestFiles {
    /// Files under the current directory and under each of `directories`.
    pub(super) fn new(directories: &[PathBuf]) -> Result<Self> {
        let root = |path: &Path| {
            Ok::<_, io::Error>((path.canonicalize()?, Dir::open_ambient_dir(path, ambient_authority())?))
        };
        let mut roots: Vec<_> = root(Path::new(".")).into_iter().collect();
        for directory in directories {
            roots.push(
                root(directory).with_context(|| format!("cannot open the folder {}", directory.display()))?,
            );
        }
        Ok(Self { roots, open: BTreeMap::new(), opened: 0, refusals: Refusals::default() })
    }

    pub(super) fn refusals(&self) -> Refusals {
        self.refusals.clone()
    }

    fn file(&mut self, handle: FileHandle) -> io::Result<&mut File> {
        self.open.get_mut(&handle).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// The real path of a file that may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let absolute = std::path::absolute(path)?;
        let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

impl Files for GuestFiles {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        // Resolving only picks the directory. It is `Dir` that keeps the opening inside it.
        let real = resolve(Path::new(path))?;
        let Some((root, inner)) =
            self.roots.iter().find_map(|(prefix, root)| Some((root, real.strip_prefix(prefix).ok()?)))
        else {
            let mut refused = self.refusals.0.borrow_mut();
            if refused.len() < MOST_REFUSALS_SHOWN {
                refused.insert(path.to_owned());
            }
            return Err(io::ErrorKind::PermissionDenied.into());
        };
        if real.exists() && !real.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let mut options = OpenOptions::new();
        match mode {
            OpenMode::Read => options.read(true),
            OpenMode::Write => options.write(true).create(true).truncate(true),
            OpenMode::Append => options.append(true).create(true),
        };
        self.opened += 1;
        self.open.insert(FileHandle(self.opened), root.open_with(inner, &options)?);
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

    fn working_directory(&self) -> String {
        std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned()
    }
}
