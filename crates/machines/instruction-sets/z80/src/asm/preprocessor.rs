//! `#define`, as TASM and z88dk have it.

use asmlab_asm::{Assembler, Kind, Parsed, Token};
use rustc_hash::FxHashMap;

use super::operands::{bracketed, missing, split_at_commas};

const DEEPEST_EXPANSION: usize = 32;
const MOST_TOKENS: usize = 1 << 16;

/// What `#define` has given a name.
struct Definition {
    parameters: Vec<String>,
    /// Each token's kind and text, and whether a space comes before it.
    body: Vec<(Kind, String, bool)>,
}

#[derive(Default)]
pub(super) struct Preprocessor {
    definitions: FxHashMap<String, Definition>,
    /// The one that `#defcont` goes on with.
    latest: String,
}

impl Preprocessor {
    pub(super) fn has(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    pub(super) fn forget(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub(super) fn define(&mut self, word: Token, operands: &[Token]) -> Parsed {
        let [name @ Token { kind: Kind::Name, .. }, rest @ ..] = operands else {
            return Err(missing(word, operands, "a name").into());
        };
        let has_parameters = rest.first().is_some_and(|next| next.text == "(" && !next.spaced);
        let end = rest.iter().position(|token| token.text == ")").filter(|_| has_parameters);
        let (header, body) = rest.split_at(end.map_or(0, |end| end + 1));
        let parameters =
            header.iter().filter(|token| token.is_word()).map(|token| token.text.to_owned()).collect();
        self.latest = name.text.to_owned();
        self.definitions.insert(self.latest.clone(), Definition { parameters, body: Vec::new() });
        self.go_on(word, body)
    }

    pub(super) fn go_on(&mut self, word: Token, more: &[Token]) -> Parsed {
        let latest =
            self.definitions.get_mut(&self.latest).ok_or_else(|| word.blame("has no `#define` before it"))?;
        latest.body.extend(more.iter().map(|token| (token.kind, token.text.to_owned(), token.spaced)));
        Ok(())
    }

    pub(super) fn expand<'a>(
        &self,
        asm: &mut Assembler<'a>,
        mut rest: &[Token<'a>],
        depth: usize,
        out: &mut Vec<Token<'a>>,
    ) -> Parsed {
        while let [name, after @ ..] = rest {
            rest = after;
            let Some(Definition { parameters, body }) = self.definitions.get(name.text) else {
                out.push(*name);
                continue;
            };
            asm.charge(body.len() + 1, name.span);
            if depth == DEEPEST_EXPANSION || out.len() > MOST_TOKENS {
                return Err(name.blame("stands for a text that does not end").into());
            }
            let mut arguments = Vec::new();
            if !parameters.is_empty() {
                let (inner, after) =
                    bracketed(rest).ok_or_else(|| missing(*name, rest, "arguments in brackets"))?;
                (arguments, rest) = (split_at_commas(inner).collect(), after);
            }
            let mut replaced = Vec::new();
            for (kind, text, spaced) in body {
                match parameters.iter().position(|parameter| parameter == text) {
                    Some(index) => replaced.extend(arguments.get(index).copied().unwrap_or_default()),
                    None => replaced.push(Token {
                        kind: *kind,
                        text: asm.keep(text),
                        spaced: *spaced,
                        in_margin: false,
                        ..*name
                    }),
                }
            }
            if let Some(first) = replaced.first_mut() {
                (first.spaced, first.in_margin) = (name.spaced, name.in_margin && parameters.is_empty());
            }
            self.expand(asm, &replaced, depth + 1, out)?;
        }
        Ok(())
    }
}
