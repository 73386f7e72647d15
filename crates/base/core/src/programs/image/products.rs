//! What an assembler may make beside the memory image. Each is among a program's [`crate::OwnData`].

use std::io::{Cursor, Seek, SeekFrom, Write};

use crate::Span;

/// A program's bytes in the order in which they were made, with nothing for its gaps.
pub struct Unspread {
    pub bytes: Vec<u8>,
    /// Whether they are its raw binary, because its own assembler has no other, or because no one image holds them.
    pub is_binary: bool,
}

/// The raw binaries of a program whose own linker writes several, each with the name of its first section.
pub struct Parts(pub Vec<(String, Vec<u8>)>);

/// The text of an SLD file, which tells DeZog the lines and the labels.
pub struct SourceLevelDebugging(pub String);

/// The files that a source asks to have written.
pub struct SavedFiles(pub Vec<SavedFile>);

pub struct SavedFile {
    /// Its path, from the current folder.
    pub name: String,
    /// The directive that first names it.
    pub span: Span,
    /// Whether it starts empty, and not as it is now.
    pub is_new: bool,
    pub writes: Vec<(SeekFrom, Vec<u8>)>,
}

impl SavedFile {
    /// The most bytes that seeking may leave in a file.
    const LARGEST: u64 = 64 << 20;

    /// What the file holds after the writes, or `None` if one lies before its start or far past its end.
    pub fn written_over(&self, old: Vec<u8>) -> Option<Vec<u8>> {
        let mut file = Cursor::new(old);
        for (place, bytes) in &self.writes {
            file.seek(*place).ok().filter(|&position| position <= Self::LARGEST)?;
            if !bytes.is_empty() {
                file.write_all(bytes).ok()?;
            }
        }
        Some(file.into_inner())
    }
}
