//! The directives that name things, move the address, read files and set options.

use asmlab_asm::{Assembler, Binding, Cursor, Kind, Parsed, Token, Value, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Address, Content, Diagnostic, Span};

use super::keywords::{Directive, register};
use super::operands::register_list;
use super::statement::Statement;
use super::values::{Number, Then};
use super::{Language, MEMORY, OFFSETS, USUAL_START};
use crate::protection::Protection;

const OPTIONS: [&str; 10] = ["CRE", "MEX", "NOMEX", "SEX", "NOSEX", "WAR", "NOWAR", "CEX", "NOCEX", "BIT"];

impl Language {
    pub(super) fn directive<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        mut statement: Statement<'_, 'a>,
    ) -> Parsed {
        use Directive::*;
        if let Some(suffix) = statement.suffix.filter(|_| !matches!(directive, Dc | Dcb | Ds)) {
            let message = format!("{} has no size", quoted(statement.name.text));
            asm.report(Diagnostic::error(suffix.span, message));
        }
        if let (Some(label), End | Offset | Memory | Opt | Mexit) = (statement.label, directive) {
            asm.extension(label.span, "a label on this directive");
        }
        if matches!(directive, End | Offset | Memory | Opt | Mexit | Include | Incbin | Fail | Listing) {
            self.place_label(asm, statement.label);
        }
        let (name, cursor) = (statement.name, &mut statement.rest);
        match directive {
            Dc | Dcb | Ds => return self.data(asm, directive, statement),
            Equ | Set | Reg => return self.name_value(asm, directive, statement),
            Macro => return self.define_macro(asm, statement),
            Section => return self.section(asm, statement),
            Org => {
                asm.switch_to(MEMORY);
                let moved = self.early_value(asm, cursor, Then::Anything).and_then(|address| {
                    let even = even_address(asm, address);
                    asm.set_origin(even, address.span)
                });
                self.place_label(asm, statement.label);
                moved?;
            }
            Offset => {
                let offset = self.early_value(asm, cursor, Then::Anything)?;
                asm.switch_to(OFFSETS);
                asm.run_at(offset.value.cast_unsigned());
            }
            End => return self.end(asm, name.span, cursor),
            Include => {
                let (file, span) = file_name(asm, cursor)?;
                asm.include(file, span)?;
            }
            Incbin => {
                let (file, span) = file_name(asm, cursor)?;
                let bytes = asm.binary_file(file, span)?;
                asm.emit(&bytes, Content::Data);
            }
            Memory => self.protect(asm, cursor)?,
            Opt => self.options(asm, cursor)?,
            Listing => {}
            Fail => {
                let text = asm.spell(cursor.rest());
                let message = if text.is_empty() { "the source asks to fail here".to_owned() } else { text };
                return Err(Diagnostic::error(name.span, message).into());
            }
            Simhalt => {
                self.align_code(asm);
                self.place_label(asm, statement.label);
                asm.set_statement_span(name.span);
                asm.emit(&crate::isa::SIMHALT, Content::Code);
            }
            Mexit if asm.leave_macro() => {}
            Mexit | Endm => {
                let message = format!("{} is not in a macro", quoted(name.text));
                return Err(Diagnostic::error(name.span, message).into());
            }
        }
        Ok(())
    }

    fn name_value<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        mut statement: Statement<'_, 'a>,
    ) -> Parsed {
        let name = statement.defined_name()?;
        let key = asm.canonical(self.pass.names.full(asm, name).text).to_owned();
        let mut value = || {
            let field = self.field(asm, &mut statement.rest, Then::Anything)?;
            if let Some(comma) = statement.rest.peek().filter(|token| !token.spaced) {
                return Err(Diagnostic::error(comma.span, "a name stands for one value").into());
            }
            if directive == Directive::Reg {
                self.pass.names.register_lists.insert(key.clone());
                return Ok(Some(Value::constant(register_list(field)?.into())));
            }
            let is_register =
                |token: &Token<'a>| register(token.text).is_some() && !asm.is_defined_above(token.text);
            if directive == Directive::Equ && (field[0].text == "#" || field.iter().any(is_register)) {
                asm.extension(span_of(field), "a name for a register or an operand");
                return asm.define_equivalent(name, field).map(|()| None);
            }
            let number = self.evaluate(asm, field)?;
            if directive == Directive::Equ && !number.is_early {
                self.pass.names.late.insert(key.clone());
                if number.is_known {
                    asm.extension(number.span, "a name here that is defined further down");
                }
            }
            Ok(Some(number.for_symbol()))
        };
        let value: Parsed<Option<Value>> = value();
        // After a mistake the name still exists, so that its uses add no errors.
        if let Some(value) = value.as_ref().map_or(Some(Value::UNKNOWN), |value| *value) {
            let binding = if directive == Directive::Set { Binding::Variable } else { Binding::Constant };
            self.define(asm, name, value, binding);
        }
        value.map(drop)
    }

    fn section<'a>(&mut self, asm: &mut Assembler<'a>, mut statement: Statement<'_, 'a>) -> Parsed {
        asm.switch_to(MEMORY);
        if !statement.rest.is_at_end() || statement.label.is_none() {
            let number = self.early_value(asm, &mut statement.rest, Then::Anything)?;
            let Ok(section @ ..16) = usize::try_from(number.value) else {
                return Err(Diagnostic::error(number.span, "the sections are numbered 0 to 15").into());
            };
            self.pass.section_ends[self.pass.section] = asm.here();
            self.pass.section = section;
            asm.set_origin(self.pass.section_ends[section], number.span)?;
        }
        if let Some(label) = statement.label {
            self.define(asm, label, Value::constant(self.pass.section as i64), Binding::Constant);
        }
        Ok(())
    }

    fn end<'a>(&mut self, asm: &mut Assembler<'a>, span: Span, cursor: &mut Cursor<'_, 'a>) -> Parsed {
        if asm.depth() > 1 && !asm.is_in_macro() {
            let error = Diagnostic::error(span, "this `END` also ends the file that includes it");
            asm.accident(error.with_help("only the main file has an `END`"));
        }
        asm.leave_file();
        if let [star, after @ ..] = cursor.rest()
            && star.text == "*"
            && after.first().is_none_or(|next| next.spaced || next.is_word())
        {
            let error =
                Diagnostic::error(star.span, "this `*` is no comment: it makes the program start at its end");
            asm.accident(error.with_help("name the first instruction, as in `END START`"));
            self.pass.start = Some(asm.here().next_multiple_of(2));
        } else if cursor.is_at_end() {
            let start = *self.pass.start.get_or_insert(USUAL_START);
            let warning = Diagnostic::warning(span, format!("`END` names no start, so that is ${start:X}"));
            let warning = warning.with_help("add the label of the first instruction, as in `END START`");
            let mut placed = asm.program().placed.iter();
            let is_code =
                placed.any(|placed| placed.address == start && placed.content == Some(Content::Code));
            let is_harmless = is_code || self.pass.first_instruction.is_none();
            if is_harmless { asm.report(warning) } else { asm.accident(warning) }
        } else {
            self.pass.start = Some(USUAL_START);
            let start = self.value(asm, cursor, Then::Anything)?;
            self.pass.start = Some(even_address(asm, start));
        }
        Ok(())
    }

    fn protect<'a>(&mut self, asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed {
        let kind = cursor.peek().and_then(|word| Protection::named(word.text));
        let kind = kind.ok_or_else(|| cursor.expected("`ROM`, `READ`, `PROTECTED` or `INVALID`"))?;
        let span = cursor.span();
        cursor.skip(1);
        let mut address =
            |then| self.early_value(asm, cursor, then).map(|number| number.value as u32 & 0xff_ffff);
        let range = (address(Then::Comma)?, address(Then::Anything)?);
        if self.pass.memory_map.insert(kind, range).is_some_and(|earlier| earlier != range) {
            let error = Diagnostic::error(span, "this takes the place of an earlier range of the same kind");
            asm.accident(error.with_help("each kind has one range: join the two"));
        }
        Ok(())
    }

    /// All but `BIT` concern EASy68K's own listing.
    fn options(&mut self, asm: &Assembler, cursor: &mut Cursor) -> Parsed {
        loop {
            let option = cursor.expect_kind(Kind::Name, "an option")?;
            let name = option.text.to_ascii_uppercase();
            if !OPTIONS.contains(&name.as_str()) {
                let error =
                    Diagnostic::error(option.span, format!("there is no option {}", quoted(option.text)))
                        .with_note(format!("the options are {}", OPTIONS.join(", ")));
                return Err(error.with_optional_help(asm.did_you_mean(&name, OPTIONS)).into());
            }
            self.pass.has_bit_fields |= name == "BIT";
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }
}

fn even_address(asm: &mut Assembler, number: Number) -> Address {
    let address = number.value.cast_unsigned();
    let even = address.wrapping_add(address % 2);
    if even != address {
        let error =
            Diagnostic::error(number.span, format!("${address:X} is odd, and EASy68K makes it ${even:X}"));
        asm.accident(error.with_help("write an even address; `DS.B 1` skips a byte"));
    }
    even
}

/// A name in quotes, or else up to the next space.
fn file_name<'a>(asm: &Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed<(&'a str, Span)> {
    let first = cursor.peek().filter(|token| token.kind != Kind::Unclosed);
    let first = first.ok_or_else(|| cursor.expected("the name of a file"))?;
    if matches!(first.kind, Kind::String | Kind::Character) {
        return Ok((first.contents().trim_end(), first.span));
    }
    let tokens = cursor.rest();
    let name = &tokens[..1 + tokens[1..].iter().take_while(|token| !token.spaced).count()];
    Ok((asm.keep(&asm.spell(name)), span_of(name)))
}
