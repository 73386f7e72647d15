//! The files that are open in the editor, whose text counts for more than that on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use asmlab_core::encoding::UTF_8;
use asmlab_core::{Loader, RawFile};
use lsp_types::{TextDocumentContentChangeEvent as Change, Uri};

use crate::positions::offset;
use crate::storage::Storage;

#[derive(Clone)]
pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    /// With line feeds as line endings, which changes no position.
    pub(crate) text: Rc<str>,
}

#[derive(Clone, Default)]
pub(crate) struct Documents {
    /// Each by its [`Storage::identity`].
    pub(crate) open: BTreeMap<PathBuf, Document>,
    pub(crate) storage: Storage,
}

/// A document that is no file has its URI for a name.
pub(crate) fn path_of(uri: &Uri) -> PathBuf {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file").unwrap_or_else(|| uri.as_str().into())
}

pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Document {
    pub(crate) fn apply(&mut self, changes: Vec<Change>) {
        let mut text = self.text.to_string();
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => text = with_line_feeds(&whole.text),
                Change::TextDocumentContentChangePartial(part) => {
                    let [start, end] =
                        [part.range.start, part.range.end].map(|position| offset(&text, position));
                    text.replace_range(start..end.max(start), &with_line_feeds(&part.text));
                }
            }
        }
        self.text = text.into();
    }
}

impl Documents {
    /// The error is a cause, for a message.
    pub(crate) fn read(&self, path: &Path) -> Result<RawFile, String> {
        self.unsaved(path).map_or_else(|| self.storage.read(path), Ok)
    }

    fn unsaved(&self, path: &Path) -> Option<RawFile> {
        let text = self.open.get(&self.storage.identity(path))?.text.as_bytes();
        Some(RawFile { encoding: Some(UTF_8), ..RawFile::new(path.to_string_lossy(), text) })
    }

    /// That by which the editor knows a file, if it is open. A built-in one has none.
    pub(crate) fn uri_of(&self, name: impl AsRef<Path>) -> Option<Uri> {
        self.open
            .get(&self.storage.identity(&name))
            .map(|it| it.uri.clone())
            .or_else(|| Uri::from_file_path(name).ok())
    }
}

impl Loader for Documents {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.unsaved(&self.storage.path(including, name))
            .map_or_else(|| self.storage.load(including, name), Ok)
    }

    fn load_binary(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.storage.load_binary(including, name)
    }
}
