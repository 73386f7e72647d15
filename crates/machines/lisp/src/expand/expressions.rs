//! Names, calls and special forms.

use asmlab_core::Span;
use asmlab_core::text::{counted, quoted};

use super::bodies::Outline;
use super::{Expander, Meaning};
use crate::reader::{Datum, Form};
use crate::tree::{Builtin, Clause, Comparison, Expression, Kind, Shape, Statement};
use crate::types::UNIT;
use crate::vocabulary::special_form_usage;

impl<'s> Expander<'s> {
    pub(super) fn expression(&mut self, form: &'s Form) -> Expression {
        let span = form.span;
        match &form.datum {
            Datum::Integer(number) => Kind::Integer(*number).of(Vec::new(), span),
            Datum::Name => self.named_value(span),
            Datum::Text(_) => {
                self.invalid(span, "text is not a value", "only `error` and `include` take text")
            }
            Datum::Quoted(constant) => Expression { span, ..self.constant(constant) },
            Datum::List(items) => match &items[..] {
                [] => unit(span),
                [inner, colon, annotation] if self.is_word(colon, ":") => {
                    Kind::Annotated(self.annotation(annotation)).of(vec![self.expression(inner)], span)
                }
                [head, operands @ ..] => match self.name(head) {
                    Some(name) if !self.visible.contains_key(name) && special_form_usage(name).is_some() => {
                        self.special_form(name, operands, span).unwrap_or_else(|| self.malformed(name, span))
                    }
                    _ => self.call(head, operands, span),
                },
            },
        }
    }

    pub(super) fn expressions(&mut self, forms: &'s [Form]) -> Vec<Expression> {
        forms.iter().map(|form| self.expression(form)).collect()
    }

    fn constant(&mut self, form: &'s Form) -> Expression {
        match &form.datum {
            Datum::List(items) => {
                Kind::Builtin(Builtin::List).of(items.iter().map(|it| self.constant(it)).collect(), form.span)
            }
            Datum::Name if !self.sources.text(form.span).starts_with('#') => {
                let help =
                    "there are no symbols: write `(list ...)`, or define an enumeration with `define-type`";
                self.invalid(form.span, "only integers, booleans and lists of them can be quoted", help)
            }
            _ => self.expression(form),
        }
    }

    /// The fewest operands that a builtin takes, the number it takes as a value, and whether it takes more.
    fn arity(&self, builtin: Builtin) -> (usize, usize, bool) {
        let exactly = |count| (count, count, false);
        match builtin {
            Builtin::Add | Builtin::Multiply => (0, 2, true),
            Builtin::Subtract => (1, 2, true),
            Builtin::List => (0, 1, true),
            Builtin::Divide | Builtin::Compare(Comparison::Unequal) | Builtin::Copy(..) | Builtin::SetRef => {
                exactly(2)
            }
            Builtin::Compare(_) | Builtin::Tuple => (2, 2, true),
            Builtin::Construct(constructor) => exactly(self.types.variant(constructor).fields.len()),
            _ => exactly(1),
        }
    }

    fn named_value(&mut self, span: Span) -> Expression {
        match self.look_up(span) {
            Some(Meaning::Variable(id, _)) => Kind::Variable(id).of(Vec::new(), span),
            Some(Meaning::Builtin(builtin)) => {
                let ids: Vec<_> = (0..self.arity(builtin).1).map(|_| self.new_variable(None)).collect();
                let operands = ids.iter().map(|&id| Kind::Variable(id).of(Vec::new(), span)).collect();
                let applied = Kind::Builtin(builtin).of(operands, span);
                let parameters = ids.iter().map(|&id| Shape::Bind(id).of(Vec::new(), span)).collect();
                if ids.is_empty() { applied } else { Kind::Lambda(parameters).of(vec![applied], span) }
            }
            None => {
                self.undefined(span);
                Kind::Invalid.of(Vec::new(), span)
            }
        }
    }

    fn call(&mut self, head: &'s Form, operands: &'s [Form], span: Span) -> Expression {
        let Some(Meaning::Builtin(builtin)) = self.name(head).and_then(|_| self.look_up(head.span)) else {
            let function = self.expression(head);
            // A misspelt special form would have all its names reported as well.
            let is_unknown = matches!(function.kind, Kind::Invalid) && self.resembles_special_form(head);
            let operands = if is_unknown { Vec::new() } else { self.expressions(operands) };
            return Kind::Call.of(std::iter::once(function).chain(operands).collect(), span);
        };
        let (operands, name) = (self.expressions(operands), quoted(self.sources.text(head.span)));
        let (fewest, usual, takes_more) = self.arity(builtin);
        if usual == 0 {
            self.report.error(span, format!("{name} is not a function"), "write it without brackets");
        } else if operands.len() < fewest || (operands.len() > fewest && !takes_more) {
            let bound = if takes_more { "at least " } else { "" };
            let wanted = format!("{bound}{}", counted(fewest as u64, "argument"));
            self.report.error(span, format!("{name} takes {wanted}, but is given {}", operands.len()), "");
        } else {
            return Kind::Builtin(builtin).of(operands, span);
        }
        Kind::Invalid.of(operands, span)
    }

    fn resembles_special_form(&self, head: &Form) -> bool {
        const BINDERS: [&str; 9] =
            ["define", "lambda", "let", "letrec", "match", "cond", "defun", "fn", "case"];
        self.name(head).is_some_and(|name| {
            BINDERS.contains(&name) || self.report.suggest(name, &mut BINDERS.into_iter()).is_some()
        })
    }

    /// `None` if it has the wrong shape.
    fn special_form(&mut self, name: &str, operands: &'s [Form], span: Span) -> Option<Expression> {
        Some(match (name, operands) {
            ("lambda", [parameters, body @ ..]) => self.lambda(parameters.items()?, body, span),
            ("let", [label, _, ..]) if self.name(label).is_some() => self.named_let(operands, span)?,
            ("let" | "let*", _) => self.bindings(name, operands, span)?,
            ("letrec", [bindings, body @ ..]) => self.letrec(bindings, body, span)?,
            ("do", _) => self.do_loop(operands, span)?,
            ("if", [_, _] | [_, _, _]) => Kind::Cond.of(self.expressions(operands), span),
            ("cond", [_, ..]) => self.cond(operands, span)?,
            ("when" | "unless", [test, body @ ..]) => {
                let mut test = self.expression(test);
                if name == "unless" {
                    test = Kind::Builtin(Builtin::Not).of(vec![test], operands[0].span);
                }
                Kind::Cond.of(vec![test, self.body(body, span)], span)
            }
            ("begin", body) => self.body(body, span),
            ("and", tests) => Kind::And.of(self.expressions(tests), span),
            ("or", tests) => Kind::Or.of(self.expressions(tests), span),
            ("match", [value, clauses @ ..]) if !clauses.is_empty() => {
                let clauses = clauses.iter().map(|clause| self.clause(clause)).collect::<Option<_>>()?;
                Kind::Match(clauses).of(vec![self.expression(value)], span)
            }
            ("set!", [target, value]) if self.name(target).is_some() => {
                self.assignment(target.span, value, span)
            }
            ("error", [Form { datum: Datum::Text(text), .. }]) => {
                Kind::Fail(text.clone()).of(Vec::new(), span)
            }
            ("define", [target, _, ..]) if self.name(target).is_some() || self.headed(target).is_some() => {
                self.invalid(span, "a definition cannot stand where a value is needed", "use `let`")
            }
            ("define-type" | "define-record" | "define-alias" | "include", _) => {
                self.invalid(span, format!("`{name}` belongs at the top level of a file"), "")
            }
            _ => return None,
        })
    }

    pub(super) fn lambda(&mut self, parameters: &'s [Form], body: &'s [Form], span: Span) -> Expression {
        let mark = self.scope.len();
        let parameters = parameters.iter().map(|parameter| self.pattern(parameter, mark)).collect();
        let body = match body {
            [colon, result, body @ ..] if self.is_word(colon, ":") => {
                Kind::Annotated(self.annotation(result)).of(vec![self.body(body, span)], result.span)
            }
            _ => self.body(body, span),
        };
        self.leave_scope(mark);
        Kind::Lambda(parameters).of(vec![body], span)
    }

    fn bindings(&mut self, keyword: &str, operands: &'s [Form], span: Span) -> Option<Expression> {
        let (bindings, body) = operands.split_first()?;
        let (split, mark) = (split_bindings(bindings)?, self.scope.len());
        let mut statements = Vec::new();
        if keyword == "let*" {
            for (pattern, rest, span) in split {
                let value = self.bound_value(rest, keyword, span);
                statements.push(Statement::Bind(self.pattern(pattern, self.scope.len()), value));
            }
        } else {
            let values: Vec<_> =
                split.iter().map(|&(_, rest, span)| self.bound_value(rest, keyword, span)).collect();
            for ((pattern, ..), value) in split.into_iter().zip(values) {
                statements.push(Statement::Bind(self.pattern(pattern, mark), value));
            }
        }
        let body = self.body(body, span);
        self.leave_scope(mark);
        Some(Kind::Block(statements).of(vec![body], span))
    }

    fn letrec(&mut self, bindings: &'s Form, body: &'s [Form], span: Span) -> Option<Expression> {
        let outline = |(name, rest, _)| self.name(name).map(|_| Outline::Value { name, rest, span });
        let outlines = split_bindings(bindings)?.into_iter().map(outline).collect::<Option<_>>()?;
        Some(self.body_after(outlines, body, span))
    }

    fn cond(&mut self, clauses: &'s [Form], span: Span) -> Option<Expression> {
        let mut parts = Vec::new();
        for (index, clause) in clauses.iter().enumerate() {
            let (test, body) = clause.items()?.split_first()?;
            if !self.is_word(test, "else") || index + 1 < clauses.len() {
                parts.push(self.expression(test));
            }
            parts.push(self.body(body, clause.span));
        }
        Some(Kind::Cond.of(parts, span))
    }

    fn clause(&mut self, clause: &'s Form) -> Option<Clause> {
        let ((pattern, rest), mark) = (clause.items()?.split_first()?, self.scope.len());
        let pattern = self.pattern(pattern, mark);
        let (guard, body) = match rest {
            [keyword, guard, body @ ..] if self.is_word(keyword, "#:when") => {
                (Some(self.expression(guard)), body)
            }
            _ => (None, rest),
        };
        let body = self.body(body, clause.span);
        self.leave_scope(mark);
        Some(Clause { pattern, guard, body })
    }

    fn assignment(&mut self, target: Span, value: &'s Form, span: Span) -> Expression {
        let value = vec![self.expression(value)];
        match self.look_up(target) {
            Some(Meaning::Variable(id, _)) if id >= self.first_own_variable => {
                self.variables[id].is_assigned = true;
                return Kind::Set(id).of(value, span);
            }
            Some(_) => {
                let message =
                    format!("{} is not a variable of this program", quoted(self.sources.text(target)));
                self.report.error(target, message, "`define` your own, which hides it");
            }
            None => self.undefined(target),
        }
        Kind::Invalid.of(value, span)
    }
}

/// The pattern, the rest and the span of each binding.
pub(super) fn split_bindings(bindings: &Form) -> Option<Vec<(&Form, &[Form], Span)>> {
    let split =
        |binding| Form::items(binding)?.split_first().map(|(pattern, rest)| (pattern, rest, binding.span));
    bindings.items()?.iter().map(split).collect()
}

pub(super) fn unit(span: Span) -> Expression {
    Kind::Builtin(Builtin::Construct(UNIT)).of(Vec::new(), span)
}
