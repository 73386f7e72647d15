//! Symbols: one private scope for each top-level file, and a global one.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, ExpansionId, FileId, Span, Symbol};
use rustc_hash::FxHashMap;

use crate::{Assembler, Token, Value};

/// Comes between a numeric label and its serial number. No source can spell it in a name.
const SERIAL: char = '\u{2}';

/// How a name is tied to its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// It names a place in the program.
    Label,
    /// It is given a value once.
    Constant,
    /// It may be given another value later.
    Variable,
}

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

/// A top-level file, or `None` for the global scope.
type Scope = Option<FileId>;

#[derive(Clone, Copy)]
struct Definition {
    value: Value,
    span: Span,
    binding: Binding,
    weak: bool,
    /// The top-level file that made it.
    home: Scope,
}

#[derive(Default)]
struct Entry {
    current: Option<Definition>,
    /// The definition at the end of the last pass.
    previous: Option<Definition>,
    /// Whether this pass relied on `previous`.
    read_early: bool,
    /// Whether another file than its own used it.
    imported: bool,
    /// Whether another file's definition takes precedence.
    weak: bool,
}

impl Entry {
    fn read(&mut self) -> Option<Definition> {
        if self.current.is_none_or(|definition| definition.weak) {
            self.read_early = true;
            return self.previous;
        }
        self.current
    }
}

struct Unresolved<'a> {
    name: Token<'a>,
    scope: Scope,
    expansion: Option<ExpansionId>,
    /// Where the file makes the name an equivalent, too late for this use.
    late_equivalent: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Symbols<'a> {
    entries: FxHashMap<(Scope, &'a str), Entry>,
    scope: Scope,
    exports: Vec<(Token<'a>, Export)>,
    /// How often each numeric label has been defined in this file.
    serials: FxHashMap<&'a str, u32>,
    unresolved: Vec<Unresolved<'a>>,
    /// The names of equivalents, which an undefined name may be a misspelling of.
    equivalents: Vec<&'a str>,
}

impl<'a> Symbols<'a> {
    pub(crate) fn begin_pass(&mut self) {
        for entry in self.entries.values_mut() {
            *entry = Entry { previous: entry.current, weak: entry.weak, ..Entry::default() };
        }
        self.unresolved.clear();
        self.equivalents.clear();
    }

    pub(crate) fn begin_file(&mut self, file: FileId) {
        self.scope = Some(file);
        self.serials.clear();
    }

    /// The first symbol that this pass used early and then gave another value.
    pub(crate) fn unsettled(&self) -> Option<(Span, &'a str)> {
        let value = |definition: Option<Definition>| definition.map(|definition| definition.value);
        let changed = self
            .entries
            .iter()
            .filter(|(_, entry)| entry.read_early && value(entry.current) != value(entry.previous));
        changed.filter_map(|(&(_, name), entry)| Some((entry.current.or(entry.previous)?.span, name))).min()
    }

    fn find(&mut self, name: &'a str) -> Option<Value> {
        let private = self.entries.entry((self.scope, name)).or_default().read();
        if private.is_some_and(|definition| !definition.weak) {
            return private.map(|definition| definition.value);
        }
        let entry = self.entries.entry((None, name)).or_default();
        let global = entry.read();
        entry.imported |= global.is_some_and(|definition| definition.home != self.scope);
        global.map(|definition| definition.value)
    }

    fn defined(&self, scope: Scope, name: &'a str) -> Option<Definition> {
        self.entries.get(&(scope, name))?.current
    }

    pub(crate) fn labels(&self) -> Vec<Symbol> {
        let mut labels: Vec<(Span, Symbol)> = (self.entries.iter())
            .filter_map(|(&(scope, name), entry)| {
                let definition =
                    entry.current.filter(|d| d.binding == Binding::Label && !name.contains(SERIAL))?;
                let exported = self.defined(None, name).is_some_and(|global| global.span == definition.span);
                let symbol = Symbol {
                    name: name.to_owned(),
                    address: definition.value.number as u32,
                    global: exported,
                };
                (scope.is_none() || !exported).then_some((definition.span, symbol))
            })
            .collect();
        labels.sort_unstable_by(|(a_span, a), (b_span, b)| {
            (a.address, a_span, &a.name).cmp(&(b.address, b_span, &b.name))
        });
        labels.into_iter().map(|(_, symbol)| symbol).collect()
    }
}

impl<'a> Assembler<'a> {
    /// The value of a name. One that is never defined is reported at the end.
    pub fn lookup(&mut self, name: Token<'a>) -> Value {
        self.symbols.find(name.text).unwrap_or_else(|| {
            let (scope, expansion) = (self.symbols.scope, self.input.expansion());
            self.symbols.unresolved.push(Unresolved { name, scope, expansion, late_equivalent: None });
            Value::UNKNOWN
        })
    }

    /// The value of a name that need not exist, wherever it is defined.
    pub fn try_lookup(&mut self, name: &'a str) -> Option<Value> {
        self.symbols.find(name)
    }

    /// Whether a name has been defined above this line.
    pub fn is_defined_above(&self, name: &'a str) -> bool {
        self.layout.is_floating(name)
            || [self.symbols.scope, None].iter().any(|&scope| self.symbols.defined(scope, name).is_some())
    }

    /// Defines a name in the current file.
    pub fn define(&mut self, name: Token<'a>, value: Value, binding: Binding) {
        let home = self.symbols.scope;
        let Entry { current, weak, .. } = self.symbols.entries.entry((home, name.text)).or_default();
        let definition = Definition { value, span: name.span, binding, weak: *weak, home };
        match *current {
            Some(first) if first.binding != Binding::Variable || binding != Binding::Variable => {
                let error = Diagnostic::error(name.span, format!("{} is defined twice", quoted(name.text)));
                self.report(if first.span == name.span {
                    error.with_note("this line is read more than once")
                } else {
                    error.with_related(first.span, "first defined here")
                });
            }
            _ => *current = Some(definition),
        }
    }

    /// Defines a label for all files, unless one of them already has. Returns whether it did.
    pub fn define_shared(&mut self, name: Token<'a>, value: Value) -> bool {
        let current = &mut self.symbols.entries.entry((None, name.text)).or_default().current;
        let definition =
            Definition { value, span: name.span, binding: Binding::Label, weak: true, home: None };
        current.is_none() && current.replace(definition).is_none()
    }

    /// Offers a name of the current file to the others.
    pub fn export(&mut self, name: Token<'a>, how: Export) {
        let entry = self.symbols.entries.entry((self.symbols.scope, name.text)).or_default();
        if how == Export::Weak && !std::mem::replace(&mut entry.weak, true) {
            // Uses above this line took the file's own definition, so another pass must follow.
            entry.read_early = true;
        }
        self.symbols.exports.push((name, how));
    }

    /// The value of a global name, and the top-level file that defines it.
    pub fn global(&self, name: &'a str) -> Option<(Value, Option<FileId>)> {
        self.symbols.defined(None, name).map(|definition| (definition.value, definition.home))
    }

    /// Whether a global name is used outside the file that defines it.
    pub fn is_imported(&self, name: &'a str) -> bool {
        self.symbols.entries.get(&(None, name)).is_some_and(|entry| entry.imported)
    }

    /// The names that were used and that no file defines, each with the top-level file that used it.
    pub fn missing_names(&self) -> impl Iterator<Item = (&'a str, Option<FileId>)> {
        let is_missing = |used: &&Unresolved<'a>| {
            [used.scope, None].iter().all(|&scope| self.symbols.defined(scope, used.name.text).is_none())
        };
        self.symbols.unresolved.iter().filter(is_missing).map(|used| (used.name.text, used.scope))
    }

    /// The name under which to define the next label called `digits`, which `1b` and `1f` refer to.
    pub fn next_numeric_label(&mut self, digits: Token<'a>) -> Token<'a> {
        let serial = self.symbols.serials.entry(digits.text).or_default();
        *serial += 1;
        let name = format!("{}{SERIAL}{serial}", digits.text);
        Token { text: self.keep(&name), ..digits }
    }

    /// The value of `1b` or `1f`; `None` if the token is not of that form.
    pub(crate) fn numeric_label(&mut self, token: Token<'a>) -> Option<Value> {
        let digits = token
            .text
            .strip_suffix(['b', 'f'])
            .filter(|digits| digits.bytes().all(|b| b.is_ascii_digit()))?;
        let forward = token.text.ends_with('f');
        let serial = self.symbols.serials.get(digits).copied().unwrap_or(0) + u32::from(forward);
        self.extension(token.span, "numeric labels");
        let name = self.keep(&format!("{digits}{SERIAL}{serial}"));
        Some(self.symbols.find(name).unwrap_or_else(|| {
            let side = if forward { "after" } else { "before" };
            self.report(Diagnostic::error(
                token.span,
                format!("there is no label `{digits}:` {side} this line"),
            ));
            Value::UNKNOWN
        }))
    }

    /// Publishes the current file's exports.
    pub(crate) fn close_scope(&mut self) {
        let scope = self.symbols.scope;
        for (name, how) in std::mem::take(&mut self.symbols.exports) {
            let private =
                self.symbols.entries.get_mut(&(scope, name.text)).and_then(|entry| entry.current.as_mut());
            let Some(private) = private else {
                if how == Export::Required
                    && self.symbols.defined(None, name.text).is_none_or(|d| d.home.is_some())
                {
                    let help = self.did_you_mean(name.text, self.visible_names(scope));
                    let error = Diagnostic::error(
                        name.span,
                        format!("{} is made global, but this file does not define it", quoted(name.text)),
                    );
                    self.report(error.with_help(
                        help.unwrap_or("only the file that defines a label names it as global".into()),
                    ));
                }
                continue;
            };
            private.weak |= how == Export::Weak;
            let private = *private;
            let global = &mut self.symbols.entries.entry((None, name.text)).or_default().current;
            match *global {
                Some(other) if other.home == scope || private.weak => {}
                Some(other) if !other.weak => {
                    let error = Diagnostic::error(
                        private.span,
                        format!("{} is global in two files", quoted(name.text)),
                    );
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
        let equivalents: Vec<&str> = self.equivalent_names().collect();
        self.symbols.equivalents.extend(equivalents);
    }

    fn visible_names(&self, from: Scope) -> impl Iterator<Item = &'a str> {
        let visible = self.symbols.entries.iter().filter(move |&(&(scope, name), entry)| {
            (scope.is_none() || scope == from) && entry.current.is_some() && !name.contains(SERIAL)
        });
        visible.map(|(&(_, name), _)| name).chain(self.symbols.equivalents.iter().copied())
    }

    /// Reports the names that have no value after the last pass. `hint` may know why.
    pub(crate) fn report_undefined(&mut self, hint: impl Fn(&str) -> Option<String>) {
        let mut reported = rustc_hash::FxHashSet::default();
        for used in std::mem::take(&mut self.symbols.unresolved) {
            if self.reports.is_full() || !reported.insert(used.name.span) {
                continue;
            }
            let name = used.name.text;
            let error = Diagnostic::error(used.name.span, format!("{} is not defined", quoted(name)));
            let elsewhere = (self.symbols.entries.iter())
                .filter(|((_, other), _)| *other == name)
                .filter_map(|(_, entry)| Some(entry.current?.span))
                .min();
            let error = if let Some(span) = used.late_equivalent {
                error
                    .with_related(span, "this applies only from its own line on")
                    .with_help("move the definition above its first use")
            } else if let Some(span) = elsewhere {
                error
                    .with_related(span, "this one is private to its file")
                    .with_help(format!("make it global there, with `.globl {name}`"))
            } else {
                error.with_optional_help(
                    hint(name).or_else(|| self.did_you_mean(name, self.visible_names(used.scope))),
                )
            };
            self.reports.add(error.with_chain(&self.program.expansions, used.expansion));
        }
        if !self.reports.has_errors() {
            let definitions =
                self.symbols.entries.iter().filter_map(|(&(_, name), entry)| Some((name, entry.current?)));
            if let Some((span, name)) =
                definitions.filter(|(_, d)| !d.value.known).map(|(name, d)| (d.span, name)).min()
            {
                self.reports.add(Diagnostic::error(
                    span,
                    format!("the value of {} goes round in a circle", quoted(name)),
                ));
            }
        }
    }
}
