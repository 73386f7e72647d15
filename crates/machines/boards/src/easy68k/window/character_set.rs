//! Between the console, which is in UTF-8, and the character set that a program uses.

use asmlab_core::Encoding;
use asmlab_core::encoding::{self, UTF_8, WINDOWS_1252};

/// The encoding of the program's own strings, or else EASy68K's usual one.
#[derive(Clone)]
pub(crate) struct CharacterSet {
    chosen: Option<&'static Encoding>,
    /// The printed bytes of a character that is not yet whole.
    unfinished: Vec<u8>,
}

impl CharacterSet {
    pub(crate) fn new(chosen: Option<&'static Encoding>) -> Self {
        Self { chosen, unfinished: Vec::new() }
    }

    fn encoding(&self) -> &'static Encoding {
        self.chosen.unwrap_or(WINDOWS_1252)
    }

    pub(crate) fn text(&self, bytes: &[u8]) -> String {
        encoding::text_of(self.encoding(), bytes)
    }

    /// The text that these bytes complete, for a program that prints a character a byte at a time.
    pub(super) fn printed(&mut self, bytes: &[u8]) -> String {
        // A decoder cannot be saved with the machine, so each call starts again with what the last has held.
        let bytes = [&self.unfinished, bytes].concat();
        let (text, unfinished) = encoding::whole_characters(self.encoding(), &bytes);
        self.unfinished = unfinished.to_vec();
        text
    }

    /// The program's bytes for those from the console. What is no text stays as it is.
    pub(crate) fn typed(&mut self, bytes: &[u8]) -> Vec<u8> {
        let Ok(text) = str::from_utf8(bytes) else { return bytes.to_vec() };
        // A program with no such letters of its own can still print back a name in any script.
        if self.chosen.is_none() && encoding::bytes_of(WINDOWS_1252, text).is_none() {
            self.chosen = Some(UTF_8);
        }
        text.chars().flat_map(|character| self.bytes_of(character)).collect()
    }

    pub(super) fn bytes_of(&self, character: char) -> Vec<u8> {
        spelling(self.encoding(), character)
    }
}

/// A character's bytes, or a question mark as in Windows if the encoding has none.
pub(super) fn spelling(encoding: &'static Encoding, character: char) -> Vec<u8> {
    encoding::bytes_of(encoding, &character.to_string()).map_or(vec![b'?'], Vec::from)
}
