//! Choosing a dialect for sources that name none, so that no guess changes their bytes.
//!
//! The first assembly follows the likeliest tool, and notices whatever another could read otherwise. Only then do the
//! other candidates assemble the sources too.

use asmlab_core::text::{either, quoted};
use asmlab_core::{
    AssembleOptions, Assembly, Diagnostic, LinkAddress, Loader, Placed, Program, RawFile, Span,
};

use super::{Language, Tool};
use crate::isa::Model;
use crate::recognise::Signs;

/// Which of the assemblers, called tools, one attempt at assembling is to imitate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    Named(Tool),
    /// Each file's usual one, whatever the others would make of it.
    Usual,
    /// Each file's first candidate, noting wherever another candidate could give other bytes.
    Likeliest,
    /// This one, in each file that has it as a candidate.
    Trial(Tool),
}

/// Why a file is read as its tool would read it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grounds {
    Named,
    /// The file has something that only this tool has.
    Shown,
    /// It is one of several candidates.
    Candidate,
    Assumed,
}

/// What an assembly has noticed about the choice of its tools.
#[derive(Default)]
pub(super) struct Findings {
    /// The candidates of all the files that have several.
    pub(super) candidates: Vec<Tool>,
    /// Whether another candidate could give other bytes.
    pub(super) has_doubt: bool,
    /// Whether a value lies beyond 16 bits or a size is negative. Only some candidates wrap those round.
    pub(super) has_overflow: bool,
    /// The expressions on which candidates differ, with what each makes of them.
    pub(super) values: Vec<(Span, Vec<(Tool, i64)>)>,
    /// What each file looks like, now that its includes have been read.
    pub(super) signs: Vec<Signs>,
}

type Reading = (Tool, Assembly);

/// Assembles and links `files`, or refuses them if the tools that they could be for disagree.
pub(crate) fn assemble(
    model: Model,
    origin: u16,
    files: &[RawFile],
    loader: &dyn Loader,
    options: &AssembleOptions,
) -> Assembly {
    let is_of = |address: &LinkAddress, file: &RawFile| {
        file.name
            .strip_suffix(&address.file)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '\\']))
    };
    if let Some(stray) =
        options.link_addresses.iter().find(|address| !files.iter().any(|file| is_of(address, file)))
    {
        let error = Diagnostic::unplaced(format!(
            "{} has an address for linking, but is not among the files",
            quoted(&stray.file)
        ));
        return Assembly { program: Program::default(), diagnostics: vec![error] };
    }
    let run = |wish, signs: &[Signs], strict| {
        let mut language = Language::new(model, origin, wish, signs, options);
        language.link_addresses = files
            .iter()
            .map(|file| options.link_addresses.iter().rfind(|address| is_of(address, file)).cloned())
            .collect();
        let options = AssembleOptions { strict, ..options.clone() };
        (asmlab_asm::assemble(&mut language, files, loader, &options), language.findings)
    };
    let mut signs: Vec<Signs> = files.iter().map(Signs::of_file).collect();
    // Only z88dk links z88dk's modules.
    if signs.iter().any(|signs| signs.tool == Some(Tool::Z88dk)) {
        signs.iter_mut().for_each(|signs| signs.tool = Some(Tool::Z88dk));
    }
    let wish = match options.dialect.as_deref().and_then(Tool::named) {
        Some(tool) => Wish::Named(tool),
        None if options.assumes_usual_dialect => Wish::Usual,
        None => Wish::Likeliest,
    };
    let (mut first, mut findings) = run(wish, &signs, options.strict);
    if wish == Wish::Likeliest && findings.signs != signs {
        signs = findings.signs;
        (first, findings) = run(wish, &signs, options.strict);
    }
    let [likeliest, ref others @ ..] = findings.candidates[..] else { return first };
    // The likeliest tool stands in for TASM, and has refused where TASM would differ.
    let may_be_tasm = signs.iter().any(Signs::may_be_tasm);
    let has_errors = first.has_errors();
    let is_settled = if has_errors {
        // A value that does not fit is more likely a mistake than a sign of a tool that would cut it short.
        may_be_tasm || findings.has_overflow
    } else {
        !findings.has_doubt && !findings.has_overflow && !has_doubtful_comment(likeliest, &first.program)
    };
    if is_settled {
        return first;
    }

    let mut readings = vec![(likeliest, first)];
    let trials = others.iter().map(|&tool| (tool, run(Wish::Trial(tool), &signs, options.strict).0));
    readings.extend(trials.filter(|(_, assembly)| !assembly.has_errors()));
    if readings.iter().all(|(_, assembly)| is_alike(assembly, &readings[0].1)) || readings.len() == 1 {
        return readings.swap_remove(0).1;
    }

    // We accept more than any one tool does, so only a strict assembly tells which of them would take the file.
    let objection = |(tool, assembly): &Reading| {
        let strict =
            (!options.strict && !assembly.has_errors()).then(|| run(Wish::Trial(*tool), &signs, true).0);
        strict.as_ref().unwrap_or(assembly).diagnostics.iter().find(|problem| problem.is_error()).cloned()
    };
    let objections: Vec<_> = readings.iter().map(objection).collect();
    let contends = |&index: &usize| objections[index].is_none() || (index == 0 && may_be_tasm);
    let mut contenders: Vec<usize> = (0..readings.len()).filter(contends).collect();
    if contenders.is_empty() {
        contenders.extend(0..if has_errors { 1 } else { readings.len() });
    }
    let (tool, chosen) = &readings[contenders[0]];
    if contenders[1..].iter().any(|&other| !is_alike(chosen, &readings[other].1)) {
        let error =
            disagreement(&contenders.iter().map(|&index| &readings[index]).collect::<Vec<_>>(), &findings);
        return Assembly { diagnostics: vec![error], ..readings.swap_remove(contenders[0]).1 };
    }
    // As a mere candidate, sjasmplus reads `sub a,1` and the first column as the other tools do. If it is the only
    // one left and would read them otherwise when named, the user has to name it.
    if has_errors && *tool == Tool::Sjasmplus && !is_alike(chosen, &run(Wish::Named(*tool), &signs, false).0)
    {
        let mut assembly = readings.swap_remove(0).1;
        if let Some(error) = assembly.diagnostics.iter_mut().find(|problem| problem.is_error()) {
            error.notes.push("sjasmplus has this, but reads other lines its own way too: to follow it, pass `--dialect sjasmplus`".to_owned());
        }
        return assembly;
    }
    let is_surprise = contenders[0] > 0 && !options.strict && !is_alike(chosen, &readings[0].1);
    let warning = objections[0].as_ref().filter(|_| is_surprise).and_then(|objection| {
        // A place in one assembly's sources is the same in another's only if both have read the same files.
        let span =
            objection.span().filter(|&span| is_same_file(span, &readings[0].1.program, &chosen.program))?;
        let (taken, refusing) = (tool.title(), likeliest.title());
        let message = format!("the file is read as {taken}'s, because {refusing} would refuse this");
        let help = format!("if that is meant, say so with the comment `@dialect {}`", tool.dialect());
        Some(Diagnostic::warning(span, message).with_note(objection.message.clone()).with_help(help))
    });
    let mut assembly = readings.swap_remove(contenders[0]).1;
    assembly.diagnostics.splice(..0, warning);
    assembly
}

/// Whether the candidates might disagree on where a comment ends. ASM's may end at a `!`, and sjasmplus's nest. The
/// text is searched because statements reach the dialect without their comments.
fn has_doubtful_comment(tool: Tool, program: &Program) -> bool {
    let sign = if tool.is_vintage() { "!" } else { "/*" };
    program.sources.files().any(|(_, file)| file.text.contains(sign))
}

fn is_same_file(span: Span, one: &Program, other: &Program) -> bool {
    other.sources.files().any(|(id, file)| id == span.file && file.name == one.sources.file(id).name)
}

fn is_alike(one: &Assembly, other: &Assembly) -> bool {
    fn contents(program: &Program) -> impl Iterator<Item = (u32, &u8)> {
        program.segments.iter().flat_map(|segment| (segment.address..).zip(&segment.bytes))
    }
    !one.has_errors()
        && !other.has_errors()
        && one.program.entry == other.program.entry
        && contents(&one.program).eq(contents(&other.program))
}

/// The error for readings that are not all alike. Its place is in the first one's sources.
fn disagreement(readings: &[&Reading], findings: &Findings) -> Diagnostic {
    let tools: Vec<Tool> = readings.iter().map(|(tool, _)| *tool).collect();
    let by_value = findings.values.iter().find_map(|(span, values)| {
        let values: Vec<_> = values.iter().filter(|(tool, _)| tools.contains(tool)).collect();
        let notes = values.iter().map(|(tool, value)| format!("{} makes it {value}", tool.dialect()));
        let mut files = readings[0].1.program.sources.files();
        let is_known = files.any(|(id, file)| id == span.file && file.text.get(span.range()).is_some());
        (is_known && values.iter().any(|(_, value)| *value != values[0].1)).then(|| (*span, notes.collect()))
    });
    let names: Vec<&str> = tools.iter().map(|tool| tool.dialect()).collect();
    let message = format!("this source could be for {}, which give it different bytes", either(&names));
    let error = match by_value.or_else(|| by_statement(readings)) {
        Some((span, notes)) => Diagnostic { notes, ..Diagnostic::error(span, message) },
        None => Diagnostic::unplaced(message),
    };
    let flags = either(&names.iter().map(|name| format!("`--dialect {name}`")).collect::<Vec<_>>());
    error.with_help(format!("name its assembler with {flags}, or with a comment: `; @dialect NAME`"))
}

/// The first statement on which the readings differ, and what each makes of it.
fn by_statement(readings: &[&Reading]) -> Option<(Span, Vec<String>)> {
    const MOST_BYTES: usize = 12;
    let first = &readings[0].1.program;
    let others = || readings[1..].iter().map(|(_, assembly)| &assembly.program);
    let first_unlike = |is_unlike: &dyn Fn(&Placed, &Program, &Placed) -> bool| {
        others().find_map(|other| {
            first.placed.iter().zip(&other.placed).position(|(ours, theirs)| is_unlike(ours, other, theirs))
        })
    };
    // Another size moves the labels after it, and so changes the bytes of lines that are not at fault.
    let index = first_unlike(&|ours, _, theirs| (ours.span, ours.size) != (theirs.span, theirs.size))
        .or_else(|| {
            let other = others().find(|other| other.placed.len() != first.placed.len())?;
            Some(other.placed.len().min(first.placed.len()))
        })
        .or_else(|| first_unlike(&|ours, other, theirs| bytes_of(first, ours) != bytes_of(other, theirs)))
        .or_else(|| first_unlike(&|ours, _, theirs| ours.address != theirs.address))
        .unwrap_or(0);
    // Of statements that only some readings have, the earliest is the one that the others skip.
    let places = readings.iter().filter_map(|(_, assembly)| {
        let program = &assembly.program;
        program.placed.get(index).map(|placed| placed.span).filter(|&span| is_same_file(span, program, first))
    });
    let span = places.min()?;
    let notes = readings.iter().map(|(tool, Assembly { program, .. })| {
        let made = program.placed.iter().skip(index).take_while(|placed| placed.span == span);
        let bytes: Vec<u8> = made.flat_map(|placed| bytes_of(program, placed)).copied().collect();
        let shown: Vec<String> = bytes.iter().take(MOST_BYTES).map(|byte| format!("{byte:02x}")).collect();
        match bytes.len() {
            0 => format!("{} makes nothing of it", tool.dialect()),
            1..=MOST_BYTES => format!("{} makes {}", tool.dialect(), shown.join(" ")),
            count => format!("{} makes {} ... ({count} bytes)", tool.dialect(), shown.join(" ")),
        }
    });
    Some((span, notes.collect()))
}

fn bytes_of<'p>(program: &'p Program, placed: &Placed) -> &'p [u8] {
    placed.content.and(program.bytes_at(placed.address).get(..placed.size as usize)).unwrap_or_default()
}
