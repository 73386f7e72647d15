//! Patterns as tests and bindings.

use asmlab_core::Span;
use asmlab_lambdaman::gcc::Opcode;

use super::{Lowering, all, any};
use crate::code::{Code, Op};
use crate::tree::{Clause, Expression, Id, Pattern, Shape};
use crate::types::{Constructor, TRUE};

impl Lowering<'_> {
    pub(super) fn lambda(&mut self, parameters: &[Pattern], body: Code, span: Span) -> Code {
        let mut statements = Vec::new();
        let ids = parameters.iter().map(|parameter| self.whole(parameter, &mut statements)).collect();
        Op::Lambda(ids).of(vec![Code::block(statements, body)], span)
    }

    /// The variable for the value of a pattern that always fits. Adds the statements that take it apart.
    pub(super) fn whole(&mut self, pattern: &Pattern, statements: &mut Vec<Code>) -> Id {
        match pattern.shape {
            Shape::Bind(id) => id,
            Shape::Annotated(_) => self.whole(&pattern.parts[0], statements),
            _ => {
                let id = self.temporary();
                self.unpack(pattern, Op::Get(id).at(pattern.span), &mut Vec::new(), statements);
                id
            }
        }
    }

    pub(super) fn match_clauses(&mut self, clauses: &[Clause], value: Code, span: Span) -> Code {
        let (mut statements, mut arms) = (Vec::new(), Vec::new());
        let value = self.named(value, &mut statements);
        for (index, Clause { pattern, guard, body }) in clauses.iter().enumerate() {
            let (mut tests, mut bindings) = (Vec::new(), Vec::new());
            self.unpack(pattern, Code { span: pattern.span, ..value.clone() }, &mut tests, &mut bindings);
            // The clauses are exhaustive, so whatever reaches the last one fits it.
            if index + 1 < clauses.len() {
                if let Some(guard) = guard {
                    tests.push(self.guard(guard, &mut bindings, &mut statements));
                }
                arms.push(all(tests, pattern.span));
            }
            arms.push(Code::block(bindings, self.expression(body)));
        }
        Code::block(statements, Op::Cond.of(arms, span))
    }

    /// The test for a guard, with its own copies of the variables. An assigned one is bound in `outer`.
    fn guard(&mut self, guard: &Expression, bindings: &mut Vec<Code>, outer: &mut Vec<Code>) -> Code {
        let mut test = self.expression(guard);
        let mut own = Vec::new();
        for mut binding in std::mem::take(bindings) {
            let Op::Let(id) = binding.op else { continue };
            if self.variables[id].is_assigned {
                outer.push(Op::Let(id).on(Op::Integer(0).at(binding.span)));
                binding.op = Op::Set(id);
                own.push(binding);
            } else {
                let copy = self.temporary();
                rename(&mut test, id, copy);
                own.push(Code { op: Op::Let(copy), ..binding.clone() });
                bindings.push(binding);
            }
        }
        Code::block(own, test)
    }

    fn unpack(&mut self, pattern: &Pattern, value: Code, tests: &mut Vec<Code>, bindings: &mut Vec<Code>) {
        let span = pattern.span;
        match pattern.shape {
            Shape::Any | Shape::Invalid => {}
            Shape::Bind(id) => bindings.push(Op::Let(id).on(value)),
            Shape::Integer(number) => tests.push(equals(value, number)),
            Shape::Annotated(_) => self.unpack(&pattern.parts[0], value, tests, bindings),
            Shape::Or => {
                let alternative = |part| {
                    let mut tests = Vec::new();
                    self.unpack(part, value.clone(), &mut tests, bindings);
                    all(tests, span)
                };
                tests.push(any(pattern.parts.iter().map(alternative).collect(), span));
            }
            Shape::Construct(constructor) => {
                self.recognise(constructor, &value, tests);
                for (index, part) in pattern.parts.iter().enumerate() {
                    let field = self.field(constructor, index, value.clone(), span);
                    self.unpack(part, field, tests, bindings);
                }
            }
        }
    }

    /// Adds the tests that tell a constructor's values from the others of its type.
    fn recognise(&self, constructor: Constructor, value: &Code, tests: &mut Vec<Code>) {
        let (data, variant) = (&self.types.data[constructor.data], self.types.variant(constructor));
        let is_integer = || Op::Atom.on(value.clone());
        if constructor == TRUE {
            tests.push(value.clone());
        } else if variant.fields.is_empty() {
            tests.extend((!data.is_enumeration()).then(is_integer));
            tests.extend((data.constants > 1).then(|| equals(value.clone(), variant.number)));
        } else {
            tests.extend((data.constants > 0).then(|| Op::Not.on(is_integer())));
            let tag = || Op::Path { cdrs: 0, car: true }.on(value.clone());
            tests.extend(data.layout(variant).is_tagged.then(|| equals(tag(), variant.number)));
        }
    }
}

fn equals(value: Code, number: i32) -> Code {
    let span = value.span;
    Op::Arithmetic(Opcode::Ceq).of(vec![value, Op::Integer(number).at(span)], span)
}

fn rename(code: &mut Code, old: Id, new: Id) {
    if code.op == Op::Get(old) {
        code.op = Op::Get(new);
    }
    code.parts.iter_mut().for_each(|part| rename(part, old, new));
}
