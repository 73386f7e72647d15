//! A folder whose files may be a stranger's, so that they can read nothing outside it.

use std::io;
use std::path::{Path, PathBuf};

use asmlab_core::{Loader, RawFile};

use super::load::{self, DiskLoader};

/// A [`Loader`] that names files by their paths within it.
pub struct Folder {
    /// As the user wrote it.
    pub path: PathBuf,
    real: PathBuf,
    /// Whose it is, for a message.
    owner: &'static str,
}

impl Folder {
    pub fn open(path: &Path, owner: &'static str) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), real: Path::new(".").join(path).canonicalize()?, owner })
    }

    /// The folder that holds `file`.
    pub fn around(file: &Path, owner: &'static str) -> io::Result<Self> {
        Self::open(file.parent().unwrap_or(Path::new("")), owner)
    }

    /// The path within it of a plain file, if that really lies there.
    pub fn within(&self, path: &Path) -> Option<String> {
        let real = path.canonicalize().ok().filter(|real| real.is_file())?;
        let parts: Vec<_> =
            real.strip_prefix(&self.real).ok()?.iter().map(|part| part.to_string_lossy()).collect();
        Some(parts.join("/"))
    }

    /// Where `name` would lie, as written in the file called `including`.
    pub fn locate(&self, including: &str, name: &str) -> PathBuf {
        load::find(&self.path.join(Path::new(including).parent().unwrap_or(Path::new(""))), name)
    }

    /// The paths within it of all its files, in order. Hidden ones and links that lead out are left alone,
    /// and so are links to folders.
    pub fn files(&self) -> io::Result<Vec<String>> {
        let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for entry in self.real.join(&folder).read_dir()?.flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                match entry.file_type() {
                    _ if is_clutter(&name) => {}
                    Ok(kind) if kind.is_dir() => folders.push(format!("{folder}{name}/")),
                    Ok(kind) if kind.is_file() || self.within(&entry.path()).is_some() => {
                        files.push(format!("{folder}{name}"))
                    }
                    _ => {}
                }
            }
        }
        files.sort();
        Ok(files)
    }
}

/// Whether a file or folder of this name was put there by some tool, and not by a person.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["node_modules", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

impl Loader for Folder {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let path = self.locate(including, name);
        match self.within(&path) {
            Some(name) if name.split('/').any(|part| part.starts_with('.')) => {
                Err("hidden files are not read".to_owned())
            }
            Some(name) => Ok(RawFile::new(name, DiskLoader.load("", &path.to_string_lossy())?.bytes)),
            None if path.is_file() => Err(format!("it lies outside the {}'s folder", self.owner)),
            None => Err("there is no such file".to_owned()),
        }
    }
}
