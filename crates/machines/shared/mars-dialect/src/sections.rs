//! Sections and alignment.
//!
//! There is one text section and one data section; every other name maps to one of them, or is thrown away.
//! A native file fills them in source order, and a GNU file in [pieces](super::pieces). MARS has a second pair for
//! the kernel.

use std::ops::Range;

use asmlab_asm::{Assembler, Kind, Parsed, SectionSpec, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{AddressSpace, Content, Diagnostic, Span};
use asmlab_risc::layout::{DATA_AT_ZERO, DEFAULT, TEXT_AT_ZERO, VENUS, VIRT};
use asmlab_risc::{Details, Simulator, Tool};

use super::data::fitted;
use super::directives::{Call, Directive};
use super::operands::{count, skip_commas, value};
use super::pieces::is_table;
use super::{Flavour, InstructionSet, MarsDialect, without_labels};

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
    ($layout:ident, $text:expr) => {
        &const {
            [
                spec("text", $text, &[$layout.text]),
                spec("data", $layout.data_base as u64, &[$layout.data, $layout.stack, $layout.devices]),
                spec("debugging", 0, &[]),
                spec("kernel text", $layout.kernel_text.start, &[$layout.kernel_text]),
                spec("kernel data", $layout.kernel_data.start, &[$layout.kernel_data, $layout.devices]),
            ]
        }
    };
}

/// Every address, for a flat memory.
const ANYWHERE: &[Range<u64>] = &[Range { start: 0, end: 1 << 32 }];
/// SPIM keeps the words before this for the code that calls `main`.
const SPIM_TEXT: u64 = DEFAULT.text.start + 36;
const QTRVSIM_TEXT: u64 = 0x200;
const COMPRESSED_NOP: [u8; 2] = [1, 0];
const RIPES_BSS: u64 = 0x1100_0000;

/// The sections of a simulator, in the layout of this number if it has several.
pub(super) fn of(simulator: Simulator, layout: usize) -> &'static [SectionSpec] {
    match (simulator, layout) {
        (Simulator::Usual, 1) => sections_of!(DATA_AT_ZERO, DATA_AT_ZERO.text.start),
        (Simulator::Usual, 2) => sections_of!(TEXT_AT_ZERO, TEXT_AT_ZERO.text.start),
        (Simulator::Usual | Simulator::Fpgrars, _) => sections_of!(DEFAULT, DEFAULT.text.start),
        (Simulator::Virt, _) => sections_of!(VIRT, VIRT.text.start),
        (Simulator::Spim, _) => sections_of!(DEFAULT, SPIM_TEXT),
        (Simulator::Venus | Simulator::Ripes, _) => &const { flat_sections(0, &[VENUS.text]) },
        (Simulator::QtRvSim, _) => &const { flat_sections(QTRVSIM_TEXT, ANYWHERE) },
    }
}

/// Ripes's `.bss` takes the place of the kernel's data.
const fn flat_sections(text: u64, code: &'static [Range<u64>]) -> [SectionSpec; 5] {
    let data = spec("data", VENUS.data_base as u64, ANYWHERE);
    [
        spec("text", text, code),
        data,
        spec("debugging", 0, &[]),
        spec("kernel text", 0, &[]),
        spec("bss", RIPES_BSS, ANYWHERE),
    ]
}

const fn spec(name: &'static str, origin: u64, ranges: &'static [Range<u64>]) -> SectionSpec {
    SectionSpec { name, origin: origin as u32, ranges, space: AddressSpace::BITS_32 }
}

pub(super) const LARGEST_ALIGNMENT: u64 = 1 << 22;
/// What a GNU file may expect a variable of no stated alignment to be aligned to.
pub(super) const USUAL_ALIGNMENT: u64 = 8;

/// A section, and the name that a file has for it.
#[derive(Clone)]
pub(super) struct Named(pub(super) usize, pub(super) String);

impl Default for Named {
    fn default() -> Self {
        Self(TEXT_SECTION, ".text".to_owned())
    }
}

/// What a file's earlier directives left for its later ones.
#[derive(Default)]
pub(super) struct History {
    pub(super) current: Named,
    previous: Named,
    pushed: Vec<Named>,
    pub(super) locals: Vec<String>,
}

impl<I: InstructionSet> MarsDialect<I> {
    fn enter(&mut self, asm: &mut Assembler, named: Named, directive: Span) {
        self.go_to(asm, &named, directive);
        self.file.sections.previous = std::mem::replace(&mut self.file.sections.current, named);
        self.file.warned_of_strays = false;
    }

    /// Goes on in a section, without a trace in the file's history.
    pub(super) fn go_to(&mut self, asm: &mut Assembler, Named(section, name): &Named, directive: Span) {
        asm.switch_to(*section);
        if let (Some(&(file, Flavour::Gnu)), TEXT_SECTION | DATA_SECTION) = (self.files.last(), *section) {
            self.pieces.enter(asm, file, name, directive);
        }
    }

    /// `.text` and `.data`, with an optional address.
    pub(super) fn switch<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        section: usize,
        call: &mut Call<'_, 'a>,
    ) -> Parsed {
        let Call { word, ref mut operands, .. } = *call;
        self.enter(asm, Named(section, word.text.to_ascii_lowercase()), word.span);
        self.file.aligns_data |= holds_data(section) && self.aligns_data();
        let is_address = |token: Token<'a>| {
            token.kind == Kind::Number
                || (token.kind == Kind::Name && asm.try_lookup(token.text).is_some_and(|v| !v.is_address()))
        };
        if operands.peek().is_some_and(is_address) {
            let start = *operands;
            let address = value(asm, operands, Flavour::Gnu)?;
            let span = operands.span_since(start);
            if self.pieces.is_apart(section) {
                let error = Token { span, ..word }.blame("takes no address");
                return Err(error.with_help("only `.text` and `.data` do").into());
            }
            self.pieces.stay_after(asm.here());
            let address = fitted(asm, address, 4, span);
            if section == TEXT_SECTION {
                asm.program().own.edit::<Details>().text_origin.get_or_insert(address as u32);
            }
            asm.set_origin(address as u32, span)?;
        }
        // The reference tools pass over the rest of the line, so `.data:` is common in working programs.
        while operands.eat(":") || operands.eat(",") {}
        let rest = operands.take_rest();
        let Some(first) = rest.first() else { return Ok(()) };
        let operation = without_labels(rest);
        let is_statement = operation.len() < rest.len() || Directive::named(first.text).is_some();
        let switches = matches!(Directive::of(rest), Some(Directive::Switch(_)));
        if is_statement && !switches && !asm.keeps_accidents() {
            return self.labelled_operation(asm, rest);
        }
        let error =
            Diagnostic::error(span_of(rest), format!("this means nothing after {}", quoted(word.text)));
        asm.accident(error.with_help("give it a line of its own, or make it a comment with `#`"));
        Ok(())
    }

    /// `.section` and its relatives.
    pub(super) fn section(&mut self, asm: &mut Assembler, call: &mut Call) -> Parsed {
        let Call { directive, word, ref mut operands } = *call;
        let history = &mut self.file.sections;
        let earlier = match directive {
            Directive::PreviousSection => Some(history.previous.clone()),
            Directive::PopSection => Some(
                history.pushed.pop().ok_or_else(|| Diagnostic::error(word.span, "no section was pushed"))?,
            ),
            _ => None,
        };
        if let Some(named) = earlier {
            self.enter(asm, named, word.span);
            return Ok(());
        }
        if directive == Directive::PushSection {
            history.pushed.push(history.current.clone());
        }
        let text = |item: &[Token]| item.iter().map(|token| token.text.trim_matches('"')).collect::<String>();
        let mut items = operands.take_rest().split(|token| token.text == ",").map(text);
        let (name, flags) = (items.next().unwrap_or_default(), items.next().unwrap_or_default());
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        // RARS takes these, but stays in the section that it was in.
        if starts(&[".srodata", ".bss", ".sbss"]) {
            asm.extension(word.span, &format!("`.section {name}`"));
        }
        let refusal = |cause: &str, help: &str| {
            Diagnostic::error(word.span, format!("the section {} {cause}", quoted(&name))).with_help(help)
        };
        if flags.parse::<u32>().is_ok_and(|subsection| subsection > 0) {
            return Err(refusal("has no subsections", "give that part a section of its own").into());
        }
        let is_extended = !asm.keeps_accidents() || self.is_gnu();
        let is_for_tools = starts(&[".debug", ".mdebug", ".note", ".comment", ".eh_frame"]);
        let section = if starts(&[".text"]) || flags.contains('x') {
            TEXT_SECTION
        } else if starts(&[".data", ".rodata", ".sdata", ".srodata", ".bss", ".sbss"]) {
            DATA_SECTION
        } else if starts(&[".note", ".comment"]) && !self.is_gnu() {
            // Such a line only tells a linker something, and the code may well go on after it.
            return Ok(());
        } else if is_extended && is_for_tools && !flags.contains('w') {
            DISCARDED
        } else if is_extended && matches!(name.as_str(), ".init" | ".fini") {
            TEXT_SECTION
        } else if is_table(&name) && !self.is_gnu() {
            let help = match I::TOOL {
                Tool::Rars => "constructors and destructors run with `--dialect gnu`",
                Tool::Mars => "call them from the program, and delete the section",
            };
            asm.accident(refusal("lists functions that nothing would call", help));
            return Ok(());
        } else if self.is_gnu() || (is_extended && (name == ".rdata" || flags.contains(['a', 'w']))) {
            DATA_SECTION
        } else {
            asm.accident(refusal("is unknown", "the sections are `.text`, `.data`, `.rodata` and `.bss`"));
            return Ok(());
        };
        self.enter(asm, Named(section, name), word.span);
        Ok(())
    }

    pub(super) fn align<'a>(&mut self, asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
        let Call { directive, word, ref mut operands } = *call;
        let start = *operands;
        let (amount, span) = count(asm, operands, "an alignment")?;
        let boundary = if directive == Directive::AlignToBytes { amount.max(1) } else { 1 << amount.min(63) };
        if boundary > LARGEST_ALIGNMENT {
            let error = Diagnostic::error(span, "this alignment is larger than the section");
            let help = "`.align n` aligns to 2^n bytes: `.align 2` is for words, `.align 3` for doubles";
            return Err(error.with_help(help).into());
        }
        let (mut filler, mut most) = (0, 0);
        if operands.peek().is_some() {
            // `.p2align 4,,15` leaves the fill value out.
            if !matches!(operands.since(start), [.., Token { text: ",", .. }, Token { text: ",", .. }]) {
                filler = self.integer(asm, operands, 1)? as u8;
                skip_commas(operands);
            }
            if !operands.is_at_end() {
                most = count(asm, operands, "the most bytes to skip")?.0;
            }
        }
        self.pieces.require_alignment(asm.section(), boundary);
        let is_native = self.aligns_data() && word.text.eq_ignore_ascii_case(".align");
        let gap = u64::from(asm.here()).next_multiple_of(boundary) - u64::from(asm.here());
        // RARS aligns the data instead of the code, and the data's addresses are to stay as they are there.
        let aligns_data_instead = asm.section() == TEXT_SECTION
            && is_native
            && I::TOOL == Tool::Rars
            && self.file.flavour == Flavour::Native;
        if aligns_data_instead {
            asm.switch_to(DATA_SECTION);
            asm.align(boundary.max(4));
            asm.switch_to(TEXT_SECTION);
        }
        match asm.section() {
            _ if (aligns_data_instead && asm.keeps_accidents()) || (1..gap).contains(&most) => {}
            TEXT_SECTION if filler != 0 => asm.emit_repeated(&[filler], gap),
            TEXT_SECTION | KERNEL_TEXT_SECTION => {
                if gap % 4 == 2 && crate::statement::has_compressed(asm) {
                    asm.emit(&COMPRESSED_NOP, Content::Code);
                } else {
                    asm.emit_repeated(&[0], gap % 4);
                }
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
