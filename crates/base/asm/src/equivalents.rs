//! Names that stand for tokens.

use std::borrow::Cow;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Meaning, Span};

use crate::macros::{LARGEST_SUBSTITUTION, too_long};
use crate::{Assembler, Parsed, Token};

impl<'a> Assembler<'a> {
    /// From here on, replaces `name` by `tokens`. Saying the same again is allowed.
    pub fn define_equivalent(&mut self, name: Token<'a>, tokens: &[Token<'a>]) -> Parsed {
        let key = self.canonical(name.text);
        if let Some(itself) = tokens.iter().find(|token| self.key_of(token.text) == key) {
            return Err(Token { span: itself.span, ..name }.blame("cannot stand for itself").into());
        }
        if let Some(first) = self.defined_by_settings(name.text) {
            return Err(name.blame("is defined twice").with_related(first, "first defined here").into());
        }
        self.note_definition(name, |asm| Meaning::Text(asm.spell(tokens)));
        let (first, old) = self.macros.equivalents.entry(key).or_insert_with(|| (name.span, tokens.into()));
        if old.iter().map(|token| token.text).eq(tokens.iter().map(|token| token.text)) {
            return Ok(());
        }
        Err(name.blame("already stands for something else").with_related(*first, "first defined here").into())
    }

    fn key_of<'n>(&self, name: &'n str) -> Cow<'n, str> {
        (self.syntax.canonical)(name)
    }

    /// From here on, leaves `name` as it is.
    pub fn forget_equivalent(&mut self, name: &str) {
        self.macros.equivalents.remove(&*self.key_of(name));
    }

    pub fn forget_all_equivalents(&mut self) {
        self.macros.equivalents.clear();
    }

    pub fn has_equivalents(&self) -> bool {
        !self.macros.equivalents.is_empty()
    }

    pub fn equivalent_span(&self, name: &str) -> Option<Span> {
        self.macros.equivalents.get(&*self.key_of(name)).map(|&(span, _)| span)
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
        // The tokens still to be looked at, the next one last, each with how many names led to it.
        let mut waiting: Vec<(Token<'a>, usize)> = tokens.iter().rev().map(|&token| (token, 0)).collect();
        while let Some((token, depth)) = waiting.pop().filter(|_| self.input.fatal.is_none()) {
            let Some((_, replacement)) = equivalents.get(&*self.key_of(token.text)) else {
                result.push(token);
                continue;
            };
            // A chain that is longer than there are names has met one of them twice.
            if depth == equivalents.len() {
                let message = format!("the definition of {} goes round in a circle", quoted(token.text));
                return Err(Diagnostic::error(token.span, message).into());
            }
            self.input.spend(replacement.len(), Some(token.span));
            waiting.extend(replacement.iter().enumerate().rev().map(|(index, inner)| {
                // Errors point at the use, which is where the value does or does not fit.
                let spaced = if index == 0 { token.spaced } else { inner.spaced };
                (Token { kind: inner.kind, text: inner.text, spaced, ..token }, depth + 1)
            }));
            if result.len() + waiting.len() > tokens.len() + LARGEST_SUBSTITUTION {
                return Err(too_long(token.span, "added tokens"));
            }
        }
        self.input.fatal.clone().map_or(Ok(Some(result)), |fatal| Err(fatal.into()))
    }
}
