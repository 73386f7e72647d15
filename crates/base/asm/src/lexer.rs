//! Splitting text into statements of tokens.

use asmlab_core::{FileId, Span};

use crate::syntax::Scanner;
use crate::{Assembler, Kind, Lexeme, Scan, Syntax, Token};

pub(crate) struct Lexer<'a> {
    syntax: &'static Syntax,
    pub(crate) file: FileId,
    text: &'a str,
    position: usize,
    line_start: usize,
    /// Whether each byte is an ASCII character that a name may have.
    name_characters: Box<[bool; 256]>,
    /// The separator that ended the last statement, if a line feed did not.
    pub(crate) separator: Option<Span>,
    /// Comments that start with `@`, which are addressed to tools.
    pub(crate) pragmas: Vec<Span>,
    /// The start of the last comment that is not of the dialect's first kind.
    pub(crate) other_comment: Option<Span>,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(syntax: &'static Syntax, file: FileId, text: &'a str) -> Self {
        let mut name_characters = Box::new(const { alphanumeric() });
        syntax.name_punctuation.iter().for_each(|&sign| name_characters[usize::from(sign)] = true);
        Self {
            syntax,
            file,
            text,
            position: 0,
            line_start: 0,
            name_characters,
            separator: None,
            pragmas: Vec::new(),
            other_comment: None,
        }
    }

    /// Appends the next statement, which may be empty, to `tokens`. Returns false at the end of the text.
    pub(crate) fn statement(&mut self, tokens: &mut Vec<Token<'a>>) -> bool {
        if self.position == self.text.len() {
            return false;
        }
        self.separator = None;
        let (mut spaced, statement) = (true, self.position as u32);
        while let Some(&first) = self.text.as_bytes().get(self.position) {
            if first == b' ' || first == b'\t' {
                (self.position, spaced) = (self.position + 1, true);
                continue;
            }
            let (start, is_plain) = (self.position, !self.syntax.scans_everything);
            // The commonest tokens come first, for speed.
            let lexeme = if is_plain && self.is_plain_name_start(first) {
                Lexeme::Token(Kind::Name, self.word_length(&self.text[start..]))
            } else if is_plain
                && matches!(self.text.as_bytes()[start..], [b'(' | b')', ..] | [b',', b' '..=b'~', ..])
            {
                Lexeme::Token(Kind::Punctuation, 1)
            } else if first == b'\n' {
                self.position += 1;
                self.line_start = self.position;
                break;
            } else {
                self.lexeme(tokens)
            };
            match lexeme {
                Lexeme::Token(kind, length) => {
                    self.position += length;
                    tokens.push(Token {
                        kind,
                        text: &self.text[start..self.position],
                        span: Span::new(self.file, start..self.position),
                        spaced: std::mem::take(&mut spaced),
                        in_margin: start == self.line_start,
                        statement,
                    });
                }
                Lexeme::Ignored(length) => (self.position, spaced) = (start + length, true),
                Lexeme::Separator(length) | Lexeme::ExtraSeparator(length) => {
                    self.position += length;
                    let is_extra = matches!(lexeme, Lexeme::ExtraSeparator(_));
                    self.separator = is_extra.then(|| Span::new(self.file, start..self.position));
                    break;
                }
            }
        }
        true
    }

    /// What comes next, after the `tokens` of its statement.
    fn lexeme(&mut self, tokens: &[Token]) -> Lexeme {
        let (start, rest) = (self.position, &self.text[self.position..]);
        let first = rest.chars().next().unwrap_or_default();
        let own =
            |scan: Scanner| scan(&Scan { rest, line_so_far: &self.text[self.line_start..start], tokens });
        if is_blank(first) {
            Lexeme::Ignored(first.len_utf8())
        } else if let Some(lexeme) = self.syntax.scan.and_then(own) {
            lexeme
        } else if first.is_ascii_digit() {
            Lexeme::Token(Kind::Number, self.number_length(rest))
        } else if self.is_name_character(first) {
            Lexeme::Token(Kind::Name, self.word_length(rest))
        } else if self.syntax.separator.is_some_and(|separator| first == char::from(separator)) {
            Lexeme::ExtraSeparator(1)
        } else {
            let (kind, length) = self.other_token(first, rest);
            if kind.is_none() && !starts_with(rest, self.syntax.line_comments[0]) {
                self.other_comment = Some(Span::new(self.file, start..start + first.len_utf8()));
            }
            kind.map_or(Lexeme::Ignored(length), |kind| Lexeme::Token(kind, length))
        }
    }

    /// The kind and length of a quotation, an operator or, with no kind, a comment.
    fn other_token(&mut self, first: char, rest: &str) -> (Option<Kind>, usize) {
        match first {
            ',' | '(' | ')' | ':' => return (Some(Kind::Punctuation), 1),
            '"' => return quotation(rest, Kind::String),
            '\'' => return quotation(rest, Kind::Character),
            _ => {}
        }
        if let Some(marker) = self.syntax.line_comments.iter().find(|marker| starts_with(rest, marker)) {
            let length = line_length(rest);
            let comment =
                rest[marker.len()..length].trim_start_matches(|c| is_blank(c) || marker.contains(c));
            if comment.starts_with('@') {
                let end = self.position + length;
                self.pragmas.push(Span::new(self.file, end - comment.len()..end));
            }
            return (None, length);
        }
        if let Some((open, close)) = self.syntax.block_comment.filter(|(open, _)| rest.starts_with(open)) {
            return match rest[open.len()..].find(close) {
                Some(length) => (None, open.len() + length + close.len()),
                None => (Some(Kind::Unclosed), rest.len()),
            };
        }
        let operators = self.syntax.operators.iter().copied().flatten();
        let longest = operators.filter(|(text, _)| starts_with(rest, text)).map(|(text, _)| text.len()).max();
        (Some(Kind::Punctuation), longest.unwrap_or(first.len_utf8()))
    }

    fn is_plain_name_start(&self, first: u8) -> bool {
        first.is_ascii_alphabetic()
            || (self.syntax.scan.is_none()
                && self.name_characters[usize::from(first)]
                && !first.is_ascii_digit())
    }

    fn is_name_character(&self, c: char) -> bool {
        if c.is_ascii() { self.name_characters[c as usize] } else { c.is_alphanumeric() }
    }

    #[inline(always)]
    fn word_length(&self, rest: &str) -> usize {
        match rest.bytes().position(|byte| !self.name_characters[usize::from(byte)]) {
            Some(length) if rest.as_bytes()[length].is_ascii() => length,
            _ => self.any_word_length(rest),
        }
    }

    #[cold]
    fn any_word_length(&self, rest: &str) -> usize {
        rest.find(|c| !self.is_name_character(c)).unwrap_or(rest.len())
    }

    /// A number is a word, except that the sign of an exponent, as in `1.5e-3`, belongs to it.
    fn number_length(&self, rest: &str) -> usize {
        let length = self.word_length(rest);
        let mantissa = rest[..length].strip_suffix(['e', 'E']);
        let is_decimal =
            mantissa.is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_digit() || b == b'.'));
        match rest.as_bytes()[length..] {
            [b'+' | b'-', b'0'..=b'9', ..] if is_decimal => {
                length + 1 + self.word_length(&rest[length + 1..])
            }
            _ => length,
        }
    }
}

impl<'a> Assembler<'a> {
    /// The tokens of a text that was made up, all at the place of `origin`.
    pub fn tokens_of(&self, text: &str, origin: Token<'a>) -> Vec<Token<'a>> {
        // The bracket keeps away the rules for the start of a line.
        let mut tokens = Vec::new();
        Lexer::new(self.syntax, origin.span.file, self.keep(&format!("({text}"))).statement(&mut tokens);
        let placed =
            |token: &Token<'a>| Token { kind: token.kind, text: token.text, spaced: token.spaced, ..origin };
        tokens.iter().skip(1).map(placed).collect()
    }

    /// The text of some tokens, with the white space that was written between them.
    pub fn spell(&self, tokens: &[Token]) -> String {
        let mut text = tokens.first().map_or("", |first| first.text).to_owned();
        for [before, token] in tokens.array_windows() {
            let source = &self.program.sources.file(token.span.file).text;
            let gap = source.get(before.span.end as usize..token.span.start as usize);
            let gap = gap.filter(|gap| !gap.is_empty() && gap.chars().all(|c| c == ' ' || c == '\t'));
            text.extend([if token.spaced { gap.unwrap_or(" ") } else { "" }, token.text]);
        }
        text
    }
}

const fn alphanumeric() -> [bool; 256] {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    table
}

/// White space, with the invisible characters that come along when text is pasted from a handout.
fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// The first bytes seldom agree, and comparing them spares a call.
fn starts_with(text: &str, start: &str) -> bool {
    text.as_bytes().first() == start.as_bytes().first() && text.starts_with(start)
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn quotation(rest: &str, kind: Kind) -> (Option<Kind>, usize) {
    let quote = rest.as_bytes()[0];
    let mut escaped = false;
    for (index, byte) in rest.bytes().enumerate().skip(1).take_while(|&(_, byte)| byte != b'\n') {
        if byte == quote && !escaped {
            return (Some(kind), index + 1);
        }
        escaped = byte == b'\\' && !escaped;
    }
    (Some(Kind::Unclosed), line_length(rest))
}
