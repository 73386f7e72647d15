//! Arguments that are too long for CP/M's names. Cut short, they would mean some other file.

use std::collections::BTreeMap;
use std::{error, fmt, io};

use crate::cpm::drives::Path;
use crate::cpm::name::{DELIMITERS, Name};

/// The long arguments of the running command.
#[derive(Clone, Default)]
pub(crate) struct LongNames {
    arguments: Vec<LongName>,
    /// The files that were made under a long name, with its stem. A later command may use them by it.
    made: BTreeMap<Path, Vec<u8>>,
}

#[derive(Clone)]
pub(crate) struct LongName {
    pub(crate) typed: String,
    stem: Vec<u8>,
    /// The files that it could be taken for. Programs derive names from a stem, as in X.BAK from X.ASM.
    pattern: Name,
}

/// The error for a file that a command reached only because a name was cut.
#[derive(Debug)]
pub(crate) struct Mistaken(String);

impl LongNames {
    /// Notes the arguments of a command that is about to start.
    pub(crate) fn begin(&mut self, tail: &[u8]) {
        let separates = |byte: &u8| *byte <= b' ' || (*byte != b'.' && DELIMITERS.contains(byte));
        self.arguments = tail.split(separates).filter_map(LongName::of).collect();
    }

    /// The argument that is cut to this file's name, unless the file was made under that very name.
    pub(crate) fn cut_to(&self, path: Path) -> Option<&LongName> {
        let mut matching = self.arguments.iter().filter(|long| long.pattern.matches(path.1));
        matching.find(|long| self.made.get(&path) != Some(&long.stem))
    }

    pub(crate) fn has_any(&self) -> bool {
        !self.arguments.is_empty()
    }

    pub(crate) fn note_made(&mut self, path: Path) {
        if let Some(long) = self.cut_to(path) {
            self.made.insert(path, long.stem.clone());
        }
    }
}

impl LongName {
    fn of(word: &[u8]) -> Option<Self> {
        let mut parts = word.split(|&byte| byte == b'.');
        let (stem, kind) = (parts.next()?, parts.next());
        // Switches follow a name without a blank, as in M80's `CHAPTER1/Z` and PIP's `NOTES.TXT[V]`.
        let length = |part: &[u8]| part.iter().take_while(|byte| !b"/[(".contains(byte)).count();
        let stem_length = if kind.is_some() { stem.len() } else { length(stem) };
        let kind = if stem_length > 8 { b"*" } else { kind.filter(|kind| length(kind) > 3)? };
        let (typed, pattern) = (String::from_utf8_lossy(word).into_owned(), Name::from_parts(stem, kind));
        (!stem.iter().take(8).any(|&byte| byte == b'*')).then(|| Self { typed, stem: stem.to_vec(), pattern })
    }

    /// Whether a file of the host has this name, or this stem if no type was given.
    pub(crate) fn is_named(&self, host_name: &str) -> bool {
        let host_name = host_name.as_bytes();
        let stem = host_name.split(|&byte| byte == b'.').next().unwrap_or_default();
        host_name.eq_ignore_ascii_case(self.typed.as_bytes())
            || (stem.len() > 8 && stem.eq_ignore_ascii_case(&self.stem))
    }

    pub(crate) fn mistaken_for(&self, name: Name) -> io::Error {
        io::Error::other(Mistaken(format!(
            "CP/M cuts {} to 8 and 3 characters, and so takes it for the other file {name}: use a shorter name",
            self.typed
        )))
    }
}

impl Mistaken {
    pub(crate) fn within(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }
}

impl fmt::Display for Mistaken {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl error::Error for Mistaken {}
