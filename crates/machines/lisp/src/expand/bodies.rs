//! Sequences of definitions and expressions: a function's body, or a whole program.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Sorting, Span};

use super::{Expander, Meaning, order};
use crate::library::HIDDEN;
use crate::reader::Form;
use crate::tree::{Expression, Id, Kind, Main, Shape, Statement, Tree};

/// A definition of a variable, or else an expression.
struct Item {
    variable: Option<Id>,
    value: Expression,
}

/// An item whose name is known, and whose value is yet to be expanded. `rest` is a value, perhaps after `: Type`.
pub(super) enum Outline<'s> {
    Expression(&'s Form),
    Value { name: &'s Form, rest: &'s [Form], span: Span },
    Function { name: &'s Form, parameters: &'s [Form], body: &'s [Form], span: Span },
}

impl<'s> Expander<'s> {
    fn top_level(&mut self, forms: &'s [Form]) -> Vec<Item> {
        let mark = self.scope.len();
        let others = self.declare_types(forms, mark);
        let outlines: Vec<_> = others.into_iter().map(|form| self.outline(form)).collect();
        self.items(outlines, mark)
    }

    /// The expression for the forms of a body, which lie in the form at `span`.
    pub(super) fn body(&mut self, forms: &'s [Form], span: Span) -> Expression {
        self.body_after(Vec::new(), forms, span)
    }

    pub(super) fn body_after(&mut self, first: Vec<Outline<'s>>, rest: &'s [Form], span: Span) -> Expression {
        let outlines: Vec<_> = first.into_iter().chain(rest.iter().map(|form| self.outline(form))).collect();
        if let [Outline::Expression(only)] = outlines[..] {
            return self.expression(only);
        }
        let mark = self.scope.len();
        self.bodies.push(Vec::new());
        let mut items = self.items(outlines, mark);
        self.leave_scope(mark);
        let mut uses = self.bodies.pop().unwrap_or_default();
        if items.last().is_none_or(|last| last.variable.is_some()) {
            let value =
                self.invalid(span, "this has no expression to give its value", "end the body with one");
            items.push(Item { variable: None, value });
            uses.push(Vec::new());
        }
        let (is_used, result) = (vec![true; items.len()], items.len() - 1);
        self.block(items, &uses, &is_used, 0..result, result)
    }

    fn outline(&self, form: &'s Form) -> Outline<'s> {
        let span = form.span;
        let Some(("define", [target, rest @ ..])) = self.headed(form) else {
            return Outline::Expression(form);
        };
        match target.items() {
            Some([name, parameters @ ..]) if self.name(name).is_some() => {
                Outline::Function { name, parameters, body: rest, span }
            }
            _ if self.name(target).is_some() => Outline::Value { name: target, rest, span },
            _ => Outline::Expression(form),
        }
    }

    fn items(&mut self, outlines: Vec<Outline<'s>>, mark: usize) -> Vec<Item> {
        let body = self.bodies.len() - 1;
        let mut variables = Vec::new();
        for (item, outline) in (self.bodies[body].len()..).zip(&outlines) {
            variables.push(match outline {
                Outline::Expression(_) => None,
                Outline::Value { name, .. } | Outline::Function { name, .. } => {
                    let id = self.new_variable(Some(name.span));
                    self.variables[id].is_top_level = body == 0;
                    let meaning = Meaning::Variable(id, Some((body, item)));
                    self.bind(self.sources.text(name.span), name.span, meaning, mark);
                    Some(id)
                }
            });
        }
        let mut items = Vec::new();
        for (outline, variable) in outlines.into_iter().zip(variables) {
            self.bodies[body].push(Vec::new());
            let outer_type_variables = self.type_names.variables.len();
            let value = match outline {
                Outline::Expression(form) => self.expression(form),
                Outline::Value { rest, span, .. } => self.bound_value(rest, "define", span),
                Outline::Function { parameters, body, span, .. } => self.lambda(parameters, body, span),
            };
            self.type_names.variables.truncate(outer_type_variables);
            items.push(Item { variable, value });
        }
        items
    }

    /// The value of a binding, perhaps after `: Type`.
    pub(super) fn bound_value(&mut self, forms: &'s [Form], keyword: &str, span: Span) -> Expression {
        match forms {
            [value] => self.expression(value),
            [colon, annotation, value] if self.is_word(colon, ":") => {
                Kind::Annotated(self.annotation(annotation)).of(vec![self.expression(value)], value.span)
            }
            _ => self.malformed(keyword, span),
        }
    }

    /// `start` is where to point if the program lacks something.
    pub(crate) fn program(mut self, library: &'s [Form], program: &'s [Form], start: Span) -> Tree {
        self.bodies.push(Vec::new());
        let mut items = self.top_level(library);
        let game_types = ["World", "GhostProgram", "Direction"].map(|name| self.library_type(name));
        self.visible.retain(|name, _| !name.starts_with(HIDDEN));
        self.type_names.known.retain(|name, _| !name.starts_with(HIDDEN));
        self.first_own_variable = self.variables.len();
        let first_own = items.len();
        items.extend(self.top_level(program));

        let mut uses = self.bodies.pop().unwrap_or_default();
        let own = first_own..items.len();
        let mut expressions: Vec<usize> =
            own.clone().filter(|&item| items[item].variable.is_none()).collect();
        let used_by = |uses: &[Vec<usize>], roots: &[usize]| {
            let mut is_used = vec![false; uses.len()];
            order::groups(uses, roots).into_iter().flatten().for_each(|item| is_used[item] = true);
            is_used
        };
        let mut main = None;
        let binding = self.visible.get("main").map(|&place| &self.scope[place]);
        let last = match binding.and_then(|binding| Some((binding.meaning, binding.definition?))) {
            Some((Meaning::Variable(id, Some((_, item))), name)) if !used_by(&uses, &expressions)[item] => {
                main = Some(Main { id, name, names_a_world: self.names_a_world(&items[item].value) });
                Some((Kind::Variable(id).of(Vec::new(), name), vec![item]))
            }
            _ if expressions.is_empty() => {
                let help = "define `main`, or end the file with an expression";
                Some((self.invalid(start, "the program has nothing to run", help), Vec::new()))
            }
            _ => None,
        };
        if let Some((value, its_uses)) = last {
            expressions.push(items.len());
            items.push(Item { variable: None, value });
            uses.push(its_uses);
        }
        let (is_used, result) = (used_by(&uses, &expressions), expressions[expressions.len() - 1]);
        let body = self.block(items, &uses, &is_used, own, result);
        Tree { body, variables: self.variables, main, game_types }
    }

    fn names_a_world(&self, function: &Expression) -> bool {
        let Kind::Lambda(parameters) = &function.kind else { return false };
        parameters.first().is_some_and(|first| self.sources.text(first.span) == "world")
    }

    /// Orders the items in `written` and all that they use, with the expression `result` last.
    fn block(
        &mut self,
        items: Vec<Item>,
        uses: &[Vec<usize>],
        is_used: &[bool],
        written: std::ops::Range<usize>,
        result: usize,
    ) -> Expression {
        // Defining a function does nothing, so it must not bring forward the values that it names.
        let is_function = |&item: &usize| items[item].variable.is_some() && items[item].value.is_function();
        let mut roots: Vec<usize> = written.filter(|&item| item != result).collect();
        roots.order_by_key(|item| is_function(item) || !is_used[*item]);
        roots.push(result);
        let span = items[result].value.span;
        let acts: Vec<bool> = items.iter().map(|item| item.value.acts_when_called()).collect();
        let mut items: Vec<_> = items.into_iter().map(Some).collect();
        let (mut statements, mut last) = (Vec::new(), Vec::new());
        for group in order::groups(uses, &roots) {
            let (first, is_recursive) = (group[0], group.len() > 1 || uses[group[0]].contains(&group[0]));
            let mut members: Vec<Item> = group.into_iter().filter_map(|item| items[item].take()).collect();
            let statement = match members.pop_if(|_| !is_recursive) {
                Some(Item { value, .. }) if first == result => {
                    last.push(value);
                    continue;
                }
                Some(Item { variable: None, value }) => Statement::Do(value),
                Some(Item { variable: Some(id), value }) => {
                    let calls_actor = !value.is_function() && uses[first].iter().any(|&used| acts[used]);
                    let is_lost = !is_used[first] && (calls_actor || value.has_effect());
                    if let Some(name) = self.variables[id].name.filter(|_| is_lost) {
                        let help = "write the expression alone, with no `define`";
                        self.report.error(name, "nothing uses this, so its effect would never happen", help);
                    }
                    Statement::Bind(Shape::Bind(id).of(Vec::new(), value.span), value)
                }
                None => self.recursive(members),
            };
            statements.push(if is_used[first] { statement } else { Statement::Unused(Box::new(statement)) });
        }
        Kind::Block(statements).of(last, span)
    }

    fn recursive(&mut self, members: Vec<Item>) -> Statement {
        let name = |item: &Item| self.variables[item.variable?].name;
        if let Some(culprit) = members.iter().filter(|item| !item.value.is_function()).find_map(name) {
            let message = format!("the value of {} depends on itself", quoted(self.sources.text(culprit)));
            let error = Diagnostic::error(culprit, message).with_help(
                "only functions can be recursive; a cycle of values needs a `ref` that is set later",
            );
            let others = members.iter().filter_map(name).filter(|&other| other != culprit).take(3);
            self.report.add(others.fold(error, |error, other| error.with_related(other, "by way of this")));
        }
        let named = members.into_iter().filter_map(|item| Some((item.variable?, item.value)));
        Statement::Functions(named.collect())
    }
}
