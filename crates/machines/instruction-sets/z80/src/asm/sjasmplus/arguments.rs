//! The arguments of sjasmplus's macros, and the items of its arrays.

use asmlab_asm::{Assembler, Kind, Macro, Parameter, Parsed, Token};

type Arguments<'a> = Vec<Vec<Token<'a>>>;

/// Splits at commas. An argument between `<` and `>` keeps its commas, and has `!>` for `>` and `!!` for `!`.
pub(in crate::asm) fn split<'a>(asm: &Assembler<'a>, mut tokens: &[Token<'a>]) -> Parsed<Arguments<'a>> {
    let mut arguments = Vec::new();
    while let [first, rest @ ..] = tokens {
        let mut argument = Vec::new();
        if first.text.starts_with('<') {
            let (text, length) =
                enclosed(asm, tokens).ok_or_else(|| asmlab_asm::never_closed(first.span, "<", ">"))?;
            (argument, tokens) =
                (asm.tokens_of(&text, Token { in_margin: false, ..*first }), &rest[length - 1..]);
        }
        let end = tokens.iter().position(|token| token.text == ",").unwrap_or(tokens.len());
        argument.extend(&tokens[..end]);
        arguments.push(argument);
        arguments.extend((end + 1 == tokens.len()).then(Vec::new));
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    Ok(arguments)
}

/// The text after the `<` that `tokens` start with, and the number of tokens up to its `>`.
fn enclosed(asm: &Assembler, tokens: &[Token]) -> Option<(String, usize)> {
    let mut is_escaped = false;
    let ends = |token: &Token| {
        is_escaped &= !token.spaced;
        token.text.chars().any(|sign| {
            let is_end = sign == '>' && !is_escaped && token.kind == Kind::Punctuation;
            is_escaped = sign == '!' && !is_escaped;
            is_end
        })
    };
    let length = tokens.iter().position(ends)? + 1;
    let text = asm.spell(&tokens[..length]);
    let pieces = text.get(1..text.rfind('>')?)?.split("!!").map(|piece| piece.replace("!>", ">"));
    Some((Vec::from_iter(pieces).join("!"), length))
}

/// Sorts the arguments, if all are written `parameter=text`.
pub(in crate::asm) fn put_in_order<'a>(definition: &Macro<'a>, arguments: &mut Arguments<'a>) {
    let named = |parameter: &Parameter| {
        arguments.iter().find_map(|argument| match &argument[..] {
            [name, Token { text: "=", .. }, text @ ..] if name.text == parameter.name => Some(text.to_vec()),
            _ => None,
        })
    };
    if let Some(sorted) = definition.parameters.iter().map(named).collect() {
        *arguments = sorted;
    }
}
