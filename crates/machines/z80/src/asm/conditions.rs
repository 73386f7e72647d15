//! `if`, `else` and `endif`.

use asmlab_asm::{Assembler, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::directives::leading_name;
use super::operands::{none, only};
use super::spellings::Directive;
use super::statement::directive_in;
use super::{Language, Tool, Wish, arguments};

/// What sjasmplus defines by itself.
#[rustfmt::skip]
const PREDEFINED: &[&str] = &[
    "__SJASMPLUS__", "__VERSION__", "__ERRORS__", "__WARNINGS__", "__DATE__", "__TIME__", "__PASS__", "__INCLUDE_LEVEL__",
    "__BASE_FILE__", "__FILE__", "__LINE__", "__COUNTER__", "_SJASMPLUS", "_VERSION", "_RELEASE", "_ERRORS", "_WARNINGS",
];

/// What an `if` asks, and the answer for which it assembles its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Holds(bool),
    Defined(bool),
    Blank(bool),
    Same(bool),
    /// M80's test of the pass. Each of our passes starts afresh, as its first does.
    Always(bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// A later branch may be taken.
    Waiting,
    Done,
}

pub(super) struct OpenCondition {
    span: Span,
    branch: Branch,
    otherwise: Option<Span>,
    /// Whether it is M80's `if1` or `if2`, and what is skipped here would be read in M80's second pass.
    tests_pass: bool,
    /// How many files and macros were being read at its start.
    pub(super) depth: usize,
}

impl Language {
    pub(super) fn is_skipping(&self) -> bool {
        self.file.conditions.last().is_some_and(|open| open.branch != Branch::Taken)
    }

    /// Passes over a statement, minding only the nesting of conditions.
    pub(super) fn skip<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        use Directive::*;
        match directive_in(tokens) {
            Some((directive @ (If(_) | ElseIf | Else | EndIf), at)) => {
                self.conditional(asm, directive, tokens[at], &tokens[at + 1..])
            }
            _ if self.file.conditions.last().is_some_and(|open| open.tests_pass)
                && self.makes_bytes(tokens) =>
            {
                let error =
                    Diagnostic::error(span_of(tokens), "this would make bytes in M80's second pass only");
                Err(error.with_help("asmlab has no such pass: put it outside `if1` and `if2`").into())
            }
            _ => Ok(()),
        }
    }

    fn makes_bytes(&self, tokens: &[Token]) -> bool {
        match directive_in(tokens) {
            Some((directive, _)) => directive.is_data(),
            None => tokens.iter().take(3).any(|word| self.is_mnemonic(word.text)),
        }
    }

    pub(super) fn conditional<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        if let Directive::If(test) = directive {
            let branch =
                if self.is_skipping() { Branch::Done } else { self.branch(asm, test, word, operands) };
            self.file.conditions.push(OpenCondition {
                span: word.span,
                branch,
                otherwise: None,
                tests_pass: matches!(test, Test::Always(_)) && branch != Branch::Done,
                depth: asm.depth(),
            });
            return Ok(());
        }
        let Some(mut open) = self.file.conditions.pop() else {
            return Err(Diagnostic::error(
                word.span,
                format!("this {} has no `if` before it", quoted(word.text)),
            )
            .into());
        };
        if directive != Directive::EndIf {
            self.check_directive(asm, word);
            if let Some(first) = open.otherwise {
                asm.report(asmlab_asm::second_else(word.span, first));
            }
            open.otherwise = (directive == Directive::Else).then_some(word.span);
            open.branch = match (open.branch, directive) {
                (Branch::Waiting, Directive::Else) => Branch::Taken,
                (Branch::Waiting, _) => {
                    let substituted = asm.substitute_equivalents(operands)?;
                    self.branch(asm, Test::Holds(true), word, substituted.as_deref().unwrap_or(operands))
                }
                _ => Branch::Done,
            };
            self.file.conditions.push(open);
        }
        // Old sources repeat the condition after `endif`, as a comment.
        if directive == Directive::ElseIf || self.file.tool.is_vintage() {
            Ok(())
        } else {
            none(word, operands)
        }
    }

    /// A malformed condition is reported, and none of its branches is taken.
    fn branch<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        test: Test,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Branch {
        match self.passes(asm, test, word, operands) {
            Ok(true) => Branch::Taken,
            Ok(false) => Branch::Waiting,
            Err(error) => {
                asm.report(*error);
                Branch::Done
            }
        }
    }

    fn passes<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        test: Test,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed<bool> {
        Ok(match test {
            Test::Holds(wanted) if operands.is_empty() => {
                return only(word, operands, "a condition").map(|_| wanted);
            }
            Test::Holds(wanted) => self.holds(asm, operands)? == Some(wanted),
            Test::Defined(wanted) => {
                let (name, rest) = leading_name(word, operands)?;
                none(name, rest)?;
                // sjasmplus asks about `define`, and not about labels.
                let to_sjasmplus =
                    asm.equivalent_span(name.text).is_some() || PREDEFINED.contains(&name.text);
                let is_defined = match self.file.tool {
                    Tool::Sjasmplus => to_sjasmplus,
                    _ => self.is_defined_above(asm, name.text),
                };
                if self.wish == Wish::Likeliest && self.file.tool == Tool::Maz {
                    let answers =
                        [(Tool::Maz, is_defined), (Tool::Pasmo, is_defined), (Tool::Sjasmplus, to_sjasmplus)];
                    self.note_values(
                        span_of(&[word, name]),
                        answers.map(|(tool, it)| (tool, (it == wanted).into())).into(),
                    );
                }
                is_defined == wanted
            }
            Test::Blank(wanted) => arguments::split(asm, operands)?.iter().all(Vec::is_empty) == wanted,
            Test::Same(wanted) => match &arguments::split(asm, operands)?[..] {
                [left, right] => (asm.spell(left) == asm.spell(right)) == wanted,
                _ => {
                    return Err(Diagnostic::error(
                        word.span,
                        format!("{} compares two texts, as in `<a>,<b>`", quoted(word.text)),
                    )
                    .into());
                }
            },
            Test::Always(answer) => answer,
        })
    }

    pub(super) fn report_open_conditions(&self, asm: &mut Assembler) {
        for open in &self.file.conditions {
            asm.report(asmlab_asm::never_closed(open.span, "if", "endif"));
        }
    }
}
