//! The addressing modes, in Motorola's older and newer notation.

use asmlab_asm::{Assembler, Cursor, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::Language;
use super::keywords::register;
use super::values::Number;
use crate::isa::{FieldPart, Index, Operand};

/// An operand, with how it was written.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) operand: Operand,
    pub(super) span: Span,
    pub(super) is_known: bool,
    /// Whether its value is known at this line, and no `.L` forbids a shorter instruction.
    pub(super) may_shorten: bool,
}

impl Written {
    fn plain(operand: Operand, tokens: &[Token]) -> Self {
        Self { operand, span: span_of(tokens), is_known: true, may_shorten: false }
    }

    fn with(number: Number, operand: Operand, tokens: &[Token]) -> Self {
        Self { is_known: number.is_known, may_shorten: number.is_early, ..Self::plain(operand, tokens) }
    }
}

impl Language {
    /// The operand that `tokens` spell. There must be at least one token.
    pub(super) fn operand<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Written> {
        if let Some(operand) = register_mode(tokens) {
            return Ok(Written::plain(operand, tokens));
        }
        let (body, size) = without_size(tokens);
        if let [hash, value @ ..] = body
            && hash.text == "#"
        {
            if value.is_empty() {
                let error = Diagnostic::error(hash.span, "a value must follow `#`");
                return Err(error.with_note("a space ends the operands").into());
            }
            if size.is_some_and(|size| size != 'l') {
                asm.extension(span_of(&tokens[body.len()..]), "this size after a number");
            }
            let mut number = self.evaluate(asm, value)?;
            number.is_early &= size != Some('l');
            return Ok(Written::with(number, Operand::Immediate(number.value.into()), tokens));
        }
        if let Some(written) = self.based(asm, tokens)? {
            return Ok(written);
        }
        let number = self.evaluate(asm, body)?;
        let (value, short) = (i64::from(number.value), i64::from(number.value as i16));
        let operand = match size {
            Some('b') => return Err(Diagnostic::error(span_of(tokens), "an address is `.W` or `.L`").into()),
            Some('w') => {
                if number.is_known && (value ^ short) & 0xff_ffff != 0 {
                    let message =
                        format!("as a short address, ${:X} means ${:06X}", number.value, short & 0xff_ffff);
                    asm.accident(Diagnostic::error(span_of(tokens), message).with_help("leave out the `.W`"));
                }
                Operand::AbsoluteShort(short)
            }
            None if number.is_early && value == short => Operand::AbsoluteShort(value),
            _ => Operand::AbsoluteLong(value),
        };
        Ok(Written::with(number, operand, tokens))
    }

    /// `d(An,Xn)`, `(d,An,Xn)` and their kin, if `tokens` end in brackets that hold a register.
    fn based<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Option<Written>> {
        let Some((outside, inside)) = last_brackets(tokens) else { return Ok(None) };
        let parts: smallvec::SmallVec<[&[Token]; 3]> = inside.split(|token| token.text == ",").collect();
        let is_base = |part: &[Token]| matches!(part, [name] if is_pc(name) || register(name.text).is_some());
        let (offset, base, index) = match parts[..] {
            [base, ref index @ ..] if is_base(base) => (outside, base[0], index),
            [offset, base, ref index @ ..] if is_base(base) && outside.is_empty() => (offset, base[0], index),
            [_] => return Ok(None),
            _ => return Err(malformed(tokens, "these brackets hold no address register").into()),
        };
        let index = match index {
            [] => None,
            [index] => {
                Some(index_register(index).ok_or_else(|| malformed(tokens, "this index is no register"))?)
            }
            _ => return Err(malformed(tokens, "these brackets hold too much").into()),
        };
        let number = if offset.is_empty() { None } else { Some(self.evaluate(asm, offset)?) };
        let next_word = i64::from(asm.here()) + 2;
        let value = number.map_or(if is_pc(&base) { next_word } else { 0 }, |number| number.value.into());
        let operand = match (register(base.text), index) {
            (None, None) => Operand::PcDisplaced(value),
            (None, Some(index)) => Operand::PcIndexed(index, value),
            (Some(base @ 8..), None) => Operand::Displaced(base - 8, value),
            (Some(base @ 8..), Some(index)) => Operand::Indexed(base - 8, index, value),
            (Some(_), _) => {
                let error =
                    Diagnostic::error(base.span, format!("{} cannot point to memory", quoted(base.text)));
                return Err(error.with_help("put the address in one of A0 to A7").into());
            }
        };
        let is_known = number.is_none_or(|number| number.is_known);
        Ok(Some(Written { is_known, ..Written::plain(operand, tokens) }))
    }

    /// An operand of `MOVEM`, which may be a list of registers or the name of one.
    pub(super) fn list_or_operand<'a>(
        &self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Written> {
        let names = &self.pass.names;
        if let Some(stack) = tokens.iter().find(|token| token.text.eq_ignore_ascii_case("sp"))
            && register(tokens[0].text).is_some()
        {
            asm.extension(stack.span, "`SP` for `A7` in a list of registers");
        }
        let list = match tokens {
            [name] if names.register_lists.contains(asm.canonical(names.full(asm, *name).text)) => {
                names.lookup(asm, *name).0.number as u16
            }
            [first, _, ..] if register(first.text).is_some() => register_list(tokens)?,
            _ => return self.operand(asm, tokens),
        };
        Ok(Written::plain(Operand::Registers(list), tokens))
    }

    /// `{offset:width}`.
    pub(super) fn bit_field<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Written> {
        let malformed = || Diagnostic::error(span_of(tokens), "a bit field is written `{offset:width}`");
        let [_, inside @ .., Token { text: "}", .. }] = tokens else { return Err(malformed().into()) };
        let (mut parts, mut is_known) = (Vec::new(), true);
        for part in inside.split(|token| token.text == ":") {
            parts.push(match (register_mode(part), part) {
                (Some(Operand::Data(number)), _) => FieldPart::Data(number),
                (_, [] | [Token { text: "#", .. }]) => return Err(malformed().into()),
                (_, [Token { text: "#", .. }, value @ ..] | value) => {
                    let number = self.evaluate(asm, value)?;
                    is_known &= number.is_known;
                    FieldPart::Constant(number.value.into())
                }
            });
        }
        let [offset, width] = parts[..] else { return Err(malformed().into()) };
        Ok(Written { is_known, ..Written::plain(Operand::Field { offset, width }, tokens) })
    }
}

/// The modes that hold no expression.
pub(super) fn register_mode(tokens: &[Token]) -> Option<Operand> {
    let address = |token: &Token| register(token.text)?.checked_sub(8);
    match tokens {
        [name] => match register(name.text) {
            Some(number @ ..8) => Some(Operand::Data(number)),
            Some(number) => Some(Operand::Address(number - 8)),
            None => [("sr", Operand::Sr), ("ccr", Operand::Ccr), ("usp", Operand::Usp)]
                .into_iter()
                .find_map(|(text, operand)| name.text.eq_ignore_ascii_case(text).then_some(operand)),
        },
        [a, base, b] if [a.text, b.text] == ["(", ")"] => address(base).map(Operand::Indirect),
        [a, base, b, c] if [a.text, b.text, c.text] == ["(", ")", "+"] => {
            address(base).map(Operand::PostIncrement)
        }
        [a, b, base, c] if [a.text, b.text, c.text] == ["-", "(", ")"] => {
            address(base).map(Operand::PreDecrement)
        }
        _ => None,
    }
}

/// `D0-D3/A0` as a bit for each register.
pub(super) fn register_list(tokens: &[Token]) -> Parsed<u16> {
    let (mut cursor, mut list) = (Cursor::new(tokens), 0);
    let next = |cursor: &mut Cursor| -> Parsed<u8> {
        let number = cursor.peek().and_then(|token| register(token.text));
        let help = "a list of registers is written like `D0-D3/A0/A2`";
        Ok(number.inspect(|_| cursor.skip(1)).ok_or_else(|| cursor.expected("a register").with_help(help))?)
    };
    loop {
        let first = next(&mut cursor)?;
        let last = if cursor.eat("-") { next(&mut cursor)? } else { first };
        list = (first.min(last)..=first.max(last)).fold(list, |list, number| list | 1 << number);
        if cursor.is_at_end() {
            return Ok(list);
        }
        cursor.expect("/")?;
    }
}

/// The tokens before a final `.B`, `.W` or `.L`, and its letter in lower case.
fn without_size<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], Option<char>) {
    if let [body @ .., size] = tokens
        && let [b'.', letter] = size.text.as_bytes()
        && b"bwlBWL".contains(letter)
        && body.last().is_some_and(|last| last.is_word() || last.text.ends_with([')', '\'', '*']))
    {
        return (body, Some(letter.to_ascii_lowercase().into()));
    }
    (tokens, None)
}

/// What comes before the brackets that end `tokens`, and what they hold.
fn last_brackets<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    let [body @ .., Token { text: ")", .. }] = tokens else { return None };
    let mut depth = 1;
    let open = body.iter().rposition(|token| {
        depth += i32::from(token.text == ")") - i32::from(token.text == "(");
        depth == 0
    })?;
    Some((&body[..open], &body[open + 1..]))
}

fn index_register(tokens: &[Token]) -> Option<Index> {
    match without_size(tokens) {
        ([name], size @ (None | Some('w' | 'l'))) => {
            Some(Index { register: register(name.text)?, is_long: size == Some('l') })
        }
        _ => None,
    }
}

fn is_pc(token: &Token) -> bool {
    token.text.eq_ignore_ascii_case("pc")
}

fn malformed(tokens: &[Token], cause: &str) -> Diagnostic {
    Diagnostic::error(span_of(tokens), cause)
        .with_help("write `4(A0)`, `4(A0,D1.W)` or `(4,A0,D1.L)`; the 68000 cannot scale an index")
}
