//! The directives that make or reserve data.

use asmlab_asm::{Assembler, Kind, Parsed, Token};
use asmlab_core::{Content, Diagnostic};

use super::keywords::Directive;
use super::statement::Statement;
use super::values::{Number, Then, text_bytes};
use super::{Language, OFFSETS};
use crate::isa::{SIMHALT, Size};

/// Moves to an even address.
pub(super) fn align(asm: &mut Assembler) {
    match asm.section() {
        OFFSETS => asm.run_at(asm.here().wrapping_add(asm.here() % 2)),
        _ => asm.align(2),
    }
}

impl Language {
    pub(super) fn data<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        mut statement: Statement<'_, 'a>,
    ) -> Parsed {
        self.halt_before_last_data(asm, &statement);
        let size = statement.size(false).inspect_err(|_| self.place_label(asm, statement.label))?;
        let size = size.unwrap_or(Size::Word);
        if size != Size::Byte {
            align(asm);
        }
        self.place_label(asm, statement.label);
        let cursor = &mut statement.rest;
        match directive {
            Directive::Ds => {
                let count = self.early_value(asm, cursor, Then::Anything)?;
                if let Some(comma) = cursor.peek().filter(|token| !token.spaced) {
                    let error = Diagnostic::error(comma.span, "`DS` takes a count and nothing else");
                    let help = "`DC` stores values, and `DCB count,value` repeats one";
                    return Err(error.with_help(help).into());
                }
                asm.reserve(count_of(count)? * u64::from(size.bytes()), count.span)
            }
            Directive::Dcb => {
                let start = *cursor;
                let count = self.early_value(asm, cursor, Then::Comma)?;
                let comma = cursor.since(start).last().copied();
                if let Some(token) = comma.into_iter().chain(cursor.peek()).find(|token| token.spaced) {
                    asm.extension(token.span, "a space around the comma of `DCB`");
                }
                let value = self.value(asm, cursor, Then::Anything)?;
                if let Some(problem) = misfit(value, size) {
                    asm.accident(problem);
                }
                if count_of(count)? * u64::from(size.bytes()) > u64::from(crate::isa::MEMORY_SIZE) {
                    return Err(Diagnostic::error(count.span, "this is more than all of memory").into());
                }
                asm.emit_repeated(&bytes_of(value, size), count_of(count)?);
                Ok(())
            }
            _ => {
                let mut is_first = true;
                loop {
                    let field = self.field(asm, cursor, Then::Anything)?;
                    self.constant(asm, field, size, std::mem::take(&mut is_first))?;
                    if !cursor.eat(",") {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn constant<'a>(
        &self,
        asm: &mut Assembler<'a>,
        field: &[Token<'a>],
        size: Size,
        is_first: bool,
    ) -> Parsed {
        let width = size.bytes() as usize;
        if let [text @ Token { kind: Kind::Character | Kind::String, .. }] = field {
            let mut bytes = text_bytes(asm, *text);
            // After a comma and a space, EASy68K reads characters as one number.
            let is_number = text.spaced && !is_first && !self.is_loose;
            if !is_number || !(1..=width).contains(&bytes.len()) {
                if is_number {
                    asm.extension(text.span, "a space between a comma and a string");
                }
                bytes.resize(bytes.len().next_multiple_of(width), 0);
                asm.emit(&bytes, Content::Data);
                return Ok(());
            }
        }
        let number = self.evaluate(asm, field)?;
        misfit(number, size).into_iter().for_each(|problem| asm.report(problem));
        asm.emit(&bytes_of(number, size), Content::Data);
        Ok(())
    }

    /// In asm-editor a program ends after its last instruction, so it must not run on into its variables.
    fn halt_before_last_data(&mut self, asm: &mut Assembler, statement: &Statement) {
        let is_after = |last| statement.name.span.start as usize > last;
        let is_past_code = asm.depth() == 1 && self.pass.last_instruction.is_some_and(is_after);
        if self.pass.open_end.take() == Some(asm.here()) && is_past_code && statement.label.is_some() {
            asm.emit(&SIMHALT, Content::Code);
        }
    }
}

fn count_of(count: Number) -> Parsed<u64> {
    let negative = || Diagnostic::error(count.span, format!("a count cannot be {}", count.value)).into();
    u64::try_from(count.value).map_err(|_| negative())
}

fn bytes_of(number: Number, size: Size) -> Vec<u8> {
    number.value.to_be_bytes()[4 - size.bytes() as usize..].to_vec()
}

fn misfit(number: Number, size: Size) -> Option<Diagnostic> {
    let (name, range) = match size {
        Size::Byte => ("byte", -0x80..=0xff),
        Size::Word => ("word", -0x8000..=0xffff),
        Size::Long => return None,
    };
    (!range.contains(&number.value)).then(|| {
        Diagnostic::error(number.span, format!("{} does not fit in a {name}", number.value))
            .with_note(format!("a {name} goes from {} to {}", range.start(), range.end()))
    })
}
