//! What testing a book finds, as messages that point into its pages.

use std::collections::BTreeSet;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Sources, Span};

use crate::Book;
use crate::assertions::Spot;

/// How the test of a run block came out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Nothing, if it has passed.
    pub failures: Vec<String>,
    /// The assertion that the first of them is about.
    pub(crate) blamed: Option<Spot>,
    /// The assertions that the run came to.
    pub(crate) passed: Vec<Spot>,
}

impl Book {
    /// The error of a block that has failed, with the file that it points into.
    pub fn failure(&self, block: usize, verdict: &Verdict) -> Option<(Diagnostic, &Sources)> {
        let (first, others) = verdict.failures.split_first()?;
        let (span, sources) = self.find(block, verdict.blamed.as_ref());
        Some((others.iter().fold(Diagnostic::error(span, first), Diagnostic::with_note), sources))
    }

    /// Warns of each assertion outside the run blocks that none of the runs with these verdicts came to.
    pub fn unreached(&self, verdicts: &[Verdict]) -> Vec<(Diagnostic, &Sources)> {
        let passed: BTreeSet<_> = verdicts.iter().flat_map(|verdict| &verdict.passed).collect();
        let mut warnings = Vec::new();
        for (block, own) in self.workbook.blocks.iter().enumerate() {
            if own.run.is_some() || !own.text.contains(crate::assertions::WORD) {
                continue;
            }
            let image = self.workbook.image(block);
            for spot in image.assertions.within(image.spans.get(&block), &image.program.sources) {
                if !passed.contains(&spot) {
                    let (span, sources) = self.find(block, Some(&spot));
                    let message = format!("{} is not checked, as no run comes to it", quoted(&spot.text));
                    warnings.push((Diagnostic::warning(span, message), sources));
                }
            }
        }
        warnings
    }

    /// The places of the fences that ask to be run but name no machine, and so fail the book's test.
    pub fn unrunnable(&self) -> impl Iterator<Item = String> {
        self.pages.iter().flat_map(|page| {
            page.unrunnable.iter().map(|&line| page.report.sources.place(page.line_span(line)))
        })
    }

    /// An assertion on its page. A block's opening line stands in for one that an include has brought.
    fn find(&self, block: usize, spot: Option<&Spot>) -> (Span, &Sources) {
        let on_page = |Spot { file, line, text }: &Spot| {
            // A site's programs go without the book's folder.
            let is_named =
                |name: &String| name == file || file.strip_prefix(&self.workbook.root) == Some(name);
            let page = &self.pages[self.workbook.pages.iter().position(|page| is_named(&page.source))?];
            let whole = (*line <= page.text().lines().count()).then(|| page.line_span(*line))?;
            let start = whole.start as usize + page.report.sources.text(whole).find(text)?;
            Some((Span::new(whole.file, start..start + text.len()), &page.report.sources))
        };
        let own = &self.workbook.blocks[block];
        let page = &self.pages[own.page];
        spot.and_then(on_page).unwrap_or((page.line_span(own.line), &page.report.sources))
    }
}
