//! The constants that the settings give every file.

use asmlab_core::{RawFile, Span};

use crate::{Assembler, Binding, Token, Value};

impl Assembler<'_> {
    /// Writes them as a file of their own, at which messages can point.
    pub(crate) fn add_defines(&mut self, defines: &[(String, i64)]) {
        if defines.is_empty() {
            return;
        }
        let text: String = defines.iter().map(|(name, number)| format!("{name}={number}\n")).collect();
        let file = self.program.sources.add(&RawFile::new("<defines>", text));
        for (line, (name, number)) in (1..).zip(defines) {
            let span = Span::new(file, self.program.sources.file(file).line_range(line));
            self.defines.push((Token::made_up(self.keep(name), span), *number));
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
