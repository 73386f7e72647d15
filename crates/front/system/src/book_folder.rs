//! A book on disk.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_book::{Book, Report};
use asmlab_core::{Encoding, Loader, RawFile};
use asmlab_project::Settings;
use notify::RecursiveMode;

use crate::disk;
use crate::folder::{Folder, is_clutter};
use crate::messages::{self, SourceErrors};
use crate::paths::{file_name, is_page};

/// Where a book lies: a page, or a folder of them.
pub struct BookFolder {
    path: PathBuf,
    /// The book's folder as the user wrote it, ready to have a name put after it.
    root: String,
    folder: Folder,
    /// That of all its text, if the user has named one.
    encoding: Option<&'static Encoding>,
    /// The folders for includes that the user has named, which may lie anywhere.
    others: Vec<Folder>,
    /// The files besides pages that have been asked for, whether they were there or not.
    wanted: RefCell<BTreeSet<PathBuf>>,
}

impl BookFolder {
    /// Of the user's settings, it heeds the encoding and the folders for includes.
    pub fn open(path: &Path, settings: &Settings) -> Result<Self> {
        let is_folder = path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir();
        ensure!(is_folder || is_page(path), "{} is neither a Markdown file nor a folder", path.display());
        let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
        let root = folder.join("").to_string_lossy().into_owned();
        let folder = Folder::open(Path::new(&root), "book")?;
        let other = |name: &String| {
            Folder::open(name.as_ref(), "book").with_context(|| format!("cannot read {name}"))
        };
        let (others, encoding) =
            (settings.include_dirs.iter().map(other).collect::<Result<_>>()?, settings.encoding);
        Ok(Self { path: path.to_owned(), root, folder, encoding, others, wanted: RefCell::default() })
    }

    /// The pages' paths within the book.
    fn pages(&self) -> Result<Vec<String>> {
        if !self.path.is_dir() {
            return Ok(vec![file_name(&self.path)]);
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
            let bytes = disk::read_named(&Path::new(&self.root).join(&name))?.bytes;
            Ok(RawFile { name, bytes, encoding: self.encoding })
        };
        let book = Book::read(&self.root, self.pages()?.into_iter().map(read).collect::<Result<_>>()?, self);
        book.reports().for_each(show);
        Ok(book)
    }

    /// Reads the book, and shows the errors and warnings.
    pub fn read(&self) -> Result<Book> {
        Some(self.read_unchecked()?).filter(|book| !book.has_errors()).ok_or(SourceErrors.into())
    }

    /// The folders in which its files lie or may come to lie, each with whether those within it count too.
    pub(crate) fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let root = Path::new(".").join(&self.root);
        let others = self.others.iter().map(|other| (other.path.clone(), RecursiveMode::Recursive));
        if self.path.is_dir() {
            return others.chain([(root, RecursiveMode::Recursive)]).collect();
        }
        let wanted = self.wanted.borrow();
        let around = wanted.iter().filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
        [root]
            .into_iter()
            .chain(around.map(Path::to_owned))
            .map(|folder| (folder, RecursiveMode::NonRecursive))
            .chain(others)
            .collect()
    }

    /// Whether a change to a file or a folder may change the book.
    pub(crate) fn is_concerned_by(&self, path: &Path) -> bool {
        let (name, wanted) = (file_name(path), self.wanted.borrow());
        let may_hold_pages =
            self.path.is_dir() && !is_clutter(&name) && (is_page(path) || path.extension().is_none());
        may_hold_pages
            || wanted.iter().chain([&self.path]).flatten().any(|part| part.eq_ignore_ascii_case(&name))
    }
}

/// A book may be a stranger's, and its site is published, so it reads nothing from outside its folder and the user's others.
impl Loader for BookFolder {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.wanted.borrow_mut().insert(self.folder.locate(including, name));
        // What no file includes is a link's target or a part of the theme.
        let others = self.others.iter().filter(|_| !including.is_empty());
        let elsewhere = |cause| { others }.find_map(|other| other.load("", name).ok()).ok_or(cause);
        Ok(RawFile { encoding: self.encoding, ..self.folder.load(including, name).or_else(elsewhere)? })
    }
}

pub fn show(report: &Report) {
    report.diagnostics.iter().for_each(|diagnostic| messages::show(diagnostic, &report.sources));
}
