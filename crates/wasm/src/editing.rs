//! What an editor asks about a text. JavaScript counts offsets in UTF-16 units.

use asmlab_core::highlight::pieces;
use asmlab_core::{
    AssembleOptions, Assembly, Colour, Diagnostic, MemoryLoader, RawFile, Sources, Target, text,
};
use asmlab_registry::{EXAMPLES, TARGETS, detect, named};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{desk, listing_colours};

#[derive(Deserialize)]
pub(crate) struct Project {
    machine: String,
    pub(crate) files: Vec<File>,
}

#[derive(Deserialize)]
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Project {
    pub(crate) fn assemble(&self) -> Result<(&'static dyn Target, Assembly), String> {
        let target = named(&self.machine)?;
        let files: Vec<RawFile> =
            self.files.iter().map(|file| RawFile::new(&file.name, file.text.as_bytes())).collect();
        let mut loader = MemoryLoader::default();
        files.iter().for_each(|file| loader.insert(file.clone()));
        let source = files.get(..1).ok_or("there is no file")?;
        Ok((target, target.assemble(source, &loader, &AssembleOptions::default())))
    }
}

pub(crate) fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub(crate) fn machines() -> Value {
    let describe = |target: &&dyn Target| json!({ "name": target.name(), "extension": target.source_extension(), "comment": target.comment_marker(), "desk": desk::describe_empty(*target) });
    TARGETS.iter().map(describe).collect()
}

pub(crate) fn examples() -> Value {
    let described = EXAMPLES.iter().filter(|example| !example.is_book()).filter_map(|example| {
        let machine = detect(&[example.source.raw()]).ok()?.name();
        let is_needed = |name: &str| name == example.source.name() || example.source.text.contains(name);
        let files = example.files().filter(|file| is_needed(file.name()) || file.name() == "NOTICE");
        let files: Value = files.map(|file| json!({ "name": file.name(), "text": file.text })).collect();
        Some(json!({ "name": example.name(), "summary": example.summary(), "machine": machine, "files": files }))
    });
    described.collect()
}

pub(crate) fn open(name: String, bytes: Vec<u8>) -> Value {
    let text = text::decode(&bytes);
    json!({ "text": text, "machine": detect(&[RawFile::new(name, bytes)]).ok().map(Target::name) })
}

pub(crate) fn highlight(target: &dyn Target, text: &str) -> Value {
    let (mut highlights, mut offset) = (Vec::new(), 0);
    let is_listing = target.decimal_cells().is_some() && listing_colours::is_listing(text);
    for line in text.split('\n') {
        let mut done = 0;
        for (range, piece) in if is_listing { listing_colours::pieces(line) } else { pieces(target, line) } {
            let from = offset + units(&line[done..range.start]);
            (offset, done) = (from + units(&line[range.clone()]), range.end);
            highlights.extend(piece.class().map(|kind| json!({ "from": from, "to": offset, "kind": kind })));
        }
        offset += units(&line[done..]) + 1;
    }
    highlights.into()
}

pub(crate) fn help(target: &dyn Target, word: &str) -> Value {
    target
        .instruction_help(word)
        .iter()
        .map(|(usage, summary)| json!({ "usage": usage, "summary": summary }))
        .collect()
}

pub(crate) fn diagnostics(assembly: &Assembly) -> Value {
    assembly.diagnostics.iter().map(|problem| diagnostic(problem, &assembly.program.sources)).collect()
}

pub(crate) fn unplaced(cause: String) -> Value {
    diagnostic(&Diagnostic::unplaced(cause), &Sources::default())
}

pub(crate) fn diagnostic(problem: &Diagnostic, sources: &Sources) -> Value {
    let place = problem.span().map(|span| {
        let file = sources.file(span.file);
        let from = units(&file.text[..span.start as usize]);
        json!({ "file": file.name, "from": from, "to": from + units(sources.text(span)) })
    });
    let label = problem.labels.first().map(|label| &label.text).filter(|text| !text.is_empty());
    let lines = [&problem.message].into_iter().chain(label).chain(&problem.notes).chain(&problem.help);
    json!({
        "severity": if problem.is_error() { "error" } else { "warning" },
        "message": lines.cloned().collect::<Vec<_>>().join("\n"),
        "rendered": problem.render(sources, Colour::On),
        "place": place,
    })
}
