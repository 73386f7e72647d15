//! Files as they are handed to an assembler, and the search for those that a source includes.

use std::collections::BTreeMap;

use crate::encoding::{Encoding, decode_as};

/// A file's name and undecoded contents.
#[derive(Clone, Debug)]
pub struct RawFile {
    /// The path as messages show it.
    pub name: String,
    pub bytes: Vec<u8>,
    /// The encoding that the user has named for it.
    pub encoding: Option<&'static Encoding>,
}

impl RawFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), encoding: None }
    }

    /// The contents as text, with line feeds as line endings.
    pub fn text(&self) -> String {
        decode_as(&self.bytes, self.encoding).0
    }

    /// What follows the last dot of the name, in lower case.
    pub fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }
}

/// Finds the files that a source includes.
pub trait Loader {
    /// Loads `name` as written in the file called `including`. The error is a cause, for a message.
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String>;

    /// The same for a file whose bytes become the program's data.
    fn load_binary(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.load(including, name)
    }
}

/// A [`Loader`] over files in memory, whose names have `/` between folders. It looks beside the including file and
/// then at the top, in any letter case if there is no exact match.
#[derive(Clone, Debug, Default)]
pub struct MemoryLoader(BTreeMap<String, RawFile>);

impl MemoryLoader {
    pub fn insert(&mut self, file: RawFile) {
        self.0.insert(file.name.clone(), file);
    }

    pub fn files(&self) -> impl Iterator<Item = &RawFile> {
        self.0.values()
    }
}

impl Loader for MemoryLoader {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let paths = [plain_path(&format!("{including}/../{name}")), name.to_owned(), plain_path(name)];
        let alike = |path: &String| self.files().find(|file| file.name.eq_ignore_ascii_case(path));
        let found = paths.iter().find_map(|path| self.0.get(path)).or_else(|| paths.iter().find_map(alike));
        Ok(found.ok_or("there is no such file")?.clone())
    }
}

/// A path in memory with no backslash, no `.`, and no `..` that has a folder before it.
pub fn plain_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if parts.pop_if(|last| part == ".." && *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// The path of `name` as written in the file at `including`, unless a `..` leads out of the top folder.
pub fn path_within(including: &str, name: &str) -> Option<String> {
    let mut parts: Vec<_> = including.split('/').collect();
    parts.pop();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
