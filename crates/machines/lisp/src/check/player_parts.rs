//! The expressions that make the parts of a player, so that a wrong part can be pointed at.

use asmlab_core::Span;

use crate::tree::{Builtin, Expression, Id, Kind, Main, Pattern, Shape, Statement};
use crate::types::PAIR;

/// The longest chain of names and branches that is followed.
const MOST_STEPS: usize = 200;

/// A function that returns a pair. A part that is not written out stands at the nearest place around it.
pub(super) struct Parts {
    pub(super) whole: Span,
    pub(super) parameters: [Span; 2],
    pub(super) result: Span,
    pub(super) halves: [Span; 2],
}

/// The parts of `main` and of its step function.
pub(super) fn find(program: &Expression, main: Main) -> [Parts; 2] {
    let mut finder = Finder { definitions: Vec::new() };
    finder.enter(program);
    let (outer, step) = finder.parts(finder.definition(main.id), main.name);
    let (inner, _) = finder.parts(step, outer.halves[1]);
    [outer, inner]
}

struct Finder<'t> {
    definitions: Vec<(Id, &'t Expression)>,
}

impl<'t> Finder<'t> {
    fn enter(&mut self, block: &'t Expression) {
        let Kind::Block(statements) = &block.kind else { return };
        for statement in statements {
            match statement {
                Statement::Bind(Pattern { shape: Shape::Bind(id), .. }, it) => {
                    self.definitions.push((*id, it))
                }
                Statement::Functions(members) => {
                    self.definitions.extend(members.iter().map(|(id, it)| (*id, it)))
                }
                _ => {}
            }
        }
    }

    fn definition(&self, id: Id) -> Option<&'t Expression> {
        self.definitions.iter().find(|&&(defined, _)| defined == id).map(|&(_, value)| value)
    }

    /// What gives an expression its value. All branches have one type, so the first stands for them.
    fn source(&mut self, mut expression: &'t Expression) -> &'t Expression {
        for _ in 0..MOST_STEPS {
            self.enter(expression);
            let inner = match &expression.kind {
                Kind::Block(_) | Kind::Annotated(_) => expression.parts.first(),
                Kind::Cond => expression.parts.get(1),
                Kind::Match(clauses) => clauses.first().map(|clause| &clause.body),
                Kind::Variable(id) => self.definition(*id).filter(|value| value.is_function()),
                _ => None,
            };
            let Some(inner) = inner else { break };
            expression = inner;
        }
        expression
    }

    /// Also returns the second half of the result.
    fn parts(&mut self, function: Option<&'t Expression>, whole: Span) -> (Parts, Option<&'t Expression>) {
        let mut parts = Parts { whole, parameters: [whole; 2], result: whole, halves: [whole; 2] };
        let Some(Expression { kind: Kind::Lambda(parameters), parts: body, .. }) =
            function.map(|it| self.source(it))
        else {
            return (parts, None);
        };
        parts.parameters.iter_mut().zip(parameters).for_each(|(place, parameter)| *place = parameter.span);
        let result = self.source(&body[0]);
        (parts.result, parts.halves) = (result.span, [result.span; 2]);
        let (Kind::Builtin(Builtin::Construct(PAIR) | Builtin::Tuple), [first, second]) =
            (&result.kind, &result.parts[..])
        else {
            return (parts, None);
        };
        parts.halves = [first.span, second.span];
        (parts, Some(second))
    }
}
