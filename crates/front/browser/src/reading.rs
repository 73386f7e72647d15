//! What an editor asks about a text, with offsets as JavaScript counts them.

use std::ops::Range;

use asmlab_core::{Colour, Sources, Span, Target};
use asmlab_ide::{Mark, Piece, explained_words};

use crate::protocol::{Diagnostic, ExplainedWord, Highlight, Place, Severity};

pub(crate) type Pieces = Vec<(Range<usize>, Piece)>;

pub(crate) fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub(crate) fn highlight(text: &str, pieces: &mut dyn FnMut(&str) -> Pieces) -> Vec<Highlight> {
    let (mut highlights, mut offset) = (Vec::new(), 0);
    for line in text.split('\n') {
        let mut done = 0;
        for (range, piece) in pieces(line) {
            let from = offset + units(&line[done..range.start]);
            (offset, done) = (from + units(&line[range.clone()]), range.end);
            highlights.extend(piece.class().map(|kind| Highlight { from, to: offset, kind }));
        }
        offset += units(&line[done..]) + 1;
    }
    highlights
}

pub(crate) fn help(target: &dyn Target, text: &str, line_number: usize) -> Vec<ExplainedWord> {
    let line = text.split('\n').nth(line_number.saturating_sub(1)).unwrap_or_default();
    let word = |(range, forms): (Range<usize>, _)| ExplainedWord {
        from: units(&line[..range.start]),
        to: units(&line[..range.end]),
        forms,
    };
    explained_words(target, text, line).into_iter().map(word).collect()
}

pub(crate) fn diagnostics(problems: &[asmlab_core::Diagnostic], sources: &Sources) -> Vec<Diagnostic> {
    problems.iter().map(|problem| diagnostic(problem, sources, 0)).collect()
}

pub(crate) fn unplaced(cause: String) -> Vec<Diagnostic> {
    diagnostics(&[asmlab_core::Diagnostic::unplaced(cause)], &Sources::default())
}

/// Its offsets count from the byte `start` of its file.
pub(crate) fn diagnostic(problem: &asmlab_core::Diagnostic, sources: &Sources, start: usize) -> Diagnostic {
    let (message, place) =
        (Mark::of(problem, sources).message, problem.span().map(|span| place_of(sources, span, start)));
    let others = problem.labels.iter().skip(1).filter(|_| start == 0);
    let related = others.map(|label| (label.text.clone(), place_of(sources, label.span, 0))).collect();
    let severity = if problem.is_error() { Severity::Error } else { Severity::Warning };
    Diagnostic { severity, message, rendered: problem.render(sources, Colour::On), place, related }
}

/// Likewise.
pub(crate) fn place_of(sources: &Sources, span: Span, start: usize) -> Place {
    let file = sources.file(span.file);
    let from = units(&file.text[start..span.start as usize]);
    Place { file: file.name.clone(), from, to: from + units(sources.text(span)) }
}
