//! The directives, in all their spellings.

use std::sync::LazyLock;

use asmlab_asm::{Assembler, Binding, Export, Kind, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;
use rustc_hash::FxHashMap;

use super::Language;
use super::conditions::Test;
use super::data::Ending;
use super::names::Enclosure;
use super::operands::{list, names, none, only};
use super::segments::Segment;
use crate::isa::Mnemonics;
use crate::recognise::Signs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Directive {
    Bytes(Ending),
    /// Numbers of this many bytes each.
    Numbers(usize),
    Space,
    Align,
    Binary,
    Origin,
    Phase,
    Dephase,
    Switch(Segment),
    End,
    Assign(Binding),
    Define,
    Undefine,
    Public,
    Global,
    External,
    Open(Enclosure),
    Close(Enclosure),
    Local,
    Include,
    Library,
    Macro,
    Repeat,
    RepeatWith,
    RepeatWithCharacters,
    EndMacro,
    ExitMacro,
    If(Test),
    ElseIf,
    Else,
    EndIf,
    Use(Mnemonics),
    Radix,
    Assert,
    Error,
    Warning,
    /// It only shapes another assembler's listing or its chatter.
    Ignored,
}

/// Each may also be written with a dot before it.
#[rustfmt::skip]
const SPELLINGS: &[(&str, Directive)] = {
    use Directive::*;
    &[
        ("db defb dm defm byte text ascii", Bytes(Ending::Plain)), ("dz asciz", Bytes(Ending::Zero)),
        ("dc", Bytes(Ending::HighBit)), ("dw defw word", Numbers(2)), ("d24", Numbers(3)),
        ("dd defd dword", Numbers(4)), ("ds defs", Space), ("align", Align), ("incbin binary", Binary),
        ("org", Origin), ("phase disp", Phase), ("dephase endphase unphase ent", Dephase), ("end", End),
        ("aseg", Switch(Segment::Absolute)), ("cseg", Switch(Segment::Code)), ("dseg", Switch(Segment::Data)),
        ("equ", Assign(Binding::Constant)), ("defl aset .set =", Assign(Binding::Variable)),
        ("define", Define), ("undefine", Undefine),
        ("public entry", Public), ("global globl", Global), ("extrn ext extern external", External),
        ("block", Open(Enclosure::Block)), ("endblock", Close(Enclosure::Block)),
        ("proc", Open(Enclosure::Procedure)), ("endp", Close(Enclosure::Procedure)), ("local", Local),
        ("module", Open(Enclosure::Module)), ("endmodule endmod", Close(Enclosure::Module)),
        ("include $include", Include), ("maclib", Library),
        ("macro", Macro), ("rept dup", Repeat), ("irp", RepeatWith), ("irpc", RepeatWithCharacters),
        ("endm endmacro endr edup", EndMacro), ("exitm", ExitMacro),
        ("if ift cond", If(Test::Holds(true))), ("ife iff ifn", If(Test::Holds(false))),
        ("ifdef", If(Test::Defined(true))), ("ifndef", If(Test::Defined(false))),
        ("ifb", If(Test::Blank(true))), ("ifnb", If(Test::Blank(false))),
        ("ifidn", If(Test::Same(true))), ("ifdif", If(Test::Same(false))),
        ("if1", If(Test::Always(true))), ("if2", If(Test::Always(false))),
        ("elseif elif", ElseIf), ("else", Else), ("endif endc", EndIf),
        (".z80", Use(Mnemonics::Zilog)), (".8080", Use(Mnemonics::Intel)), (".radix", Radix),
        ("assert", Assert), ("error", Error), ("warning", Warning),
        ("title subttl $title name page eject $eject list nolist .xlist .lall .sall .xall .lfcond .sfcond \
          .tfcond .cref .xcref .printx display", Ignored),
    ]
};

impl Directive {
    pub(super) fn named(word: &str) -> Option<Self> {
        const LONGEST: usize = 10;
        static BY_NAME: LazyLock<FxHashMap<&str, Directive>> = LazyLock::new(|| {
            SPELLINGS
                .iter()
                .flat_map(|&(names, directive)| names.split(' ').map(move |name| (name, directive)))
                .collect()
        });
        let word = (word.len() <= LONGEST).then(|| word.to_ascii_lowercase())?;
        BY_NAME.get(word.as_str()).or_else(|| BY_NAME.get(word.strip_prefix('.')?)).copied()
    }

    pub(super) fn spellings() -> impl Iterator<Item = &'static str> {
        SPELLINGS.iter().flat_map(|(names, _)| names.split(' '))
    }

    pub(super) fn is_data(self) -> bool {
        matches!(self, Self::Bytes(_) | Self::Numbers(_) | Self::Space)
    }

    pub(super) fn is_closer(self) -> bool {
        matches!(self, Self::EndMacro | Self::Else | Self::EndIf | Self::Close(_) | Self::Dephase)
    }

    /// Whether some of its spellings are words that other assemblers leave free for labels.
    pub(super) fn is_common_word(self) -> bool {
        matches!(
            self,
            Self::Ignored
                | Self::Error
                | Self::Warning
                | Self::Public
                | Self::Binary
                | Self::Open(_)
                | Self::Phase
        )
    }

    /// Whether the word after it is a name or a value, even if it spells a directive.
    pub(super) fn takes_text_first(self) -> bool {
        matches!(self, Self::Assign(_) | Self::Macro | Self::Define | Self::If(_))
    }

    /// Whether names that `define` gave a text stay as they are in its operands.
    pub(super) fn takes_names_as_written(self) -> bool {
        matches!(self, Self::Define | Self::Undefine | Self::If(Test::Defined(_)))
    }
}

impl Language {
    pub(super) fn directive<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        use Directive::*;
        match directive {
            Bytes(_) | Numbers(_) => self.data(asm, directive, word, operands)?,
            Space => self.reserve(asm, word, operands)?,
            // With a size, this is sjasmplus's name for `ds`.
            Open(Enclosure::Block) if !operands.is_empty() => self.reserve(asm, word, operands)?,
            Align => self.align(asm, word, operands)?,
            Binary => self.include_binary(asm, word, operands)?,
            Origin => self.set_origin(asm, only(word, operands, "an address")?)?,
            Phase => {
                let address = self.word(asm, only(word, operands, "an address")?)?;
                asm.run_at(address.into());
            }
            Dephase => none(word, operands).map(|()| asm.run_at(asm.load_address()))?,
            Switch(segment) => none(word, operands).map(|()| self.switch_segment(asm, segment, word.span))?,
            End => {
                let result = if operands.is_empty() { Ok(()) } else { self.set_start(asm, operands) };
                result.unwrap_or_else(|error| asm.report(*error));
                self.file.conditions.clear();
                asm.leave_file();
            }
            Assign(binding) => {
                let (name, value) = leading_name(word, operands)?;
                self.assign(asm, name, word, value, binding)?;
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
                none(name, rest)?;
            }
            Open(kind) => self.file.names.open(asm, kind, "", word.span).and(none(word, operands))?,
            Close(kind) => self.file.names.close(asm, kind, word).and(none(word, operands))?,
            Local => {
                names(word, operands)?.into_iter().try_for_each(|name| self.file.names.declare_local(name))?
            }
            Include | Library => self.include(asm, directive, word, operands)?,
            Macro => self.define_macro(asm, word, None, operands)?,
            Repeat | RepeatWith | RepeatWithCharacters => self.repeat(asm, directive, word, operands)?,
            ExitMacro if asm.leave_block() => self.file.conditions.retain(|open| open.depth <= asm.depth()),
            EndMacro | ExitMacro => {
                return Err(Diagnostic::error(
                    word.span,
                    format!("this {} is not in a macro or a repeat", quoted(word.text)),
                )
                .into());
            }
            If(_) | ElseIf | Else | EndIf => self.conditional(asm, directive, word, operands)?,
            Use(mnemonics) => (self.file.mnemonics, self.file.shows_mnemonics) = (mnemonics, true),
            Radix => self.set_radix(asm, only(word, operands, "a base")?)?,
            Assert => self.assert(asm, word, operands)?,
            Error => {
                return Err(Diagnostic::error(
                    word.span,
                    message(asm, operands, "the source says that this is an error"),
                )
                .into());
            }
            Warning => {
                asm.report(Diagnostic::warning(word.span, message(asm, operands, "the source warns of this")))
            }
            Ignored => {}
        }
        Ok(())
    }

    fn include<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let name = file_name(asm, only(word, operands, "a file's name")?);
        let site = span_of(operands);
        // Under CP/M a name may have a drive, and may leave out the usual type.
        let driveless = match name.as_bytes() {
            [_, b':', ..] if self.file.tool.is_vintage() => &name[2..],
            _ => name,
        };
        let types: &[&str] = if directive == Directive::Library {
            &[".lib", ".LIB", ".mac", ".MAC"]
        } else {
            &[".mac", ".MAC"]
        };
        let has_usual_type =
            !name.contains('.') && (self.file.tool.is_vintage() || directive == Directive::Library);
        if !(has_usual_type
            && types.iter().any(|suffix| asm.include(asm.keep(&[driveless, suffix].concat()), site).is_ok()))
        {
            asm.include(driveless, site)?;
        }
        if !self.file.shows_mnemonics
            && let Some(mnemonics) = asm.open_text().and_then(|text| Signs::of(text).mnemonics())
        {
            (self.file.mnemonics, self.file.shows_mnemonics) = (mnemonics, true);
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
        [name] if matches!(name.kind, Kind::String | Kind::Character) => name.contents(),
        _ => asm.keep(asm.spell(tokens).trim_matches(['<', '>', '(', ')'])),
    }
}

fn message(asm: &Assembler, tokens: &[Token], otherwise: &str) -> String {
    match tokens {
        [] => otherwise.to_owned(),
        [text] if matches!(text.kind, Kind::String | Kind::Character) => text.contents().to_owned(),
        _ => asm.spell(tokens),
    }
}
