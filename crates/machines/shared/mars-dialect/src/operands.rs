//! Values and lists of them, in a language where commas are optional.

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token, Value, span_of};
use asmlab_core::{Diagnostic, Span};

use super::Flavour;

/// Reads an expression.
///
/// In the native flavour a lone hexadecimal number of up to eight digits is a signed 32-bit pattern.
pub fn value<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>, flavour: Flavour) -> Parsed<Value> {
    let start = *cursor;
    if let [sign, name, ..] = cursor.rest()
        && sign.text == "%"
    {
        let error =
            Diagnostic::error(span_of(&[*sign, *name]), format!("`%{}` has no meaning here", name.text));
        let help = asm.is_in_macro().then(|| "the macro has no such parameter".to_owned());
        return Err(error.with_optional_help(help).into());
    }
    let mut value = asm.expression(cursor)?;
    let is_sign = |token: &Token| matches!(token.text, "-" | "+");
    match cursor.since(start) {
        [number]
            if flavour != Flavour::Gnu
                && number.text.len() == 10
                && matches!(&number.text.as_bytes()[..2], b"0x" | b"0X") =>
        {
            value.number = (value.number as i32).into();
        }
        [only] if only.text != "." => {}
        [sign, number] if is_sign(sign) && number.kind == Kind::Number && !number.spaced => {}
        // The reference tools pass over the rest of some lines, so their verdict would not show this.
        tokens => asm.extension(span_of(tokens), "expressions"),
    }
    Ok(value)
}

/// Reads past any commas, and says whether an operand follows.
#[inline]
pub fn has_operand(cursor: &mut Cursor) -> bool {
    skip_commas(cursor);
    !cursor.is_at_end()
}

/// The error for what follows the `(` after an offset, when that is not an integer register and `)`.
pub fn bad_base(
    mut cursor: Cursor,
    integer: fn(&str) -> Option<u8>,
    hint: fn(&str) -> Option<String>,
) -> Box<Diagnostic> {
    let has_register = cursor.take_if(|token| integer(token.text).is_some()).is_some();
    let error = cursor.expected(if has_register { "`)`" } else { "an integer register" });
    error.with_optional_help(cursor.peek().and_then(|token| hint(token.text))).into()
}

/// Reads a size or a count, and the comma after it. One that is not yet known counts as 0.
pub(super) fn count<'a>(
    asm: &mut Assembler<'a>,
    cursor: &mut Cursor<'_, 'a>,
    what: &str,
) -> Parsed<(u64, Span)> {
    let start = *cursor;
    let number = value(asm, cursor, Flavour::Gnu)?.number;
    let span = cursor.span_since(start);
    skip_commas(cursor);
    let negative = |_| Diagnostic::error(span, format!("{what} cannot be negative, but is {number}"));
    Ok((u64::try_from(number).map_err(negative)?, span))
}

/// Reads a name, and the comma after it.
pub(super) fn name<'a>(cursor: &mut Cursor<'_, 'a>, what: &str) -> Parsed<Token<'a>> {
    let name = cursor.expect_kind(Kind::Name, what)?;
    skip_commas(cursor);
    Ok(name)
}

pub(super) fn skip_commas(cursor: &mut Cursor) {
    while cursor.eat(",") {}
}

/// Splits a list at commas, and wherever one value ends and another starts. Items may be empty.
///
/// `signs_after` says after which tokens a sign, as in `1 -2`, starts a new value.
pub(super) fn split<'t, 'a>(
    tokens: &'t [Token<'a>],
    signs_after: impl Fn(&Token) -> bool,
) -> Vec<&'t [Token<'a>]> {
    let is_value = |token: &Token| token.kind != Kind::Punctuation;
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (index, token) in tokens.iter().enumerate() {
        let previous =
            tokens[start..index].last().filter(|previous| is_value(previous) || previous.text == ")");
        let is_sign = matches!(token.text, "-" | "+")
            && token.spaced
            && tokens.get(index + 1).is_some_and(|next| !next.spaced);
        // Brackets around one word hold a base register.
        let is_bracketed =
            token.text == "(" && token.spaced && tokens.get(index + 2).is_some_and(|it| it.text != ")");
        let starts_value = |previous| is_value(token) || is_bracketed || (is_sign && signs_after(previous));
        if depth == 0 && token.text == "," {
            items.push(&tokens[start..index]);
            start = index + 1;
        } else if depth == 0 && previous.is_some_and(starts_value) {
            items.push(&tokens[start..index]);
            start = index;
        }
        depth = (depth + usize::from(token.text == "(")).saturating_sub(usize::from(token.text == ")"));
    }
    if !tokens.is_empty() {
        items.push(&tokens[start..]);
    }
    items
}
