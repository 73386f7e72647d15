//! Splitting operands, and what each looks like before it is evaluated.

use std::ops::RangeInclusive;

use asmlab_asm::{Cursor, Kind, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use super::spellings::Directive;
use crate::isa::table::INTEL_REGISTERS;

#[rustfmt::skip]
const ZILOG_REGISTERS: &[&str] = &[
    "a", "b", "c", "d", "e", "h", "l", "i", "r", "af", "af'", "bc", "de", "hl", "sp",
    "ix", "iy", "ixh", "ixl", "iyh", "iyl",
];

/// Other assemblers' names for the halves of the index registers. A symbol of such a name comes first.
const HALVES: [(&str, [&str; 3]); 4] = [
    ("ixh", ["xh", "hx", "ixu"]),
    ("ixl", ["xl", "lx", "ixl"]),
    ("iyh", ["yh", "hy", "iyu"]),
    ("iyl", ["yl", "ly", "iyl"]),
];

pub(crate) fn zilog_register(word: &str) -> Option<&'static str> {
    ZILOG_REGISTERS
        .iter()
        .take_while(|_| word.len() <= 3)
        .copied()
        .find(|register| register.eq_ignore_ascii_case(word))
}

pub(super) fn index_half(word: &str) -> Option<&'static str> {
    let found = HALVES.iter().find(|(_, others)| others.iter().any(|other| other.eq_ignore_ascii_case(word)));
    found.map(|&(name, _)| name)
}

/// The number that a register's name stands for in Intel's mnemonics.
pub(super) fn intel_register(word: &str) -> Option<i64> {
    let is_word = |name: &&str| name.eq_ignore_ascii_case(word);
    let position =
        INTEL_REGISTERS.iter().position(is_word).or(["sp", "psw"].iter().any(is_word).then_some(6));
    position.map(|position| position as i64)
}

/// The instruction that another assembler's mnemonic stands for.
pub(super) fn alias(mnemonic: &str) -> Option<(&'static str, &'static str)> {
    match mnemonic {
        "sli" | "sl1" | "sls" => Some(("sll", "")),
        "exa" => Some(("ex", "af,af'")),
        "exd" => Some(("ex", "de,hl")),
        "inf" => Some(("in", "f,(c)")),
        _ => None,
    }
}

/// What an operand in Zilog's mnemonics looks like.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape<'t, 'a> {
    Register(&'static str),
    /// A register in brackets, and the displacement after it, which may be empty.
    Pointer(&'static str, &'t [Token<'a>]),
    /// An expression that one pair of brackets encloses, without them.
    Memory(&'t [Token<'a>]),
    Value,
}

pub(super) fn shape<'t, 'a>(tokens: &'t [Token<'a>]) -> Shape<'t, 'a> {
    if let [word] = tokens {
        return zilog_register(word.text).map_or(Shape::Value, Shape::Register);
    }
    let Some(inner @ [first, rest @ ..]) = enclosed(tokens) else { return Shape::Value };
    match zilog_register(first.text) {
        Some(register) if rest.is_empty() => Shape::Pointer(register, rest),
        Some(register) if register.len() == 2 && matches!(rest[0].text, "+" | "-") => {
            Shape::Pointer(register, rest)
        }
        _ => Shape::Memory(inner),
    }
}

fn enclosed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let [open, inner @ .., close] = tokens else { return None };
    let step = |depth: usize, token: &Token| {
        (depth + usize::from(token.text == "(")).checked_sub(usize::from(token.text == ")"))
    };
    match (open.text, close.text) {
        ("[", "]") => Some(inner),
        ("(", ")") => inner.iter().try_fold(0, step).map(|_| inner),
        _ => None,
    }
}

/// The error for finding `rest` where `what` should follow `before`.
pub(super) fn missing(before: Token, rest: &[Token], what: &str) -> Diagnostic {
    let tokens = [&[before], &rest[..rest.len().min(1)]].concat();
    let mut cursor = Cursor::new(&tokens);
    cursor.skip(1);
    cursor.expected(what)
}

/// What the bracket that `tokens` start with encloses, and what follows that.
pub(super) fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    let open = tokens.first()?.text;
    let (_, close) = [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|&(own, _)| own == open)?;
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.text == open) - i32::from(token.text == close);
        depth == 0
    })?;
    Some((&tokens[1..end], &tokens[end + 1..]))
}

/// Splits at the commas that no round brackets enclose.
pub(super) fn split_at_commas<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        token.text == "," && depth <= 0
    })
}

type List<'t, 'a> = Vec<&'t [Token<'a>]>;

/// The operands after `word`: at least one, and none of them empty. `what` names one in the error.
pub(super) fn list<'t, 'a>(word: Token<'a>, tokens: &'t [Token<'a>], what: &str) -> Parsed<List<'t, 'a>> {
    let mut offset = 0_usize;
    let checked = |operand: &'t [Token<'a>]| {
        let (before, rest) = (offset.checked_sub(1).map_or(word, |comma| tokens[comma]), &tokens[offset..]);
        offset += operand.len() + 1;
        if operand.is_empty() { Err(missing(before, rest, what).into()) } else { Ok(operand) }
    };
    split_at_commas(tokens).map(checked).collect()
}

/// A directive as it is written, with its operands.
#[derive(Clone, Copy)]
pub(super) struct Command<'t, 'a> {
    pub(super) directive: Directive,
    pub(super) word: Token<'a>,
    pub(super) operands: &'t [Token<'a>],
}

impl<'t, 'a> Command<'t, 'a> {
    pub(super) fn at_most(self, most: usize, what: &str) -> Parsed<List<'t, 'a>> {
        let operands = list(self.word, self.operands, what)?;
        let Some(extra) = operands.get(most) else { return Ok(operands) };
        let message = format!("this is one operand too many for {}", quoted(self.word.text));
        Err(Diagnostic::error(span_of(extra), message).into())
    }

    /// `what` names all that it needs.
    pub(super) fn between(self, counts: RangeInclusive<usize>, what: &str) -> Parsed<List<'t, 'a>> {
        let operands = self.at_most(*counts.end(), what)?;
        if counts.contains(&operands.len()) {
            Ok(operands)
        } else {
            Err(self.word.blame(&format!("takes {what}")).into())
        }
    }

    pub(super) fn only(self, what: &str) -> Parsed<&'t [Token<'a>]> {
        Ok(self.at_most(1, what)?[0])
    }
}

pub(super) fn none(word: Token, tokens: &[Token]) -> Parsed {
    if tokens.is_empty() { Ok(()) } else { Err(missing(word, tokens, "the end of the line").into()) }
}

pub(super) fn names<'a>(word: Token<'a>, tokens: &[Token<'a>]) -> Parsed<Vec<Token<'a>>> {
    let name = |operand: &[Token<'a>]| match operand {
        [name, rest @ ..] if name.kind == Kind::Name => none(*name, rest).map(|()| *name),
        _ => Err(missing(word, operand, "a name").into()),
    };
    list(word, tokens, "a name")?.into_iter().map(name).collect()
}
