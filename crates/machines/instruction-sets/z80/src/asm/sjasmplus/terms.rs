//! The terms that only sjasmplus's expressions have.

use asmlab_asm::{Assembler, Kind, Parsed, Token, Value, span_of};
use asmlab_core::Diagnostic;

use super::Question;
use super::device::NO_PAGE;
use crate::asm::Language;
use crate::asm::operands::{bracketed, list};
use crate::asm::values::is_any;

/// The tokens of the operand of a prefix such as `abs`.
fn tight_operand<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let is_prefix = |token: &&Token| {
        is_any(**token, &["+", "-", "~", "!", "#", "%", "not", "low", "high", "abs", "u16", "norel"])
    };
    let rest = &tokens[tokens.iter().take_while(is_prefix).count()..];
    let after = bracketed(rest).map(|(_, after)| after).or(rest.get(1..))?;
    Some(&tokens[..tokens.len() - after.len()])
}

impl Language {
    /// The value of the term that `tokens` start with and its length, if it is one of sjasmplus's own.
    pub(in crate::asm) fn sjasmplus_term<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Option<(Value, usize)>> {
        let [first, rest @ ..] = tokens else { return Ok(None) };
        let label = rest.first().copied().filter(|next| next.kind == Kind::Name && !next.spaced);
        let has_operand = rest.first().is_some_and(|next| {
            next.kind != Kind::Punctuation || next.text == "(" || next.spaced && next.text == "-"
        });
        let (number, length) = match (first.text, label) {
            ("$", _) => return Ok(Some((Value::address(i64::from(asm.here()) + self.shift_of_here()), 1))),
            ("?", Some(name)) => return Ok(Some((self.lookup(asm, name), 2))),
            ("$$" | "$$$" | "$$$$", Some(name)) => {
                let value = self.lookup(asm, name);
                let (question, otherwise) = match first.text {
                    "$$" => (Question::Page, NO_PAGE),
                    "$$$" => (Question::LoadAddress, value.number),
                    _ => (Question::LoadPage, NO_PAGE),
                };
                (self.ask(asm, question, Some(name), name.span).unwrap_or(otherwise), 2)
            }
            ("$$", None) => (self.running_page(asm), 1),
            ("$$$", None) => (asm.load_address().into(), 1),
            ("$$$$", None) => (self.page_at(asm.load_address().into()), 1),
            ("{", _) => {
                let (inner, after) =
                    bracketed(tokens).ok_or_else(|| asmlab_asm::never_closed(first.span, "{", "}"))?;
                (self.peek(asm, *first, inner)?, tokens.len() - after.len())
            }
            _ if first.kind != Kind::Name || !has_operand => return Ok(None),
            _ if is_any(*first, &["exist"])
                && let Some(([name], after)) = bracketed(rest) =>
            {
                (-i64::from(self.exists(asm, name.text)), tokens.len() - after.len())
            }
            _ if is_any(*first, &["pair"])
                && let Some((inner, after)) = bracketed(rest) =>
            {
                let [high, low] = list(*first, inner, "a byte")?[..] else {
                    return Err(first.blame("takes two bytes").into());
                };
                let bytes = self.nested(first.span, |it| Ok([it.byte(asm, high)?, it.byte(asm, low)?]))?;
                (u16::from_be_bytes(bytes).into(), tokens.len() - after.len())
            }
            _ if is_any(*first, &["abs", "u16", "norel"])
                && (rest[0].text != "-" || !self.exists(asm, first.text))
                && let Some(operand) = tight_operand(rest) =>
            {
                let mut evaluate = |it: &mut Self| it.nested(first.span, |it| it.value(asm, operand));
                let mut value =
                    if is_any(*first, &["norel"]) { self.unshifted(evaluate)? } else { evaluate(self)? };
                match first.text.as_bytes()[0].to_ascii_lowercase() {
                    b'a' => value.number = value.number.wrapping_abs(),
                    b'u' => value.number &= 0xffff,
                    _ => {}
                }
                return Ok(Some((value, 1 + operand.len())));
            }
            _ => return Ok(None),
        };
        Ok(Some((Value::constant(number), length)))
    }

    /// `{address}` or `{b address}`: a word or a byte of the device's memory.
    fn peek<'a>(&mut self, asm: &mut Assembler<'a>, open: Token<'a>, inner: &[Token<'a>]) -> Parsed<i64> {
        let (size, address) = match inner {
            [] => return Err(open.blame("needs an address").into()),
            [size, address @ ..]
                if is_any(*size, &["b"]) && address.first().is_some_and(|next| next.spaced) =>
            {
                (1, address)
            }
            _ => (2, inner),
        };
        let start = self.unshifted(|it| it.nested(open.span, |it| it.value(asm, address)))?.number;
        if !(0..=0x1_0000 - size).contains(&start) {
            return Err(Diagnostic::error(span_of(address), "this lies outside memory").into());
        }
        let bytes = self.device(open)?.read(start as usize..(start + size) as usize);
        Ok(bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte)))
    }
}
