//! A book on disk.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use asmlab_book::Book;
use asmlab_core::{Loader, RawFile};

use crate::cli::folder::Folder;
use crate::cli::load::{self, SourceErrors};
use crate::cli::messages;

/// Where a book lies: a page, or a folder of them.
pub struct Shelf {
    path: PathBuf,
    /// The book's folder as the user wrote it, ready to have a name put after it.
    root: String,
    folder: Folder,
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
        let folder = Folder::open(Path::new(&root), "book")?;
        Ok(Self { path: path.to_owned(), root, folder, wanted: RefCell::default() })
    }

    /// The pages' paths within the book.
    fn pages(&self) -> Result<Vec<String>> {
        if !self.path.is_dir() {
            return Ok(self
                .path
                .file_name()
                .map(|name| name.to_string_lossy().into_owned())
                .into_iter()
                .collect());
        }
        let mut pages =
            self.folder.files().with_context(|| format!("cannot read {}", self.path.display()))?;
        pages.retain(|name| is_page(name.as_ref()));
        ensure!(!pages.is_empty(), "there is no Markdown file in {}", self.path.display());
        Ok(pages)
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
        self.wanted.borrow_mut().insert(self.folder.locate(including, name));
        self.folder.load(including, name)
    }
}
