//! Edits that mend a mistake.
//!
//! A diagnostic's help quotes what to write. Each such text is tried in the places that the diagnostic marks, and those
//! that remove it are offered. So every suggestion of every assembler is a fix, and none is offered that does not work.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use crate::{Analysis, Edit, Place};

/// Each costs an assembly.
const MOST_TRIALS: usize = 6;

pub struct Fix {
    pub title: String,
    pub edit: Edit,
}

impl Analysis {
    pub fn fixes(&self, problem: &Diagnostic) -> Vec<Fix> {
        let help = problem.help.as_deref().unwrap_or_default();
        let mut texts = Vec::from_iter(help.split('`').skip(1).step_by(2));
        // A guess at a misspelling comes last in a help, and is the likeliest.
        let guesses = texts.len().min(help.ends_with('?').into());
        texts.rotate_right(guesses);
        let labels =
            problem.labels.iter().filter(|it| !self.program.sources.file(it.span.file).is_built_in());
        let fixes = texts.into_iter().flat_map(|text| {
            labels.clone().filter_map(move |label| self.fix_with(text, label.span, problem))
        });
        fixes.take(MOST_TRIALS).filter(|fix| self.is_mended_by(&fix.edit, problem)).collect()
    }

    fn fix_with(&self, text: &str, span: Span, problem: &Diagnostic) -> Option<Fix> {
        let (old, is_own) = (self.text(span), problem.span() == Some(span));
        let is_word = |text: &str| text.contains(char::is_alphanumeric);
        let is_statement = |text: &str| text.contains(char::is_whitespace);
        if is_statement(text) && !is_own {
            let line = self.line_at(Place::start_of(span));
            let edit = Edit { span: Span { end: line.start, ..line }, text: format!("        {text}\n") };
            return Some(Fix { title: format!("Add {} above {}", quoted(text), quoted(old)), edit });
        }
        let is_alike = is_word(text) == is_word(old) && is_statement(text) == is_statement(old);
        let title = format!("Change {} to {}", quoted(old), quoted(text));
        (is_alike && old != text && (is_own || !is_word(old)))
            .then(|| Fix { title, edit: Edit { span, text: text.to_owned() } })
    }

    fn is_mended_by(&self, edit: &Edit, problem: &Diagnostic) -> bool {
        let mended = self.after(std::slice::from_ref(edit));
        let alike =
            |it: &Self| it.diagnostics.iter().filter(|other| other.message == problem.message).count();
        // An error abandons its statement, which may have another further on.
        let is_at_edit = |span: Span| {
            span.file == edit.span.file
                && (edit.span.start..edit.span.start + edit.text.len() as u32).contains(&span.start)
        };
        let is_spelling = problem.help.as_ref().is_some_and(|help| help.ends_with('?'));
        let is_better = mended.diagnostics.len() < self.diagnostics.len()
            && mended.errors().count() <= self.errors().count();
        alike(&mended) < alike(self)
            && (is_better
                || is_spelling
                    && !mended
                        .errors()
                        .filter_map(Diagnostic::span)
                        .any(|it| is_at_edit(it) && it.range().len() <= edit.text.len()))
    }
}
