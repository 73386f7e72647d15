//! What a program printed, in whichever encoding its strings are.

use asmlab_core::encoding::{UTF_8, bytes_of, text_of};
use asmlab_core::text::{decode, printable};
use asmlab_core::{Cell, Encoding};

use crate::{Scenario, Tested};

/// A byte that is no part of UTF-8 becomes the private character that lies this far above it.
const STRAY_BYTES: u32 = 0x10_fe00;

/// Bytes that may be text in another encoding than UTF-8.
#[derive(Clone, Debug)]
pub struct Printed {
    /// The bytes themselves, as [`as_text`] has them.
    pub exact: String,
    /// What they say in that other encoding.
    decoded: Option<String>,
}

impl Printed {
    pub fn exactly(bytes: &[u8]) -> Self {
        Self { exact: as_text(bytes), decoded: None }
    }

    /// What a file of the teacher's holds.
    pub fn in_file(bytes: &[u8]) -> Self {
        let is_marked = Encoding::for_bom(bytes).is_some();
        match str::from_utf8(bytes) {
            Err(_) if !is_marked => Self { exact: as_text(bytes), decoded: Some(decode(bytes)) },
            _ => Self::exactly(decode(bytes).as_bytes()),
        }
    }

    /// The text, if a person wrote it.
    pub fn text(&self) -> &str {
        self.decoded.as_ref().unwrap_or(&self.exact)
    }

    /// The bytes again, with line feeds as line endings.
    pub fn bytes(&self) -> Vec<u8> {
        let bytes = |c: char| stray_byte(c).map_or_else(|| c.to_string().into_bytes(), |byte| vec![byte]);
        self.exact.chars().flat_map(bytes).collect()
    }

    /// Each way to read it, the likelier first.
    pub(crate) fn readings(&self) -> impl Iterator<Item = &str> {
        [self.text()].into_iter().chain(self.decoded.as_ref().map(|_| self.exact.as_str()))
    }
}

impl Tested {
    fn encoding(&self) -> &'static Encoding {
        self.program.encoding.unwrap_or(UTF_8)
    }

    pub fn printed(&self, bytes: &[u8]) -> Printed {
        if self.target.facts().converts_text { Printed::exactly(bytes) } else { self.written(bytes) }
    }

    /// What the program wrote, in the encoding of its strings.
    pub(crate) fn written(&self, bytes: &[u8]) -> Printed {
        let exact = as_text(bytes);
        let decoded =
            Some(text_of(self.encoding(), bytes)).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
        Printed { decoded: decoded.map(|text| as_text(text.as_bytes())).filter(|text| *text != exact), exact }
    }

    /// The scenario with its input in the encoding of the program's strings, if that makes other bytes.
    pub fn recoded(&self, scenario: &Scenario) -> Option<Scenario> {
        let text = scenario
            .input_text
            .as_ref()
            .filter(|_| self.has_encoded_text() && !self.target.facts().converts_text)?;
        let input = bytes_of(self.encoding(), text).filter(|input| **input != scenario.input)?;
        Some(Scenario { input: input.into(), ..scenario.clone() })
    }

    /// Whether an encoding has a part in what it reads and prints. Any other program is judged by bytes alone.
    fn has_encoded_text(&self) -> bool {
        self.target.facts().converts_text
            || self.program.sources.files().any(|(_, file)| !file.text.is_ascii())
    }

    /// What `differ` finds, unless the two are the same bytes or the same text.
    pub(crate) fn difference<T>(
        &self,
        expected: &Printed,
        actual: &Printed,
        differ: impl Fn(&str, &str) -> Option<T>,
    ) -> Option<T> {
        let as_written = expected.decoded.iter().filter(|_| self.has_encoded_text());
        let pairs = as_written
            .chain([&expected.exact])
            .flat_map(|wanted| actual.readings().map(move |found| (wanted, found)));
        pairs.map(|(wanted, found)| differ(wanted, found)).collect::<Option<Vec<T>>>()?.into_iter().next()
    }
}

/// A guest's bytes as text that keeps all of them apart, but with line feeds as line endings.
pub fn as_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in with_line_feeds(bytes).utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))));
    }
    text
}

/// Text from [`as_text`], or any other, as a terminal and XML too can hold it.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in printable(text).chars() {
        match stray_byte(character) {
            Some(byte) => shown += &byte.escape_ascii().to_string(),
            None if matches!(character, '\u{fffe}' | '\u{ffff}') => shown.push('\u{fffd}'),
            None => shown.push(character),
        }
    }
    shown
}

fn stray_byte(character: char) -> Option<u8> {
    u32::from(character).checked_sub(STRAY_BYTES)?.try_into().ok()
}

fn with_line_feeds(bytes: &[u8]) -> Vec<u8> {
    // A console that echoes a line ends it with more than one carriage return.
    let mut bytes = bytes.to_vec();
    bytes.dedup_by(|a, b| (*a, *b) == (b'\r', b'\r'));
    typed(&bytes)
}

/// Lines as they are typed, whichever line endings they were saved with.
pub fn typed(bytes: &[u8]) -> Vec<u8> {
    let line_feed = |(index, &byte): (usize, &u8)| match byte {
        b'\r' => (bytes.get(index + 1) != Some(&b'\n')).then_some(b'\n'),
        _ => Some(byte),
    };
    bytes.iter().enumerate().filter_map(line_feed).collect()
}

/// Text with each number as a machine with such cells prints it, so that 7 means 007.
pub(crate) fn as_cards(text: &str, cell: Cell) -> String {
    let padded = |word: &str| {
        word.trim_end()
            .parse()
            .map_or_else(|_| word.to_owned(), |number| cell.text(number) + &word[word.trim_end().len()..])
    };
    text.split_inclusive(char::is_whitespace).map(padded).collect()
}

/// Output without what a page cannot show: carriage returns, and white space at the end.
pub fn plain(output: &[u8]) -> Vec<u8> {
    output.trim_ascii_end().iter().copied().filter(|&byte| byte != b'\r').collect()
}
