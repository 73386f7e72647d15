//! File names of eight and three characters, and the host's names for them.

use std::fmt;

const STEM: usize = 8;
const ANY: u8 = b'?';
/// What ends a typed name, besides white space.
pub(crate) const DELIMITERS: &[u8] = b"=.:;<>,";
/// What the host's paths or CP/M's patterns give a meaning to.
const FORBIDDEN: &[u8] = b"/\\.:*?\"<>|";

/// A name or a pattern as a directory holds it: in capitals, padded with blanks, with no dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name(pub(crate) [u8; 11]);

impl Name {
    pub(crate) const BLANK: Self = Self([b' '; 11]);
    pub(crate) const ANY: Self = Self([ANY; 11]);

    /// The name in an FCB, whose top bits are attributes.
    pub(crate) fn from_fcb(bytes: [u8; 11]) -> Self {
        Self(bytes.map(|byte| (byte & 0x7f).to_ascii_uppercase()))
    }

    /// The name of a host's file, if it fits.
    pub(crate) fn from_host(text: &str) -> Option<Self> {
        let (stem, kind) = text.split_once('.').unwrap_or((text, ""));
        let name = Self::from_parts(stem.as_bytes(), kind.as_bytes());
        name.on_host().is_some_and(|back| back.eq_ignore_ascii_case(text)).then_some(name)
    }

    /// A name as it is typed: parts that are too long are cut, and `*` fills the rest of its part with `?`.
    pub(crate) fn from_parts(stem: &[u8], kind: &[u8]) -> Self {
        let mut name = Self::BLANK;
        let (stem_field, kind_field) = name.0.split_at_mut(STEM);
        for (field, part) in [(stem_field, stem), (kind_field, kind)] {
            for (index, &byte) in part.iter().take(field.len()).enumerate() {
                if byte == b'*' {
                    field[index..].fill(ANY);
                    break;
                }
                field[index] = byte.to_ascii_uppercase();
            }
        }
        name
    }

    /// The host's name for a new file. It never holds a separator, so it stays in its folder.
    pub(crate) fn on_host(&self) -> Option<String> {
        let is_plain = |byte: &u8| byte.is_ascii_graphic() && !FORBIDDEN.contains(byte);
        let fits = !self.stem().is_empty() && self.stem().iter().chain(self.kind()).all(is_plain);
        let dot = if self.kind().is_empty() { &b""[..] } else { b"." };
        fits.then(|| String::from_utf8_lossy(&[self.stem(), dot, self.kind()].concat()).to_ascii_lowercase())
    }

    pub(crate) fn stem(&self) -> &[u8] {
        self.0[..STEM].trim_ascii_end()
    }

    pub(crate) fn kind(&self) -> &[u8] {
        self.0[STEM..].trim_ascii_end()
    }

    pub(crate) fn with_kind(&self, kind: &[u8]) -> Self {
        Self::from_parts(self.stem(), kind)
    }

    pub(crate) fn is_pattern(&self) -> bool {
        self.0.contains(&ANY)
    }

    pub(crate) fn matches(&self, name: Self) -> bool {
        self.0.iter().zip(name.0).all(|(&wanted, byte)| wanted == ANY || wanted == byte)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.kind().is_empty() { "" } else { "." };
        write!(formatter, "{}{dot}{}", self.stem().escape_ascii(), self.kind().escape_ascii())
    }
}
