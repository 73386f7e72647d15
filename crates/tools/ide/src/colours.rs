//! What each piece of a source is, for colouring it. It needs no assembly, so it works on broken code too.

use std::collections::BTreeMap;
use std::ops::Range;

use asmlab_core::{Fields, Language, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Comment,
    String,
    Number,
    Label,
    Instruction,
    Register,
    /// A directive, or the use of a macro.
    Directive,
    /// Any other word.
    Name,
}

impl Piece {
    /// Its name in style sheets.
    pub fn class(self) -> Option<&'static str> {
        Some(match self {
            Self::Comment => "comment",
            Self::String => "string",
            Self::Number => "number",
            Self::Label => "label",
            Self::Instruction => "instruction",
            Self::Register => "register",
            Self::Directive => "directive",
            Self::Name => return None,
        })
    }
}

pub(crate) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || "_.$@%?".contains(c)
}

/// In a compiled language.
pub(crate) fn ends_symbol(c: char) -> bool {
    c.is_whitespace() || "()[]'\";".contains(c)
}

/// Reads a source's lines in order. It is assembly, or a language that is compiled for the machine.
pub struct Highlighter<'t> {
    target: &'t dyn Target,
    pub(crate) language: Option<&'t dyn Language>,
    fields: Option<fn(&str) -> Fields>,
    /// The `#|` or `/*` comments that are open.
    comment_depth: usize,
    /// Whether the language has each word so far, which is slow to ask.
    vocabulary: BTreeMap<String, bool>,
}

impl<'t> Highlighter<'t> {
    /// A highlighter for the lines of `text`.
    pub fn new(target: &'t dyn Target, text: &str) -> Self {
        let fields = target.abilities().line_format.and_then(|format| format.fields_in(text));
        let language = target.language_of(text);
        Self { target, language, fields, comment_depth: 0, vocabulary: BTreeMap::new() }
    }

    /// The pieces of the next line, in order. Signs and white space are left out.
    pub fn pieces(&mut self, line: &str) -> Vec<(Range<usize>, Piece)> {
        match (self.language, self.fields) {
            (Some(_), _) => self.form_pieces(line),
            (None, Some(fields)) => field_pieces(self.target, line, fields(line)),
            (None, None) => marked_pieces(self.target, line, 0, &mut self.comment_depth),
        }
    }

    fn form_pieces(&mut self, line: &str) -> Vec<(Range<usize>, Piece)> {
        let (mut pieces, mut start) = (Vec::<(Range<usize>, Piece)>::new(), 0);
        while let Some(first) = line[start..].chars().next() {
            let (before, rest) = line.split_at(start);
            let (length, piece) = if self.comment_depth > 0 || rest.starts_with("#|") {
                (self.block_comment(rest), Some(Piece::Comment))
            } else if first == ';' {
                (rest.len(), Some(Piece::Comment))
            } else if first == '"' {
                (quotation(rest).unwrap_or(rest.len()), Some(Piece::String))
            } else if ends_symbol(first) {
                (first.len_utf8(), None)
            } else {
                let word = &rest[..rest.find(ends_symbol).unwrap_or(rest.len())];
                let is_defined = pieces.last().is_some_and(|(_, piece)| *piece == Piece::Directive);
                let is_head = before.ends_with(['(', '[']);
                (word.len(), Some(if is_defined { Piece::Label } else { self.symbol(word, is_head) }))
            };
            pieces.extend(piece.map(|piece| (start..start + length, piece)));
            start += length;
        }
        pieces
    }

    /// The length of the comment that `text` starts or goes on with.
    fn block_comment(&mut self, text: &str) -> usize {
        let mut length = 0;
        while length < text.len() {
            match text.as_bytes()[length..] {
                [b'#', b'|', ..] => (length, self.comment_depth) = (length + 2, self.comment_depth + 1),
                [b'|', b'#', ..] => (length, self.comment_depth) = (length + 2, self.comment_depth - 1),
                _ => length += 1,
            }
            if self.comment_depth == 0 {
                break;
            }
        }
        length
    }

    fn symbol(&mut self, word: &str, is_head: bool) -> Piece {
        let has_help = || self.language.is_some_and(|it| !it.help(word).is_empty());
        let mut is_known = || *self.vocabulary.entry(word.to_owned()).or_insert_with(has_help);
        match word.as_bytes() {
            [b'0'..=b'9' | b'#', ..] | [b'-', b'0'..=b'9', ..] => Piece::Number,
            // A type or a constructor.
            [b'A'..=b'Z', ..] => Piece::Register,
            _ if !is_head || !is_known() => Piece::Name,
            _ if word.starts_with("define") => Piece::Directive,
            _ => Piece::Instruction,
        }
    }
}

fn field_pieces(target: &dyn Target, line: &str, fields: Fields) -> Vec<(Range<usize>, Piece)> {
    let Fields { label, comment } = fields;
    let statement = marked_pieces(target, &line[..comment], label.end, &mut 0);
    let pieces = [(label, Piece::Label)].into_iter().chain(statement);
    pieces.chain([(comment..line.len(), Piece::Comment)]).filter(|(range, _)| !range.is_empty()).collect()
}

/// The pieces from `start` on.
fn marked_pieces(
    target: &dyn Target,
    line: &str,
    mut start: usize,
    comment_depth: &mut usize,
) -> Vec<(Range<usize>, Piece)> {
    let (mut pieces, mut has_operation) = (Vec::new(), false);
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let (length, piece) = if *comment_depth > 0 || rest.starts_with("/*") {
            let end = c_comment_end(rest, *comment_depth > 0);
            *comment_depth = usize::from(end.is_none());
            (end.unwrap_or(rest.len()), Some(Piece::Comment))
        } else if rest.starts_with(target.facts().comment_marker)
            || rest.starts_with("//")
            || line.starts_with('*')
        {
            (rest.len(), Some(Piece::Comment))
        } else if let Some(length) = quotation(rest).filter(|_| !line[..start].ends_with(is_word)) {
            (length, Some(Piece::String))
        } else if is_word(first) {
            let (word, after) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(rest.len()));
            let piece = if has_operation {
                operand(target, word)
            } else {
                operation(target, word, after, start == 0)
            };
            has_operation |= piece != Piece::Label;
            (word.len(), Some(piece))
        } else {
            (first.len_utf8(), None)
        };
        pieces.extend(piece.map(|piece| (start..start + length, piece)));
        start += length;
    }
    pieces
}

/// Where a `/*` comment ends in `text`, if it does. It starts with `text`, unless it `is_open` from an earlier line.
pub(crate) fn c_comment_end(text: &str, is_open: bool) -> Option<usize> {
    let opening = if is_open { 0 } else { "/*".len() };
    text[opening..].find("*/").map(|end| opening + end + "*/".len())
}

/// The length of the closed quotation at the start of `text`.
pub(crate) fn quotation(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|byte| b"\"'".contains(byte))?;
    let mut escaped = false;
    let closes = |byte: u8| {
        let ends = byte == quote && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    };
    text.bytes().skip(1).position(closes).map(|index| index + 2)
}

fn operation(target: &dyn Target, word: &str, after: &str, in_margin: bool) -> Piece {
    let next = after.split_whitespace().next().unwrap_or_default();
    let is_instruction = |word| !target.instruction_help(word).is_empty();
    if after.starts_with(':') {
        Piece::Label
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        Piece::Number
    } else if is_instruction(word) {
        Piece::Instruction
    } else if next == "="
        || next.eq_ignore_ascii_case("equ")
        || (in_margin && !word.starts_with('.') && is_instruction(next))
    {
        Piece::Label
    } else {
        Piece::Directive
    }
}

fn operand(target: &dyn Target, word: &str) -> Piece {
    let digits = word.strip_prefix(['$', '%']).unwrap_or_default();
    let is_marked_number = !digits.is_empty() && digits.chars().all(|c| c.is_ascii_hexdigit());
    if target.register_named(word).is_some() {
        Piece::Register
    } else if is_marked_number || word.starts_with(|c: char| c.is_ascii_digit()) {
        Piece::Number
    } else {
        Piece::Name
    }
}
