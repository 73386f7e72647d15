//! Reading the tokens of one statement.

use asmlab_core::text::{pasting_advice, quoted};
use asmlab_core::{Diagnostic, Span};

use crate::{Kind, Parsed, Token, span_of};

/// A position in a statement, which is never empty.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'t, 'a> {
    tokens: &'t [Token<'a>],
    position: usize,
}

impl<'t, 'a> Cursor<'t, 'a> {
    /// A cursor at the start of `tokens`, which must not be empty.
    pub fn new(tokens: &'t [Token<'a>]) -> Self {
        Self { tokens, position: 0 }
    }

    /// The tokens not yet read.
    pub fn rest(&self) -> &'t [Token<'a>] {
        &self.tokens[self.position..]
    }

    /// The tokens read since `earlier`.
    pub fn since(&self, earlier: Self) -> &'t [Token<'a>] {
        &self.tokens[earlier.position..self.position]
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.rest().first().copied()
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.tokens.len()
    }

    /// Reads past `count` tokens, which must be there.
    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    pub fn take_rest(&mut self) -> &'t [Token<'a>] {
        let rest = self.rest();
        self.skip(rest.len());
        rest
    }

    /// Reads the next token if `wanted` likes it.
    pub fn take_if(&mut self, wanted: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        self.peek().filter(wanted).inspect(|_| self.position += 1)
    }

    /// Reads the next token if it is `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        self.take_if(|token| token.text == text).is_some()
    }

    /// Reads `text`, which must come next.
    pub fn expect(&mut self, text: &str) -> Parsed {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&quoted(text)).into()) }
    }

    /// Reads a token of this kind, which must come next. `what` names it in the error.
    pub fn expect_kind(&mut self, kind: Kind, what: &str) -> Parsed<Token<'a>> {
        self.take_if(|token| token.kind == kind).ok_or_else(|| self.expected(what).into())
    }

    /// Checks that nothing is left.
    pub fn expect_end(&self) -> Parsed {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the line").into()) }
    }

    /// The place of the next token, or of the statement's end.
    pub fn span(&self) -> Span {
        let last = self.tokens[self.tokens.len() - 1].span;
        self.peek().map_or(Span { start: last.end, ..last }, |token| token.span)
    }

    /// The place of the tokens read since `earlier`.
    pub fn span_since(&self, earlier: Self) -> Span {
        if self.position > earlier.position { span_of(self.since(earlier)) } else { self.span() }
    }

    /// The error for finding the next token where `what` should be.
    pub fn expected(&self, what: &str) -> Diagnostic {
        let Some(token) = self.peek() else {
            return Diagnostic::error(self.span(), format!("expected {what}, but the line ends"));
        };
        if token.kind == Kind::Unclosed {
            let (what, help) = match token.text.as_bytes()[0] {
                b'"' => ("string", "end it with `\"` on the same line"),
                b'\'' => ("character", "write one character between two `'`, as in `'a'` or `'\\''`"),
                _ => ("comment", "close it before the end of the file"),
            };
            let opening = Span { end: token.span.end.min(token.span.start + 1), ..token.span };
            return Diagnostic::error(opening, format!("this {what} is never closed")).with_help(help);
        }
        let help = match token.text {
            "`" => pasting_advice('´'),
            "\0" => Some("this looks like a binary file, not assembly source"),
            text => text.chars().next().and_then(pasting_advice),
        };
        Diagnostic::error(token.span, format!("expected {what}, found {}", quoted(token.text)))
            .with_optional_help(help.map(str::to_owned))
    }
}
