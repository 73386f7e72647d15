//! From files in any of the three forms to a program.

use asmlab_core::{
    AssembleOptions, Assembly, Content, Diagnostic, Loader, Program, RawFile, Segment, Sorting, Span,
};

use crate::flow::Listed;
use crate::forms::{deck, listing};
use crate::isa::{self, ONE_CELL, Operation, RETURN_CELL};
use crate::recognise::Form;
use crate::{Contents, asm, decimal, mistakes};

/// The most errors, and the most warnings, that are shown for a file that is not what it seemed.
const MOST_DIAGNOSTICS: usize = 100;

/// The first file decides the form. Later `.deck` files, and all that follow a deck, are input cards.
pub(crate) fn load(files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
    let chosen = options.dialect.as_deref().and_then(Form::named);
    let form = chosen.or_else(|| files.first().map(Form::of)).unwrap_or(Form::Listing);
    let later_deck = files.iter().skip(1).position(|file| file.extension() == "deck");
    let (sources, cards) = files.split_at(later_deck.map_or(files.len(), |index| index + 1));
    let program = Program { space: decimal::SPACE, ..Program::default() };
    let mut assembly = Assembly { program, diagnostics: Vec::new() };
    let start = match form {
        Form::Deck => deck::read(files, &mut assembly),
        Form::Listing => listing::read(sources, &mut assembly),
        Form::Assembly => {
            let start;
            (assembly, start) = asm::assemble(sources, loader, options);
            start
        }
    };
    if form != Form::Deck {
        deck::read_cards(cards, &mut assembly);
    }
    assembly.program.placed.order_by_key(|placed| placed.address);
    if !assembly.has_errors() {
        finish(&mut assembly, form, start);
    }
    assembly.diagnostics.order_by_key(|diagnostic| (diagnostic.span().is_none(), diagnostic.span()));
    assembly
}

/// Records a problem, unless there are already too many of its severity.
pub(crate) fn report(assembly: &mut Assembly, problem: Diagnostic) {
    let alike = assembly.diagnostics.iter().filter(|other| other.severity == problem.severity);
    if alike.count() < MOST_DIAGNOSTICS {
        assembly.diagnostics.push(problem);
    }
}

fn finish(Assembly { program, diagnostics }: &mut Assembly, form: Form, stated_start: Option<u32>) {
    let listed = Listed::of(program);
    let start = stated_start.or_else(|| listed.likely_start());
    if form == Form::Deck {
        if Contents::of(program).cards.is_empty() {
            return diagnostics
                .push(no_program(program, "write one card a line, beginning with `002` and `800`"));
        }
        program.start_note = start.filter(|_| stated_start.is_none()).map(|start| {
            format!("the deck loads a program but never jumps to it; `--start {start:02}` would")
        });
    } else if let Some(start) = start {
        program.entry = start;
        program.start_note = stated_start.is_none().then(|| {
            format!("starting at cell {start:02}, which looks like the beginning; `--start` picks another")
        });
    } else {
        let help = "write a line for each cell, with its address and its contents, as in `10 050`";
        return diagnostics.push(no_program(program, help));
    }
    if form != Form::Assembly {
        let code = start.map(|start| listed.instructions(start)).unwrap_or_default();
        let executed = program.placed.iter_mut().filter(|placed| code.contains(&placed.address));
        executed.for_each(|placed| placed.content = placed.content.and(Some(Content::Code)));
    }
    program.segments = segments(program);
    diagnostics
        .extend(Contents::of(program).cells.keys().filter_map(|&address| check_cell(program, address)));
}

fn no_program(program: &Program, help: &str) -> Diagnostic {
    let message = "there is no program yet";
    let first_line = program.sources.files().next().map(|(id, file)| Span::new(id, file.line_range(1)));
    first_line.map_or(Diagnostic::unplaced(message), |span| Diagnostic::error(span, message)).with_help(help)
}

pub(crate) fn is_code(program: &Program, address: u32) -> bool {
    program.placed_at(address).is_some_and(|placed| placed.content == Some(Content::Code))
}

/// The operation and the operand of each cell that is code.
pub(crate) fn instructions(program: &Program) -> impl Iterator<Item = (Operation, u32)> {
    let code = Contents::of(program).cells.iter().filter(|&(&address, _)| is_code(program, address));
    code.filter_map(|(_, &word)| isa::decode(word))
}

fn segments(program: &Program) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for (&address, &word) in &Contents::of(program).cells {
        let content = if is_code(program, address) { Content::Code } else { Content::Data };
        let [first_byte, _] = decimal::to_bytes(word);
        match segments.last_mut() {
            Some(last) if last.end() == u64::from(address) && last.content == content => {
                last.bytes.push(first_byte)
            }
            _ => segments.push(Segment { address, bytes: vec![first_byte], content, in_text: true }),
        }
    }
    segments
}

fn check_cell(program: &Program, address: u32) -> Option<Diagnostic> {
    let Contents { cells, loads_itself, .. } = Contents::of(program);
    let word = cells[&address];
    let text = decimal::text(word.into());
    if address == ONE_CELL && word != 1 {
        let error = program.error_at(address, format!("cell 00 always holds 001, so it cannot hold {text}"));
        let error = error.with_help("use another cell");
        // A deck's card for cell 00 is just used up.
        return Some(if *loads_itself { error.into_warning() } else { error });
    }
    if address == RETURN_CELL && word / 100 != Operation::Jmp as i16 {
        let error = program
            .error_at(address, format!("cell 99 always begins with 8, so it cannot hold {text}"))
            .with_note("every JMP overwrites its other two digits")
            .with_help("use another cell");
        // Listings write 000 for a cell that the program fills.
        return Some(if *loads_itself || word == 0 { error.into_warning() } else { error });
    }
    let mistake = mistakes::in_instruction(address, word).filter(|_| is_code(program, address))?;
    Some(mistake.diagnostic(program).into_warning())
}
