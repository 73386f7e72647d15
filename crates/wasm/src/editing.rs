//! Projects and their diagnostics. JavaScript counts offsets in UTF-16 units.

use asmlab_book::Detached;
use asmlab_core::encoding::{self, UTF_8, bytes_of};
use asmlab_core::text::quoted;
use asmlab_core::{
    AssembleOptions, Assembly, Colour, Diagnostic, Encoding, MemoryLoader, RawFile, Sources, Span, Target,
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
    /// The one that it was opened in, unless that is UTF-8.
    encoding: Option<String>,
}

impl File {
    pub(crate) fn raw(&self) -> RawFile {
        let own = self.encoding().and_then(|encoding| Some((encoding, bytes_of(encoding, &self.text)?)));
        let (encoding, bytes) = own.unwrap_or((UTF_8, self.text.as_bytes().into()));
        RawFile { encoding: Some(encoding), ..RawFile::new(&self.name, bytes) }
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        encoding::named(self.encoding.as_deref()?).ok().map(Encoding::output_encoding)
    }

    /// The first character that its encoding lacks, which would change the bytes of all its strings.
    fn misfit(&self, sources: &Sources) -> Option<Diagnostic> {
        let encoding = self.encoding().filter(|&encoding| bytes_of(encoding, &self.text).is_none())?;
        let (id, source) = sources.files().find(|(_, source)| source.name == self.name)?;
        let mut beyond_ascii = source.text.match_indices(|character: char| !character.is_ascii());
        let (start, character) =
            beyond_ascii.find(|(_, character)| bytes_of(encoding, character).is_none())?;
        let message = format!("this file is in {}, which has no {}", encoding.name(), quoted(character));
        let error = Diagnostic::error(Span::new(id, start..start + character.len()), message);
        Some(error.with_help("remove it, or convert the file to UTF-8 under ⋯"))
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
        let mut assembly = asmlab_registry::assemble(target, &[source], &loader, &options);
        assembly
            .diagnostics
            .extend(self.files.iter().filter_map(|file| file.misfit(&assembly.program.sources)));
        assembly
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

/// A byte order mark overrules `encoding`. The error is a cause, for a message.
pub(crate) fn open(name: String, bytes: Vec<u8>, encoding: &str) -> Result<Value, String> {
    let file = RawFile { name, bytes, encoding: Some(encoding::named(encoding)?) };
    let (text, encoding) = encoding::decode_as(&file.bytes, file.encoding);
    Ok(
        json!({ "text": text, "encoding": encoding.name(), "machine": detect(&[file]).ok().map(Target::name) }),
    )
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
