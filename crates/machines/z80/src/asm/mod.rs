//! The assembly language: maz's, with the forms of pasmo, sjasmplus, M80 and Digital Research's assemblers.
//!
//! Where those give one line different meanings, each file follows one [`Tool`].

mod arguments;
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
mod segments;
mod spellings;
mod statement;
mod tool;
mod values;

use asmlab_asm::{Assembler, Dialect, Parsed, SectionSpec, Syntax, Token};
use asmlab_core::{Diagnostic, FileId, RawFile, Span};

use self::conditions::OpenCondition;
use self::names::Names;
pub(crate) use self::operands::zilog_register;
use self::segments::{Layout, MEMORY};
pub(crate) use self::tool::Tool;
use crate::isa::{Mnemonics, Model};
use crate::recognise::Signs;

/// The language, for one processor.
pub(crate) struct Language {
    model: Model,
    origin: u16,
    chosen: Option<Tool>,
    /// What each top-level file looks like.
    signs: Vec<Signs>,
    file: FileState,
    layout: Layout,
}

/// What each top-level file starts afresh with.
struct FileState {
    tool: Tool,
    /// Whether the user left the choice of the tool to us.
    is_guessed: bool,
    mnemonics: Mnemonics,
    /// Whether anything but the processor speaks for those mnemonics.
    shows_mnemonics: bool,
    radix: u32,
    conditions: Vec<OpenCondition>,
    names: Names,
}

impl FileState {
    fn new(model: Model, chosen: Option<Tool>, signs: &Signs) -> Self {
        let shown = signs
            .mnemonics()
            .or(chosen.map(|tool| if tool.is_vintage() { Mnemonics::Intel } else { Mnemonics::Zilog }));
        let mnemonics = shown.unwrap_or(model.mnemonics());
        Self {
            tool: chosen.unwrap_or_else(|| Tool::guess(signs, mnemonics)),
            is_guessed: chosen.is_none(),
            mnemonics,
            shows_mnemonics: shown.is_some(),
            radix: 10,
            conditions: Vec::new(),
            names: Names::default(),
        }
    }
}

impl Language {
    /// The language in which every file follows the `chosen` tool, or else the one that it seems written for.
    pub(crate) fn new(model: Model, origin: u16, chosen: Option<Tool>, files: &[RawFile]) -> Self {
        let signs = files.iter().map(Signs::of_file).collect();
        let file = FileState::new(model, chosen, &Signs::default());
        Self { model, origin, chosen, signs, file, layout: Layout::default() }
    }

    /// Warns that a line means something else to the likeliest other tool, unless the user chose one.
    fn warn_of_rival(&self, asm: &mut Assembler, span: Span, ours: &str, theirs: &str) {
        if self.file.is_guessed {
            asm.report(self.with_choice(Diagnostic::warning(span, ours), self.file.tool.rival().0, theirs));
        }
    }

    fn with_choice(&self, warning: Diagnostic, other: Tool, theirs: &str) -> Diagnostic {
        let (ours, other_name) = (self.file.tool.dialect(), other.dialect());
        warning
            .with_note(format!("{} {theirs}", other.title()))
            .with_help(format!("say which is meant, with `--dialect {ours}` or `--dialect {other_name}`"))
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

    fn begin_pass(&mut self) {
        self.layout = Layout::default();
    }

    fn begin_file(&mut self, _: FileId, _: &str) {
        let signs = self.signs[self.layout.modules];
        self.file = FileState::new(self.model, self.chosen, &signs);
        self.layout.begin_file(&signs, self.file.tool);
    }

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.enter_file(asm, tokens[0]);
        if self.is_skipping() {
            return self.skip(asm, tokens);
        }
        if self.file.tool == Tool::Dri && follows_comment(asm, tokens[0]) {
            let ours = "the `!` before this ends the comment, so this is assembled";
            self.warn_of_rival(asm, asmlab_asm::span_of(tokens), ours, "takes it for more of the comment");
        }
        self.assemble_statement(asm, tokens)
    }

    fn end_file(&mut self, asm: &mut Assembler, is_last: bool) {
        self.report_open_conditions(asm);
        self.file.names.report_loose_ends(asm);
        self.leave_file(asm, is_last);
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        mistakes::undefined_hint(name)
    }

    fn finish(&mut self, asm: &mut Assembler) {
        asm.program().entry = self.layout.entry().unwrap_or(self.origin.into());
        if let Some(warning) = mistakes::stray_cpm_call(asm.program()) {
            asm.report(warning);
        }
    }
}

/// Whether a token follows a comment on a line that has no other `!`, which would show that its writer knows the rule.
fn follows_comment(asm: &mut Assembler, token: Token) -> bool {
    let before = &asm.program().sources.file(token.span.file).text[..token.span.start as usize];
    let mut marks = before.rmatch_indices(['\n', '!']);
    let Some((_, "!")) = marks.next() else { return false };
    let earlier @ (None | Some((_, "\n"))) = marks.next() else { return false };
    let line = &before[earlier.map_or(0, |(end, _)| end + 1)..];
    line.split('\'').step_by(2).any(|unquoted| unquoted.contains(';'))
}
