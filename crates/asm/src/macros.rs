//! Macros and textual substitution, on tokens.

use std::rc::Rc;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::lexer::Lexer;
use crate::{Assembler, Block, Kind, Parsed, Token};

/// The most tokens that substitution may make of one statement, and the most bytes of one token.
const LARGEST_SUBSTITUTION: usize = 100_000;
const DEEPEST_SUBSTITUTION: usize = 200;

/// A macro's definition.
#[derive(Clone, Debug)]
pub struct Macro<'a> {
    /// Its name, where it was defined.
    pub name: Token<'a>,
    /// Its parameters.
    pub parameters: Vec<Parameter<'a>>,
    /// Its statements.
    pub body: Block<'a>,
    /// The labels that each use gets its own copy of, under the suffix `_M0`, `_M1` and so on.
    pub private_labels: Vec<&'a str>,
    /// Whether a use must give exactly one argument for each parameter, so that the name can be overloaded.
    pub exact_count: bool,
}

/// A macro's parameter.
#[derive(Clone, Debug)]
pub struct Parameter<'a> {
    /// The sign that comes before the name in the body. After a backslash, an argument also joins
    /// the words that it touches and reaches into strings.
    pub sign: Option<&'static str>,
    /// The name.
    pub name: &'a str,
    /// What a missing argument stands for.
    pub default: Vec<Token<'a>>,
    /// Whether it takes all the remaining arguments.
    pub takes_rest: bool,
}

type Equivalents<'a> = FxHashMap<&'a str, (Span, Rc<[Token<'a>]>)>;

/// The macros and equivalents of the current top-level file.
#[derive(Default)]
pub(crate) struct Macros<'a> {
    by_name: FxHashMap<&'a str, Vec<Rc<Macro<'a>>>>,
    equivalents: Equivalents<'a>,
    uses: u32,
}

impl<'a> Assembler<'a> {
    /// Adds a macro. It hides earlier ones of the same name and number of parameters.
    pub fn define_macro(&mut self, definition: Macro<'a>) {
        let overloads = self.macros.by_name.entry(definition.name.text).or_default();
        overloads.retain(|other| other.parameters.len() != definition.parameters.len());
        overloads.push(Rc::new(definition));
    }

    /// The macros of this name, oldest first.
    pub fn macros_named(&self, name: &str) -> &[Rc<Macro<'a>>] {
        self.macros.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The names of all macros so far.
    pub fn macro_names(&self) -> impl Iterator<Item = &'a str> {
        self.macros.by_name.keys().copied()
    }

    /// Reads a macro's body next, with `arguments` in place of its parameters.
    pub fn use_macro(&mut self, definition: &Macro<'a>, arguments: &[&[Token<'a>]], site: Span) -> Parsed {
        let body = self.instantiate(definition, arguments)?;
        self.macros.uses += 1;
        self.push_macro_body(body.into(), site);
        Ok(())
    }

    /// A macro's body with `arguments` in place of its parameters.
    pub fn instantiate(
        &mut self,
        definition: &Macro<'a>,
        arguments: &[&[Token<'a>]],
    ) -> Parsed<Vec<Vec<Token<'a>>>> {
        let bindings: Vec<(&Parameter<'a>, &[Token<'a>])> = (definition.parameters.iter().enumerate())
            .map(|(index, parameter)| match arguments.get(index) {
                Some(&argument) if !argument.is_empty() => (parameter, argument),
                _ => (parameter, parameter.default.as_slice()),
            })
            .collect();
        definition
            .body
            .iter()
            .map(|statement| self.substitute_arguments(statement, definition, &bindings))
            .collect()
    }

    fn substitute_arguments(
        &mut self,
        statement: &[Token<'a>],
        definition: &Macro<'a>,
        bindings: &[(&Parameter<'a>, &[Token<'a>])],
    ) -> Parsed<Vec<Token<'a>>> {
        let argument = |sign: Option<&str>, name: &str| {
            bindings
                .iter()
                .find(|(parameter, _)| parameter.sign == sign && parameter.name == name)
                .map(|&(_, tokens)| tokens)
        };
        let mut result: Vec<Token<'a>> = Vec::with_capacity(statement.len());
        let mut rest = statement;
        while let [token, after @ ..] = rest {
            let next = after.first().filter(|next| !next.spaced);
            let made;
            let (replacement, length): (&[Token<'a>], usize) = if let Some(tokens) =
                next.and_then(|name| argument(Some(token.text), name.text))
            {
                (tokens, 2)
            } else if let Some(tokens) = argument(None, token.text) {
                (tokens, 1)
            } else if token.text == "\\" && next.is_some_and(|next| next.text == "@") {
                made =
                    [Token { kind: Kind::Number, text: self.keep(&self.macros.uses.to_string()), ..*token }];
                (&made, 2)
            } else if token.text == "\\"
                && matches!(after, [open, close, ..] if open.text == "(" && close.text == ")")
            {
                (&[], 3)
            } else if definition.private_labels.contains(&token.text) {
                made =
                    [Token { text: self.keep(&format!("{}_M{}", token.text, self.macros.uses)), ..*token }];
                (&made, 1)
            } else if matches!(token.kind, Kind::String | Kind::Character) && token.text.contains('\\') {
                made = [Token { text: self.substitute_in_quotes(token.text, bindings), ..*token }];
                (&made, 1)
            } else {
                (std::slice::from_ref(token), 1)
            };
            self.append(&mut result, replacement, token)?;
            rest = &rest[length..];
        }
        Ok(result)
    }

    fn substitute_in_quotes(&self, text: &'a str, bindings: &[(&Parameter<'a>, &[Token<'a>])]) -> &'a str {
        let mut pieces = text.split('\\');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, after) =
                piece.split_at(piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len()));
            match bindings
                .iter()
                .find(|(parameter, _)| parameter.sign == Some("\\") && parameter.name == name)
            {
                Some(_) if result.len() > LARGEST_SUBSTITUTION => break,
                Some((_, [string])) if string.kind == Kind::String => {
                    result.extend([string.contents(), after])
                }
                Some((_, tokens)) => {
                    let words = tokens
                        .iter()
                        .enumerate()
                        .flat_map(|(i, t)| [if t.spaced && i > 0 { " " } else { "" }, t.text]);
                    result.extend(words.chain([after]));
                }
                None => result.extend(["\\", piece]),
            }
        }
        if result == text { text } else { self.keep(&result) }
    }

    /// Puts `replacement` where `original` stood. Words that come to touch are joined.
    fn append(
        &mut self,
        result: &mut Vec<Token<'a>>,
        replacement: &[Token<'a>],
        original: &Token<'a>,
    ) -> Parsed {
        let Some((first, others)) = replacement.split_first() else { return Ok(()) };
        let mut first = Token { spaced: original.spaced, ..*first };
        if let Some(last) = result.pop_if(|last| last.is_word() && first.is_word() && !first.spaced) {
            let joined = self.keep(&[last.text, first.text].concat());
            let mut tokens = Vec::new();
            Lexer::new(self.syntax, last.span.file, joined).statement(&mut tokens);
            first = Token { kind: tokens[0].kind, text: joined, ..last };
        }
        result.push(first);
        result.extend_from_slice(others);
        if first.text.len() > 32 || !others.is_empty() {
            self.input.spend(first.text.len() + others.len(), Some(original.span));
        }
        if result.len().max(first.text.len()) > LARGEST_SUBSTITUTION {
            return Err(Diagnostic::error(original.span, "substitution makes this line too long").into());
        }
        Ok(())
    }

    /// From here on, replaces `name` by `tokens`. Saying the same again is allowed.
    pub fn define_equivalent(&mut self, name: Token<'a>, tokens: &[Token<'a>]) -> Parsed {
        if let Some(itself) = tokens.iter().find(|token| token.text == name.text) {
            return Err(Diagnostic::error(
                itself.span,
                format!("{} cannot stand for itself", quoted(name.text)),
            )
            .into());
        }
        let (first, old) =
            self.macros.equivalents.entry(name.text).or_insert_with(|| (name.span, tokens.into()));
        if old.iter().map(|token| token.text).eq(tokens.iter().map(|token| token.text)) {
            return Ok(());
        }
        let error =
            Diagnostic::error(name.span, format!("{} already stands for something else", quoted(name.text)));
        Err(error.with_related(*first, "first defined here").into())
    }

    /// Where the equivalent of this name is defined.
    pub(crate) fn equivalent_span(&self, name: &str) -> Option<Span> {
        self.macros.equivalents.get(name).map(|&(span, _)| span)
    }

    pub(crate) fn equivalent_names(&self) -> impl Iterator<Item = &'a str> {
        self.macros.equivalents.keys().copied()
    }

    /// `tokens` with every equivalent replaced, or `None` if they hold none.
    pub fn substitute_equivalents(&mut self, tokens: &[Token<'a>]) -> Parsed<Option<Vec<Token<'a>>>> {
        let equivalents = &self.macros.equivalents;
        if equivalents.is_empty() || !tokens.iter().any(|token| equivalents.contains_key(token.text)) {
            return Ok(None);
        }
        let mut result = Vec::with_capacity(tokens.len());
        for token in tokens {
            self.append_equivalent(&mut result, *token, 0)?;
        }
        Ok(Some(result))
    }

    fn append_equivalent(&mut self, result: &mut Vec<Token<'a>>, token: Token<'a>, depth: usize) -> Parsed {
        let Some((_, replacement)) = self.macros.equivalents.get(token.text).cloned() else {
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
