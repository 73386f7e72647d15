//! Projects and their diagnostics. JavaScript counts offsets in UTF-16 units.

use asmlab_book::Detached;
use asmlab_core::{
    AssembleOptions, Assembly, Colour, Diagnostic, MemoryLoader, RawFile, Sources, Target, text,
};
use asmlab_registry::{TARGETS, detect, named};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::desk;

#[derive(Deserialize)]
pub(crate) struct Project {
    pub(crate) machine: String,
    pub(crate) files: Vec<File>,
    /// Whether its run looks for beginners' mistakes.
    #[serde(default)]
    pub(crate) checks: bool,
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
        let mut options = AssembleOptions::default();
        if let Ok(Some(block)) = self.block() {
            options.assumes_usual_dialect = true;
            block.binaries().for_each(|file| loader.insert(file));
        }
        asmlab_registry::assemble(target, &[source], &loader, &options)
    }

    /// How it is run, if it came from a book.
    pub(crate) fn block(&self) -> Result<Option<Detached>, String> {
        let file = self.files.iter().find(|file| file.name == Detached::FILE);
        let block = file.map(|file| serde_json::from_str(&file.text)).transpose();
        block.map_err(|error| format!("{} cannot be read: {error}", Detached::FILE))
    }
}

pub(crate) fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub(crate) fn machines() -> Value {
    let describe = |target: &&dyn Target| json!({ "name": target.name(), "extension": target.source_extension(), "desk": desk::describe_empty(*target) });
    TARGETS.iter().map(describe).collect()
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
