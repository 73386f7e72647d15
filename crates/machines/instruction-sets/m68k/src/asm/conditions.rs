//! Conditional assembly.
//!
//! As in EASy68K, only a condition that fails needs its `ENDC`: `MEXIT` often leaves the others open.

use asmlab_asm::{Assembler, Conditional, Parsed, Token};
use asmlab_core::Diagnostic;

use super::Language;
use super::keywords::{Condition, Control, Keyword};
use super::statement::{Statement, possible_operations};
use super::values::Then;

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
        let mut number = || self.value(asm, cursor, Then::Anything);
        let holds = match condition {
            Condition::End => true,
            Condition::Sign(sign, wanted) => (number()?.value.cmp(&0) == sign) == wanted,
            Condition::Same(wanted) => {
                let text = asm.spell(cursor.rest());
                let (first, rest) = text_operand(&text);
                first.eq_ignore_ascii_case(text_operand(rest).0) == wanted
            }
            Condition::Argument => self.has_argument(number()?)?,
        };
        self.pass.skipped_structures = 0;
        if holds { Ok(()) } else { asm.conditional(Conditional::If, statement.name, |_| Ok(false)) }
    }

    /// Passes over a statement under a false condition, looking only for the `ENDC` that ends it.
    pub(super) fn skip_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        use Control::{Else, Endi, If};
        let structures = &mut self.pass.skipped_structures;
        let steers =
            |keyword: &Keyword| matches!(keyword, Keyword::Condition(_) | Keyword::Control(If | Else | Endi));
        match possible_operations(tokens).find_map(|word| Keyword::named(word.text).filter(steers)) {
            Some(Keyword::Condition(Condition::End)) => {
                asm.conditional(Conditional::EndIf, tokens[0], |_| Ok(false))?
            }
            Some(Keyword::Condition(_)) => asm.conditional(Conditional::If, tokens[0], |_| Ok(false))?,
            Some(Keyword::Control(If)) => *structures += 1,
            Some(Keyword::Control(Endi)) => *structures = structures.saturating_sub(1),
            Some(_) if *structures == 0 && self.pass.structures.is_empty() && !tokens[0].in_margin => {
                let error = Diagnostic::error(tokens[0].span, "conditional assembly has no `ELSE`");
                let help = "end the first part with `ENDC`, and start the second with the opposite condition";
                asm.accident(error.with_help(help));
            }
            _ => {}
        }
        Ok(())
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
