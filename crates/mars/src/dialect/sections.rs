//! Sections and alignment.
//!
//! There is one text section and one data section, filled in source order; every other name maps to
//! one of them, or is thrown away. MARS has a second pair for the kernel.

use std::ops::Range;

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, SectionSpec, Token};
use asmlab_core::text::quoted;
use asmlab_core::{AddressWidth, Content, Diagnostic};

use super::directives::Directive;
use super::operands::{count, value};
use super::{Flavour, InstructionSet, MarsDialect};
use crate::Tool;
use crate::layout::{DATA_AT_ZERO, DEFAULT, TEXT_AT_ZERO};

pub(super) const TEXT_SECTION: usize = 0;
pub(super) const DATA_SECTION: usize = 1;
pub(super) const DISCARDED: usize = 2;
pub(super) const KERNEL_TEXT_SECTION: usize = 3;
pub(super) const KERNEL_DATA_SECTION: usize = 4;

pub(super) fn holds_code(section: usize) -> bool {
    matches!(section, TEXT_SECTION | KERNEL_TEXT_SECTION)
}

pub(super) fn holds_data(section: usize) -> bool {
    matches!(section, DATA_SECTION | KERNEL_DATA_SECTION)
}

macro_rules! sections_of {
    ($layout:ident) => {
        &const {
            [
                spec("text", $layout.text.start, &[$layout.text]),
                spec("data", $layout.data_base as u64, &[$layout.data, $layout.stack, $layout.devices]),
                spec("debugging", 0, &[]),
                spec("kernel text", $layout.kernel_text.start, &[$layout.kernel_text]),
                spec("kernel data", $layout.kernel_data.start, &[$layout.kernel_data, $layout.devices]),
            ]
        }
    };
}

/// The sections of each layout.
pub(super) static SECTIONS: [&[SectionSpec]; 3] =
    [sections_of!(DEFAULT), sections_of!(DATA_AT_ZERO), sections_of!(TEXT_AT_ZERO)];

const fn spec(name: &'static str, origin: u64, ranges: &'static [Range<u64>]) -> SectionSpec {
    SectionSpec { name, origin: origin as u32, ranges, width: AddressWidth::Bits32 }
}

pub(super) const LARGEST_ALIGNMENT: u64 = 1 << 22;
/// What a GNU file may expect the start of a data section to be aligned to.
pub(super) const SECTION_ALIGNMENT: u64 = 8;

/// What a file's earlier directives left for its later ones.
#[derive(Default)]
pub(super) struct History {
    previous: usize,
    pushed: Vec<usize>,
    entered: Vec<String>,
    pub(super) local_commons: Vec<String>,
}

impl<I: InstructionSet> MarsDialect<I> {
    fn enter(&mut self, asm: &mut Assembler, section: usize, name: &str) {
        self.file.sections.previous = asm.section();
        self.file.warned_of_strays = false;
        asm.switch_to(section);
        if self.is_gnu()
            && section == DATA_SECTION
            && self.file.sections.entered.iter().all(|entered| entered != name)
        {
            self.file.sections.entered.push(name.to_owned());
            asm.align(SECTION_ALIGNMENT);
        }
    }

    /// `.text` and `.data`, with an optional address.
    pub(super) fn switch<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        section: usize,
        word: Token,
        operands: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        self.enter(asm, section, word.text);
        self.file.aligns_data |= holds_data(section) && !self.is_gnu();
        // The reference tools pass over anything else, so that `.data:` is common in working programs.
        let is_address = |token: Token<'a>| {
            token.kind == Kind::Number
                || (token.kind == Kind::Name && asm.try_lookup(token.text).is_some_and(|v| !v.is_address()))
        };
        if operands.peek().is_some_and(is_address) {
            let start = *operands;
            let address = value(asm, operands, Flavour::Gnu)?;
            asm.set_origin(address.number as u32, operands.span_since(start))?;
        }
        if let Some(extra) = operands.take_rest().iter().find(|token| !matches!(token.text, ":" | ",")) {
            asm.report(Diagnostic::warning(
                extra.span,
                format!("the rest of a {} line is ignored", quoted(word.text)),
            ));
        }
        Ok(())
    }

    /// `.section` and its relatives.
    pub(super) fn section(
        &mut self,
        asm: &mut Assembler,
        directive: Directive,
        word: Token,
        operands: &mut Cursor,
    ) -> Parsed {
        let earlier = match directive {
            Directive::PreviousSection => Some(self.file.sections.previous),
            Directive::PopSection => Some(
                self.file
                    .sections
                    .pushed
                    .pop()
                    .ok_or_else(|| Diagnostic::error(word.span, "no section was pushed"))?,
            ),
            _ => None,
        };
        if let Some(section) = earlier {
            self.file.sections.previous = asm.section();
            asm.switch_to(section);
            return Ok(());
        }
        if directive == Directive::PushSection {
            self.file.sections.pushed.push(asm.section());
        }
        let mut items = operands.take_rest().split(|token| token.text == ",");
        let mut next_item = || {
            items
                .next()
                .unwrap_or_default()
                .iter()
                .map(|token| token.text.trim_matches('"'))
                .collect::<String>()
        };
        let (name, flags) = (next_item(), next_item());
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        if matches!(name.as_str(), ".text" | ".data") || starts(&[".srodata", ".bss", ".sbss"]) {
            asm.extension(word.span, &format!("`.section {name}`"));
        }
        let section = if starts(&[".text"]) || flags.contains('x') {
            TEXT_SECTION
        } else if starts(&[".debug", ".note", ".comment", ".eh_frame"]) && self.is_gnu() {
            DISCARDED
        } else if starts(&[".data", ".rodata", ".sdata", ".srodata", ".bss", ".sbss"]) || self.is_gnu() {
            DATA_SECTION
        } else {
            let warning = Diagnostic::warning(
                word.span,
                format!("the section {} is unknown, so this line is ignored", quoted(&name)),
            );
            asm.report(warning.with_help("the sections are `.text`, `.data`, `.rodata` and `.bss`"));
            return Ok(());
        };
        if starts(&[".init_array", ".fini_array"]) {
            asm.report(Diagnostic::warning(word.span, "constructors and destructors are not called"));
        }
        self.enter(asm, section, &name);
        Ok(())
    }

    pub(super) fn align<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        word: Token,
        operands: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        let (amount, span) = count(asm, operands, "an alignment")?;
        let boundary = if directive == Directive::AlignToBytes { amount.max(1) } else { 1 << amount.min(63) };
        if boundary > LARGEST_ALIGNMENT {
            let error = Diagnostic::error(span, "this alignment is larger than the section");
            return Err(error
                .with_help("`.align n` aligns to 2^n bytes: `.align 2` is for words, `.align 3` for doubles")
                .into());
        }
        let mut filler = 0;
        if let Some(extra) = operands.peek() {
            asm.extension(extra.span, "a fill value");
            filler = value(asm, operands, self.file.flavour)?.number as u8;
        }
        let is_native = !self.is_gnu() && word.text.eq_ignore_ascii_case(".align");
        let gap = u64::from(asm.here()).next_multiple_of(boundary) - u64::from(asm.here());
        match asm.section() {
            // RARS leaves code as it is, and aligns the data instead.
            TEXT_SECTION if is_native && I::TOOL == Tool::Rars => {
                asm.switch_to(DATA_SECTION);
                asm.align(boundary.max(4));
                asm.switch_to(TEXT_SECTION);
            }
            TEXT_SECTION | KERNEL_TEXT_SECTION => {
                if I::TOOL == Tool::Mars {
                    asm.extension(word.span, "alignment in the text section");
                }
                asm.emit_repeated(&[0], gap % 4);
                asm.emit(&I::NOP.to_le_bytes().repeat(gap as usize / 4), Content::Code);
            }
            _ if is_native && amount == 0 => self.file.aligns_data = false,
            _ if filler != 0 => asm.emit_repeated(&[filler], gap),
            _ => Self::align_data(asm, boundary),
        }
        Ok(())
    }

    /// MARS takes the remainder of an address that is negative to Java, which makes it skip one boundary more.
    pub(super) fn align_data(asm: &mut Assembler, boundary: u64) {
        let here = u64::from(asm.here());
        let overshoots = I::TOOL == Tool::Mars && here >= 1 << 31 && !here.is_multiple_of(boundary);
        // The next multiple of an address that lies ahead is that address.
        asm.align(if overshoots { here.next_multiple_of(boundary) + boundary } else { boundary });
    }
}
