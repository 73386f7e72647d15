//! The types that annotations and definitions name.

use asmlab_core::text::{counted, quoted};
use asmlab_core::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::Expander;
use crate::reader::Form;
use crate::types::{Constructor, GENERIC, Head, NIL, PAIR, TRUE, Type, UNIT};

pub(super) const MOST_TYPE_VARIABLES: usize = 100;

pub(super) struct TypeNames<'s> {
    pub(super) known: FxHashMap<&'s str, (TypeName, Option<Span>)>,
    /// The type variables in scope.
    pub(super) variables: Vec<(&'s str, Type)>,
    /// Whether an unknown type variable is an error, as in the definition of a type.
    pub(super) is_closed: bool,
}

#[derive(Clone)]
pub(super) enum TypeName {
    /// With the number of its parts.
    Head(Head, usize),
    Tuple,
    Function,
    /// Its parameters, and its meaning once that is known.
    Alias(Vec<Type>, Option<Type>),
}

impl TypeNames<'_> {
    pub(super) fn new() -> Self {
        let data = |constructor: Constructor, parts| TypeName::Head(Head::Data(constructor.data), parts);
        let known = [
            ("Int", TypeName::Head(Head::Int, 0)),
            ("Ref", TypeName::Head(Head::Ref, 1)),
            ("Unit", data(UNIT, 0)),
            ("Bool", data(TRUE, 0)),
            ("List", data(NIL, 1)),
            ("Pair", data(PAIR, 2)),
            ("Tuple", TypeName::Tuple),
            ("->", TypeName::Function),
        ];
        let known = known.into_iter().map(|(name, meaning)| (name, (meaning, None))).collect();
        Self { known, variables: Vec::new(), is_closed: false }
    }
}

impl<'s> Expander<'s> {
    /// One of the library's types that have no parameters.
    pub(super) fn library_type(&mut self, name: &str) -> Type {
        match self.type_names.known.get(name) {
            Some(&(TypeName::Head(head, _), _)) => self.types.apply(head, Vec::new()),
            Some(&(TypeName::Alias(_, Some(meaning)), _)) => meaning,
            _ => unreachable!("the library defines {name}"),
        }
    }

    /// The type that a form names. Its variables are generic.
    pub(super) fn annotation(&mut self, form: &'s Form) -> Type {
        self.written_type(form).unwrap_or_else(|error| {
            self.report.add(error);
            self.types.variable(GENERIC)
        })
    }

    fn written_type(&mut self, form: &'s Form) -> Result<Type, Diagnostic> {
        let error = |message: &str| Diagnostic::error(form.span, message);
        let split = form.items().map_or(Some((form, &[][..])), <[_]>::split_first);
        let Some((name, head, operands)) =
            split.and_then(|(head, rest)| Some((self.name(head)?, head, rest)))
        else {
            return Err(error("this is not a type").with_help("types look like `Int` or `(List Int)`"));
        };
        let Some((meaning, definition)) = self.type_names.known.get(name).cloned() else {
            return self.unknown_type(name, form);
        };
        self.references.extend(definition.map(|definition| (head.span, definition)));
        let parts: Vec<Type> = operands.iter().map(|operand| self.annotation(operand)).collect();
        let wanted = match meaning {
            TypeName::Head(head, count) if count == parts.len() => return Ok(self.types.apply(head, parts)),
            TypeName::Tuple if parts.len() >= 2 => return Ok(self.types.tuple(&parts)),
            TypeName::Function if !parts.is_empty() => return Ok(self.types.apply(Head::Function, parts)),
            TypeName::Alias(_, None) => {
                let help = "only `define-type` and `define-record` make recursive types";
                return Err(error(&format!("the alias {} stands for itself", quoted(name))).with_help(help));
            }
            TypeName::Alias(parameters, Some(meaning)) if parameters.len() == parts.len() => {
                let had_overflowed = self.types.has_overflowed;
                let mut chosen = parameters.into_iter().zip(parts).collect();
                let made = self.types.instantiate(meaning, GENERIC, &mut chosen);
                let is_too_large = self.types.has_overflowed && !had_overflowed;
                return if is_too_large { Err(error("this type is too large")) } else { Ok(made) };
            }
            TypeName::Head(_, count) => counted(count as u64, "type"),
            TypeName::Alias(parameters, _) => counted(parameters.len() as u64, "type"),
            TypeName::Tuple => "at least 2 types".to_owned(),
            TypeName::Function => "at least the result's type".to_owned(),
        };
        Err(error(&format!("{} takes {wanted}, but is given {}", quoted(name), operands.len())))
    }

    fn unknown_type(&mut self, name: &'s str, form: &Form) -> Result<Type, Diagnostic> {
        let TypeNames { known, variables, is_closed } = &mut self.type_names;
        let is_variable = form.items().is_none() && name.starts_with(char::is_lowercase);
        if let Some(&(_, variable)) = variables.iter().find(|(known, _)| is_variable && *known == name) {
            return Ok(variable);
        }
        // `int` is far more likely a slip than a variable.
        let is_slip = ["int", "bool", "unit"].contains(&name);
        if is_variable && !*is_closed && !is_slip {
            if variables.len() == MOST_TYPE_VARIABLES {
                let message = format!("a definition has at most {MOST_TYPE_VARIABLES} type variables");
                return Err(Diagnostic::error(form.span, message));
            }
            let variable = self.types.variable(GENERIC);
            variables.push((name, variable));
            return Ok(variable);
        }
        let help = self.report.suggest(name, &mut known.keys().copied()).or_else(|| {
            is_variable.then(|| format!("a type's parameters follow its name, as in `(Name {name})`"))
        });
        let message = format!("the type {} is not defined", quoted(name));
        Err(Diagnostic::error(form.span, message).with_optional_help(help))
    }
}
