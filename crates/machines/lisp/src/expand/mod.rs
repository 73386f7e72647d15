//! Forms to a [`Tree`]: checks their shapes, resolves names, and puts definitions in order.

mod bodies;
mod declarations;
mod expressions;
mod loops;
mod order;
mod patterns;
mod type_names;

use std::collections::BTreeMap;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Sources, Span};
use rustc_hash::FxHashMap;

use self::type_names::TypeNames;
use crate::library::HIDDEN;
use crate::reader::{Datum, Form};
use crate::report::Report;
use crate::tree::{Builtin, Expression, Id, Kind, Variable};
use crate::types::Types;
use crate::vocabulary::{self, BOOLEANS, BUILTINS, SPECIAL_FORMS, name_in};

pub(crate) struct Expander<'s> {
    sources: &'s Sources,
    types: &'s mut Types,
    report: &'s mut Report,
    /// From each use of a name to its definition.
    references: &'s mut BTreeMap<Span, Span>,
    variables: Vec<Variable>,
    /// The variables before this one are the library's.
    first_own_variable: Id,
    /// Every binding in scope, the innermost last.
    scope: Vec<Binding<'s>>,
    /// For each name, its innermost place in `scope`.
    visible: FxHashMap<&'s str, usize>,
    /// The bodies being expanded, the innermost last: for each item so far, the items that it names.
    bodies: Vec<Vec<Vec<usize>>>,
    made_names: &'s MadeNames,
    type_names: TypeNames<'s>,
}

struct Binding<'s> {
    name: &'s str,
    meaning: Meaning,
    definition: Option<Span>,
    /// The binding of the same name that this one hides.
    hides: Option<usize>,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// If a `define` made it, with the numbers of its body and of its item there.
    Variable(Id, Option<(usize, usize)>),
    Builtin(Builtin),
}

impl<'s> Expander<'s> {
    pub(crate) fn new(
        sources: &'s Sources,
        types: &'s mut Types,
        report: &'s mut Report,
        references: &'s mut BTreeMap<Span, Span>,
        made_names: &'s MadeNames,
    ) -> Self {
        let mut expander = Self {
            sources,
            types,
            report,
            references,
            made_names,
            variables: Vec::new(),
            first_own_variable: 0,
            scope: Vec::new(),
            visible: FxHashMap::default(),
            bodies: Vec::new(),
            type_names: TypeNames::new(),
        };
        let builtins = BUILTINS.iter().map(|&(usage, _, builtin)| (name_in(usage), builtin));
        let booleans = BOOLEANS.map(|(name, constructor)| (name, Builtin::Construct(constructor)));
        for (name, builtin) in
            builtins.chain(booleans).chain([("%cast", Builtin::Cast), ("%parts", Builtin::Parts)])
        {
            expander.push_binding(name, Meaning::Builtin(builtin), None);
        }
        expander
    }

    fn name(&self, form: &Form) -> Option<&'s str> {
        matches!(form.datum, Datum::Name).then(|| self.sources.text(form.span))
    }

    fn is_word(&self, form: &Form, word: &str) -> bool {
        self.name(form) == Some(word)
    }

    /// The name with which a list starts, and the rest of it.
    fn headed(&self, form: &'s Form) -> Option<(&'s str, &'s [Form])> {
        let (head, operands) = form.items()?.split_first()?;
        Some((self.name(head)?, operands))
    }

    fn push_binding(&mut self, name: &'s str, meaning: Meaning, definition: Option<Span>) {
        let hides = self.visible.insert(name, self.scope.len());
        self.scope.push(Binding { name, meaning, definition, hides });
    }

    /// Binds a name that must differ from all those bound since the scope had length `mark`.
    fn bind(&mut self, name: &'s str, span: Span, meaning: Meaning, mark: usize) {
        if name.starts_with(['#', ':']) || name == "." {
            let help = vocabulary::advice_on_foreign(name).unwrap_or_default();
            return self.report.error(span, format!("{} cannot be a name", quoted(name)), &help);
        }
        let earlier = self.visible.get(name).filter(|&&place| place >= mark);
        if let Some(first) = earlier.and_then(|&place| self.scope[place].definition) {
            self.defined_twice(name, span, first);
        }
        self.push_binding(name, meaning, Some(span));
    }

    fn defined_twice(&mut self, name: &str, again: Span, first: Span) {
        let error = Diagnostic::error(again, format!("{} is defined twice", quoted(name)));
        self.report.add(error.with_related(first, "first here"));
    }

    fn new_variable(&mut self, name: Option<Span>) -> Id {
        self.variables.push(Variable { name, ..Variable::TEMPORARY });
        self.variables.len() - 1
    }

    fn bind_variable(&mut self, name: Span, mark: usize) -> Id {
        let id = self.new_variable(Some(name));
        self.bind(self.sources.text(name), name, Meaning::Variable(id, None), mark);
        id
    }

    fn leave_scope(&mut self, mark: usize) {
        for binding in self.scope.drain(mark..).rev() {
            match binding.hides {
                Some(hidden) => self.visible.insert(binding.name, hidden),
                None => self.visible.remove(binding.name),
            };
        }
    }

    /// What the name at `span` means, noting that it is used.
    fn look_up(&mut self, span: Span) -> Option<Meaning> {
        let binding = &self.scope[*self.visible.get(self.sources.text(span))?];
        self.references.extend(binding.definition.map(|definition| (span, definition)));
        if let Meaning::Variable(_, Some((body, item))) = binding.meaning
            && let Some(uses) = self.bodies[body].last_mut()
        {
            uses.push(item);
        }
        Some(binding.meaning)
    }

    fn undefined(&mut self, span: Span) {
        let name = self.sources.text(span);
        if let Some(usage) = vocabulary::special_form_usage(name) {
            return self.report.error(span, format!("`{name}` is not a value"), &format!("write `{usage}`"));
        }
        let special_forms = SPECIAL_FORMS.iter().map(|(usage, _)| name_in(usage));
        let help = vocabulary::advice_on_foreign(name)
            .or_else(|| self.report.suggest(name, &mut self.visible.keys().copied().chain(special_forms)));
        self.report.error(span, format!("{} is not defined", quoted(name)), &help.unwrap_or_default());
    }

    /// Reports a special form of the wrong shape.
    fn malformed(&mut self, name: &str, span: Span) -> Expression {
        let help = vocabulary::special_form_usage(name).map(|usage| format!("write `{usage}`"));
        self.invalid(span, format!("this `{name}` has the wrong shape"), &help.unwrap_or_default())
    }

    fn invalid(&mut self, span: Span, message: impl Into<String>, help: &str) -> Expression {
        self.report.error(span, message, help);
        Kind::Invalid.of(Vec::new(), span)
    }
}

/// The names of each record field's reader and copier, by the span of the field's name.
pub(crate) struct MadeNames(FxHashMap<Span, [String; 2]>);

fn is_capitalised(name: &str) -> bool {
    name.trim_start_matches(HIDDEN).starts_with(char::is_uppercase)
}
