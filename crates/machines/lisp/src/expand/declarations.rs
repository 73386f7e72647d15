//! Definitions of types.

use asmlab_core::{Sources, Span};
use rustc_hash::FxHashMap;

use super::type_names::{MOST_TYPE_VARIABLES, TypeName};
use super::{Expander, MadeNames, Meaning, is_capitalised, order};
use crate::reader::Form;
use crate::tree::Builtin;
use crate::types::{Constructor, GENERIC, Head, Type};

const MOST_FIELDS: usize = 100;
const MOST_VARIANTS: usize = 1000;

struct Declaration<'s> {
    keyword: &'s str,
    name: &'s Form,
    parameters: Vec<(&'s str, Type)>,
    members: &'s [Form],
    /// `None` for an alias.
    data: Option<usize>,
}

impl MadeNames {
    pub(crate) fn new(forms: [&[Form]; 2], sources: &Sources) -> Self {
        let mut names = FxHashMap::default();
        for form in forms.into_iter().flatten() {
            let Some([keyword, header, fields @ ..]) = form.items() else { continue };
            if sources.text(keyword.span) != "define-record" {
                continue;
            }
            let prefix =
                hyphenated(sources.text(header.items().and_then(<[_]>::first).unwrap_or(header).span));
            for name in fields.iter().take(MOST_FIELDS).filter_map(|field| field.items()?.first()) {
                let field = sources.text(name.span);
                names.insert(name.span, [format!("{prefix}-{field}"), format!("{prefix}-with-{field}")]);
            }
        }
        Self(names)
    }
}

/// `OpenDoor` as `open-door`.
fn hyphenated(name: &str) -> String {
    let (mut text, mut follows_lower_case) = (String::new(), false);
    for character in name.chars() {
        text.extend((follows_lower_case && character.is_uppercase()).then_some('-'));
        text.extend(character.to_lowercase());
        follows_lower_case = character.is_lowercase();
    }
    text
}

impl<'s> Expander<'s> {
    /// Defines the types among `forms` and binds their constructors. Returns the other forms.
    pub(super) fn declare_types(&mut self, forms: &'s [Form], mark: usize) -> Vec<&'s Form> {
        let (mut declarations, mut others, mut places) = (Vec::new(), Vec::new(), FxHashMap::default());
        for form in forms {
            let Some((keyword @ ("define-type" | "define-record" | "define-alias"), operands)) =
                self.headed(form)
            else {
                others.push(form);
                continue;
            };
            let Some(declaration) = self.declare_type(keyword, operands) else {
                self.malformed(keyword, form.span);
                continue;
            };
            let name = declaration.name.span;
            if let Some(first) = places.insert(self.sources.text(name), declarations.len()) {
                let first: &Declaration = &declarations[first];
                self.defined_twice(self.sources.text(name), name, first.name.span);
            }
            declarations.push(declaration);
        }
        // An alias is replaced by its meaning, so it comes before all that names it.
        let mut uses = vec![Vec::new(); declarations.len()];
        for (declaration, uses) in declarations.iter().zip(&mut uses) {
            let mut pending: Vec<&Form> = declaration.members.iter().collect();
            while let Some(form) = pending.pop() {
                pending.extend(form.items().unwrap_or_default());
                let used = self.name(form).and_then(|name| places.get(name));
                uses.extend(used.filter(|&&used| declarations[used].data.is_none()));
            }
        }
        self.type_names.is_closed = true;
        for index in order::groups(&uses, &Vec::from_iter(0..uses.len())).into_iter().flatten() {
            self.define_type(&declarations[index], mark);
        }
        (self.type_names.is_closed, self.type_names.variables) = (false, Vec::new());
        others
    }

    fn declare_type(&mut self, keyword: &'s str, operands: &'s [Form]) -> Option<Declaration<'s>> {
        let (header, members) = operands.split_first()?;
        let (name, parameter_names) = header.items().map_or(Some((header, &[][..])), <[_]>::split_first)?;
        let (text, is_alias) = (self.name(name)?, keyword == "define-alias");
        if members.is_empty()
            || (is_alias && members.len() > 1)
            || parameter_names.len() > MOST_TYPE_VARIABLES
        {
            return None;
        }
        self.expect_capital(name.span, "type");
        let mut parameters = Vec::new();
        for parameter in parameter_names {
            let name = self.name(parameter).filter(|name| !is_capitalised(name))?;
            parameters.push((name, self.types.variable(GENERIC)));
        }
        let variables: Vec<Type> = parameters.iter().map(|&(_, variable)| variable).collect();
        let data = (!is_alias).then(|| self.types.declare(text, variables.clone()));
        let meaning = data.map_or(TypeName::Alias(variables, None), |data| {
            TypeName::Head(Head::Data(data), parameters.len())
        });
        self.type_names.known.insert(text, (meaning, Some(name.span)));
        Some(Declaration { keyword, name, parameters, members, data })
    }

    fn expect_capital(&mut self, name: Span, what: &str) {
        if !is_capitalised(self.sources.text(name)) {
            self.report.error(name, format!("the name of a {what} starts with a capital letter"), "");
        }
    }

    fn define_type(&mut self, declaration: &Declaration<'s>, mark: usize) {
        let Declaration { keyword, name, members, .. } = *declaration;
        self.type_names.variables.clone_from(&declaration.parameters);
        let Some(data) = declaration.data else {
            let meaning = self.annotation(&members[0]);
            let parameters = declaration.parameters.iter().map(|&(_, variable)| variable).collect();
            let alias = (TypeName::Alias(parameters, Some(meaning)), Some(name.span));
            self.type_names.known.insert(self.sources.text(name.span), alias);
            return;
        };
        if keyword == "define-record" {
            return self.define_record(data, declaration, mark);
        }
        for (index, member) in members.iter().enumerate() {
            match member.items().map_or(Some((member, &[][..])), <[_]>::split_first) {
                _ if index == MOST_VARIANTS => {
                    let message = format!("a type has at most {MOST_VARIANTS} constructors");
                    return self.report.error(member.span, message, "");
                }
                Some((name, fields)) if self.name(name).is_some() => {
                    self.expect_capital(name.span, "constructor");
                    self.define_variant(data, name.span, fields.iter().collect(), mark);
                }
                _ => drop(self.malformed(keyword, member.span)),
            }
        }
    }

    fn define_record(&mut self, data: usize, declaration: &Declaration<'s>, mark: usize) {
        let (record, mut fields) = (Constructor { data, variant: 0 }, Vec::new());
        for member in declaration.members {
            let is_name = |form| self.name(form).is_some();
            let (name, of) = match member.items() {
                Some([name, of]) if is_name(name) => (name.span, of),
                Some([name, colon, of]) if is_name(name) && self.is_word(colon, ":") => (name.span, of),
                _ => {
                    self.malformed(declaration.keyword, member.span);
                    continue;
                }
            };
            if let Some([reader, copier]) = self.made_names.0.get(&name) {
                let errors = self.report.errors;
                self.bind(reader, name, Meaning::Builtin(Builtin::Read(record, fields.len())), mark);
                if self.report.errors == errors {
                    self.bind(copier, name, Meaning::Builtin(Builtin::Copy(record, fields.len())), mark);
                }
            }
            fields.push(of);
        }
        self.define_variant(data, declaration.name.span, fields, mark);
    }

    fn define_variant(&mut self, data: usize, name: Span, fields: Vec<&'s Form>, mark: usize) {
        if let Some(extra) = fields.get(MOST_FIELDS) {
            self.report.error(extra.span, format!("a constructor has at most {MOST_FIELDS} fields"), "");
        }
        let fields = fields.into_iter().take(MOST_FIELDS).map(|field| self.annotation(field)).collect();
        let constructor = Constructor { data, variant: self.types.data[data].variants.len() };
        self.types.data[data].add_variant(self.sources.text(name), fields);
        self.bind(self.sources.text(name), name, Meaning::Builtin(Builtin::Construct(constructor)), mark);
    }
}
