//! Giving a name another spelling, everywhere.

use asmlab_core::Span;
use asmlab_core::text::quoted;

use crate::{Analysis, Edit, Place};

impl Analysis {
    /// The part of the word at a place that a renaming would change. The error is a cause, for a message.
    pub fn renamable(&self, place: Place) -> Result<Span, String> {
        let (span, defined) = self.name_at(place).ok_or("there is no name here that the program defines")?;
        let name = quoted(self.text(span));
        if self.program.sources.file(defined.file).is_built_in() {
            return Err(format!("{name} is not defined in the program's own files"));
        } else if self.text(defined).starts_with(|c: char| c.is_ascii_digit()) {
            return Err(format!("{name} is a numeric label, which has no name to change"));
        }
        Ok(self.own_part(span, defined))
    }

    /// It is tried first, and refused if the program would change. The error is a cause, for a message.
    pub fn rename(&self, place: Place, name: &str) -> Result<Vec<Edit>, String> {
        self.renamable(place)?;
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || ",:;#()[]\"'".contains(c)) {
            return Err(format!("{} cannot be a name", quoted(name)));
        }
        let defined = self.definition(place).into_iter();
        let spans = defined.flat_map(|it| self.occurrences(it).map(move |span| self.own_part(span, it)));
        let mut edits = Vec::from_iter(spans.map(|span| Edit { span, text: name.to_owned() }));
        edits.dedup_by(|later, earlier| {
            later.span.file == earlier.span.file && later.span.start < earlier.span.end
        });
        let renamed = self.after(&edits);
        if renamed.errors().count() > self.errors().count() {
            let is_new = |message: &&String| self.errors().all(|old| old.message != **message);
            let cause = renamed.errors().map(|error| &error.message).find(is_new).cloned();
            Err(format!("with that name, {}", cause.unwrap_or("the program has more errors".to_owned())))
        } else if renamed.errors().count() == self.errors().count() && !renamed.makes_the_same_as(self) {
            Err(format!("with the name {}, it would be another program", quoted(name)))
        } else {
            Ok(edits)
        }
    }

    /// An occurrence, without any module or record before the name.
    fn own_part(&self, occurrence: Span, definition: Span) -> Span {
        let (text, length) = (self.text(occurrence), self.text(definition).trim_start_matches('@').len());
        let before = text.floor_char_boundary(text.len().saturating_sub(length));
        Span { start: occurrence.start + before as u32, ..occurrence }
    }
}
