//! Keeping the teacher's files out of what a student reads.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, FileId, Sources};

/// Who reads a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Teacher,
    Student,
}

/// A diagnostic without its lines from the `secret` files.
pub(crate) fn censored(diagnostic: &Diagnostic, sources: &Sources, secret: &[FileId]) -> Diagnostic {
    let mut open = diagnostic.clone();
    open.labels.retain(|label| !secret.contains(&label.span.file));
    for span in diagnostic.labels.iter().map(|label| label.span).filter(|span| secret.contains(&span.file)) {
        let (file, line) = (sources.file(span.file), sources.line_of(span));
        let texts = [&mut open.message].into_iter().chain(&mut open.notes).chain(&mut open.help);
        for text in texts.chain(open.labels.iter_mut().map(|label| &mut label.text)) {
            *text = without_quotations(text, &file.text[file.line_range(line)]);
        }
        if Some(span) == diagnostic.span() {
            open.notes.push(format!("this is at line {line} of the teacher's {}", quoted(&file.name)));
        }
    }
    open
}

/// A message may name one word of the line, such as a label that the student must define, but quote no more.
fn without_quotations(message: &str, line: &str) -> String {
    let words =
        |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let is_quotation = |part| {
        words(part).filter(|word| words(line).any(|own| own == *word)).count() > 1 || part == line.trim()
    };
    let shown = |(index, part)| if index % 2 == 1 && is_quotation(part) { "…" } else { part };
    message.split('`').enumerate().map(shown).collect::<Vec<_>>().join("`")
}
