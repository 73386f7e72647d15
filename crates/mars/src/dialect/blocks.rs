//! GNU's repeats and conditions.

use asmlab_asm::{Assembler, Cursor, Macro, Parameter, Parsed, Pasting, Token};
use asmlab_core::Diagnostic;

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
pub(super) fn take_body<'a>(
    asm: &mut Assembler<'a>,
    opener: Token,
    opens: fn(Directive) -> bool,
    closer: Directive,
    closer_name: &str,
) -> Parsed<(Statements<'a>, Token<'a>)> {
    let (body, last) =
        take_part(asm, opens, closer, |_| false).ok_or_else(|| unclosed(opener, closer_name))?;
    Ok((body, last[0]))
}

/// The statements up to a closing or dividing one, and that one. Its labels count as the end of the body.
fn take_part<'a>(
    asm: &mut Assembler<'a>,
    opens: fn(Directive) -> bool,
    closer: Directive,
    divides: fn(Directive) -> bool,
) -> Option<(Statements<'a>, Vec<Token<'a>>)> {
    let (mut body, mut labels) = asm.take_block(
        |statement| Directive::of(statement).is_some_and(opens),
        |statement| Directive::of(statement) == Some(closer),
        |statement| Directive::of(statement).is_some_and(divides),
    )?;
    let last = labels.split_off(labels.len() - without_labels(&labels).len());
    body.extend((!labels.is_empty()).then_some(labels));
    Some((body, last))
}

fn unclosed(opener: Token, closer: &str) -> Box<Diagnostic> {
    asmlab_asm::never_closed(opener.span, opener.text, closer).into()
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

    /// Takes a whole `.if` ... `.endif`, and assembles the first branch whose condition holds.
    pub(super) fn conditional<'a>(
        &self,
        asm: &mut Assembler<'a>,
        condition: Condition,
        word: Token<'a>,
        operands: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        let mut holds = test(asm, condition, operands);
        let (mut chosen, mut otherwise) = (None, None);
        loop {
            let opens = |directive| matches!(directive, Directive::If(_));
            let divides = |directive| matches!(directive, Directive::Else | Directive::ElseIf);
            let (body, last) =
                take_part(asm, opens, Directive::EndIf, divides).ok_or_else(|| unclosed(word, ".endif"))?;
            if holds {
                chosen = Some(body);
            }
            let divider = Directive::of(&last);
            if divider == Some(Directive::EndIf) {
                break;
            } else if let Some(first) = otherwise {
                asm.report(asmlab_asm::second_else(last[0].span, first));
            }
            otherwise = (divider == Some(Directive::Else)).then_some(last[0].span);
            holds = match divider {
                _ if chosen.is_some() => false,
                Some(Directive::ElseIf) => {
                    let last = asm.substitute_equivalents(&last)?.unwrap_or(last);
                    let mut operands = Cursor::new(&last);
                    operands.skip(1);
                    test(asm, Condition::NotZero, &mut operands)
                }
                _ => true,
            };
        }
        asm.splice(chosen.unwrap_or_default().into());
        Ok(())
    }
}

/// A malformed condition is reported, and does not hold.
fn test<'a>(asm: &mut Assembler<'a>, condition: Condition, operands: &mut Cursor<'_, 'a>) -> bool {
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
    let holds = holds.and_then(|holds| operands.expect_end().map(|()| holds));
    operands.take_rest();
    holds.unwrap_or_else(|error| {
        asm.report(*error);
        false
    })
}
