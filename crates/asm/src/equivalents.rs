//! Names that stand for tokens.

use std::borrow::Cow;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use crate::macros::LARGEST_SUBSTITUTION;
use crate::{Assembler, Parsed, Token};

const DEEPEST_SUBSTITUTION: usize = 200;

impl<'a> Assembler<'a> {
    /// From here on, replaces `name` by `tokens`. Saying the same again is allowed.
    pub fn define_equivalent(&mut self, name: Token<'a>, tokens: &[Token<'a>]) -> Parsed {
        let key = self.canonical(name.text);
        if let Some(itself) = tokens.iter().find(|token| self.key_of(token.text) == key) {
            return Err(Diagnostic::error(
                itself.span,
                format!("{} cannot stand for itself", quoted(name.text)),
            )
            .into());
        }
        let (first, old) = self.macros.equivalents.entry(key).or_insert_with(|| (name.span, tokens.into()));
        if old.iter().map(|token| token.text).eq(tokens.iter().map(|token| token.text)) {
            return Ok(());
        }
        let error =
            Diagnostic::error(name.span, format!("{} already stands for something else", quoted(name.text)));
        Err(error.with_related(*first, "first defined here").into())
    }

    fn key_of<'n>(&self, name: &'n str) -> Cow<'n, str> {
        (self.syntax.canonical)(name)
    }

    /// From here on, leaves `name` as it is.
    pub fn forget_equivalent(&mut self, name: &str) {
        self.macros.equivalents.remove(&*self.key_of(name));
    }

    /// Where the equivalent of this name is defined.
    pub fn equivalent_span(&self, name: &str) -> Option<Span> {
        self.macros.equivalents.get(&*self.key_of(name)).map(|&(span, _)| span)
    }

    pub(crate) fn equivalent_names(&self) -> impl Iterator<Item = &'a str> {
        self.macros.equivalents.keys().copied()
    }

    /// Tells the program those that hold at the end of a file.
    pub(crate) fn publish_equivalents(&mut self) {
        let text = |tokens: &[Token]| tokens.iter().map(|token| token.text).collect();
        let all = self.macros.equivalents.iter().map(|(&name, (_, tokens))| (name.to_owned(), text(tokens)));
        self.program.constants.extend(all);
    }

    /// `tokens` with every equivalent replaced, or `None` if they hold none.
    #[inline]
    pub fn substitute_equivalents(&mut self, tokens: &[Token<'a>]) -> Parsed<Option<Vec<Token<'a>>>> {
        if self.macros.equivalents.is_empty() { Ok(None) } else { self.substituted(tokens) }
    }

    fn substituted(&mut self, tokens: &[Token<'a>]) -> Parsed<Option<Vec<Token<'a>>>> {
        let equivalents = &self.macros.equivalents;
        if !tokens.iter().any(|token| equivalents.contains_key(&*self.key_of(token.text))) {
            return Ok(None);
        }
        let mut result = Vec::with_capacity(tokens.len());
        for token in tokens {
            self.append_equivalent(&mut result, *token, 0)?;
        }
        Ok(Some(result))
    }

    fn append_equivalent(&mut self, result: &mut Vec<Token<'a>>, token: Token<'a>, depth: usize) -> Parsed {
        let Some((_, replacement)) = self.macros.equivalents.get(&*self.key_of(token.text)).cloned() else {
            result.push(token);
            return Ok(());
        };
        self.input.spend(replacement.len(), Some(token.span));
        if depth > DEEPEST_SUBSTITUTION || result.len() > LARGEST_SUBSTITUTION {
            return Err(Diagnostic::error(token.span, "substituting this name never ends").into());
        }
        for (index, inner) in replacement.iter().enumerate() {
            // Errors point at the use, which is where the value does or does not fit.
            let spaced = if index == 0 { token.spaced } else { inner.spaced };
            self.append_equivalent(
                result,
                Token { kind: inner.kind, text: inner.text, spaced, ..token },
                depth + 1,
            )?;
        }
        Ok(())
    }
}
