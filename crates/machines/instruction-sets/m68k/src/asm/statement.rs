//! The fields of a statement: its label, its operation and what follows.

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::keywords::{Condition, Directive, Keyword};
use super::values::check_space_after;
use super::{Language, mistakes};
use crate::isa::Size;

pub(super) struct Statement<'t, 'a> {
    pub(super) label: Option<Token<'a>>,
    pub(super) name: Token<'a>,
    /// The size with its dot.
    pub(super) suffix: Option<Token<'a>>,
    /// The operands, and then any comment.
    pub(super) rest: Cursor<'t, 'a>,
}

impl<'t, 'a> Statement<'t, 'a> {
    pub(super) fn read(label: Option<Token<'a>>, mut rest: Cursor<'t, 'a>) -> Parsed<Self> {
        let name = rest.take_if(|token| token.kind == Kind::Name || token.text == "=");
        let name = name.ok_or_else(|| mistakes::no_operation(&rest))?;
        let suffix = rest.take_if(|token| name.is_word() && !token.spaced && token.text.starts_with('.'));
        Ok(Self { label, name, suffix, rest })
    }

    /// The place of the operation and its size.
    pub(super) fn span(&self) -> Span {
        span_of(&[self.name, self.suffix.unwrap_or(self.name)])
    }

    /// The size that is written. `.S` counts as a byte where `is_branch`.
    pub(super) fn size(&self, is_branch: bool) -> Parsed<Option<Size>> {
        let Some(suffix) = self.suffix else { return Ok(None) };
        Ok(Some(match suffix.text {
            ".b" | ".B" => Size::Byte,
            ".s" | ".S" if is_branch => Size::Byte,
            ".w" | ".W" | "." => Size::Word,
            ".l" | ".L" => Size::Long,
            _ => {
                let error =
                    Diagnostic::error(suffix.span, format!("{} is no size here", quoted(suffix.text)));
                let help = "the sizes are `.B`, `.W` and `.L`, and `.S` on a branch";
                return Err(error.with_help(help).into());
            }
        }))
    }

    /// The label, which the operation defines.
    pub(super) fn defined_name(&self) -> Parsed<Token<'a>> {
        self.label.ok_or_else(|| {
            let error = Diagnostic::error(self.name.span, format!("{} needs a name", quoted(self.name.text)));
            error.with_help("write the name before it, in the first column").into()
        })
    }
}

impl Language {
    pub(super) fn assemble_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.forget_finished_calls(asm);
        let mut cursor = Cursor::new(tokens);
        let label = self.label_field(asm, &mut cursor);
        if cursor.peek().is_none_or(|token| token.text.starts_with('*')) {
            label.into_iter().for_each(|label| self.lone_label(asm, label));
            return Ok(());
        }
        let statement = Statement::read(label, cursor).inspect_err(|_| self.place_label(asm, label))?;
        let is_touched = statement.rest.peek().is_some_and(|token| !token.spaced);
        if is_touched && statement.name.is_word() {
            asm.extension(statement.rest.span(), "operands without a space before them");
        }
        check_space_after(asm, statement.span());
        asm.set_statement_span(span_of(cursor.rest()));
        if statement.name.text == "=" {
            asm.extension(statement.name.span, "`=` for `EQU`");
            return self.directive(asm, Directive::Equ, statement);
        }
        match Keyword::named(statement.name.text) {
            Some(Keyword::Instruction(forms)) => self.instruction(asm, forms, statement),
            Some(Keyword::Directive(directive)) => self.directive(asm, directive, statement),
            Some(Keyword::Condition(condition)) => self.condition(asm, condition, statement),
            Some(Keyword::Control(control)) => self.control(asm, control, statement),
            None => {
                self.label_ahead_of_code(asm, label);
                match asm.macros_named(statement.name.text).last().cloned() {
                    Some(definition) => self.call_macro(asm, &definition, statement),
                    None => Err(mistakes::unknown_operation(asm, &statement).into()),
                }
            }
        }
    }

    /// Reads the label, if the statement has one.
    fn label_field<'a>(&self, asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Option<Token<'a>> {
        let tokens = cursor.rest();
        let (word, after) = tokens.split_at(word_length(tokens));
        let first = *word.first()?;
        let next = after.first();
        let has_colon = next.is_some_and(|next| next.text == ":" && (!next.spaced || first.in_margin));
        let is_label = if has_colon {
            next.filter(|colon| colon.spaced)
                .inspect(|colon| asm.extension(colon.span, "a space before a label's colon"));
            true
        } else if first.in_margin {
            let is_operation = self.is_operation_in_margin(asm, word, after);
            if is_operation {
                asm.extension(first.span, "an operation in the first column");
            }
            !is_operation
        } else {
            let is_equ = |next: &Token| next.text == "=" || next.text.eq_ignore_ascii_case("equ");
            let is_named = next.is_some_and(is_equ) && !is_operation(asm, word);
            if is_named {
                asm.extension(first.span, "a label that neither starts its line nor ends in a colon");
            }
            is_named
        };
        is_label.then(|| {
            cursor.skip(word.len() + usize::from(has_colon));
            let text = if word.len() == 1 { first.text } else { asm.keep(&asm.spell(word)) };
            check_space_after(asm, span_of(word));
            Token { text, span: span_of(word), ..first }
        })
    }

    /// To EASy68K every word in the first column is a label, `END` and `RTS` among them.
    fn is_operation_in_margin(&self, asm: &mut Assembler, word: &[Token], after: &[Token]) -> bool {
        if !is_operation(asm, word) {
            return false;
        }
        let is_bare = |token: &Token| Keyword::named(token.text).is_some_and(Keyword::is_bare_instruction);
        match after {
            [] | [Token { text: "*", .. }, ..] => {
                let is_meant = is_bare(&word[0])
                    || matches!(Keyword::named(word[0].text), Some(Keyword::Condition(Condition::End)));
                if is_meant && !self.is_loose && !is_used_as_label(asm, word[0]) {
                    let message = format!("{} is a label here, and does nothing", quoted(word[0].text));
                    asm.accident(Diagnostic::error(word[0].span, message).with_help("indent it to run it"));
                }
                is_meant && self.is_loose
            }
            [Token { text: "=", .. }, ..] => false,
            // As in `lea list,a0` and `bsr swap`.
            [_, next, ..] if next.kind == Kind::Punctuation && !next.spaced && next.text != "." => true,
            [operand] | [operand, Token { text: "*", .. }, ..] if self.is_loose && !is_bare(operand) => {
                !operand.text.eq_ignore_ascii_case("macro") && !operand.text.eq_ignore_ascii_case("equ")
            }
            _ => !is_operation(asm, &after[..word_length(after)]),
        }
    }
}

/// How many tokens make up the name at the start, with its dots.
pub(super) fn word_length(tokens: &[Token]) -> usize {
    let belongs =
        |&(index, token): &(usize, &Token)| token.kind == Kind::Name && (index == 0 || !token.spaced);
    tokens.iter().enumerate().take_while(belongs).count()
}

/// The words that may be the operation of a line that is not being assembled: its first, and that after a label.
pub(super) fn possible_operations<'t, 'a>(line: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    let after_label = line[word_length(line)..].iter().find(|token| token.text != ":");
    line.first().into_iter().chain(after_label.filter(|_| line[0].in_margin))
}

fn is_operation(asm: &Assembler, word: &[Token]) -> bool {
    let has_size_at_most = matches!(word, [_] | [_, _]) && word[1..].iter().all(|size| size.text.len() == 2);
    has_size_at_most && (Keyword::named(word[0].text).is_some() || !asm.macros_named(word[0].text).is_empty())
}

/// Whether some line of the file has this word as its last operand.
fn is_used_as_label(asm: &mut Assembler, word: Token) -> bool {
    let names_it = |line| {
        let operands = super::lines::Line::of(line).operands;
        operands.rsplit(',').next().is_some_and(|last| last.eq_ignore_ascii_case(word.text))
    };
    let text = asm.open_text().unwrap_or_default();
    asm.charge(text.len() / 8, word.span);
    text.lines().any(names_it)
}
