//! A book on disk.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use asmlab_book::Book;
use asmlab_core::{Loader, RawFile};

use crate::cli::load::{self, DiskLoader, SourceErrors};
use crate::cli::messages;

/// Where a book lies: a page, or a folder of them.
pub struct Shelf {
    path: PathBuf,
    /// The book's folder as the user wrote it, ready to have a name put after it.
    root: String,
    real_root: PathBuf,
    /// The files besides pages that have been asked for, whether they were there or not.
    wanted: RefCell<BTreeSet<PathBuf>>,
}

pub fn is_page(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["md", "markdown"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

impl Shelf {
    pub fn open(path: &Path) -> Result<Self> {
        let is_folder = path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir();
        ensure!(is_folder || is_page(path), "{} is neither a Markdown file nor a folder", path.display());
        let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
        let root = folder.join("").to_string_lossy().into_owned();
        let real_root = Path::new(".").join(folder).canonicalize()?;
        Ok(Self { path: path.to_owned(), root, real_root, wanted: RefCell::default() })
    }

    /// The pages' paths within the book. Hidden folders, and links to folders, are left alone.
    fn pages(&self) -> Result<Vec<String>> {
        if !self.path.is_dir() {
            return Ok(self
                .path
                .file_name()
                .map(|name| name.to_string_lossy().into_owned())
                .into_iter()
                .collect());
        }
        let (mut pages, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            let path = self.path.join(&folder);
            for entry in path.read_dir().with_context(|| format!("cannot read {}", path.display()))?.flatten()
            {
                let name = entry.file_name().to_string_lossy().into_owned();
                match entry.file_type() {
                    _ if name.starts_with('.') || name == "node_modules" => {}
                    Ok(kind) if kind.is_dir() => folders.push(format!("{folder}{name}/")),
                    _ if is_page(name.as_ref()) && self.within(&entry.path()).is_some() => {
                        pages.push(format!("{folder}{name}"))
                    }
                    _ => {}
                }
            }
        }
        ensure!(!pages.is_empty(), "there is no Markdown file in {}", self.path.display());
        pages.sort();
        Ok(pages)
    }

    /// The path within the book of a plain file, if it really lies there.
    fn within(&self, path: &Path) -> Option<String> {
        let real = path.canonicalize().ok().filter(|real| real.is_file())?;
        let parts: Vec<_> =
            real.strip_prefix(&self.real_root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
        Some(parts.join("/"))
    }

    /// Reads the book, whatever its mistakes.
    pub fn read_unchecked(&self) -> Result<Book> {
        let read = |name: String| {
            let path = Path::new(&self.root).join(&name);
            Ok(RawFile::new(
                name,
                load::read(&path).with_context(|| format!("cannot read {}", path.display()))?.bytes,
            ))
        };
        let book = Book::read(&self.root, self.pages()?.into_iter().map(read).collect::<Result<_>>()?, self);
        for report in book.reports() {
            report.diagnostics.iter().for_each(|diagnostic| messages::show(diagnostic, &report.sources));
        }
        Ok(book)
    }

    /// Reads the book, and shows the errors and warnings.
    pub fn read(&self) -> Result<Book> {
        Some(self.read_unchecked()?).filter(|book| !book.has_errors()).ok_or(SourceErrors.into())
    }

    /// What changes whenever one of the book's files does.
    pub fn fingerprint(&self) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
        let pages = self.pages().unwrap_or_default().into_iter().map(|name| Path::new(&self.root).join(name));
        let facts =
            |path: &Path| path.metadata().ok().and_then(|facts| Some((facts.modified().ok()?, facts.len())));
        pages.chain(self.wanted.borrow().iter().cloned()).map(|path| (path.clone(), facts(&path))).collect()
    }
}

/// A book may be a stranger's, and its site is published, so it reads nothing from outside its folder.
impl Loader for Shelf {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let folder = Path::new(&self.root).join(Path::new(including).parent().unwrap_or(Path::new("")));
        let path = load::find(&folder, name);
        self.wanted.borrow_mut().insert(path.clone());
        match self.within(&path) {
            Some(name) if name.split('/').any(|part| part.starts_with('.')) => {
                Err("hidden files are not read".to_owned())
            }
            Some(name) => Ok(RawFile::new(name, DiskLoader.load("", &path.to_string_lossy())?.bytes)),
            None if path.is_file() => Err("it lies outside the book's folder".to_owned()),
            None => Err("there is no such file".to_owned()),
        }
    }
}
