//! Diagnostics as text, in the style of rustc.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::{pasting_advice, printable};
use crate::{Diagnostic, FileId, Severity, Sources, encoding};

/// Whether text carries ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Plain text.
    Off,
    /// ANSI escape sequences.
    On,
}

impl Diagnostic {
    /// The diagnostic with its source lines, without a final line feed.
    pub fn render(&self, sources: &Sources, colour: Colour) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut files: Vec<FileId> = Vec::new();
        for label in &self.labels {
            if !files.contains(&label.span.file) {
                files.push(label.span.file);
            }
        }
        let group = Group::with_title(level.primary_title(printable(&self.message)))
            .elements(files.into_iter().map(|file| self.snippet(sources, file)))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(printable(note))))
            .elements(self.help.iter().map(|help| Level::HELP.message(printable(help))))
            .elements(self.pasting_advice(sources).map(|advice| Level::HELP.message(advice)));
        let renderer = if colour == Colour::On { Renderer::styled() } else { Renderer::plain() };
        let mut rendered = renderer.render(&[group]);
        if self.labels.is_empty() {
            // The renderer starts the margin of the source lines under the title, even if there are none.
            let margin = self.message.split('\n').count();
            let mut lines: Vec<_> = rendered.split('\n').collect();
            if margin < lines.len() {
                lines.remove(margin);
            }
            rendered = lines.join("\n");
        }
        // The renderer makes the source's ASCII controls visible, but lets these through.
        rendered.replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "\u{fffd}")
    }

    /// Whichever reader stumbled over a word processor's character or an unreadable one, that is the likely cause.
    fn pasting_advice(&self, sources: &Sources) -> Option<&'static str> {
        let span = self.span().filter(|_| self.is_error())?;
        let file = sources.file(span.file);
        let text = &file.text;
        if let Some(advice) = encoding::advice(&text[file.line_range(file.line_of(span.start))]) {
            return Some(advice);
        }
        if text.get(span.start as usize..)?.starts_with('\u{a0}') {
            return Some("this is a non-breaking space: type a plain one");
        }
        let code = text.get(span.range())?.split(['"', ';', '#', '\n']).next()?;
        code.chars().find_map(pasting_advice).filter(|&advice| self.help.as_deref() != Some(advice))
    }

    fn snippet<'a>(&'a self, sources: &'a Sources, id: FileId) -> Snippet<'a, Annotation<'a>> {
        let file = sources.file(id);
        let labels = || self.labels.iter().enumerate().filter(|(_, label)| label.span.file == id);
        let first = labels().map(|(_, label)| file.line_of(label.span.start)).min().unwrap_or(1);
        let last = labels().map(|(_, label)| file.line_of(label.span.end)).max().unwrap_or(1);
        let start = file.line_range(first).start;
        let annotations = labels().map(|(index, label)| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let range = label.span.range();
            let text = (!label.text.is_empty()).then(|| printable(&label.text));
            kind.span(range.start - start..range.end - start).label(text)
        });
        Snippet::source(&file.text[start..file.line_range(last).end])
            .line_start(first)
            .path(printable(&file.name))
            .annotations(annotations)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_with_no_source_has_no_empty_margin() {
        let plain = |diagnostic: Diagnostic| diagnostic.render(&Sources::default(), Colour::Off);
        assert_eq!(plain(Diagnostic::unplaced("it loops")), "error: it loops");
        assert_eq!(
            plain(Diagnostic::unplaced("it loops").with_help("end it")),
            "error: it loops\n = help: end it"
        );
    }
}
