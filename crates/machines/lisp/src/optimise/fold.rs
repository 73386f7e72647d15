//! Works out at compile time whatever is known: constants, copies, the parts of tuples, and repeated tests.

use asmlab_lambdaman::gcc::Opcode;
use rustc_hash::FxHashMap;

use crate::code::{Code, Op, Usage, census};
use crate::tree::{Id, Variable};

const LARGEST_SPLIT_TUPLE: usize = 16;

pub(super) fn fold(code: &mut Code, variables: &mut Vec<Variable>) {
    let usages = census(code, variables);
    let (copies, tuples, is_atom) = Default::default();
    Folder { variables, usages, copies, tuples, is_atom, assumed: Vec::new() }.visit(code);
}

struct Folder<'f> {
    variables: &'f mut Vec<Variable>,
    usages: Vec<Usage>,
    /// The variables that are just a constant or another variable.
    copies: FxHashMap<Id, Op>,
    /// The variables that are a tuple of such.
    tuples: FxHashMap<Id, Vec<Code>>,
    /// What the enclosing tests have found out, and in which order.
    is_atom: FxHashMap<Id, bool>,
    assumed: Vec<Id>,
}

impl Folder<'_> {
    fn visit(&mut self, code: &mut Code) {
        match code.op {
            Op::Block => return self.block(code),
            Op::Cond => return self.cond(code),
            _ => code.parts.iter_mut().for_each(|part| self.visit(part)),
        }
        match code.op {
            Op::Get(id) => code.op = self.copies.get(&id).cloned().unwrap_or(Op::Get(id)),
            Op::Arithmetic(opcode) => arithmetic(code, opcode),
            Op::Not => *code = negated(code.parts.remove(0)),
            Op::Atom => {
                let known = match code.parts[0].op {
                    Op::Integer(_) => Some(true),
                    Op::Get(id) if self.tuples.contains_key(&id) => Some(false),
                    Op::Get(id) => self.is_atom.get(&id).copied(),
                    _ => None,
                };
                if let Some(is_atom) = known {
                    *code = Op::Integer(is_atom.into()).at(code.span);
                }
            }
            Op::Path { cdrs, car } => self.path(code, cdrs, car),
            _ => {}
        }
    }

    fn path(&mut self, code: &mut Code, cdrs: usize, car: bool) {
        let span = code.span;
        let pair = &code.parts[0];
        let parts = match pair.op {
            Op::Path { cdrs: earlier, car: false } => {
                *code = Op::Path { cdrs: earlier + cdrs, car }.of(code.parts.remove(0).parts, span);
                return;
            }
            Op::Get(id) if self.tuples.contains_key(&id) => &self.tuples[&id],
            Op::Tuple if pair.is_pure(self.variables) => &pair.parts,
            _ => return,
        };
        let last = parts.len() - 1;
        let part = match (cdrs.checked_sub(last), car) {
            (None, true) => parts[cdrs].clone(),
            (None, false) => Op::Tuple.of(parts[cdrs..].to_vec(), span),
            (Some(0), false) => parts[last].clone(),
            (Some(cdrs), car) => Op::Path { cdrs, car }.of(vec![parts[last].clone()], span),
        };
        *code = Code { span, ..part };
    }

    fn is_trivial(&self, code: &Code) -> bool {
        matches!(code.op, Op::Integer(_) | Op::Get(_)) && code.is_timeless_step(self.variables)
    }

    fn block(&mut self, block: &mut Code) {
        let (mut statements, mut written) = (Vec::new(), std::mem::take(&mut block.parts));
        let mut result = written.remove(written.len() - 1);
        for mut statement in written {
            self.visit(&mut statement);
            match statement.op {
                Op::Let(id) if !self.variables[id].is_assigned => {
                    self.binding(id, statement.parts.remove(0), &mut statements);
                }
                _ => statements.push(statement),
            }
        }
        self.visit(&mut result);
        *block = if result.op == Op::Block {
            statements.append(&mut result.parts);
            Op::Block.of(statements, result.span)
        } else {
            Code::block(statements, result)
        };
    }

    fn binding(&mut self, id: Id, mut value: Code, statements: &mut Vec<Code>) {
        let is_worth_knowing =
            |code: &mut Code| code.is_lambda() || code.op == Op::Tuple || self.is_trivial(code);
        if value.op == Op::Block
            && let Some(result) = value.parts.pop_if(is_worth_knowing)
        {
            statements.extend(std::mem::replace(&mut value, result).parts);
        }
        if self.is_trivial(&value) {
            self.copies.insert(id, value.op);
            return;
        }
        let is_only_inspected = self.usages.get(id).is_some_and(|usage| usage.count == usage.inspections);
        if value.op == Op::Tuple && value.parts.len() <= LARGEST_SPLIT_TUPLE && is_only_inspected {
            for part in &mut value.parts {
                if !self.is_trivial(part) {
                    self.variables.push(Variable::TEMPORARY);
                    let name = self.variables.len() - 1;
                    statements.push(Op::Let(name).on(std::mem::replace(part, Op::Get(name).at(part.span))));
                }
            }
            self.tuples.insert(id, value.parts.clone());
        }
        statements.push(Op::Let(id).on(value));
    }

    fn cond(&mut self, cond: &mut Code) {
        let (outer, mut arms) = (self.assumed.len(), Vec::new());
        let mut written = std::mem::take(&mut cond.parts).into_iter();
        while let Some(mut test) = written.next() {
            self.visit(&mut test);
            let Some(mut result) = written.next() else {
                arms.push(test);
                break;
            };
            if test.integer() == Some(0) {
                continue;
            }
            let before = self.assumed.len();
            self.assume(&test, true);
            self.visit(&mut result);
            self.forget_since(before);
            if test.integer().is_some() {
                arms.push(result);
                break;
            }
            self.assume(&test, false);
            arms.extend([test, result]);
        }
        self.forget_since(outer);
        *cond = match &arms[..] {
            [_] => arms.remove(0),
            [_, yes, no] if (yes.integer(), no.integer()) == (Some(1), Some(0)) => arms.remove(0),
            [_, yes, no] if (yes.integer(), no.integer()) == (Some(0), Some(1)) => negated(arms.remove(0)),
            _ => Op::Cond.of(arms, cond.span),
        };
    }

    fn assume(&mut self, test: &Code, holds: bool) {
        match (&test.op, &test.parts[..]) {
            (Op::Not, [inner]) => self.assume(inner, !holds),
            (Op::Atom, [Code { op: Op::Get(id), .. }]) if !self.variables[*id].is_assigned => {
                let is_news = self.is_atom.insert(*id, holds).is_none();
                self.assumed.extend(is_news.then_some(*id));
            }
            // An `and` that holds or an `or` that fails has gone through all its tests.
            (Op::Cond, [arms @ .., last])
                if arms.chunks(2).all(|arm| arm[1].integer() == Some((!holds).into())) =>
            {
                arms.chunks(2).for_each(|arm| self.assume(&arm[0], false));
                self.assume(last, holds);
            }
            _ => {}
        }
    }

    fn forget_since(&mut self, count: usize) {
        self.assumed.drain(count..).for_each(|id| _ = self.is_atom.remove(&id));
    }
}

fn negated(mut test: Code) -> Code {
    match test.op {
        Op::Integer(number) => Op::Integer((number == 0).into()).at(test.span),
        Op::Not => test.parts.remove(0),
        _ => Op::Not.on(test),
    }
}

fn arithmetic(code: &mut Code, opcode: Opcode) {
    let identity = match opcode {
        Opcode::Add | Opcode::Sub => Some(0),
        Opcode::Mul | Opcode::Div => Some(1),
        _ => None,
    };
    let commutes = matches!(opcode, Opcode::Add | Opcode::Mul);
    let mut kept: Vec<Code> = Vec::new();
    for part in std::mem::take(&mut code.parts) {
        let is_neutral = identity.is_some() && part.integer() == identity && (commutes || !kept.is_empty());
        let may_combine = commutes || kept.len() == 1;
        if let Some(last) = kept.last_mut().filter(|_| may_combine)
            && let Some(number) = last.integer().zip(part.integer()).and_then(|(x, y)| compute(opcode, x, y))
        {
            last.op = Op::Integer(number);
        } else if !is_neutral {
            kept.push(part);
        }
    }
    match kept.len() {
        0 => code.op = Op::Integer(identity.unwrap_or(0)),
        1 => *code = kept.remove(0),
        _ => code.parts = kept,
    }
}

fn compute(opcode: Opcode, x: i32, y: i32) -> Option<i32> {
    Some(match opcode {
        Opcode::Add => x.wrapping_add(y),
        Opcode::Sub => x.wrapping_sub(y),
        Opcode::Mul => x.wrapping_mul(y),
        Opcode::Div => asmlab_lambdaman::gcc::floor_quotient(x, y)?,
        Opcode::Ceq => (x == y).into(),
        Opcode::Cgt => (x > y).into(),
        Opcode::Cgte => (x >= y).into(),
        _ => return None,
    })
}
