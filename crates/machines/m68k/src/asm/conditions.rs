//! Conditional assembly.
//!
//! As in EASy68K, only a condition that fails needs its `ENDC`: `MEXIT` often leaves the others open.

use asmlab_asm::{Assembler, Parsed, Token};
use asmlab_core::{Diagnostic, Span};

use super::Language;
use super::keywords::{Condition, Keyword};
use super::statement::{Statement, word_length};
use super::values::Then;

/// A stretch of lines that is left out.
pub(super) struct Skipping {
    condition: Span,
    /// How many conditions within it are open.
    depth: usize,
}

impl Language {
    pub(super) fn condition<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        condition: Condition,
        mut statement: Statement<'_, 'a>,
    ) -> Parsed {
        if let Some(label) = statement.label {
            asm.extension(label.span, "a label on this directive");
            self.place_label(asm, Some(label));
        }
        let cursor = &mut statement.rest;
        let holds = match condition {
            Condition::End => true,
            Condition::Sign(sign, wanted) => {
                let number = self.value(asm, cursor, Then::Anything)?;
                (number.value.cmp(&0) == sign) == wanted
            }
            Condition::Same(wanted) => {
                let text = asm.spell(cursor.rest());
                let (first, rest) = text_operand(&text);
                first.eq_ignore_ascii_case(text_operand(rest).0) == wanted
            }
            Condition::Argument => {
                let number = self.value(asm, cursor, Then::Anything)?;
                self.has_argument(number)?
            }
        };
        self.pass.skipping = (!holds).then_some(Skipping { condition: statement.name.span, depth: 0 });
        Ok(())
    }

    /// Looks for the end of the stretch that is left out.
    pub(super) fn skip(&mut self, tokens: &[Token]) {
        let condition = |token: &Token| match Keyword::named(token.text) {
            Some(Keyword::Condition(condition)) => Some(condition),
            _ => None,
        };
        let after_label = tokens[word_length(tokens)..].iter().find(|token| token.text != ":");
        let found = condition(&tokens[0]).or_else(|| condition(after_label.filter(|_| tokens[0].in_margin)?));
        match (found, &mut self.pass.skipping) {
            (Some(Condition::End), Some(Skipping { depth: 0, .. })) => self.pass.skipping = None,
            (Some(Condition::End), Some(skipping)) => skipping.depth -= 1,
            (Some(_), Some(skipping)) => skipping.depth += 1,
            _ => {}
        }
    }

    pub(super) fn report_open_condition(&mut self, asm: &mut Assembler) {
        if let Some(skipping) = self.pass.skipping.take() {
            let error = Diagnostic::error(skipping.condition, "this condition is never closed");
            asm.report(error.with_help("end its lines with `ENDC`"));
        }
    }
}

/// One of the two texts that `IFC` compares, and what follows it. One that starts with `''` counts as empty.
fn text_operand(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (mut is_quoted, mut depth) = (false, 0);
    let ends = |c: char| {
        is_quoted ^= c == '\'';
        depth += i32::from(c == '(') - i32::from(c == ')');
        !is_quoted && depth <= 0 && matches!(c, ',' | ' ' | '\t')
    };
    let (operand, rest) = text.split_once(ends).unwrap_or((text, ""));
    (if operand.starts_with("''") { "" } else { operand }, rest)
}
