//! The rules by which a dialect's text is split and its expressions are read.

use std::borrow::Cow;

use crate::{Kind, Operator, Prefix, Token};

/// A place in a text, as a dialect's own lexing rules see it.
pub struct Scan<'s> {
    /// The text from here on, which starts with something other than white space.
    pub rest: &'s str,
    pub line_so_far: &'s str,
    /// The statement up to here.
    pub tokens: &'s [Token<'s>],
}

/// What a dialect's own lexing rules find, with its length in bytes, which is not 0.
#[derive(Clone, Copy, Debug)]
pub enum Lexeme {
    Token(Kind, usize),
    /// Text that means nothing.
    Ignored(usize),
    /// The end of a statement, as the reference tool has it.
    Separator(usize),
    /// The end of a statement, which the reference tool lacks.
    ExtraSeparator(usize),
}

pub(crate) type Scanner = fn(&Scan) -> Option<Lexeme>;

/// A dialect's lexing and expression rules.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// What starts a comment that runs to the end of the line.
    pub line_comments: &'static [&'static str],
    /// What opens and closes a comment that may span lines.
    pub block_comment: Option<(&'static str, &'static str)>,
    /// What separates two statements on one line.
    pub separator: Option<u8>,
    /// The characters besides letters and digits that names may hold.
    pub name_punctuation: &'static [u8],
    /// Lexing rules that come before the general ones.
    pub scan: Option<Scanner>,
    /// Whether those rules must also see names that start with a letter, brackets, and commas within a line.
    pub scans_everything: bool,
    /// The form in which two spellings of one name are equal.
    pub canonical: fn(&str) -> Cow<'_, str>,
    /// Whether an undefined name may stand for the only one that differs from it in letter case.
    pub forgives_case: bool,
    /// Whether files are sought in the current folder and the include folders before the source's own.
    pub includes_from_current_folder: bool,
    /// The directive that offers a name to other files, for messages.
    pub export_directive: Option<&'static str>,
    /// The name of the current address.
    pub here: &'static str,
    /// The binary operators, from the loosest level to the tightest.
    pub operators: &'static [&'static [(&'static str, Operator)]],
    /// The prefix operators, each with the loosest level of binary operator that its operand takes in.
    pub prefixes: &'static [(&'static str, Prefix, usize)],
    /// Whether every operation is on unsigned 16-bit numbers.
    pub is_16_bit: bool,
    /// The value of a comparison that holds.
    pub truth: i64,
    /// The value of a logical operation that holds.
    pub logical_truth: i64,
    /// Reads a number token. The error is a cause, for a message.
    pub number: fn(&str) -> Result<i64, String>,
    /// Reads the text between a character literal's quotes.
    pub character: fn(&str) -> Result<i64, String>,
}
