//! The names that files offer to one another.

use asmlab_core::{FileId, Meaning, Span};

use crate::symbols::{Definition, Scope, Unresolved};
use crate::{Assembler, Binding, Token, Value};

/// How a name is offered to other files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// This file must define it, and no other may offer it.
    Required,
    /// If this file does not define it, it refers to another file's.
    IfDefined,
    /// Another file's definition takes precedence.
    Weak,
}

impl<'a> Assembler<'a> {
    /// Defines a label for all files, unless one of them already has. Returns whether it did.
    pub fn define_shared(&mut self, name: Token<'a>, value: Value) -> bool {
        self.note_definition(name, |_| Meaning::Label(value.number as u32));
        let current = &mut self.symbols.entries.entry((Scope::Global, name.text)).or_default().current;
        let definition = Definition { weak: true, ..Definition::new(name, value, Binding::Label) };
        current.is_none() && current.replace(definition).is_none()
    }

    /// Notes a number that is needed before it is known, such as a size. `what` names it, and must hold a space,
    /// so that no name in a source can be the same.
    pub fn note(&mut self, what: &str, number: i64, span: Span) {
        let name = Token::made_up(self.keep(what), span);
        let definition = Definition::new(name, Value::constant(number), Binding::Constant);
        self.symbols.entries.entry((Scope::Global, name.text)).or_default().current = Some(definition);
    }

    /// The number noted under this name, above this line or further down.
    pub fn recall(&mut self, what: &str) -> Option<i64> {
        let entry = self.symbols.entries.entry((Scope::Global, self.keep(what))).or_default();
        entry.read().map(|definition| definition.value.number)
    }

    /// Offers a name of the current file to the others.
    pub fn export(&mut self, name: Token<'a>, how: Export) {
        let name = Token { text: self.canonical(name.text), ..name };
        let entry = self.symbols.entries.entry((self.symbols.scope, name.text)).or_default();
        if how == Export::Weak && !std::mem::replace(&mut entry.weak, true) {
            // Uses above this line took the file's own definition, so another pass must follow.
            entry.read_early = true;
        }
        self.symbols.exports.push((name, how));
    }

    /// The value of a global name, and the top-level file that defines it.
    pub fn global(&self, name: &'a str) -> Option<(Value, Option<FileId>)> {
        self.symbols.defined(Scope::Global, name).map(|definition| (definition.value, definition.home.file()))
    }

    pub fn global_span(&self, name: &'a str) -> Option<Span> {
        self.symbols.defined(Scope::Global, name).map(|definition| definition.span)
    }

    /// Whether a global name is used outside the file that defines it.
    pub fn is_imported(&self, name: &'a str) -> bool {
        self.symbols.entries.get(&(Scope::Global, name)).is_some_and(|entry| entry.imported)
    }

    /// The names that were used and that no file defines, each with the top-level file that used it.
    pub fn missing_names(&self) -> impl Iterator<Item = (&'a str, Option<FileId>)> {
        let is_missing = |used: &&Unresolved<'a>| {
            [used.scope, Scope::Global].iter().all(|&scope| self.symbols.defined(scope, used.key).is_none())
        };
        self.symbols.unresolved.iter().filter(is_missing).map(|used| (used.name.text, used.scope.file()))
    }

    /// Publishes the current file's exports.
    pub(crate) fn close_scope(&mut self) {
        let scope = self.symbols.scope;
        for (name, how) in std::mem::take(&mut self.symbols.exports) {
            let private =
                self.symbols.entries.get_mut(&(scope, name.text)).and_then(|entry| entry.current.as_mut());
            let Some(private) = private else {
                if how == Export::Required
                    && self.symbols.defined(Scope::Global, name.text).is_none_or(|d| d.home != Scope::Global)
                {
                    let help = self.did_you_mean(name.text, self.visible_names(scope, None));
                    let help = help.unwrap_or("only the file that defines a label names it as global".into());
                    self.report(
                        name.blame("is made global, but this file does not define it").with_help(help),
                    );
                }
                continue;
            };
            private.weak |= how == Export::Weak;
            let private = *private;
            let global = &mut self.symbols.entries.entry((Scope::Global, name.text)).or_default().current;
            match *global {
                Some(other) if other.home == scope || private.weak => {}
                Some(other) if !other.weak => {
                    let error = Token { span: private.span, ..name }.blame("is global in two files");
                    self.report(error.with_related(other.span, "also defined here"));
                }
                _ => *global = Some(private),
            }
        }
        for index in (0..self.symbols.unresolved.len()).rev() {
            let used = &self.symbols.unresolved[index];
            if used.scope != scope {
                break;
            }
            self.symbols.unresolved[index].late_equivalent = self.equivalent_span(used.name.text);
        }
        self.symbols.equivalents.extend(self.macros.equivalents.keys());
    }
}
