//! GNU's repeats and conditions.

use asmlab_asm::{Assembler, Conditional, Cursor, Macro, Parameter, Parsed, Pasting, Token};

use super::directives::{Call, Directive};
use super::operands::{count, name, split, value};
use super::{Flavour, without_labels};

/// What an `.if` tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    NotZero,
    Zero,
    Defined,
    Undefined,
    Blank,
    NotBlank,
}

type Statements<'a> = Vec<Vec<Token<'a>>>;

/// Takes the statements up to the directive that closes `opener`, and returns them with that directive.
/// Its labels count as the end of the body.
pub(super) fn take_body<'a>(asm: &mut Assembler<'a>, opener: &Call) -> Parsed<(Statements<'a>, Token<'a>)> {
    let (openers, closer, closer_name): (&[_], _, _) = match opener.directive {
        Directive::Macro => (&[Directive::Macro], Directive::EndMacro, ".end_macro"),
        _ => (&[Directive::Repeat, Directive::RepeatWith], Directive::EndRepeat, ".endr"),
    };
    let opens = |statement: &[Token]| Directive::of(statement).is_some_and(|it| openers.contains(&it));
    let block = asm.take_block(opens, |statement| Directive::of(statement) == Some(closer));
    let (mut body, mut labels) =
        block.ok_or_else(|| asmlab_asm::never_closed(opener.word.span, opener.word.text, closer_name))?;
    let last = labels.split_off(labels.len() - without_labels(&labels).len());
    body.extend((!labels.is_empty()).then_some(labels));
    Ok((body, last[0]))
}

/// `.rept count` and `.irp name, values`.
pub(super) fn repeat<'a>(asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
    let (body, _) = take_body(asm, call)?;
    let Call { directive, word, ref mut operands } = *call;
    if directive == Directive::Repeat {
        let (rounds, _) = count(asm, operands, "a repeat count")?;
        asm.repeat(body.into(), rounds, word.span);
        return Ok(());
    }
    let name = name(operands, "a parameter")?;
    let parameters =
        vec![Parameter { sign: Some("\\"), name: name.text, default: Vec::new(), takes_rest: false }];
    let template = Macro {
        name,
        parameters,
        body: body.into(),
        private_labels: Vec::new(),
        exact_count: true,
        pasting: Pasting::Never,
    };
    let mut statements = Vec::new();
    for argument in split(operands.take_rest(), |_| false) {
        statements.extend(asm.instantiate(&template, &[argument])?);
    }
    asm.repeat(statements.into(), 1, word.span);
    Ok(())
}

/// Follows a directive if it is part of a condition.
pub(super) fn conditional<'a>(asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
    let (part, condition) = match call.directive {
        Directive::If(condition) => (Conditional::If, condition),
        Directive::ElseIf => (Conditional::ElseIf, Condition::NotZero),
        Directive::Else => (Conditional::Else, Condition::NotZero),
        Directive::EndIf => (Conditional::EndIf, Condition::NotZero),
        _ => return Ok(()),
    };
    let outcome = asm.conditional(part, call.word, |asm| test(asm, condition, &mut call.operands));
    call.operands.take_rest();
    outcome
}

fn test<'a>(asm: &mut Assembler<'a>, condition: Condition, operands: &mut Cursor<'_, 'a>) -> Parsed<bool> {
    let holds = match condition {
        Condition::NotZero | Condition::Zero => value(asm, operands, Flavour::Gnu)
            .map(|value| value.known && (value.number == 0) == (condition == Condition::Zero)),
        Condition::Defined | Condition::Undefined => name(operands, "a name")
            .map(|name| asm.is_defined_above(name.text) || asm.equivalent_span(name.text).is_some())
            .map(|is_defined| is_defined == (condition == Condition::Defined)),
        Condition::Blank | Condition::NotBlank => {
            Ok(operands.take_rest().is_empty() == (condition == Condition::Blank))
        }
    };
    holds.and_then(|holds| operands.expect_end().map(|()| holds))
}
