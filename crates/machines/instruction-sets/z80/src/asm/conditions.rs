//! `if`, `else` and `endif`.

use asmlab_asm::{Assembler, Conditional, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, has_tools};

use super::directives::leading_name;
use super::operands::{Command, none};
use super::sjasmplus::Question;
use super::spellings::Directive;
use super::statement::directive_in;
use super::{Language, Tool, Wish, arguments};

/// What an `if` asks, and the answer for which it assembles its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Holds(bool),
    Defined(bool),
    /// Whether any expression has a label in it.
    Used(bool),
    Blank(bool),
    Same(bool),
    /// M80's test of the pass. Each of our passes starts afresh, as its first does.
    Always(bool),
}

impl Language {
    /// Passes over a statement, minding only the nesting of conditions.
    pub(super) fn skip_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        use Directive::*;
        let opener = asm.skipped_by().and_then(|word| Directive::named(word.text));
        let tests_pass = matches!(opener, Some(If(Test::Always(_))));
        match directive_in(tokens) {
            Some((directive @ (If(_) | ElseIf | Else | EndIf), at)) => {
                self.conditional(asm, Command { directive, word: tokens[at], operands: &tokens[at + 1..] })
            }
            _ if tests_pass && self.makes_bytes(tokens) => {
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

    pub(super) fn conditional<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let Command { directive, word, operands } = command;
        let part = match directive {
            Directive::If(test) => {
                return asm.conditional(Conditional::If, word, |asm| self.passes(asm, test, command));
            }
            Directive::ElseIf => Conditional::ElseIf,
            Directive::Else => Conditional::Else,
            _ => Conditional::EndIf,
        };
        asm.conditional(part, word, |asm| {
            let substituted = if self.file.has_all_of(Tool::Sjasmplus) {
                self.with_defines(asm, operands)?
            } else {
                asm.substitute_equivalents(operands)?
            };
            let operands = substituted.as_deref().unwrap_or(operands);
            self.passes(asm, Test::Holds(true), Command { operands, ..command })
        })?;
        if part != Conditional::EndIf {
            self.check_directive(asm, word);
        }
        // Old sources repeat the condition after `endif`, as a comment.
        let may_go_on =
            directive == Directive::ElseIf || self.file.tool.is_vintage() || self.file.tool == Tool::Tasm;
        if may_go_on { Ok(()) } else { none(word, operands) }
    }

    fn passes<'a>(&mut self, asm: &mut Assembler<'a>, test: Test, command: Command<'_, 'a>) -> Parsed<bool> {
        let Command { word, operands, .. } = command;
        Ok(match test {
            Test::Holds(wanted) if operands.is_empty() => command.only("a condition").map(|_| wanted)?,
            Test::Holds(wanted) => self.holds(asm, operands)? == Some(wanted),
            Test::Defined(wanted) => {
                let (name, rest) = leading_name(word, operands)?;
                none(name, rest)?;
                // sjasmplus asks about `define`, and not about labels.
                let to_sjasmplus = has_tools() && self.has_define(asm, name.text);
                let is_defined = match self.file.tool {
                    Tool::Sjasmplus => to_sjasmplus,
                    Tool::Tasm => {
                        self.file.preprocessor.has(name.text) || asm.defined_by_settings(name.text).is_some()
                    }
                    _ => self.is_defined_above(asm, name.text),
                };
                if self.wish == Wish::Likeliest && self.file.tool == Tool::Maz {
                    let answers =
                        [(Tool::Maz, is_defined), (Tool::Pasmo, is_defined), (Tool::Sjasmplus, to_sjasmplus)];
                    let values = answers.map(|(tool, it)| (tool, (it == wanted).into()));
                    self.note_values(span_of(&[word, name]), values.into());
                }
                is_defined == wanted
            }
            Test::Used(wanted) if self.file.has_all_of(Tool::Sjasmplus) => {
                let name = (!operands.is_empty())
                    .then(|| leading_name(word, operands))
                    .transpose()?
                    .map(|(name, _)| name);
                (self.ask(asm, Question::IsUsed, name, word.span) == Some(1)) == wanted
            }
            Test::Used(_) => return Err(word.blame("is sjasmplus's: pass `--dialect sjasmplus`").into()),
            Test::Blank(wanted) => arguments::split(asm, operands)?.iter().all(Vec::is_empty) == wanted,
            Test::Same(wanted) => match &arguments::split(asm, operands)?[..] {
                [left, right] => (asm.spell(left) == asm.spell(right)) == wanted,
                _ => {
                    let message = format!("{} compares two texts, as in `<a>,<b>`", quoted(word.text));
                    return Err(Diagnostic::error(word.span, message).into());
                }
            },
            Test::Always(answer) => answer,
        })
    }
}
