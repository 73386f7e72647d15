//! Carrying out directives.

use asmlab_asm::{Assembler, Export, Kind, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use super::literals::is_quoted;
use super::names::Enclosure;
use super::operands::{Command, list, names, none};
use super::spellings::Directive;
use super::{Language, Tool};
use crate::recognise::Signs;

impl Language {
    pub(super) fn directive<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        use Directive::*;
        let Command { directive, word, operands } = command;
        self.check_directive(asm, word);
        // To sjasmplus, an `end` in the first column is a label.
        if !directive.is_same_to_all() || (directive == End && word.in_margin) {
            self.note_doubt();
        }
        match directive {
            Bytes(_) | Numbers(_) => self.data(asm, command)?,
            Space => self.reserve(asm, command)?,
            // With a size, this is sjasmplus's name for `ds`.
            Open(Enclosure::Block) if !operands.is_empty() => self.reserve(asm, command)?,
            Align => self.align(asm, command, 0)?,
            Binary => self.include_binary(asm, command)?,
            Origin => self.set_origin(asm, command.only("an address")?)?,
            Phase => {
                let address = self.word(asm, command.only("an address")?)?;
                asm.run_at(address.into());
                self.layout.is_in_phase = true;
            }
            Dephase => {
                asm.run_at(asm.load_address());
                self.layout.is_in_phase = false;
                none(word, operands)?;
            }
            Switch(segment) => none(word, operands).map(|()| self.switch_segment(asm, segment, word.span))?,
            Common => self.enter_common(asm, word, operands)?,
            End => {
                let result = if operands.is_empty() { Ok(()) } else { self.set_start(asm, operands) };
                result.unwrap_or_else(|error| asm.report(*error));

                asm.leave_file();
            }
            Assign(binding) => {
                let (name, value) = leading_name(word, operands)?;
                self.assign(asm, name, Command { operands: value, ..command }, binding)?;
            }
            Define => {
                leading_name(word, operands).and_then(|(name, text)| asm.define_equivalent(name, text))?
            }
            Undefine => names(word, operands)?.iter().for_each(|name| asm.forget_equivalent(name.text)),
            Public => names(word, operands)?.into_iter().for_each(|name| asm.export(name, Export::Required)),
            Global => names(word, operands)?.into_iter().for_each(|name| asm.export(name, Export::IfDefined)),
            External => _ = names(word, operands)?,
            Open(Enclosure::Module) => {
                let (name, rest) = leading_name(word, operands)?;
                self.file.names.open(asm, Enclosure::Module, name.text, word.span)?;
                self.cross_module(asm, "+module");
                none(name, rest)?;
            }
            Open(kind) => self.file.names.open(asm, kind, "", word.span).and(none(word, operands))?,
            Close(Enclosure::Module) => {
                self.cross_module(asm, "+endmod");
                self.file.names.close(asm, Enclosure::Module, word).and(none(word, operands))?;
                self.cross_module(asm, "");
            }
            Close(kind) => self.file.names.close(asm, kind, word).and(none(word, operands))?,
            Local => {
                names(word, operands)?.into_iter().try_for_each(|name| self.file.names.declare_local(name))?
            }
            Include | Library => self.include(asm, command)?,
            Macro => self.define_macro(asm, word, None, operands)?,
            Repeat => self.repeat_counted(asm, command)?,
            RepeatWith | RepeatWithCharacters => self.repeat_with(asm, command)?,
            ExitMacro if asm.leave_block() => {}
            EndMacro | ExitMacro => {
                let message = format!("this {} is not in a macro or a repeat", quoted(word.text));
                return Err(Diagnostic::error(word.span, message).into());
            }
            If(_) | ElseIf | Else | EndIf => self.conditional(asm, command)?,
            Use(mnemonics) => {
                (self.file.mnemonics, self.file.shows_mnemonics) = (mnemonics, true);
                if self.file.tool != Tool::M80 {
                    self.signs_mut().tool = Some(Tool::M80);
                }
            }
            Radix => self.set_radix(asm, command.only("a base")?)?,
            Assert => self.assert(asm, word, operands)?,
            Error => {
                let message = message(asm, operands, "the source says that this is an error");
                return Err(Diagnostic::error(word.span, message).into());
            }
            Warning => {
                asm.report(Diagnostic::warning(word.span, message(asm, operands, "the source warns of this")))
            }
            Save => {
                self.signs_mut().tool = Some(Tool::Sjasmplus);
                asm.report(
                    word.blame("writes a file only in the dialect `sjasmplus`")
                        .into_warning()
                        .with_help("name the output with `-o`"),
                );
            }
            Ignored if is_spelt(word, "device") => self.signs_mut().tool = Some(Tool::Sjasmplus),
            Ignored => {}
        }
        Ok(())
    }

    fn include<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let name = file_name(asm, command.only("a file's name")?);
        let site = span_of(command.operands);
        // Under CP/M a name may have a drive, and may leave out the usual type.
        let driveless = match name.as_bytes() {
            [_, b':', ..] if self.file.tool.is_vintage() => &name[2..],
            _ => name,
        };
        let is_library = command.directive == Directive::Library;
        let types: &[&str] = if is_library { &[".lib", ".LIB", ".mac", ".MAC"] } else { &[".mac", ".MAC"] };
        let has_usual_type = !name.contains('.') && command.operands[0].is_word();
        let includes = |suffix: &&str| asm.include(asm.keep(&[driveless, suffix].concat()), site).is_ok();
        if !(has_usual_type && types.iter().any(includes)) {
            asm.include(driveless, site)?;
        }
        if !self.file.shows_mnemonics
            && let Some(mnemonics) = asm.open_text().and_then(|text| Signs::of(text).mnemonics())
        {
            (self.file.mnemonics, self.file.shows_mnemonics) = (mnemonics, true);
            if mnemonics != self.model.mnemonics() {
                self.signs_mut().included = Some(mnemonics);
            }
        }
        Ok(())
    }

    fn set_radix<'a>(&mut self, asm: &mut Assembler<'a>, operand: &[Token<'a>]) -> Parsed {
        // The operand itself is always decimal.
        self.file.radix = 10;
        match self.value(asm, operand)?.number {
            radix @ 2..=16 => self.file.radix = radix as u32,
            _ => return Err(Diagnostic::error(span_of(operand), "a base goes from 2 to 16").into()),
        }
        Ok(())
    }

    fn assert<'a>(&mut self, asm: &mut Assembler<'a>, word: Token<'a>, operands: &[Token<'a>]) -> Parsed {
        let condition = list(word, operands, "a condition")?[0];
        if self.holds(asm, condition)? == Some(false) {
            let text =
                message(asm, operands.get(condition.len() + 1..).unwrap_or_default(), "this does not hold");
            return Err(Diagnostic::error(span_of(condition), format!("assertion failed: {text}")).into());
        }
        Ok(())
    }
}

pub(super) fn is_spelt(word: Token, spelling: &str) -> bool {
    word.text.strip_prefix('.').unwrap_or(word.text).eq_ignore_ascii_case(spelling)
}

/// The name that the operands start with, and what follows it and any comma.
pub(super) fn leading_name<'t, 'a>(
    word: Token<'a>,
    operands: &'t [Token<'a>],
) -> Parsed<(Token<'a>, &'t [Token<'a>])> {
    match operands {
        [name, Token { text: ",", .. }, rest @ ..] | [name, rest @ ..] if name.kind == Kind::Name => {
            Ok((*name, rest))
        }
        _ => Err(super::operands::missing(word, operands, "a name").into()),
    }
}

/// A file's name, in quotes, in brackets or bare.
pub(super) fn file_name<'a>(asm: &Assembler<'a>, tokens: &[Token<'a>]) -> &'a str {
    match tokens {
        [name] if is_quoted(name) => name.contents(),
        // sjasmplus joins strings with `..`.
        [_, Token { text: "..", .. }, _, ..] if tokens.iter().step_by(2).all(is_quoted) => {
            asm.keep(&String::from_iter(tokens.iter().step_by(2).map(Token::contents)))
        }
        _ => asm.keep(asm.spell(tokens).trim_matches(['<', '>', '(', ')'])),
    }
}

fn message(asm: &Assembler, tokens: &[Token], otherwise: &str) -> String {
    match tokens {
        [] => otherwise.to_owned(),
        [text] if is_quoted(text) => text.contents().to_owned(),
        _ => asm.spell(tokens),
    }
}
