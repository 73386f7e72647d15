//! The assembly language: EASy68K's, with the looser forms of asm-editor.
//!
//! Where those two give one source different meanings, a source with `END` is EASy68K's.

mod comparisons;
mod conditions;
mod data;
mod directives;
mod instructions;
mod keywords;
mod lexing;
pub(crate) mod lines;
mod macros;
mod mistakes;
mod names;
mod operands;
mod statement;
mod structured;
mod values;

use asmlab_asm::{Assembler, Dialect, Parsed, SectionSpec, Syntax, Token};
use asmlab_core::{
    Address, AddressSpace, AssembleOptions, Assembly, Diagnostic, FileId, Loader, RawFile, Span,
};

use self::macros::Call;
use self::names::Names;
use self::structured::Structure;
use crate::protection::{self, MemoryMap};

pub use self::lines::fields;

/// Where asm-editor starts, and where EASy68K does if `END` names no address.
const USUAL_START: Address = 0x1000;

const MEMORY: usize = 0;
const OFFSETS: usize = 1;
#[expect(clippy::single_range_in_vec_init, reason = "a section has a list of ranges")]
static SECTIONS: [SectionSpec; 2] = [
    SectionSpec { name: "memory", origin: 0, ranges: &[0..1 << 32], space: AddressSpace::BITS_32 },
    SectionSpec { name: "offset", origin: 0, ranges: &[], space: AddressSpace::BITS_32 },
];

/// Assembles `files`, one after the other, into one program.
pub fn assemble(files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
    let texts: Vec<String> = files.iter().map(RawFile::text).collect();
    let is_loose = !options.strict && !texts.iter().flat_map(|text| text.lines().rev()).any(lines::is_end);
    let tells_cases_apart = is_loose && texts.iter().any(|text| lines::tells_cases_apart(text));
    let shares_names = files.len() > 1;
    let records_references = options.records_references;
    let mut language =
        Language { is_loose, tells_cases_apart, shares_names, records_references, pass: Pass::default() };
    asmlab_asm::assemble(&mut language, files, loader, options)
}

/// The state of an assembly. Its methods are spread over the modules here, by subject.
struct Language {
    /// Whether the source is read as asm-editor reads it, and not as EASy68K does. It is if it has no `END`, unless
    /// `--strict` is given.
    is_loose: bool,
    tells_cases_apart: bool,
    shares_names: bool,
    records_references: bool,
    pass: Pass,
}

/// What each pass starts afresh with.
#[derive(Default)]
struct Pass {
    has_begun: bool,
    names: Names,
    /// How many structured `IF`s are open in the lines that a condition leaves out.
    skipped_structures: usize,
    calls: Vec<Call>,
    macro_uses: u32,
    structures: Vec<Structure>,
    hidden_labels: u32,
    section: usize,
    /// Where each `SECTION` left off.
    section_ends: [Address; 16],
    has_bit_fields: bool,
    memory_map: MemoryMap,
    start: Option<Address>,
    first_instruction: Option<Address>,
    /// The address after the last instruction so far, if execution can run on to there.
    open_end: Option<Address>,
    /// Where, in the top-level file, the line of its last instruction starts.
    last_instruction: Option<usize>,
    /// The last label that stood alone at an odd address.
    odd_label: Option<(Span, Address)>,
}

impl Dialect for Language {
    fn syntax(&self) -> &'static Syntax {
        if self.tells_cases_apart { &lexing::CASE_SENSITIVE } else { &lexing::SYNTAX }
    }

    fn sections(&self) -> &'static [SectionSpec] {
        &SECTIONS
    }

    fn reference_tool(&self) -> &'static str {
        "EASy68K"
    }

    fn is_loaded_as_written(&self) -> bool {
        true
    }

    fn may_overwrite_data(&self) -> bool {
        false
    }

    fn begin_pass(&mut self) {
        self.pass = Pass::default();
    }

    fn begin_file(&mut self, _: FileId, text: &str) {
        self.pass.last_instruction = self.is_loose.then(|| lines::last_instruction(text)).flatten();
    }

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if !std::mem::replace(&mut self.pass.has_begun, true) && self.is_loose {
            asm.set_origin(USUAL_START, tokens[0].span)?;
        }
        self.assemble_statement(asm, tokens)
    }

    fn skip<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.skip_statement(asm, tokens)
    }

    fn end_of_condition(&self) -> &'static str {
        "ENDC"
    }

    fn end_file(&mut self, asm: &mut Assembler, _is_last: bool) {
        self.report_open_structures(asm);
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        self.pass.names.local_elsewhere(name).or_else(|| mistakes::undefined_hint(name))
    }

    fn finish(&mut self, asm: &mut Assembler) {
        let program = asm.program();
        program.own.set(protection::headers(&self.pass.memory_map));
        let label = program.symbol("START");
        program.entry = self.pass.start.or(label).or(self.pass.first_instruction).unwrap_or(USUAL_START);
        let mut filled = program.placed.iter().filter(|placed| placed.content.is_some());
        let beyond = filled.find(|placed| {
            u64::from(placed.address) + u64::from(placed.size) > crate::isa::MEMORY_SIZE.into()
        });
        if let Some(span) = beyond.map(|placed| placed.span) {
            let error = Diagnostic::error(span, "this lies past the end of memory");
            asm.report(error.with_note("the 68000's addresses go up to $FFFFFF"));
        }
        if self.pass.start.is_none() && asm.is_strict() {
            let warning = Diagnostic::unplaced("without `END`, EASy68K does not know where to start");
            asm.report(warning.into_warning().with_help("make the last line `END` and the first label"));
        }
    }
}
