//! Between the console, which is in UTF-8, and the character set that a program uses.

use asmlab_core::Encoding;
use asmlab_core::encoding::{UTF_8, WINDOWS_1252};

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

    /// The text of a whole string.
    pub(crate) fn text(&self, bytes: &[u8]) -> String {
        self.encoding().decode_without_bom_handling(bytes).0.into_owned()
    }

    /// The text that these bytes complete, for a program that prints a character a byte at a time.
    pub(super) fn printed(&mut self, bytes: &[u8]) -> String {
        // A decoder cannot be saved with the machine, so each call feeds a new one what the last had held.
        let (mut decoder, mut text) = (self.encoding().new_decoder_without_bom_handling(), String::new());
        for byte in std::mem::take(&mut self.unfinished).into_iter().chain(bytes.iter().copied()) {
            let before = text.len();
            text.reserve(decoder.max_utf8_buffer_length(1).unwrap_or_default());
            let _ = decoder.decode_to_string(&[byte], &mut text, false);
            if text.len() == before { self.unfinished.push(byte) } else { self.unfinished.clear() }
        }
        text
    }

    /// The program's bytes for those from the console. What is no text stays as it is.
    pub(crate) fn typed(&mut self, bytes: &[u8]) -> Vec<u8> {
        let Ok(text) = str::from_utf8(bytes) else { return bytes.to_vec() };
        // A program with no such letters of its own can still print back a name in any script.
        if self.chosen.is_none() && WINDOWS_1252.encode(text).2 {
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
    match encoding.encode(character.encode_utf8(&mut [0; 4])) {
        (bytes, _, false) => bytes.into_owned(),
        _ => vec![b'?'],
    }
}
