//! The assembly language of RARS and MARS, and the GNU spellings that it is extended with.
//!
//! Where the two give one line different meanings, each file is read in one [`Flavour`].

mod blocks;
pub mod check;
mod data;
mod directives;
pub mod java;
mod linker_work;
mod literals;
mod macros;
pub mod mistakes;
mod operands;
pub mod original;
mod others;
mod pasted;
mod pieces;
mod screen;
mod sections;
mod start;
mod stated_screen;
mod statement;
mod symbols;
mod syntax;

use asmlab_asm::{Assembler, Cursor, Dialect, Parsed, SectionSpec, Syntax, Token};
use asmlab_core::{AssembleOptions, Content, Diagnostic, FileId, RawFile, Segment, Sorting, Span};
use asmlab_risc::layout::Layout;
use asmlab_risc::{Details, Simulator, Tool};

use self::directives::{Call, Directive};
use self::pieces::Pieces;
use self::statement::without_labels;

pub use self::data::{fitted, float};
pub use self::operands::{bad_base, has_operand, value};
pub use self::others::simulator_shown_by;
pub use self::pasted::is_pasted;
pub use self::pieces::has_code_moved;
pub use self::screen::{asks_for_screen, has_pragma};

/// Whose meaning a line has where RARS and the GNU assembler differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// That of RARS or MARS.
    Native,
    Gnu,
    /// That of SPIM, Venus, Ripes or QtRvSim, as far as they agree.
    Other,
}

impl Flavour {
    /// GNU for what a compiler wrote, which signs its work with these directives.
    fn of(text: &str) -> Self {
        let has = |directive| {
            text.contains(directive)
                && text.lines().any(|line| line.split_whitespace().next() == Some(directive))
        };
        let is_signed = has(".ident") || (has(".file") && (has(".attribute") || has(".option")));
        if is_signed { Self::Gnu } else { Self::Native }
    }
}

/// The part of the language that differs between RISC-V and MIPS.
pub trait InstructionSet {
    /// The tool that defines the language.
    const TOOL: Tool;
    /// The encoding of an instruction that does nothing.
    const NOP: u32;

    fn is_register(&self, name: &str) -> bool;
    /// Whether the reference tool knows this instruction.
    fn is_native_mnemonic(&self, name: &str) -> bool;
    /// Assembles an instruction. An unknown mnemonic is an error.
    fn instruction<'a>(&self, asm: &mut Assembler<'a>, flavour: Flavour, tokens: &[Token<'a>]) -> Parsed;
    fn begin_file(&mut self) {}

    /// Takes in the word after `.option`.
    fn set_option(&mut self, _option: &str) {}

    fn address_size(&self) -> usize {
        4
    }
    /// A file that defines `_start` to call `main` and exit with its result, and to call any constructors and destructors.
    fn start_up_file(&self, _has_constructors: bool) -> Option<RawFile> {
        None
    }
    /// The file of the C library that defines `name`. Some files suit only a program that passes floats in
    /// the floating-point registers.
    fn library_file(&self, _name: &str, _has_float_arguments: bool) -> Option<RawFile> {
        None
    }
    /// Whether a source shows that it passes floats in the floating-point registers.
    fn has_float_arguments(&self, _text: &str) -> bool {
        false
    }
    /// What to try about an undefined name.
    fn undefined_hint(&self, name: &str) -> Option<String>;
}

/// The language, for one instruction set.
pub struct MarsDialect<I> {
    isa: I,
    simulator: Simulator,
    chosen: Option<Flavour>,
    file: FileState,
    /// The top-level files so far.
    files: Vec<(FileId, Flavour)>,
    options: AssembleOptions,
    pieces: Pieces,
    externs: symbols::Externs,
    /// The first instruction that was left out because it stood among the data.
    first_stray: Option<Span>,
    /// How many of the first files are known to be [pasted] from a compiler's page.
    pasted_files: usize,
    has_float_arguments: bool,
    lost_variables: linker_work::LostVariables,
}

/// What each top-level file starts afresh with.
struct FileState {
    flavour: Flavour,
    aligns_data: bool,
    /// The directive that a line of bare values continues.
    last_data: data::Item,
    sections: sections::History,
    /// Whether this stretch of data has had its message about instructions.
    warned_of_strays: bool,
    /// Where its code and data go if it is [pasted], and how many of those places have been passed.
    placements: Option<pasted::Placements>,
    placed: usize,
    address_table: linker_work::AddressTable,
}

impl FileState {
    fn new(flavour: Flavour) -> Self {
        let (aligns_data, sections) = (flavour == Flavour::Native, sections::History::default());
        let last_data = data::Item::Integer(4);
        Self {
            flavour,
            aligns_data,
            last_data,
            sections,
            warned_of_strays: false,
            placements: None,
            placed: 0,
            address_table: Default::default(),
        }
    }
}

impl<I: InstructionSet> MarsDialect<I> {
    /// The language in which every file has the `chosen` flavour, or else the one that it seems to have.
    pub fn new(isa: I, simulator: Simulator, chosen: Option<Flavour>, options: &AssembleOptions) -> Self {
        let chosen = match simulator {
            Simulator::Usual => chosen,
            Simulator::Fpgrars => Some(Flavour::Native),
            Simulator::Virt => Some(Flavour::Gnu),
            _ => Some(Flavour::Other),
        };
        Self {
            isa,
            simulator,
            chosen,
            file: FileState::new(Flavour::Native),
            files: Vec::new(),
            options: options.clone(),
            pieces: Pieces::default(),
            externs: symbols::Externs::default(),
            first_stray: None,
            pasted_files: 0,
            has_float_arguments: false,
            lost_variables: Default::default(),
        }
    }

    fn layout(&self) -> &'static Layout {
        self.simulator.layout(self.options.layout)
    }

    fn is_gnu(&self) -> bool {
        self.file.flavour == Flavour::Gnu
    }

    fn is_gnu_file(&self, file: Option<FileId>) -> bool {
        file.is_some_and(|file| self.files.contains(&(file, Flavour::Gnu)))
    }

    /// An image holds no reserved space, so a zero marks the end of any that the heap must start after.
    fn mark_end_of_data(&self, asm: &mut Assembler) {
        let moves = !asm.keeps_accidents() || self.simulator != Simulator::Usual;
        let (layout, program) = (self.layout(), asm.program());
        let in_data = program.placed.iter().filter(|placed| layout.data.contains(&placed.address.into()));
        let ends = in_data.map(|placed| u64::from(placed.address) + u64::from(placed.size));
        let end = ends.fold(self.externs.end(layout), u64::max).min(layout.data.end);
        if end > layout.heap_start(program).into() && moves {
            let zero =
                Segment { address: end as u32 - 1, bytes: vec![0], content: Content::Data, in_text: false };
            program.segments.push(zero);
        }
    }
}

impl<I: InstructionSet> Dialect for MarsDialect<I> {
    fn syntax(&self) -> &'static Syntax {
        if self.file.placements.is_some() { &syntax::PASTED } else { syntax::of(self.simulator) }
    }

    fn sections(&self) -> &'static [SectionSpec] {
        sections::of(self.simulator, self.options.layout)
    }

    fn reference_tool(&self) -> &'static str {
        I::TOOL.name()
    }

    fn may_overwrite_data(&self) -> bool {
        false
    }

    fn begin_pass(&mut self) {
        (self.files, self.externs, self.first_stray) = Default::default();
        self.pieces.begin_pass();
    }

    fn begin_file(&mut self, file: FileId, text: &str) {
        let placements = self.placements_in(text);
        let flavour = placements.as_ref().map(|_| Flavour::Gnu).or(self.chosen);
        self.file = FileState { placements, ..FileState::new(flavour.unwrap_or_else(|| Flavour::of(text))) };
        self.file.aligns_data = self.aligns_data();
        self.isa.begin_file();
        self.files.push((file, self.file.flavour));
    }

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.read_statement(asm, tokens)
    }

    fn skip<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let Some(directive) = Directive::of(tokens) else { return Ok(()) };
        let tokens = without_labels(tokens);
        let substituted =
            if directive == Directive::ElseIf { asm.substitute_equivalents(tokens)? } else { None };
        let mut operands = Cursor::new(substituted.as_deref().unwrap_or(tokens));
        operands.skip(1);
        blocks::conditional(asm, &mut Call { directive, word: tokens[0], operands })
    }

    fn end_file(&mut self, asm: &mut Assembler, is_last: bool) {
        if let Some(&(file, Flavour::Gnu)) = self.files.last() {
            self.lost_variables.define(asm, file);
            self.pieces.end_file(asm);
            asm.program().pasted_files.extend(self.file.placements.as_ref().map(|_| file));
            let file = asm.program().sources.file(file);
            self.has_float_arguments |= !file.is_built_in() && self.isa.has_float_arguments(&file.text);
        }
        self.export_main(asm);
        if is_last {
            let layout = self.layout();
            self.pieces.arrange(asm, [&layout.text, &layout.data]);
        }
    }

    fn libraries(&mut self, asm: &Assembler) -> Vec<RawFile> {
        let mut missing: Vec<&str> =
            asm.missing_names().filter(|&(_, file)| self.is_gnu_file(file)).map(|(name, _)| name).collect();
        missing.order();
        missing.dedup();
        let start_up = (self.calls_main(asm) && asm.global("_start").is_none())
            .then(|| self.isa.start_up_file(self.pieces.first_table().is_some()))
            .flatten();
        // Only with our start is there sure to be another pass.
        for (name, file) in asm.missing_names().filter(|_| start_up.is_some()) {
            if let Some(file) = file.filter(|_| self.isa.library_file(name, true).is_none()) {
                self.lost_variables.note_missing(file, name);
            }
        }
        // A lone function may well pass its arguments on untouched.
        let has_floats = self.has_float_arguments || asm.global("main").is_none();
        let functions = missing.into_iter().filter_map(|name| self.isa.library_file(name, has_floats));
        start_up.into_iter().chain(functions).chain(self.device_names(asm)).collect()
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        self.isa.undefined_hint(name)
    }

    fn finish(&mut self, asm: &mut Assembler) {
        self.choose_entry(asm);
        self.externs.check(asm, self.layout());
        if !asm.has_errors() {
            self.pieces.reverse_older_tables(asm, self.isa.address_size());
        }
        let keeps_accidents = asm.keeps_accidents();
        let details = asm.program().own.edit::<Details>();
        (details.layout, details.simulator, details.keeps_accidents) =
            (self.options.layout, self.simulator, keeps_accidents);
        self.refuse_foreign_settings(asm);
        self.mark_end_of_data(asm);
        screen::configure(asm, self.layout(), !self.options.as_original);

        let has_code = asm.program().segments.iter().any(|segment| segment.content == Content::Code);
        if let Some(stray) = self.first_stray.filter(|_| !has_code && asm.keeps_accidents()) {
            asm.retract(stray);
            let error = Diagnostic::error(stray, "all of the instructions are in the data section");
            asm.report(error.with_help("put `.text` before the code"));
        }
    }
}
