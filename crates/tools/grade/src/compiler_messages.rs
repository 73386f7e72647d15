//! A compiler's messages as diagnostics, so that they have places and keep the teacher's lines secret like any other.

use asmlab_core::{Diagnostic, RawFile, Sources, Span};
use asmlab_project::Compiled;

/// The lines that only lead up to a message, or sum some up.
const FILLERS: [&str; 6] = [
    "In file included",
    ">>>",
    "compilation terminated",
    "collect2",
    "clang: error: ld",
    "cc1: all warnings",
];

/// The errors and warnings about `files`. The files that they point at join `sources`.
pub(crate) fn diagnostics(compiled: &Compiled, files: &[RawFile], sources: &mut Sources) -> Vec<Diagnostic> {
    let mut all: Vec<Diagnostic> = Vec::new();
    for line in compiled.messages.lines() {
        let is_filler = line.starts_with(' ') || FILLERS.iter().any(|start| line.starts_with(start));
        if is_filler || line.is_empty() || line.ends_with(':') || line.ends_with(" generated.") {
            continue;
        }
        // The linker starts with its own path, and may name an object before the source.
        let line = ["/ld: ", "ld.exe: ", "ld.lld: "]
            .iter()
            .find_map(|it| line.split_once(it))
            .map_or(line, |it| it.1);
        let placed = line.split_once(": ").and_then(|(place, rest)| {
            let (path, number) = place.split_once(".o:").map_or(place, |it| it.1).rsplit_once(':')?;
            Some((span_of(compiled.source(files, path)?, number.parse().ok()?, sources)?, rest))
        });
        let (span, text) = placed.map_or((None, line), |(span, rest)| (Some(span), rest));
        let after =
            |kinds: &[&str]| kinds.iter().find_map(|kind| text.strip_prefix(kind)).map(with_our_quotes);
        if let Some(note) = after(&["note: ", "Info: "]) {
            let Some(last) = all.pop() else { continue };
            all.push(match span.filter(|_| last.span().is_some()) {
                Some(span) => last.with_related(span, note),
                None => last.with_note(note),
            });
            continue;
        } else if span.is_none() && text.contains(": note: ") {
            continue;
        }
        let warning = after(&["warning: ", "Warning: "]);
        let is_warning = warning.is_some() || (span.is_none() && text.contains(": warning: "));
        let message =
            warning.or(after(&["error: ", "Error: ", "fatal error: "])).unwrap_or(with_our_quotes(text));
        let error =
            span.into_iter().fold(Diagnostic::unplaced(message), |it, span| it.with_related(span, ""));
        all.push(if is_warning { error.into_warning() } else { error });
    }
    all
}

/// A line of a file, without the blanks before it.
fn span_of(file: &RawFile, line: usize, sources: &mut Sources) -> Option<Span> {
    let known = sources.files().find(|(_, known)| known.name == file.name).map(|(id, _)| id);
    let id = known.unwrap_or_else(|| sources.add(file));
    let source = sources.file(id);
    let range = (1..=source.lines()).contains(&line).then(|| source.line_range(line))?;
    Some(Span::new(id, range.end - source.text[range.clone()].trim_start().len()..range.end))
}

/// Only what stands between backticks is known to be quoted from a source.
fn with_our_quotes(text: &str) -> String {
    let is_apostrophe = |at: usize| {
        text[..at].ends_with(char::is_alphabetic) && text[at + 1..].starts_with(char::is_alphabetic)
    };
    text.char_indices().map(|(at, c)| if c == '\'' && !is_apostrophe(at) { '`' } else { c }).collect()
}
