//! The names that a file defines, as a table of contents.

use asmlab_core::{FileId, Span};

use crate::{Analysis, Piece, Place, Role};

pub struct Heading {
    pub name: Span,
    pub role: Role,
    pub detail: String,
    /// From its line to the last with a word before the next heading.
    pub whole: Span,
    /// Its local labels, or its inner definitions.
    pub parts: Vec<Heading>,
}

impl Analysis {
    pub fn outline(&self, file: FileId) -> Vec<Heading> {
        let is_compiled = self.language(file).is_some();
        let is_listed = |&name: &Span| match is_compiled {
            _ if name.file != file => false,
            true => self.word_at(Place::start_of(name)).is_some_and(|word| word.piece == Piece::Label),
            false => !self.text(name).starts_with(|c: char| c.is_ascii_digit()),
        };
        let names = Vec::from_iter(self.names().definitions().filter(is_listed));
        let mut headings = Vec::<Heading>::new();
        for (index, &name) in names.iter().enumerate() {
            let (line, role) = (self.line_at(Place::start_of(name)), self.role_of(name));
            let next = names.get(index + 1).map(|&next| self.line_at(Place::start_of(next)).start);
            let rest = self.words_in(Span { end: next.unwrap_or(u32::MAX), ..line });
            let last = rest
                .iter()
                .rev()
                .find(|word| word.piece != Piece::Comment)
                .filter(|_| role != Role::Constant);
            let whole =
                Span { end: last.map_or(line, |word| self.line_at(Place::start_of(word.span))).end, ..line };
            let detail = self.about_meaning(name).unwrap_or_default().replace('`', "");
            let heading = Heading { name, role, detail, whole, parts: Vec::new() };
            let is_local = if is_compiled {
                !self.text(line).starts_with('(')
            } else {
                self.text(name).starts_with('.')
            };
            match headings.last_mut().filter(|outer| is_local && outer.role == Role::Code) {
                Some(outer) => {
                    outer.whole.end = whole.end;
                    outer.parts.push(heading);
                }
                None => headings.push(heading),
            }
        }
        headings
    }
}
