//! The rules by which a dialect's text is split and its expressions are read.

use crate::Operator;

/// A dialect's lexing and expression rules.
pub struct Syntax {
    /// What starts a comment that runs to the end of the line.
    pub line_comments: &'static [&'static str],
    /// What opens and closes a comment that may span lines.
    pub block_comment: Option<(&'static str, &'static str)>,
    /// What separates two statements on one line.
    pub separator: Option<u8>,
    /// The characters besides letters and digits that names may hold.
    pub name_punctuation: &'static [u8],
    /// The name of the current address.
    pub here: &'static str,
    /// The binary operators, from the loosest level to the tightest.
    pub operators: &'static [&'static [(&'static str, Operator)]],
    /// The value of a comparison that holds.
    pub truth: i64,
    /// Reads a number token. The error is a cause, for a message.
    pub number: fn(&str) -> Result<i64, String>,
    /// Reads the text between a character literal's quotes.
    pub character: fn(&str) -> Result<i64, String>,
}
