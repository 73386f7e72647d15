//! The stages, one after another.

use std::collections::BTreeMap;

use asmlab_core::{AssembleOptions, Assembly, Loader, Meaning, Program, RawFile, Sources, Span, Symbol};
use asmlab_lambdaman::gcc::{MOST_INSTRUCTIONS, compiled_program};

use crate::annotations::Knowledge;
use crate::check::check;
use crate::expand::{Expander, MadeNames};
use crate::generate::{Generated, generate};
use crate::lower::{Lowered, lower};
use crate::optimise::optimise;
use crate::report::Report;
use crate::types::Types;
use crate::{files, library};

pub(crate) fn compile(files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
    let (mut sources, mut report) = (Sources::default(), Report::default());
    let mut program = translate(files, loader, options, &mut sources, &mut report).unwrap_or_default();
    if !options.records_references {
        program.references.clear();
    }
    Assembly { program: Program { sources, ..program }, diagnostics: report.in_source_order() }
}

/// After an error the program holds at most its references and definitions.
fn translate(
    files: &[RawFile],
    loader: &dyn Loader,
    options: &AssembleOptions,
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Program> {
    let mut forms = files::read_all(files, loader, sources, report)?;
    let given: String =
        options.defines.iter().map(|(name, number)| format!("(define {name} {number})\n")).collect();
    if !given.is_empty() {
        forms.splice(..0, files::read_all(&[RawFile::new("<defines>", given)], loader, sources, report)?);
    }
    let (library, boundary) = library::read_all(sources, report);
    let start = Span::new(sources.files().next()?.0, 0..0);
    let (mut types, mut references) = (Types::new(), BTreeMap::new());
    let made_names = MadeNames::new([&library, &forms], sources);
    let expander = Expander::new(sources, &mut types, report, &mut references, &made_names);
    let tree = expander.program(&library, &forms, start);
    let checked = check(&tree, sources, &mut types, report);
    let named = tree.variables.iter().zip(&checked.variable_types).filter(|_| options.records_references);
    let definitions =
        named.filter_map(|(variable, &of)| Some((variable.name?, Meaning::Typed(types.text(of))))).collect();
    if report.errors > 0 {
        return Some(Program { references, definitions, ..Program::default() });
    }

    let generated = lower(&tree, &types, &checked).map(|Lowered { mut code, mut variables, notes }| {
        optimise(&mut code, &mut variables, boundary);
        (generate(&code, &variables, boundary), notes)
    });
    let Some((Generated { emitted, functions, scopes }, notes)) =
        generated.filter(|(generated, _)| generated.emitted.len() <= MOST_INSTRUCTIONS)
    else {
        let message = format!("the program needs more than the machine's {MOST_INSTRUCTIONS} instructions");
        report.error(start, message, "");
        return None;
    };

    let instructions = emitted.iter().map(|it| (it.note, boundary.is_library(it.span), it.scope)).collect();
    let knowledge = Knowledge { types, entry: checked.entry, notes, instructions, scopes };
    let placed: Vec<_> = emitted.iter().map(|it| (it.instruction, it.span)).collect();
    let symbol = |(address, name): (usize, Option<Span>)| Symbol {
        name: name.map_or("lambda", |name| sources.text(name)).to_owned(),
        address: address as u32,
        global: false,
    };
    let symbols = functions.into_iter().map(symbol).collect();
    Some(Program { symbols, references, definitions, ..compiled_program(&placed, Box::new(knowledge)) })
}
