//! The texts that replace names: `define`, `defarray` and those that sjasmplus has by itself.

use asmlab_asm::{Assembler, Kind, Parsed, Token, span_of};
use asmlab_core::text::{counted, quoted};
use asmlab_core::{Diagnostic, Expansion, ExpansionKind};
use rustc_hash::FxHashMap;

use super::{arguments, subwords};
use crate::asm::Language;
use crate::asm::directives::{is_spelt, leading_name};
use crate::asm::operands::{bracketed, none};

const MOST_ROUNDS: usize = 30;
const MOST_TOKENS: usize = 1 << 16;
/// The names after these stay as they are.
const DEFINERS: [&str; 6] = ["define", "undefine", "defarray", "ifdef", "ifndef", "macro"];

/// What sjasmplus 1.23.1 defines by itself. Those with no text are worked out where they are used.
#[rustfmt::skip]
const PREDEFINED: [(&str, &str); 17] = [
    ("__SJASMPLUS__", "0x011701"), ("__VERSION__", "\"1.23.1\""), ("__ERRORS__", "0"), ("__WARNINGS__", "0"),
    ("__DATE__", "\"1970-01-01\""), ("__TIME__", "\"00:00:00\""), ("__PASS__", "3"), ("__INCLUDE_LEVEL__", ""),
    ("__BASE_FILE__", ""), ("__FILE__", ""), ("__LINE__", ""), ("__COUNTER__", ""), ("_SJASMPLUS", "1"),
    ("_VERSION", "\"1.23.1\""), ("_RELEASE", "0"), ("_ERRORS", "0"), ("_WARNINGS", "0"),
];

#[derive(Default)]
pub(super) struct Defines {
    arrays: FxHashMap<String, Vec<String>>,
    counter: u32,
    /// The predefined names that the source has removed or taken over.
    withdrawn: Vec<&'static str>,
}

impl Defines {
    fn predefined(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let all = name.starts_with('_').then_some(PREDEFINED)?;
        all.into_iter().find(|(own, _)| *own == name && !self.withdrawn.contains(own))
    }
}

/// Whether a `_` between blanks stands at `index`, and so joins its neighbours.
fn is_glue(tokens: &[Token], index: usize) -> bool {
    index > 0
        && tokens[index].text == "_"
        && tokens[index].spaced
        && tokens.get(index + 1).is_some_and(|next| next.spaced)
}

/// The tokens of `text`, which take the place of `original`.
pub(super) fn in_place_of<'a>(asm: &Assembler<'a>, text: &str, original: Token<'a>) -> Vec<Token<'a>> {
    let mut tokens = asm.tokens_of(text, Token { in_margin: false, ..original });
    if let Some(first) = tokens.first_mut() {
        (first.spaced, first.in_margin) = (original.spaced, original.in_margin);
    }
    tokens
}

impl Language {
    /// What `ifdef` asks.
    pub(in crate::asm) fn has_define(&self, asm: &Assembler, name: &str) -> bool {
        let defines = &self.sjasmplus.defines;
        asm.equivalent_span(name).or(asm.defined_by_settings(name)).is_some()
            || defines.arrays.contains_key(name)
            || defines.predefined(name).is_some()
    }

    /// A statement after all substitutions, or `None` if it has none.
    pub(in crate::asm) fn with_defines<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Option<Vec<Token<'a>>>> {
        let may_change = |token: &Token| token.text.starts_with('_') || token.text == "[";
        if !asm.has_equivalents() && !tokens.iter().any(may_change) {
            return Ok(None);
        }
        let is_definer = |word: &Token| DEFINERS.iter().any(|definer| is_spelt(*word, definer));
        let (open, fixed) =
            tokens.split_at(tokens.iter().take(3).position(is_definer).unwrap_or(tokens.len()));
        let mut result: Option<Vec<Token<'a>>> = None;
        for _ in 0..MOST_ROUNDS {
            let current = result.as_deref().unwrap_or(open);
            let next = match self.substituted_once(asm, current)? {
                None if result.is_some() || asm.is_in_macro() => {
                    let whole = [current, fixed].concat();
                    return Ok(match glued(asm, &whole) {
                        Some(glued) => Some(self.with_defines(asm, &glued)?.unwrap_or(glued)),
                        None => Some(whole),
                    });
                }
                None => return Ok(None),
                Some(next) => next,
            };
            asm.charge(next.len(), tokens[0].span);
            if next.len() > MOST_TOKENS {
                break;
            }
            result = Some(next);
        }
        Err(Diagnostic::error(span_of(tokens), "the substitutions in this line do not end").into())
    }

    fn substituted_once<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Option<Vec<Token<'a>>>> {
        let (mut result, mut has_changed) = (Vec::new(), false);
        for (index, &token) in tokens.iter().enumerate() {
            let replacement = match self.predefined_text(asm, token) {
                Some(text) => Some(in_place_of(asm, &text, token)),
                None if token.kind == Kind::Name && asm.has_equivalents() => self.defined_text(asm, token)?,
                None => None,
            };
            if replacement.is_some() && !std::mem::replace(&mut has_changed, true) {
                result.extend_from_slice(&tokens[..index]);
            }
            if has_changed {
                result.extend(replacement.unwrap_or_else(|| vec![token]));
            }
        }
        if has_changed { Ok(Some(result)) } else { self.with_items(asm, tokens) }
    }

    fn defined_text<'a>(&self, asm: &mut Assembler<'a>, name: Token<'a>) -> Parsed<Option<Vec<Token<'a>>>> {
        let is_known = |part: &str| asm.equivalent_span(part).is_some();
        let pieces =
            self.sjasmplus.options.chosen.splits_names().then(|| subwords::split(name, is_known)).flatten();
        let Some(pieces) = pieces else {
            let mut text = asm.substitute_equivalents(&[name])?;
            text.iter_mut().flatten().skip(1).for_each(|token| token.in_margin = false);
            return Ok(text);
        };
        let pieces = asm.substitute_equivalents(&pieces)?.unwrap_or(pieces);
        Ok(Some(in_place_of(asm, &asm.spell(&pieces), name)))
    }

    fn predefined_text(&mut self, asm: &mut Assembler, name: Token) -> Option<String> {
        let defines = &mut self.sjasmplus.defines;
        let (own, text) = defines.predefined(name.text)?;
        let ((statement, expansion), base) = (asm.whereabouts()?, self.layout.file_start?);
        let program = asm.program();
        Some(match own {
            "__COUNTER__" => {
                defines.counter += 1;
                (defines.counter - 1).to_string()
            }
            "__LINE__" => program.sources.line_of(name.span).to_string(),
            "__FILE__" => program.sources.file(statement.file).name.clone(),
            "__BASE_FILE__" => program.sources.file(base.file).name.clone(),
            "__INCLUDE_LEVEL__" => {
                let chain = Expansion::chain(&program.expansions, expansion);
                chain.filter(|link| link.kind == ExpansionKind::Include).count().to_string()
            }
            "__DATE__" | "__TIME__" => {
                let warning = name.blame(&format!("is {text} here, so that each build gives the same bytes"));
                asm.report(warning.into_warning());
                text.to_owned()
            }
            _ => text.to_owned(),
        })
    }

    /// The statement with each `array[index]` replaced, from the innermost on. `None` if it has none.
    fn with_items<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Option<Vec<Token<'a>>>> {
        let mut result: Option<Vec<Token<'a>>> = None;
        for at in (1..tokens.len()).rev().filter(|&at| tokens[at].text == "[") {
            let (current, name) = (result.as_deref().unwrap_or(tokens), tokens[at - 1]);
            let arrays = &self.sjasmplus.defines.arrays;
            let pieces =
                subwords::split(name, |part| arrays.contains_key(part)).unwrap_or_else(|| vec![name]);
            let array = pieces[pieces.len() - 1].text;
            let Some((index, after)) = bracketed(&current[at..]).filter(|_| arrays.contains_key(array))
            else {
                continue;
            };
            let count = arrays[array].len();
            let item = match index {
                [Token { text: "#", .. }] => count.to_string(),
                [] => return Err(name.blame("needs an index").into()),
                _ => {
                    // An item that is an index may itself have names to replace.
                    let plain = self.nested(name.span, |language| language.with_defines(asm, index))?;
                    let number = self
                        .value(asm, plain.as_deref().filter(|it| !it.is_empty()).unwrap_or(index))?
                        .number;
                    let item = usize::try_from(number)
                        .ok()
                        .and_then(|it| self.sjasmplus.defines.arrays[array].get(it));
                    let message = || {
                        format!(
                            "{} has {}, and this is number {number}",
                            quoted(array),
                            counted(count as u64, "item")
                        )
                    };
                    item.ok_or_else(|| Diagnostic::error(span_of(index), message()))?.clone()
                }
            };
            let suffix = after.first().filter(|next| next.is_word() && !next.spaced);
            let text = [&name.text[..name.text.len() - array.len()], &item, suffix.map_or("", |it| it.text)]
                .concat();
            asm.charge(text.len() + current.len(), name.span);
            result = Some(
                [&current[..at - 1], &in_place_of(asm, &text, name), &after[suffix.iter().len()..]].concat(),
            );
        }
        Ok(result)
    }

    /// `define name text`, and `define+`, which may replace one.
    pub(super) fn define_text<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (replaces, operands) = plus(operands);
        let (name, _) = leading_name(word, operands)?;
        if replaces {
            self.undefine(asm, name.text);
        }
        asm.define_equivalent(name, &operands[1..])
    }

    /// `defarray name items`, and `defarray+`, which adds to one.
    pub(super) fn define_array<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (adds, operands) = plus(operands);
        let (name, items) = leading_name(word, operands)?;
        let items = Vec::from_iter(arguments::split(asm, items)?.iter().map(|item| asm.spell(item)));
        match (adds, self.has_define(asm, name.text), self.sjasmplus.defines.arrays.get_mut(name.text)) {
            (true, _, Some(array)) => array.extend(items),
            (true, _, None) => return Err(name.blame("is no array").into()),
            (false, true, _) => return Err(name.blame("is defined twice").into()),
            (false, false, _) => _ = self.sjasmplus.defines.arrays.insert(name.text.to_owned(), items),
        }
        Ok(())
    }

    pub(super) fn undefine_text<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        if let [Token { text: "*", .. }] = operands {
            asm.forget_all_equivalents();
            self.sjasmplus.defines =
                Defines { withdrawn: PREDEFINED.map(|(name, _)| name).into(), ..Defines::default() };
            return Ok(());
        }
        let (name, rest) = leading_name(word, operands)?;
        self.undefine(asm, name.text);
        none(name, rest)
    }

    fn undefine(&mut self, asm: &mut Assembler, name: &str) {
        let defines = &mut self.sjasmplus.defines;
        asm.forget_equivalent(name);
        defines.arrays.remove(name);
        defines.withdrawn.extend(defines.predefined(name).map(|(own, _)| own));
    }
}

fn plus<'t, 'a>(operands: &'t [Token<'a>]) -> (bool, &'t [Token<'a>]) {
    match operands {
        [Token { text: "+", spaced: false, .. }, rest @ ..] => (true, rest),
        _ => (false, operands),
    }
}

/// The statement with its glue gone and the neighbours joined. `None` if it has no glue.
fn glued<'a>(asm: &Assembler<'a>, tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    (0..tokens.len()).find(|&index| is_glue(tokens, index))?;
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate().filter(|&(index, _)| !is_glue(tokens, index)) {
        text.extend([
            if token.spaced && index > 0 && !is_glue(tokens, index - 1) { " " } else { "" },
            token.text,
        ]);
    }
    // To a lexer that does not see the margin, a label's colon ends the statement.
    let (label, rest) =
        text.split_once(':').filter(|(label, _)| !label.contains([' ', '"', '\''])).unwrap_or((&text, ""));
    Some(
        [in_place_of(asm, label, tokens[0]), asm.tokens_of(rest, Token { in_margin: false, ..tokens[0] })]
            .concat(),
    )
}
