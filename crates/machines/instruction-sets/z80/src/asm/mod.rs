//! The assembly language: maz's, with the forms of pasmo, sjasmplus, TASM, z88dk, M80 and Digital Research's assemblers.
//!
//! Where those give one line different meanings, each file follows one [`Tool`].

mod arguments;
mod choice;
mod compounds;
mod conditions;
mod data;
mod directives;
mod encoding;
mod instructions;
mod lexing;
mod literals;
mod macros;
mod mistakes;
mod names;
mod operands;
mod preprocessor;
mod segments;
mod sjasmplus;
mod sld;
mod spellings;
mod statement;
mod strict;
mod tasm;
mod tool;
mod values;
mod z88dk;

use asmlab_asm::{Assembler, Dialect, Parsed, SectionSpec, Syntax, Token};
use asmlab_core::{AssembleOptions, Diagnostic, FileId, LinkAddress, Program, Span, has_tools, image};

pub(crate) use self::choice::assemble;
use self::choice::{Findings, Grounds, Wish};
use self::names::Names;
pub(crate) use self::operands::zilog_register;
use self::segments::{Layout, MEMORY};
pub(crate) use self::sjasmplus::has_hidden_pages;
pub(crate) use self::tool::Tool;
use crate::isa::{Mnemonics, Model};
use crate::recognise::Signs;

/// How deep the terms that hold whole expressions may nest.
const DEEPEST_NESTING: u32 = 32;

/// Marks a program for [`is_in_large_dialect`].
struct NeedsTools;

/// Whether a program is in a dialect that is whole only with [`has_tools`].
pub fn is_in_large_dialect(program: &Program) -> bool {
    program.own.get::<NeedsTools>().is_some()
}

/// The state of one attempt at assembling. Its methods are spread over the modules here, by subject.
struct Language {
    model: Model,
    origin: u16,
    wish: Wish,
    /// What each top-level file looks like.
    signs: Vec<Signs>,
    file: FileState,
    layout: Layout,
    findings: Findings,
    /// Where each top-level file is to be linked, if the user has said.
    link_addresses: Vec<Option<LinkAddress>>,
    /// The names that the settings give a text.
    texts: Vec<(String, String)>,
    form_cache: encoding::FormCache,
    nesting: u32,
    sjasmplus: sjasmplus::State,
    sections: z88dk::Sections,
    /// What the SLD file will say, if one is wanted.
    sld: Option<sld::Sld>,
}

/// What each top-level file starts afresh with.
struct FileState {
    tool: Tool,
    grounds: Grounds,
    /// The tools that it could be for, the likeliest first, if that is left to us.
    candidates: &'static [Tool],
    may_be_tasm: bool,
    mnemonics: Mnemonics,
    /// Whether the source or its dialect shows those mnemonics. If not, they are only the processor's default.
    shows_mnemonics: bool,
    radix: u32,

    names: Names,
    preprocessor: preprocessor::Preprocessor,
    z88dk: z88dk::State,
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
        // z88dk takes either set, line by line.
        let shown = if tool == Tool::Z88dk { Some(Mnemonics::Zilog) } else { shown };
        let mnemonics = shown.unwrap_or(mnemonics);
        Self {
            tool,
            grounds,
            candidates: if grounds == Grounds::Candidate { candidates } else { &[] },
            may_be_tasm: wish == Wish::Likeliest && grounds == Grounds::Candidate && signs.may_be_tasm(),
            mnemonics,
            shows_mnemonics: shown.is_some(),
            radix: 10,

            names: Names::default(),
            preprocessor: Default::default(),
            z88dk: Default::default(),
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

    /// Whether it is read as `tool`'s, and not merely tried as one of several candidates. Only then are the tool's
    /// surprising rules followed.
    fn is_surely(&self, tool: Tool) -> bool {
        self.tool == tool && self.grounds != Grounds::Candidate
    }
}

impl Language {
    fn new(model: Model, origin: u16, wish: Wish, signs: &[Signs], options: &AssembleOptions) -> Self {
        Self {
            model,
            origin,
            wish,
            signs: signs.to_vec(),
            file: FileState::new(model, wish, &Signs::default()),
            layout: Layout::default(),
            findings: Findings { signs: signs.to_vec(), ..Findings::default() },
            link_addresses: Vec::new(),
            texts: options.texts.clone(),
            form_cache: Default::default(),
            nesting: 0,
            sjasmplus: Default::default(),
            sections: Default::default(),
            sld: options.records_sld.then(Default::default),
        }
    }

    fn define_texts<'a>(&mut self, asm: &mut Assembler<'a>, first: Token<'a>) -> Parsed {
        for (name, text) in &self.texts {
            let tokens = asm.tokens_of(&format!("{name} {text}"), Token { in_margin: false, ..first });
            match self.file.tool {
                Tool::Tasm | Tool::Z88dk if has_tools() => self.file.preprocessor.define(first, &tokens)?,
                _ => asm.define_equivalent(tokens[0], &tokens[1..])?,
            }
        }
        Ok(())
    }

    /// Runs an action that may recurse, and refuses once the nesting is too deep.
    fn nested<T>(&mut self, span: Span, action: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == DEEPEST_NESTING {
            return Err(
                Diagnostic::error(span, format!("this is nested more than {DEEPEST_NESTING} deep")).into()
            );
        }
        self.nesting += 1;
        let result = action(self);
        self.nesting -= 1;
        result
    }

    #[inline(always)]
    fn records_sld(&self) -> bool {
        has_tools() && self.sld.is_some()
    }

    /// Notes that another candidate could give the current statement other bytes.
    fn note_doubt(&mut self) {
        self.findings.has_doubt = true;
    }

    /// Notes what each candidate makes of the text at `span`.
    fn note_values(&mut self, span: Span, values: Vec<(Tool, i64)>) {
        const MOST_KEPT: usize = 1000;
        if values.iter().any(|(_, value)| *value != values[0].1) {
            self.note_doubt();
            if self.findings.values.len() < MOST_KEPT {
                self.findings.values.push((span, values));
            }
        }
    }

    /// The signs of the current top-level file, for adding what assembling it has shown.
    fn signs_mut(&mut self) -> &mut Signs {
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

    fn minds_overlaps(&self) -> bool {
        !(has_tools() && (self.sjasmplus.has_several_images() || self.sections.has_several_origins()))
    }

    fn begin_pass(&mut self) {
        if has_tools() {
            (self.sjasmplus, self.sections) = (self.sjasmplus.renewed(), Default::default());
            self.sld = self.sld.take().map(|_| Default::default());
        }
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
        let is_placed = self.link_addresses.iter().any(Option::is_some) && self.file.tool != Tool::Z88dk;
        self.layout.begin_file(&signs, *self.file.candidates.first().unwrap_or(&self.file.tool), is_placed);
    }

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if self.layout.opening.is_some() {
            self.enter_file(asm, tokens[0]);
            self.define_texts(asm, tokens[0])?;
        }

        if self.records_sld() {
            self.record_statement(asm);
        }
        match self.file.tool {
            Tool::Tasm if has_tools() => self.tasm_line(asm, tokens),
            Tool::Sjasmplus if has_tools() => self.sjasmplus_line(asm, tokens),
            Tool::Z88dk if has_tools() => self.z88dk_line(asm, tokens),
            _ => self.assemble_statement(asm, tokens),
        }
    }

    fn skip<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if self.file.has_all_of(Tool::Z88dk) {
            self.z88dk_conditional(asm, tokens).unwrap_or(Ok(()))
        } else {
            self.skip_statement(asm, tokens)
        }
    }

    fn end_of_condition(&self) -> &'static str {
        "endif"
    }

    fn end_file(&mut self, asm: &mut Assembler, is_last: bool) {
        self.file.names.report_loose_ends(asm, self.file.tool);
        match self.layout.program_start {
            Some(span) if self.file.has_all_of(Tool::Sjasmplus) => {
                self.end_sjasmplus_file(asm, span, is_last)
            }
            Some(span) if self.file.has_all_of(Tool::Z88dk) => self.end_z88dk_file(asm, span, is_last),
            _ => {}
        }
        self.leave_file(asm, is_last);
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        mistakes::undefined_hint(name)
    }

    fn finish(&mut self, asm: &mut Assembler) {
        asm.program().entry = self.layout.entry().unwrap_or(self.origin.into());
        let program = asm.program();
        match self.file.tool {
            Tool::Tasm if has_tools() && self.layout.modules == 1 => {
                program.own.set(image::Unspread {
                    bytes: std::mem::take(&mut self.layout.in_order),
                    is_binary: true,
                });
            }
            Tool::Sjasmplus if has_tools() => self.finish_sjasmplus(program),
            Tool::Z88dk if has_tools() => self.finish_z88dk(program),
            _ => {}
        }
        if matches!(self.file.tool, Tool::Sjasmplus | Tool::Tasm | Tool::Z88dk) {
            program.own.set(NeedsTools);
        }
        if let Some(text) = self.records_sld().then(|| self.sld_text(program)).flatten() {
            program.own.set(image::SourceLevelDebugging(text));
        }
        if let Some(warning) = mistakes::stray_cpm_call(asm.program()) {
            asm.report(warning);
        }
    }
}
