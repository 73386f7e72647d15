//! Reading the sources until the layout settles.

use asmlab_core::text::quoted;
use asmlab_core::{AssembleOptions, Assembly, Diagnostic, FileId, Loader, Program, RawFile, Sorting};
use bumpalo::Bump;

use crate::{Assembler, Kind, Parsed, SectionSpec, Syntax, Token, span_of};

const MOST_PASSES: usize = 100;
/// The first pass whose definitions keep their formulas.
const FIRST_TRACED_PASS: usize = 3;
/// What a name or a message costs an expansion, in tokens. They take far more memory and time than those.
const COST_OF_KEEPING: usize = 100;
/// A guess at how much source there is to a name, which spares a long one most of the regrowing of its table.
const BYTES_PER_SYMBOL: usize = 64;

/// An assembly language: its lexing rules, directives and instructions.
pub trait Dialect {
    /// Its lexing and expression rules, which may change with each top-level file.
    fn syntax(&self) -> &'static Syntax;

    /// Its sections. The first is for code, and each file starts in it.
    fn sections(&self) -> &'static [SectionSpec];

    /// The tool whose limits `--strict` applies.
    fn reference_tool(&self) -> &'static str;

    /// Whether a program is just the bytes that statements make, loaded in order: no gap between them is
    /// filled, and code may be overwritten wherever data may.
    fn is_loaded_as_written(&self) -> bool {
        false
    }

    /// Whether going back to fill data again is a feature of the language, and not an accident.
    fn may_overwrite_data(&self) -> bool {
        true
    }

    /// Whether code may be patched in that way too.
    fn may_overwrite_code(&self) -> bool {
        false
    }

    /// Whether two statements at one address are worth a message. They are not where memory has pages.
    fn minds_overlaps(&self) -> bool {
        true
    }

    /// Forgets what the last pass saw.
    fn begin_pass(&mut self);

    /// Starts a top-level file.
    fn begin_file(&mut self, file: FileId, text: &str);

    /// Assembles one statement, which is not empty.
    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed;

    /// Passes over a statement that a condition leaves out, but for giving [`Assembler::conditional`] its directives.
    fn skip<'a>(&mut self, _asm: &mut Assembler<'a>, _tokens: &[Token<'a>]) -> Parsed {
        Ok(())
    }

    /// The directive that ends a condition.
    fn end_of_condition(&self) -> &'static str {
        ".endif"
    }

    /// Ends a top-level file.
    fn end_file(&mut self, _asm: &mut Assembler, _is_last: bool) {}

    /// After a pass: the library files that the program needs. Each is added once, by name.
    fn libraries(&mut self, _asm: &Assembler) -> Vec<RawFile> {
        Vec::new()
    }

    /// What to try about an undefined name, if the dialect knows better than a spelling match.
    fn undefined_hint(&self, _name: &str) -> Option<String> {
        None
    }

    /// After the last pass: sets the entry point and whatever else needs the whole program.
    fn finish(&mut self, asm: &mut Assembler);
}

/// Assembles and links `files`.
pub fn assemble(
    dialect: &mut dyn Dialect,
    files: &[RawFile],
    loader: &dyn Loader,
    options: &AssembleOptions,
) -> Assembly {
    let arena = Bump::new();
    let mut asm = Assembler::new(&arena, dialect, loader, options);
    let mut units: Vec<FileId> = files.iter().map(|file| asm.program.sources.add(file)).collect();

    asm.add_defines(&options.defines);
    asm.symbols.entries.reserve(files.iter().map(|file| file.bytes.len()).sum::<usize>() / BYTES_PER_SYMBOL);

    for passes in 1.. {
        asm.symbols.formulas.is_on = passes >= FIRST_TRACED_PASS;
        run_pass(dialect, &mut asm, &units);
        if let Some(fatal) = asm.input.fatal.take() {
            return Assembly { program: asm.program, diagnostics: vec![fatal] };
        }
        let known = units.len();
        for file in std::mem::take(&mut asm.input.linked) {
            // Two paths may lead to one file.
            let text = |file| &asm.program.sources.file(file).text;
            units.extend(units.iter().all(|&unit| text(unit) != text(file)).then_some(file));
        }
        for library in dialect.libraries(&asm) {
            if units.iter().all(|&unit| asm.program.sources.file(unit).name != library.name) {
                units.push(asm.program.sources.add(&library));
            }
        }
        let is_last = passes >= MOST_PASSES;
        match asm.symbols.unsettled() {
            None if units.len() == known && (is_last || !asm.symbols.may_match_another_case()) => break,
            Some((span, name)) if is_last => {
                let cause = format!("still changes after {MOST_PASSES} passes, which is the limit");
                let error = Diagnostic::error(span, format!("the value of {} {cause}", quoted(name))).with_help( "look for a size or a condition that depends on a name further down, and define that name above it", );
                return Assembly { program: asm.program, diagnostics: vec![error] };
            }
            _ => asm.symbols.work_out_formulas(),
        }
    }

    asm.report_undefined(|name| dialect.undefined_hint(name));
    asm.program.placed.order_by_key(|placed| placed.address);
    if dialect.minds_overlaps() {
        asm.check_overlaps(
            dialect.may_overwrite_data() || asm.keeps_accidents(),
            dialect.may_overwrite_code(),
        );
    }
    asm.program.symbols = asm.symbols.labels();
    asm.program.constants.extend(asm.symbols.constants());
    asm.program.pragmas = std::mem::take(&mut asm.input.pragmas);
    dialect.finish(&mut asm);
    Assembly { program: asm.program, diagnostics: asm.reports.into_sorted() }
}

fn run_pass(dialect: &mut dyn Dialect, asm: &mut Assembler, units: &[FileId]) {
    let sources = std::mem::take(&mut asm.program.sources);
    // The largest list keeps its memory.
    let mut placed = std::mem::take(&mut asm.program.placed);
    placed.clear();
    asm.program = Program { sources, placed, space: dialect.sections()[0].space, ..Default::default() };
    asm.reports = Default::default();
    asm.input.pragmas.clear();
    asm.symbols.begin_pass();
    asm.layout.begin_pass();
    dialect.begin_pass();
    for (index, &file) in units.iter().enumerate() {
        asm.macros = Default::default();
        asm.symbols.begin_file(file);
        asm.switch_to(0);
        dialect.begin_file(file, asm.text(file));
        asm.syntax = dialect.syntax();
        asm.strict_to = asm.strict_to.map(|_| dialect.reference_tool());
        asm.apply_defines();
        asm.open(file);
        read_statements(dialect, asm);
        asm.report_open_conditions(dialect.end_of_condition());
        dialect.end_file(asm, index + 1 == units.len());
        asm.settle_all_labels();
        asm.publish_equivalents();
        asm.close_scope();
    }
}

fn read_statements(dialect: &mut dyn Dialect, asm: &mut Assembler) {
    let mut tokens = Vec::new();
    loop {
        let separator = asm.input.separator();
        if let Some(span) = separator {
            asm.extension(span, "this sign outside a comment");
        }
        if !asm.input.read(&mut tokens) {
            return;
        }
        if let Some(span) = asm.input.other_comment.take() {
            asm.extension(span, "this kind of comment");
        }
        if tokens.is_empty() {
            continue;
        }
        asm.statement = Some(span_of(&tokens));
        check_quotations(asm, &tokens);
        let (is_expanded, kept) = (asm.input.expansion().is_some(), asm.things_kept());
        let outcome =
            if asm.is_skipping() { dialect.skip(asm, &tokens) } else { dialect.statement(asm, &tokens) };
        if let Err(error) = outcome {
            let comment = asm.syntax.line_comments[0];
            asm.report(match separator {
                Some(span) => error
                    .with_related(span, "this starts a new statement")
                    .with_help(format!("a comment starts with `{comment}`")),
                None => *error,
            });
        }
        asm.symbols.formulas.end_statement();
        if is_expanded {
            asm.input.spend(asm.things_kept().saturating_sub(kept) * COST_OF_KEEPING, asm.statement);
        }
    }
}

fn check_quotations(asm: &mut Assembler, tokens: &[Token]) {
    let is_quoted = |token: &&Token| matches!(token.kind, Kind::String | Kind::Character);
    for token in tokens.iter().filter(is_quoted).filter(|token| !token.text.is_ascii()) {
        let file = asm.program.sources.file(token.span.file);
        if file.is_misread && token.text.contains(char::REPLACEMENT_CHARACTER) {
            let message = format!("some bytes between these quotes are not {}", file.encoding.name());
            asm.report(Diagnostic::error(token.span, message));
        }
        // Between quotes it may be meant, so it stays.
        if token.text.contains('\u{a0}') {
            let message = "there is a non-breaking space between these quotes";
            let help = "if this was pasted from a document, type a plain space in its place";
            asm.report(Diagnostic::warning(token.span, message).with_help(help));
        }
    }
}
