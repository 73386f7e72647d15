//! The arguments of macros, which are text rather than values.

use asmlab_asm::{Assembler, Kind, Parsed, Token};
use asmlab_core::Diagnostic;

/// Splits at commas. `<` and `>` around an argument keep its commas, and `!` takes the next sign as it is.
pub(super) fn split<'a>(asm: &Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Vec<Vec<Token<'a>>>> {
    let (mut arguments, mut current) = (Vec::new(), Vec::new());
    let (mut angles, mut brackets, mut opener) = (0_usize, 0_usize, None);
    let mut rest = tokens.iter().copied().peekable();
    while let Some(token) = rest.next() {
        let is_angle = token.kind == Kind::Punctuation && token.text.contains(['<', '>']);
        if is_angle && (angles > 0 || (current.is_empty() && token.text.starts_with('<'))) {
            // `1<<2` within angle brackets is still a shift.
            if token.text == "<<" && current.last().is_some_and(Token::is_word) {
                current.push(token);
                continue;
            }
            let mut kept = String::new();
            for sign in token.text.chars() {
                let outer = angles;
                angles = (angles + usize::from(sign == '<')).saturating_sub(usize::from(sign == '>'));
                kept.extend((outer.min(angles) > 0 || outer == angles).then_some(sign));
            }
            opener = opener.filter(|_| angles > 0).or(Some(token.span));
            current.extend((!kept.is_empty()).then(|| Token { text: asm.keep(&kept), ..token }));
        } else if token.text == "," && angles + brackets == 0 {
            arguments.push(std::mem::take(&mut current));
        } else if let Some(sign) = rest.next_if(|next| {
            token.text == "!" && !next.spaced && matches!(next.text, "<" | ">" | "," | "!" | "%" | "&")
        }) {
            current.push(Token { spaced: token.spaced, ..sign });
        } else {
            if angles == 0 {
                brackets = (brackets + usize::from(token.text == "("))
                    .saturating_sub(usize::from(token.text == ")"));
            }
            current.push(token);
        }
    }
    if let Some(span) = opener.filter(|_| angles > 0) {
        let error = Diagnostic::error(span, "this `<` is never closed");
        return Err(error.with_help("end the argument with `>`").into());
    }
    if !tokens.is_empty() {
        arguments.push(current);
    }
    Ok(arguments)
}
