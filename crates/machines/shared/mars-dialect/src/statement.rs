//! One statement: its labels, and whether the rest is a directive, a macro, data or an instruction.

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token, span_of};
use asmlab_core::{Diagnostic, Span};
use asmlab_risc::{Details, Simulator};

use crate::directives::{Call, Directive};
use crate::sections::{DISCARDED, holds_code, holds_data};
use crate::{Flavour, InstructionSet, MarsDialect, symbols};

impl<I: InstructionSet> MarsDialect<I> {
    pub(crate) fn read_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if !self.restore_directives(asm, tokens) {
            return Ok(());
        }
        let rewritten = self.is_gnu().then(|| self.file.address_table.rewritten(tokens)).flatten();
        let tokens = rewritten.as_deref().unwrap_or(tokens);
        // The reference tools read `.data:` as the directive, not as a label.
        if let [section, colon, ..] = tokens
            && colon.text == ":"
            && matches!(Directive::named(section.text), Some(Directive::Switch(_)))
            && (tokens.len() == 2 || !self.is_gnu())
        {
            return self.operation(asm, tokens);
        }
        let is_as_written = Directive::of(tokens).is_some_and(Directive::takes_name_as_written);
        let substituted = if is_as_written { None } else { asm.substitute_equivalents(tokens)? };
        self.labelled_operation(asm, substituted.as_deref().unwrap_or(tokens))
    }

    /// Defines the labels at the start of a statement, and returns the rest.
    pub(crate) fn labels<'t, 'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &'t [Token<'a>],
    ) -> &'t [Token<'a>] {
        let rest = without_labels(tokens);
        for &[name, _] in tokens[..tokens.len() - rest.len()].as_chunks().0 {
            let name = self.label_name(asm, name);
            let floats = holds_data(asm.section()) && !self.is_gnu() || self.simulator == Simulator::QtRvSim;
            if floats { asm.floating_label(name) } else { asm.label(name) }
        }
        rest
    }

    fn label_name<'a>(&self, asm: &mut Assembler<'a>, name: Token<'a>) -> Token<'a> {
        if name.kind == Kind::Number && name.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return asm.next_numeric_label(name);
        }
        if name.kind == Kind::Number {
            asm.report(Diagnostic::error(name.span, "a label cannot start with a digit"));
        } else if self.isa.is_register(name.text) && self.file.flavour == Flavour::Native {
            asm.report(name.blame("is a register, so it cannot be a label").with_help("choose another name"));
        }
        name
    }

    pub(crate) fn labelled_operation<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let mut tokens = self.labels(asm, tokens);
        while let [first, rest @ ..] = tokens {
            if first.text != "," {
                asm.set_statement_span(span_of(tokens));
                return self.operation(asm, tokens);
            }
            tokens = rest;
        }
        Ok(())
    }

    fn operation<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let first = tokens[0];
        let mut operands = Cursor::new(tokens);
        operands.skip(1);
        if first.kind == Kind::Name && operands.eat("=") {
            return symbols::assign(asm, first, &mut operands, asmlab_asm::Binding::Variable);
        }
        if let Some(outcome) = self.own_directive(asm, first, operands) {
            return outcome;
        }
        if let Some(directive) = Directive::named(first.text)
            .filter(|_| self.file.flavour == Flavour::Other || Self::has_directive(asm, first.text))
        {
            return self.directive(asm, &mut Call { directive, word: first, operands });
        }
        if !asm.macros_named(first.text).is_empty() {
            return self.use_macro(asm, tokens);
        }
        if self.simulator == Simulator::QtRvSim {
            asm.align(4);
        }
        match asm.section() {
            section if !holds_code(section) && self.isa.is_native_mnemonic(first.text) => {
                self.stray_instruction(asm, span_of(tokens));
                Ok(())
            }
            DISCARDED => Ok(()),
            _ if first.text.starts_with('.')
                && !first.text[1..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.unknown_directive(asm, first);
                Ok(())
            }
            section if holds_data(section) => self.continue_data(asm, tokens),
            _ if !asm.here().is_multiple_of(4) && (asm.here() % 2 == 1 || !has_compressed(asm)) => {
                let here = asm.here();
                let message =
                    format!("this instruction would lie at {here:#010x}, which is not a multiple of 4");
                asm.align(4);
                Err(Diagnostic::error(first.span, message).into())
            }
            _ => {
                asm.note_mnemonic(first.text);
                self.isa.instruction(asm, self.file.flavour, tokens)
            }
        }
    }

    /// The reference tools drop an instruction in the data section without a word.
    fn stray_instruction(&mut self, asm: &mut Assembler, span: Span) {
        self.first_stray.get_or_insert(span);
        if !std::mem::replace(&mut self.file.warned_of_strays, true) {
            let error = Diagnostic::error(span, "instructions outside the text section cannot run");
            asm.accident(error.with_help("put `.text` before the code"));
        }
    }
}

/// Whether an instruction of two bytes has been assembled, after which any may lie at an even address.
pub(crate) fn has_compressed(asm: &mut Assembler) -> bool {
    Details::of(asm.program()).has_compressed
}

/// A statement without the labels at its start.
pub(crate) fn without_labels<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [name, colon, rest @ ..] = tokens
        && colon.text == ":"
        && name.is_word()
        // `0:8` on a line of bare values is a repeat count.
        && !(name.kind == Kind::Number && rest.first().is_some_and(|next| next.kind == Kind::Number))
    {
        tokens = rest;
    }
    tokens
}
