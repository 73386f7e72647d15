//! Laying a source out. Only white space changes, and the result is assembled to see that nothing else has.

mod assembly;
mod lists;

use asmlab_core::{FileId, Span};

use crate::{Analysis, Edit};

/// What an editor fills gaps with.
#[derive(Clone, Copy)]
pub enum Indent {
    Spaces,
    /// With a stop every so many columns.
    Tabs(usize),
}

impl Analysis {
    /// An edit for each line that changes. The error is a cause, for a message.
    pub fn format(&self, file: FileId, indent: Indent) -> Result<Vec<Edit>, String> {
        let attempts = match self.language(file) {
            Some(_) => vec![self.indented_lists(file)],
            // A macro may make a string of its arguments, spaces and all.
            None => [true, false].map(|spaces_commas| self.in_columns(file, indent, spaces_commas)).into(),
        };
        let edits = |lines: Vec<String>| {
            let edits =
                (1..).zip(lines).filter_map(|(number, text)| self.change(self.line(file, number), &text));
            Vec::from_iter(edits)
        };
        let is_harmless = |edits: &Vec<Edit>| {
            edits.is_empty() || {
                let formatted = self.after(edits);
                formatted.makes_the_same_as(self) && formatted.errors().count() == self.errors().count()
            }
        };
        let cause = "the file is left as it is, because its white space matters to what it assembles to";
        attempts.into_iter().map(edits).find(is_harmless).ok_or(cause.to_owned())
    }

    /// It leaves out the end that stays the same, so that a cursor there keeps its place.
    fn change(&self, line: Span, new: &str) -> Option<Edit> {
        let old = self.text(line);
        let same = old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b);
        let kept: usize = same.map(|(it, _)| it.len_utf8()).sum();
        let edit = Edit {
            span: Span { end: line.end - kept as u32, ..line },
            text: new[..new.len() - kept].to_owned(),
        };
        (old != new).then_some(edit)
    }
}
