//! Named `let` and `do`.

use asmlab_core::Span;

use super::Expander;
use super::expressions::{split_bindings, unit};
use crate::reader::Form;
use crate::tree::{Expression, Kind, Statement};

impl<'s> Expander<'s> {
    pub(super) fn named_let(&mut self, operands: &'s [Form], span: Span) -> Option<Expression> {
        let [label, bindings, body @ ..] = operands else { return None };
        let split = split_bindings(bindings)?;
        let mut parts: Vec<_> =
            split.iter().map(|&(_, rest, span)| self.bound_value(rest, "let", span)).collect();
        let mark = self.scope.len();
        let id = self.bind_variable(label.span, mark);
        let parameters = split.into_iter().map(|(pattern, ..)| self.pattern(pattern, mark + 1)).collect();
        parts.insert(0, Kind::Lambda(parameters).of(vec![self.body(body, span)], span));
        self.leave_scope(mark);
        Some(Kind::Loop(id).of(parts, span))
    }

    pub(super) fn do_loop(&mut self, operands: &'s [Form], span: Span) -> Option<Expression> {
        let [variables, ending, body @ ..] = operands else { return None };
        let (test, result) = ending.items()?.split_first()?;
        let split = |variable: &'s Form| match variable.items()? {
            [name, start] => Some([name, start, name]),
            [name, start, next] => Some([name, start, next]),
            _ => None,
        };
        let variables: Vec<[&Form; 3]> = variables.items()?.iter().map(split).collect::<Option<_>>()?;
        let mut parts: Vec<_> = variables.iter().map(|[_, start, _]| self.expression(start)).collect();
        let (id, mark) = (self.new_variable(None), self.scope.len());
        let parameters = variables.iter().map(|[name, ..]| self.pattern(name, mark)).collect();
        let mut optional =
            |forms: &'s [Form]| if forms.is_empty() { unit(span) } else { self.body(forms, span) };
        let (result, body) = (optional(result), optional(body));
        let mut call = vec![Kind::Variable(id).of(Vec::new(), span)];
        call.extend(variables.iter().map(|[.., next]| self.expression(next)));
        let again = Kind::Block(vec![Statement::Do(body)]).of(vec![Kind::Call.of(call, span)], span);
        let round = Kind::Cond.of(vec![self.expression(test), result, again], span);
        self.leave_scope(mark);
        parts.insert(0, Kind::Lambda(parameters).of(vec![round], span));
        Some(Kind::Loop(id).of(parts, span))
    }
}
