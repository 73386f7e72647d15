//! Where an operand ends, and the value of an expression.

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token, Value, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::keywords::register;
use super::lexing::{SYNTAX, number};
use super::{Language, mistakes};

/// The value of an expression, in 32 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub(super) value: i32,
    /// False if it rests on a name with no value yet.
    pub(super) is_known: bool,
    /// Whether it rests only on what is above this line, so that it may choose a short form.
    pub(super) is_early: bool,
    pub(super) span: Span,
}

impl Number {
    pub(super) fn for_symbol(self) -> Value {
        if self.is_known { Value::constant(self.value.into()) } else { Value::UNKNOWN }
    }
}

/// What follows an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Then {
    Comma,
    Anything,
    /// EASy68K does not even look for a space, as after `MOVEM`.
    Ignored,
}

impl Language {
    /// Reads the tokens of one operand, which ends at a comma or at the space before a comment.
    pub(super) fn field<'t, 'a>(
        &self,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'t, 'a>,
        then: Then,
    ) -> Parsed<&'t [Token<'a>]> {
        let (tokens, mut depth, mut length) = (cursor.rest(), 0, 0);
        while let Some(token) = tokens.get(length) {
            let (before, after) = tokens.split_at(length);
            let stops = token.spaced && length > 0 && !self.goes_on(asm, before, token, then);
            if depth <= 0 && (token.text == "," || stops) {
                if stops {
                    warn_of_cut_expression(asm, before, after);
                }
                break;
            }
            depth += i32::from(matches!(token.text, "(" | "{")) - i32::from(matches!(token.text, ")" | "}"));
            length += 1;
        }
        let field = &tokens[..length];
        let [first, others @ ..] = field else { return Err(cursor.expected("an operand").into()) };
        cursor.skip(length);
        if asm.is_strict() {
            let is_bracketed = first.text == "("
                || (first.text.len() == 1 && others.first().is_some_and(|next| next.text == "("));
            let plain = others.iter().take_while(|token| token.text != "{");
            if let Some(token) = plain.into_iter().find(|token| token.spaced && !is_bracketed) {
                asm.extension(token.span, "a space inside an operand");
            }
            if then != Then::Ignored || field[length - 1].text != ")" {
                check_space_after(asm, field[length - 1].span);
            }
        }
        if then == Then::Comma && !cursor.eat(",") {
            return Err(mistakes::no_comma(field, cursor).into());
        }
        Ok(field)
    }

    /// Whether an operand continues after a space. To EASy68K a space ends it, so it continues only where EASy68K
    /// would refuse the line anyway, or in a source for asm-editor.
    fn goes_on(&self, asm: &Assembler, before: &[Token], next: &Token, then: Then) -> bool {
        let ends_value = |token: &Token| token.kind != Kind::Punctuation || token.text == ")";
        let awaits_value = match before {
            [.., base, close, _] if close.text == ")" && register(base.text).is_some() => false,
            [.., value, sign] if ends_value(value) => asm.is_operator(sign),
            [sign] => matches!(sign.text, "#" | "-"),
            _ => false,
        };
        match then {
            _ if next.text == "{" => true,
            Then::Comma => awaits_value || asm.is_operator(next) || next.text == "(",
            _ => self.is_loose && (awaits_value || (asm.is_operator(next) && next.text != "*")),
        }
    }

    /// Reads an operand that is an expression.
    pub(super) fn value<'a>(
        &self,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'_, 'a>,
        then: Then,
    ) -> Parsed<Number> {
        let field = self.field(asm, cursor, then)?;
        self.evaluate(asm, field)
    }

    /// The same for a value on which addresses depend.
    pub(super) fn early_value<'a>(
        &self,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'_, 'a>,
        then: Then,
    ) -> Parsed<Number> {
        let number = self.value(asm, cursor, then)?;
        if number.is_known && !number.is_early {
            asm.extension(number.span, "a name here that is defined further down");
        }
        Ok(number)
    }

    /// The value of an expression. There must be at least one token.
    pub(super) fn evaluate<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Number> {
        let mut is_early = true;
        let mut cursor = Cursor::new(tokens);
        let value = asm.expression_in(&SYNTAX, &mut cursor, &mut |asm, cursor| {
            let Some(token) = cursor.peek() else { return Ok(None) };
            let number = match token.kind {
                Kind::Name if register(token.text).is_some() && asm.try_lookup(token.text).is_none() => {
                    return Err(mistakes::register_as_value(token).into());
                }
                Kind::Name => {
                    cursor.skip(1);
                    let (value, is_above) = self.pass.names.lookup(asm, token);
                    is_early &= is_above;
                    return Ok(Some(value));
                }
                Kind::Number => literal(asm, token)?,
                Kind::Character | Kind::String => packed(asm, token)?,
                _ if token.text == "*" => asm.here().cast_signed(),
                _ if token.text == "+" => {
                    asm.extension(token.span, "`+` as a sign");
                    return Ok(None);
                }
                _ if matches!(token.text, "(" | "-" | "~") => return Ok(None),
                _ => return Err(mistakes::no_value(cursor).into()),
            };
            cursor.skip(1);
            Ok(Some(Value::constant(number.into())))
        })?;
        if !cursor.is_at_end() {
            return Err(cursor.expected("an operator, a comma or a space").into());
        }
        tokens.iter().filter(|token| token.text == "**").for_each(|token| asm.extension(token.span, "`**`"));
        let is_known = value.known;
        is_early &= is_known;
        Ok(Number { value: value.number as i32, is_known, is_early, span: span_of(tokens) })
    }
}

/// EASy68K knows a comment only by the space before it.
pub(super) fn check_space_after(asm: &mut Assembler, span: Span) {
    if asm.is_strict() && asm.program().sources.file(span.file).text[span.end as usize..].starts_with(';') {
        asm.extension(Span { start: span.end, end: span.end + 1, ..span }, "`;` without a space before it");
    }
}

/// Reports an expression that a space has cut short. In `A EQU B + 1`, the value is `B`, and `+ 1` is a comment.
fn warn_of_cut_expression<'a>(asm: &mut Assembler<'a>, before: &[Token<'a>], after: &[Token<'a>]) {
    let ([.., last], [sign, rest @ ..]) = (before, after) else { return };
    let is_value =
        |value: &Token| value.kind == Kind::Number || (sign.text != "*" && asm.is_defined_above(value.text));
    let has_register = before.iter().any(|token| register(token.text).is_some());
    let follows_value = !has_register && (last.is_word() || last.text == ")");
    let is_cut = match rest {
        [] if sign.text == "+" => has_register && last.text == ")",
        [] => sign.kind == Kind::Number && last.kind == Kind::Character,
        [base, next, ..] if sign.text == "(" => {
            follows_value && register(base.text) >= Some(8) && matches!(next.text, ")" | ",")
        }
        // A star with more than a value after it is the usual mark of a comment.
        [value, more @ ..] => {
            follows_value && asm.is_operator(sign) && is_value(value) && (more.is_empty() || sign.text != "*")
        }
    };
    if is_cut && sign.span.start <= last.span.end + 1 {
        let error = Diagnostic::error(span_of(after), "this is a comment, because a space ends the operand");
        asm.accident(error.with_help("take out the spaces, or start the comment with `;`"));
    }
}

fn literal(asm: &mut Assembler, token: Token) -> Parsed<i32> {
    let value = number(token.text).map_err(|cause| {
        Diagnostic::error(token.span, cause).with_optional_help(mistakes::number_hint(token.text))
    })?;
    if token.text.contains('_') {
        asm.extension(token.span, "`_` in a number");
    }
    if u32::try_from(value).is_err() {
        let message = format!("{} does not fit in 32 bits", quoted(token.text));
        asm.accident(Diagnostic::error(token.span, message).with_help("the largest number is $FFFFFFFF"));
    }
    Ok(value as i32)
}

/// The bytes between a token's quotes, as its file spells them.
pub(super) fn text_bytes(asm: &mut Assembler, token: Token) -> Vec<u8> {
    if token.kind == Kind::String {
        asm.extension(token.span, "double quotes around text");
    }
    let mut bytes = Vec::new();
    let mut characters = token.contents().chars();
    while let Some(character) = characters.next() {
        asm.program().copy_character(token.span.file, character, &mut bytes);
        if token.text.starts_with(character) {
            characters.next();
        }
    }
    bytes
}

/// Up to four characters as a number. As in EASy68K, it is signed, and three are followed by a zero.
fn packed(asm: &mut Assembler, token: Token) -> Parsed<i32> {
    let bytes = text_bytes(asm, token);
    let value = bytes.iter().enumerate().fold(0_i32, |value, (index, &byte)| {
        // EASy68K extends the sign of each character, which spoils the one before it.
        let is_signed = index == 0 || asm.keeps_accidents();
        (value << 8).wrapping_add(if is_signed { byte.cast_signed().into() } else { byte.into() })
    });
    match bytes.len() {
        0 => {
            let error = Diagnostic::error(token.span, "there is no character between these quotes");
            return Err(error.with_help("a quote itself is written `''''`").into());
        }
        3 => return Ok(value << 8),
        5.. => {
            let error = Diagnostic::error(token.span, "a number holds at most four characters");
            asm.accident(error.with_help("store longer text with `DC.B`"));
        }
        _ => {}
    }
    Ok(value)
}
