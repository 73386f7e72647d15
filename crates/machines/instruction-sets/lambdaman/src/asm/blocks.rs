//! Macros, repeats and conditions.

use asmlab_asm::{Assembler, Conditional, Cursor, Kind, Macro, Parameter, Parsed, Pasting, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::{counted, quoted};

use super::{name_and_comma, number, without_labels};
use crate::InstructionSet;

type Statements<'a> = Vec<Vec<Token<'a>>>;

fn is(statement: &[Token], directive: &str) -> bool {
    without_labels(statement).first().is_some_and(|word| word.text.eq_ignore_ascii_case(directive))
}

/// The statements up to the `closer` that matches `opener`.
fn take_body<'a>(asm: &mut Assembler<'a>, opener: Token, closer: &str) -> Parsed<Statements<'a>> {
    let block = asm.take_block(|it| is(it, opener.text), |it| is(it, closer));
    let (mut body, mut last) =
        block.ok_or_else(|| asmlab_asm::never_closed(opener.span, opener.text, closer))?;
    last.truncate(last.len() - without_labels(&last).len());
    body.extend((!last.is_empty()).then_some(last));
    Ok(body)
}

pub(super) fn define_macro<'a, I: InstructionSet>(
    asm: &mut Assembler<'a>,
    word: Token<'a>,
    header: &mut Cursor<'_, 'a>,
) -> Parsed {
    // The body is taken first, so that a mistake in the header does not turn it into code.
    let body = take_body(asm, word, ".endm")?;
    let name = name_and_comma(header)?;
    if I::opcode(name.text).is_some() {
        let message = format!("{} is an instruction, so it cannot name a macro", quoted(name.text));
        return Err(Diagnostic::error(name.span, message).into());
    }
    let mut parameters = Vec::new();
    while !header.is_at_end() {
        let name = name_and_comma(header)?.text;
        parameters.push(Parameter { sign: None, name, default: Vec::new(), takes_rest: false });
    }
    let labels = body.iter().flat_map(|line| &line[..line.len() - without_labels(line).len()]);
    let private_labels = labels.filter(|label| label.kind == Kind::Name).map(|label| label.text).collect();
    let (body, pasting) = (body.into(), Pasting::Never);
    asm.define_macro(Macro { name, parameters, body, private_labels, exact_count: true, pasting });
    Ok(())
}

/// Arguments are parted by commas, or by spaces if there is no comma and the count then fits.
pub(super) fn use_macro<'a>(asm: &mut Assembler<'a>, statement: &[Token<'a>]) -> Parsed {
    let (name, list) = (statement[0], &statement[1..]);
    let by_commas: Vec<_> = list.split(|token| token.text == ",").filter(|part| !part.is_empty()).collect();
    let by_spaces: Vec<_> = list.chunk_by(|_, next| !next.spaced).collect();
    let overloads = asm.macros_named(name.text).to_vec();
    let choices = [Some(&by_commas), (by_commas.len() == 1).then_some(&by_spaces)];
    for arguments in choices.into_iter().flatten() {
        if let Some(definition) = overloads.iter().find(|it| it.parameters.len() == arguments.len()) {
            return asm.use_macro(definition, arguments, span_of(statement));
        }
    }
    let given = counted(by_commas.len() as u64, "argument");
    let mut error =
        Diagnostic::error(span_of(statement), format!("no macro {} takes {given}", quoted(name.text)));
    for other in &overloads {
        error = error.with_related(other.name.span, format!("this one takes {}", other.parameters.len()));
    }
    Err(error.into())
}

pub(super) fn repeat<'a>(asm: &mut Assembler<'a>, word: Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed {
    let body = take_body(asm, word, ".endr")?;
    let count = number(asm, cursor, "a repeat count", 0..=crate::gcc::MOST_INSTRUCTIONS as i64)?;
    asm.repeat(body.into(), count as u64, word.span);
    Ok(())
}

pub(super) fn part_in_condition(word: Token) -> Option<Conditional> {
    let parts = [(".if", Conditional::If), (".else", Conditional::Else), (".endif", Conditional::EndIf)];
    parts.into_iter().find(|(name, _)| word.text.eq_ignore_ascii_case(name)).map(|(_, part)| part)
}
