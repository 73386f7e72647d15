//! The assembly language: maz's, with the forms of pasmo, sjasmplus, TASM, M80 and Digital Research's assemblers.
//!
//! Where those give one line different meanings, each file follows one [`Tool`].

mod arguments;
mod choice;
mod conditions;
mod data;
mod directives;
mod encoding;
mod fakes;
mod instructions;
mod lexing;
mod limits;
mod literals;
mod macros;
mod mistakes;
mod names;
mod operands;
mod options;
mod segments;
mod spellings;
mod statement;
mod structures;
mod subwords;
mod tasm;
mod tool;
mod values;

use asmlab_asm::{Assembler, Dialect, Parsed, SectionSpec, Syntax, Token};
use asmlab_core::{FileId, Program, Span, has_tools, image};

pub(crate) use self::choice::assemble;
use self::choice::{Findings, Grounds, Wish};
use self::names::Names;
pub(crate) use self::operands::zilog_register;
use self::segments::{Layout, MEMORY};
pub(crate) use self::tool::Tool;
use crate::isa::{Mnemonics, Model};
use crate::recognise::Signs;

struct NeedsTools;

/// Whether a program is in a dialect that is whole only with [`has_tools`].
pub fn is_in_large_dialect(program: &Program) -> bool {
    program.own.get::<NeedsTools>().is_some()
}

struct Language {
    model: Model,
    origin: u16,
    wish: Wish,
    /// What each top-level file looks like.
    signs: Vec<Signs>,
    file: FileState,
    layout: Layout,
    findings: Findings,
}

/// What each top-level file starts afresh with.
struct FileState {
    tool: Tool,
    grounds: Grounds,
    /// The tools that it could be for, the likeliest first, if that is left to us.
    candidates: &'static [Tool],
    may_be_tasm: bool,
    mnemonics: Mnemonics,
    /// Whether anything but the processor speaks for those mnemonics.
    shows_mnemonics: bool,
    radix: u32,

    names: Names,
    structures: structures::Structures,
    options: options::Options,
    tasm: tasm::Preprocessor,
}

impl FileState {
    fn new(model: Model, wish: Wish, signs: &Signs) -> Self {
        let shown = signs.mnemonics().or(match wish {
            Wish::Named(tool) => Some(if tool.is_vintage() { Mnemonics::Intel } else { Mnemonics::Zilog }),
            _ => None,
        });
        let mnemonics = shown.unwrap_or(model.mnemonics());
        let candidates = Tool::candidates(signs, mnemonics);
        let (tool, grounds) = match (wish, candidates) {
            (Wish::Named(tool), _) => (tool, Grounds::Named),
            (Wish::Usual, _) => (Tool::usual(signs, mnemonics), Grounds::Assumed),
            (_, &[only]) => (only, Grounds::Shown),
            (Wish::Trial(tool), _) if candidates.contains(&tool) => (tool, Grounds::Candidate),
            _ => (candidates[0], Grounds::Candidate),
        };
        Self {
            tool,
            grounds,
            candidates: if grounds == Grounds::Candidate { candidates } else { &[] },
            may_be_tasm: wish == Wish::Likeliest && grounds == Grounds::Candidate && signs.may_be_tasm(),
            mnemonics,
            shows_mnemonics: shown.is_some(),
            radix: 10,

            names: Names::default(),
            structures: Default::default(),
            options: Default::default(),
            tasm: Default::default(),
        }
    }

    /// Whether it is read as `tool`'s, in a build that has all of that tool's language.
    #[inline(always)]
    fn has_all_of(&self, tool: Tool) -> bool {
        has_tools() && self.tool == tool
    }

    /// Whether the user left the choice of the tool to us.
    fn is_guessed(&self) -> bool {
        self.grounds != Grounds::Named
    }

    /// Whether it is known to be for `tool`, whose traps then apply too.
    fn is_surely(&self, tool: Tool) -> bool {
        self.tool == tool && self.grounds != Grounds::Candidate
    }
}

impl Language {
    fn new(model: Model, origin: u16, wish: Wish, signs: &[Signs]) -> Self {
        let file = FileState::new(model, wish, &Signs::default());
        let findings = Findings { signs: signs.to_vec(), ..Findings::default() };
        Self { model, origin, wish, signs: signs.to_vec(), file, layout: Layout::default(), findings }
    }

    /// Notes that another candidate could give the current statement other bytes.
    fn doubt(&mut self) {
        self.findings.has_doubt = true;
    }

    /// Notes what each candidate makes of the text at `span`.
    fn note_values(&mut self, span: Span, values: Vec<(Tool, i64)>) {
        const MOST_KEPT: usize = 1000;
        if values.iter().any(|(_, value)| *value != values[0].1) {
            self.doubt();
            if self.findings.values.len() < MOST_KEPT {
                self.findings.values.push((span, values));
            }
        }
    }

    /// What is known of the current top-level file, to add to.
    fn learnt(&mut self) -> &mut Signs {
        &mut self.findings.signs[self.layout.modules - 1]
    }
}

impl Dialect for Language {
    fn syntax(&self) -> &'static Syntax {
        self.file.tool.syntax()
    }

    fn sections(&self) -> &'static [SectionSpec] {
        &MEMORY
    }

    fn reference_tool(&self) -> &'static str {
        self.file.tool.title()
    }

    fn may_overwrite_code(&self) -> bool {
        self.file.tool.is_vintage() || self.file.is_surely(Tool::Sjasmplus) || self.file.tool == Tool::Tasm
    }

    fn begin_pass(&mut self) {
        self.layout = Layout::default();
        self.findings.values.clear();
        self.findings.has_overflow = false;
    }

    fn begin_file(&mut self, _: FileId, _: &str) {
        let signs = self.signs[self.layout.modules];
        self.file = FileState::new(self.model, self.wish, &signs);
        for &tool in self.file.candidates {
            if !self.findings.candidates.contains(&tool) {
                self.findings.candidates.push(tool);
            }
        }
        // Where a module goes is the linker's matter, so all candidates put it in one place.
        self.layout.begin_file(&signs, *self.file.candidates.first().unwrap_or(&self.file.tool));
    }

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.enter_file(asm, tokens[0]);

        if self.file.has_all_of(Tool::Tasm) {
            self.tasm_line(asm, tokens)
        } else {
            self.assemble_statement(asm, tokens)
        }
    }

    fn skip<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.skip_statement(asm, tokens)
    }

    fn end_of_condition(&self) -> &'static str {
        "endif"
    }

    fn end_file(&mut self, asm: &mut Assembler, is_last: bool) {
        self.file.names.report_loose_ends(asm);
        self.file.structures.report_loose_end(asm);
        self.leave_file(asm, is_last);
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        mistakes::undefined_hint(name)
    }

    fn finish(&mut self, asm: &mut Assembler) {
        asm.program().entry = self.layout.entry().unwrap_or(self.origin.into());
        if self.file.has_all_of(Tool::Tasm) && self.layout.modules == 1 {
            asm.program().own.set(image::Unspread(std::mem::take(&mut self.layout.in_order)));
        }
        if matches!(self.file.tool, Tool::Sjasmplus | Tool::Tasm) {
            asm.program().own.set(NeedsTools);
        }
        if let Some(warning) = mistakes::stray_cpm_call(asm.program()) {
            asm.report(warning);
        }
    }
}
