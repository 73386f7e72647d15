//! The pieces of a source in C.

use std::ops::Range;

use crate::Piece;
use crate::colours::{c_comment_end, quotation};

const KEYWORDS: &str = "_Bool auto bool break case char const continue default do double else enum extern float for goto \
    if inline int long register restrict return short signed sizeof static struct switch typedef union unsigned void \
    volatile while";

/// Reads a source's lines in order, from its first. A keyword counts as an instruction.
#[derive(Default)]
pub struct CHighlighter {
    is_in_comment: bool,
}

impl CHighlighter {
    /// The pieces of the next line, in order. Signs and white space are left out.
    pub fn pieces(&mut self, line: &str) -> Vec<(Range<usize>, Piece)> {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let (mut pieces, mut start) = (Vec::new(), 0);
        while let Some(first) = line[start..].chars().next() {
            let rest = &line[start..];
            let (length, piece) = if self.is_in_comment || rest.starts_with("/*") {
                let end = c_comment_end(rest, self.is_in_comment);
                self.is_in_comment = end.is_none();
                (end.unwrap_or(rest.len()), Some(Piece::Comment))
            } else if rest.starts_with("//") {
                (rest.len(), Some(Piece::Comment))
            } else if let Some(length) = quotation(rest) {
                (length, Some(Piece::String))
            } else if is_in_word(first) || first == '#' {
                let length =
                    rest.char_indices().skip(1).find(|&(_, c)| !is_in_word(c)).map_or(rest.len(), |it| it.0);
                let piece = match first {
                    '#' => Piece::Directive,
                    '0'..='9' => Piece::Number,
                    _ if KEYWORDS.split(' ').any(|word| word == &rest[..length]) => Piece::Instruction,
                    _ => Piece::Name,
                };
                (length, Some(piece))
            } else {
                (first.len_utf8(), None)
            };
            pieces.extend(piece.map(|piece| (start..start + length, piece)));
            start += length;
        }
        pieces
    }
}
