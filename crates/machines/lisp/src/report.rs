//! The diagnostics of one compilation.

use asmlab_core::text::did_you_mean;
use asmlab_core::{Diagnostic, Sorting, Span};

const MOST_OF_A_KIND: usize = 100;

#[derive(Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    /// Includes those that were not kept.
    pub(crate) errors: usize,
    warnings: usize,
}

impl Report {
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= MOST_OF_A_KIND {
            self.diagnostics.push(diagnostic);
        }
    }

    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>, help: &str) {
        let help = (!help.is_empty()).then(|| help.to_owned());
        self.add(Diagnostic::error(span, message).with_optional_help(help));
    }

    /// "did you mean ...?", if one of `candidates` is close to `word`.
    pub(crate) fn suggest(&self, word: &str, candidates: &mut dyn Iterator<Item = &str>) -> Option<String> {
        // An error that is only counted deserves no work.
        (self.errors < MOST_OF_A_KIND).then(|| did_you_mean(word, candidates)).flatten()
    }

    pub(crate) fn in_source_order(mut self) -> Vec<Diagnostic> {
        self.diagnostics.order_by_key(Diagnostic::span);
        if self.errors > MOST_OF_A_KIND {
            let message = format!("only {MOST_OF_A_KIND} of the {} errors are shown", self.errors);
            self.diagnostics.push(Diagnostic::unplaced(message));
        }
        self.diagnostics
    }
}
