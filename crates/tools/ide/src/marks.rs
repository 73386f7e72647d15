//! Diagnostics, as an editor marks them in a text.

use std::ops::Range;

use asmlab_core::{Diagnostic, SourceFile, Sources};

/// A problem, and the text to underline for it.
pub struct Mark<'s> {
    /// The problem, with its notes and help on further lines.
    pub message: String,
    pub place: Option<(&'s SourceFile, Range<usize>)>,
}

impl<'s> Mark<'s> {
    pub fn of(problem: &Diagnostic, sources: &'s Sources) -> Self {
        let label = problem.labels.first().map(|label| &label.text).filter(|text| !text.is_empty());
        let lines = [&problem.message].into_iter().chain(label).chain(&problem.notes).chain(&problem.help);
        let place = problem.span().map(|span| (sources.file(span.file), span.range()));
        Self { message: lines.cloned().collect::<Vec<_>>().join("\n"), place }
    }
}
