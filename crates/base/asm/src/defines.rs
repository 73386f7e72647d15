//! The constants that the settings give every file.

use asmlab_core::{FileId, RawFile, Span};

use crate::{Assembler, Binding, Kind, Token, Value};

impl<'a> Assembler<'a> {
    /// Writes them as a file of their own, at which messages can point.
    pub(crate) fn add_defines(&mut self, defines: &[(String, i64)]) {
        let text: String = defines.iter().map(|(name, number)| format!("{name}={number}\n")).collect();
        let Some(file) =
            (!text.is_empty()).then(|| self.program.sources.add(&RawFile::new("<defines>", text)))
        else {
            return;
        };
        self.defines = (1..)
            .zip(defines)
            .map(|(line, (name, number))| (self.name_on_line(file, line, name), *number))
            .collect();
    }

    fn name_on_line(&self, file: FileId, line: usize, name: &str) -> Token<'a> {
        let span = Span::new(file, self.program.sources.file(file).line_range(line));
        Token {
            kind: Kind::Name,
            text: self.keep(name),
            span,
            spaced: true,
            in_margin: true,
            statement: span.start,
        }
    }

    pub(crate) fn apply_defines(&mut self) {
        for (name, number) in self.defines.clone() {
            self.define(name, Value::constant(number), Binding::Constant);
        }
    }

    /// Where the settings define a name, if they do.
    pub fn defined_by_settings(&self, name: &str) -> Option<Span> {
        let canonical = self.syntax.canonical;
        self.defines.iter().find(|(own, _)| canonical(own.text) == canonical(name)).map(|(own, _)| own.span)
    }
}
