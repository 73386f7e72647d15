//! A checked [`Tree`] to [`Code`]: patterns become tests, and constructors become pairs.

mod builtins;
mod patterns;

use asmlab_core::Span;
use asmlab_lambdaman::gcc::MOST_INSTRUCTIONS;

use crate::check::Checked;
use crate::code::{Code, Note, Op};
use crate::tree::{Expression, Id, Kind, Statement, Tree, Variable};
use crate::types::Types;

pub(crate) struct Lowered {
    /// A lambda, whose frame is the one in which the machine starts.
    pub(crate) code: Code,
    pub(crate) variables: Vec<Variable>,
    pub(crate) notes: Vec<Note>,
}

struct Lowering<'l> {
    types: &'l Types,
    checked: &'l Checked,
    variables: Vec<Variable>,
    notes: Vec<Note>,
    cell_maker: Id,
    /// The instructions that reach fields. They alone can far outnumber the forms of the source.
    path_steps: usize,
}

/// `None` if the program is too large for the machine.
pub(crate) fn lower(tree: &Tree, types: &Types, checked: &Checked) -> Option<Lowered> {
    let variables = tree.variables.clone();
    let mut lowering =
        Lowering { types, checked, variables, notes: Vec::new(), cell_maker: 0, path_steps: 0 };
    // Made once, at the top, so that a cell does not keep alive the frames of whoever asked for it.
    lowering.cell_maker = lowering.temporary();
    let span = tree.body.span;
    let mut statements = vec![Op::Let(lowering.cell_maker).on(Op::CellMaker.at(span))];
    if let Kind::Block(written) = &tree.body.kind {
        written.iter().for_each(|statement| lowering.statement(statement, &mut statements));
    }
    let mut result = lowering.expression(&tree.body.parts[0]);
    let parameters: Vec<Id> =
        checked.entry.parameters.iter().flatten().map(|_| lowering.temporary()).collect();
    if checked.entry.parameters.is_some() {
        result =
            Op::Call.of(parameters.iter().map(|&id| Op::Get(id).at(span)).chain([result]).collect(), span);
    }
    let code = Op::Lambda(parameters).on(Code::block(statements, result));
    let Lowering { variables, notes, path_steps, .. } = lowering;
    (path_steps <= MOST_INSTRUCTIONS).then_some(Lowered { code, variables, notes })
}

impl Lowering<'_> {
    fn temporary(&mut self) -> Id {
        self.variables.push(Variable::TEMPORARY);
        self.variables.len() - 1
    }

    /// Adds a statement that evaluates `value`, and returns the code that reads it.
    fn named(&mut self, value: Code, statements: &mut Vec<Code>) -> Code {
        let (id, span) = (self.temporary(), value.span);
        statements.push(Op::Let(id).on(value));
        Op::Get(id).at(span)
    }

    fn note(&mut self, note: Note) -> usize {
        self.notes.push(note);
        self.notes.len() - 1
    }

    fn expression(&mut self, expression: &Expression) -> Code {
        let span = expression.span;
        let mut parts: Vec<Code> = expression.parts.iter().map(|part| self.expression(part)).collect();
        match &expression.kind {
            Kind::Integer(number) => Op::Integer(*number).at(span),
            Kind::Variable(id) => Op::Get(*id).at(span),
            Kind::Builtin(builtin) => self.builtin(*builtin, parts, span),
            Kind::Call => {
                parts.rotate_left(1);
                Op::Call.of(parts, span)
            }
            Kind::Lambda(parameters) => self.lambda(parameters, parts.remove(0), span),
            Kind::Loop(id) => {
                let function = Op::Functions.on(Op::Let(*id).on(parts.remove(0)));
                parts.push(Op::Get(*id).at(span));
                Code::block(vec![function], Op::Call.of(parts, span))
            }
            Kind::Cond => {
                parts.extend(parts.len().is_multiple_of(2).then(|| Op::Integer(0).at(span)));
                Op::Cond.of(parts, span)
            }
            Kind::And => all(parts, span),
            Kind::Or => any(parts, span),
            Kind::Block(written) => {
                let mut statements = Vec::new();
                written.iter().for_each(|statement| self.statement(statement, &mut statements));
                Code::block(statements, parts.remove(0))
            }
            Kind::Match(clauses) => self.match_clauses(clauses, parts.remove(0), span),
            Kind::Set(id) => Op::Set(*id).of(parts, span),
            Kind::Annotated(_) => parts.remove(0),
            Kind::Fail(message) => Op::Fail(self.note(Note::Fails(message.clone()))).at(span),
            Kind::Invalid => unreachable!("a program with errors is not lowered"),
        }
    }

    fn statement(&mut self, statement: &Statement, statements: &mut Vec<Code>) {
        match statement {
            Statement::Do(expression) => statements.push(self.expression(expression)),
            Statement::Bind(pattern, value) => {
                let value = self.expression(value);
                let mut inner = Vec::new();
                let id = self.whole(pattern, &mut inner);
                statements.push(Op::Let(id).on(value));
                statements.extend(inner);
            }
            Statement::Functions(members) => {
                let members: Vec<Code> =
                    members.iter().map(|(id, it)| Op::Let(*id).on(self.expression(it))).collect();
                let span = members[0].span;
                statements.push(Op::Functions.of(members, span));
            }
            Statement::Unused(_) => {}
        }
    }
}

fn all(tests: Vec<Code>, span: Span) -> Code {
    first_to_decide(tests, false, span)
}

fn any(tests: Vec<Code>, span: Span) -> Code {
    first_to_decide(tests, true, span)
}

fn first_to_decide(mut tests: Vec<Code>, decisive: bool, span: Span) -> Code {
    let last = tests.pop().unwrap_or(Op::Integer((!decisive).into()).at(span));
    let arm = |test| [if decisive { test } else { Op::Not.on(test) }, Op::Integer(decisive.into()).at(span)];
    Op::Cond.of(tests.into_iter().flat_map(arm).chain([last]).collect(), span)
}
