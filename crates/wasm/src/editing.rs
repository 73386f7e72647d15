//! Projects, the examples, and their diagnostics. JavaScript counts offsets in UTF-16 units.

use asmlab_core::{
    AssembleOptions, Assembly, Colour, Diagnostic, MemoryLoader, RawFile, Sources, Target, text,
};
use asmlab_registry::{EXAMPLES, Example, ExampleFile, TARGETS, detect, named};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::desk;

#[derive(Deserialize)]
pub(crate) struct Project {
    pub(crate) machine: String,
    pub(crate) files: Vec<File>,
}

#[derive(Deserialize)]
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl File {
    pub(crate) fn raw(&self) -> RawFile {
        RawFile::new(&self.name, self.text.as_bytes())
    }
}

impl Project {
    pub(crate) fn assemble(&self) -> Result<(&'static dyn Target, Assembly), String> {
        let target = named(&self.machine)?;
        Ok((target, self.assemble_file(target, self.files.first().ok_or("there is no file")?.raw())))
    }

    /// `source` may include any of the project's files.
    pub(crate) fn assemble_file(&self, target: &dyn Target, source: RawFile) -> Assembly {
        let mut loader = MemoryLoader::default();
        self.files.iter().for_each(|file| loader.insert(file.raw()));
        target.assemble(&[source], &loader, &AssembleOptions::default())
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
        let files: Value = needed_files(example).map(file).collect();
        Some(json!({ "name": example.name(), "summary": example.summary(), "machine": machine, "files": files }))
    });
    described.collect()
}

/// An example's source, all that is included from there, and the notice that must go with those.
pub(crate) fn needed_files(example: &Example) -> impl Iterator<Item = &ExampleFile> {
    let mut needed = vec![&example.source];
    let is_wanted = |file: &ExampleFile, needed: &[&ExampleFile]| {
        needed.iter().all(|known| known.path != file.path)
            && (file.name() == "NOTICE" || needed.iter().any(|known| known.text.contains(file.name())))
    };
    while let Some(file) = example.files().find(|file| is_wanted(file, &needed)) {
        needed.push(file);
    }
    needed.into_iter()
}

pub(crate) fn file(file: &ExampleFile) -> Value {
    json!({ "name": file.name(), "text": file.text })
}

pub(crate) fn open(name: String, bytes: Vec<u8>) -> Value {
    let text = text::decode(&bytes);
    json!({ "text": text, "machine": detect(&[RawFile::new(name, bytes)]).ok().map(Target::name) })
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
