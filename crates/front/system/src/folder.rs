//! A folder whose files may be a stranger's, so that they can read nothing outside it.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use asmlab_core::{Loader, RawFile};

use crate::disk;
use crate::paths::readable;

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
        let parts: Vec<_> = real.strip_prefix(&self.real).ok()?.iter().map(readable).collect();
        Some(parts.join("/"))
    }

    /// Where `name` would lie, as written in the file called `including`.
    pub fn locate(&self, including: &str, name: &str) -> PathBuf {
        let inner = Path::new(including).parent().unwrap_or(Path::new(""));
        let folder = inner.iter().fold(self.path.clone(), |folder, name| entry(&folder, name));
        let found = crate::paths::find(&folder, name);
        if found.exists() {
            found
        } else {
            Path::new(name).iter().fold(folder, |folder, name| entry(&folder, name))
        }
    }

    /// The paths within it of all its files, in order. Hidden ones and links that lead out are left alone,
    /// and so are links to folders.
    pub fn files(&self) -> io::Result<Vec<String>> {
        let (mut files, mut folders) = (Vec::new(), vec![(self.real.clone(), String::new())]);
        while let Some((real, folder)) = folders.pop() {
            for entry in real.read_dir()?.flatten() {
                let name = readable(&entry.file_name());
                match entry.file_type() {
                    _ if is_clutter(&name) => {}
                    Ok(kind) if kind.is_dir() => folders.push((entry.path(), format!("{folder}{name}/"))),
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

/// The entry of a folder that a [`readable`] name stands for.
fn entry(folder: &Path, name: &OsStr) -> PathBuf {
    let exact = folder.join(name);
    if name.is_ascii() || exact.exists() {
        return exact;
    }
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let undecoded: Vec<_> =
        entries.map(|entry| entry.file_name()).filter(|own| own.to_str().is_none()).collect();
    let by_text = undecoded.iter().find(|own| *readable(own) == *name);
    // A few letters tell an encoding badly, but those of ASCII are the same in all.
    let plain = |name: &OsStr| readable(name).to_ascii_lowercase().replace(|c: char| !c.is_ascii(), "");
    let alike: Vec<_> = undecoded.iter().filter(|own| plain(own) == plain(name)).collect();
    by_text.or(alike.first().copied().filter(|_| alike.len() == 1)).map_or(exact, |own| folder.join(own))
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
            Some(name) => Ok(RawFile::new(name, disk::read(&path).map_err(|error| error.to_string())?.bytes)),
            None if path.is_file() => Err(format!("it lies outside the {}'s folder", self.owner)),
            None if path.is_dir() => Err("it is a folder".to_owned()),
            None => Err("there is no such file".to_owned()),
        }
    }
}
