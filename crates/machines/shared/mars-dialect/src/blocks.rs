//! GNU's repeats and conditions.

use asmlab_asm::{Assembler, Conditional, Cursor, Macro, Parameter, Parsed, Pasting, Token};

use super::directives::Directive;
use super::operands::{count, name, split, value};
use super::{Flavour, InstructionSet, MarsDialect, without_labels};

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

/// Takes the statements up to the `closer` that matches `opener`, and returns them with that directive.
/// Its labels count as the end of the body.
pub(super) fn take_body<'a>(
    asm: &mut Assembler<'a>,
    opener: Token,
    opens: fn(Directive) -> bool,
    closer: Directive,
    closer_name: &str,
) -> Parsed<(Statements<'a>, Token<'a>)> {
    let block =
        asm.take_block(|it| Directive::of(it).is_some_and(opens), |it| Directive::of(it) == Some(closer));
    let (mut body, mut labels) =
        block.ok_or_else(|| asmlab_asm::never_closed(opener.span, opener.text, closer_name))?;
    let last = labels.split_off(labels.len() - without_labels(&labels).len());
    body.extend((!labels.is_empty()).then_some(labels));
    Ok((body, last[0]))
}

impl<I: InstructionSet> MarsDialect<I> {
    /// `.rept count` and `.irp name, values`.
    pub(super) fn repeat<'a>(
        &self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        word: Token<'a>,
        operands: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        let opens = |directive| matches!(directive, Directive::Repeat | Directive::RepeatWith);
        let (body, _) = take_body(asm, word, opens, Directive::EndRepeat, ".endr")?;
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
}

/// Follows a directive if it is part of a condition.
pub(super) fn conditional<'a>(
    asm: &mut Assembler<'a>,
    directive: Directive,
    word: Token<'a>,
    operands: &mut Cursor<'_, 'a>,
) -> Parsed {
    let (part, condition) = match directive {
        Directive::If(condition) => (Conditional::If, condition),
        Directive::ElseIf => (Conditional::ElseIf, Condition::NotZero),
        Directive::Else => (Conditional::Else, Condition::NotZero),
        Directive::EndIf => (Conditional::EndIf, Condition::NotZero),
        _ => return Ok(()),
    };
    let outcome = asm.conditional(part, word, |asm| test(asm, condition, operands));
    operands.take_rest();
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
