//! What to say about an instruction that cannot be assembled, whichever processor it is for.

use asmlab_asm::{Token, span_of};
use asmlab_core::text::{counted, quoted};
use asmlab_core::{Diagnostic, Sorting};

/// The error for a statement whose first word is no mnemonic. Without `advice`, a spelling match may help.
pub fn unknown_instruction(
    tokens: &[Token],
    advice: Option<&str>,
    is_mnemonic: fn(&str) -> bool,
    similar: impl FnOnce() -> Option<String>,
) -> Diagnostic {
    let word = tokens[0];
    let needs_colon = format!("if it is a label, write `{}:`", word.text);
    let help = match tokens.get(1) {
        _ if advice.is_some() => advice.map(str::to_owned),
        Some(next) if next.text.starts_with('.') || is_mnemonic(next.text) => Some(needs_colon),
        Some(next) if next.text == "(" => {
            similar().or(Some("a macro must be defined above its first use".to_owned()))
        }
        Some(_) => similar(),
        None => Some(similar().map(|similar| format!("{needs_colon}; or {similar}")).unwrap_or(needs_colon)),
    };
    Diagnostic::error(word.span, format!("there is no instruction or macro {}", quoted(word.text)))
        .with_optional_help(help)
}

/// The error for an instruction with `found` operands, whose forms take any of `counts`.
pub fn wrong_count(tokens: &[Token], name: &str, mut counts: Vec<usize>, found: usize) -> Diagnostic {
    counts.order();
    counts.dedup();
    let most = counted(counts.pop().unwrap_or(0) as u64, "operand");
    let fewer: String = counts.iter().map(|count| format!("{count} or ")).collect();
    Diagnostic::error(span_of(tokens), format!("`{name}` takes {fewer}{most}, not {found}"))
}
