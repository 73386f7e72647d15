//! Tokens.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A word that does not start with a digit.
    Name,
    /// A word that starts with a digit.
    Number,
    /// Text in double quotes.
    String,
    /// Text in single quotes.
    Character,
    /// An operator or any other sign.
    Punctuation,
    /// A quote or a comment that is never closed.
    Unclosed,
}

/// The smallest piece of a statement.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Its text, quotes included.
    pub text: &'a str,
    pub span: Span,
    /// Whether white space or the start of the line comes before it.
    pub spaced: bool,
    /// Whether it stands in the first column of its line.
    pub in_margin: bool,
    /// Where, in its file, the statement in which it was written starts.
    pub statement: u32,
}

impl<'a> Token<'a> {
    /// A name that no statement holds, for which messages point at `span`.
    pub fn made_up(text: &'a str, span: Span) -> Self {
        Self { kind: Kind::Name, text, span, spaced: true, in_margin: true, statement: span.start }
    }

    /// An error at the token, whose message starts with its text.
    pub fn blame(&self, complaint: &str) -> Diagnostic {
        Diagnostic::error(self.span, format!("{} {complaint}", quoted(self.text)))
    }

    /// Whether it is a name or a number.
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Number)
    }

    /// The text between the quotes of a string or a character.
    pub fn contents(&self) -> &'a str {
        &self.text[1..self.text.len() - 1]
    }
}

/// The place of a run of tokens, which must not be empty.
///
/// Substitution mixes tokens from different statements; only those of the first one's count.
pub fn span_of(tokens: &[Token]) -> Span {
    let first = tokens[0];
    let home = |token: &Token| (token.span.file, token.statement);
    let neighbours = tokens.iter().filter(|token| home(token) == home(&first));
    Span { end: neighbours.map(|token| token.span.end).fold(first.span.end, u32::max), ..first.span }
}

/// A word of up to 16 bytes, in lower case, as a number that is quicker to look up than text.
#[inline]
pub fn packed(word: &str) -> Option<u128> {
    (word.len() <= 16)
        .then(|| word.bytes().fold(0, |bits, byte| bits << 8 | u128::from(byte.to_ascii_lowercase())))
}
