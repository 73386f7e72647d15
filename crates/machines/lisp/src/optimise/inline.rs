//! Replaces calls by copies of the functions' bodies.

use asmlab_core::Span;
use asmlab_lambdaman::gcc::Opcode;
use rustc_hash::FxHashMap;

use super::DEEPEST_CODE;
use crate::code::{Code, Op, Usage, census};
use crate::library::Boundary;
use crate::tree::{Id, Variable};

// The sizes, in nodes, up to which a function is inlined.
const ANYWHERE: usize = 30;
const IF_AN_OPERAND_HELPS: usize = 100;
const IF_LOCAL_AND_USED_ONCE: usize = 2000;

pub(super) fn inline(code: &mut Code, variables: &mut Vec<Variable>, boundary: Boundary, budget: &mut usize) {
    let usages = census(code, variables);
    Inliner { variables, usages, boundary, budget, known: FxHashMap::default() }.visit(code, 0);
}

struct Inliner<'i> {
    variables: &'i mut Vec<Variable>,
    usages: Vec<Usage>,
    boundary: Boundary,
    budget: &'i mut usize,
    known: FxHashMap<Id, Candidate>,
}

struct Candidate {
    lambda: Code,
    size: usize,
    height: usize,
    /// Whether it is inlined only for a known function, or for a constant that it chooses by.
    needs_help: bool,
}

impl Inliner<'_> {
    fn visit(&mut self, code: &mut Code, depth: usize) {
        if code.op == Op::Functions {
            return code.parts.iter_mut().for_each(|member| self.visit(&mut member.parts[0], depth + 2));
        }
        code.parts.iter_mut().for_each(|part| self.visit(part, depth + 1));
        match code.op {
            Op::Let(id) if code.parts[0].is_lambda() => self.consider(id, &code.parts[0]),
            Op::Call => self.call(code, depth),
            _ => {}
        }
    }

    fn consider(&mut self, id: Id, lambda: &Code) {
        let (variable, size) = (self.variables[id], lambda.size());
        let is_single =
            !variable.is_top_level && self.usages[id].count == 1 && size <= IF_LOCAL_AND_USED_ONCE;
        if !variable.is_assigned && (is_single || size <= IF_AN_OPERAND_HELPS) {
            let needs_help = !is_single && size > ANYWHERE;
            self.known
                .insert(id, Candidate { lambda: lambda.clone(), size, height: lambda.height(), needs_help });
        }
    }

    fn call(&mut self, call: &mut Code, depth: usize) {
        let Some((function, operands)) = call.parts.split_last_mut() else { return };
        let is_function = |operand: &Code| match operand.op {
            Op::Get(id) => self.known.contains_key(&id),
            _ => operand.is_lambda(),
        };
        // The operands end up one level deeper.
        let has_room = |height| {
            depth + height < DEEPEST_CODE && operands.iter().all(|it| depth + it.height() < DEEPEST_CODE)
        };
        if let Op::Get(id) = function.op
            && let Some(candidate) = self.known.get(&id)
            && (!candidate.needs_help
                || operands.iter().any(is_function)
                || is_decided(&candidate.lambda, operands))
            && candidate.size <= *self.budget
            && has_room(candidate.height)
        {
            *self.budget -= candidate.size;
            *function = candidate.lambda.clone();
            self.refresh(function, call.span, &mut FxHashMap::default());
        }
        if function.is_lambda() {
            *call = apply(call.take());
        }
    }

    /// Gives a copy variables of its own. The library's lines become the caller's, which a user knows.
    fn refresh(&mut self, code: &mut Code, call: Span, renamed: &mut FxHashMap<Id, Id>) {
        if self.boundary.is_library(code.span) {
            code.span = call;
        }
        let mut rebind = |id: &mut Id| {
            *id = *renamed.entry(*id).or_insert_with(|| {
                self.variables.push(self.variables[*id]);
                self.variables.len() - 1
            });
        };
        match &mut code.op {
            Op::Let(id) => rebind(id),
            Op::Lambda(parameters) => parameters.iter_mut().for_each(rebind),
            Op::Functions => code.members().for_each(|(mut id, _)| rebind(&mut id)),
            Op::Get(id) | Op::Set(id) => *id = renamed.get(id).copied().unwrap_or(*id),
            _ => {}
        }
        code.parts.iter_mut().for_each(|part| self.refresh(part, call, renamed));
    }
}

/// Whether a parameter that `lambda` compares with a constant is given one, as in `(neighbour position Up)`.
fn is_decided(lambda: &Code, operands: &[Code]) -> bool {
    let Op::Lambda(parameters) = &lambda.op else { return false };
    let compares = |test: &Code| test.op == Op::Arithmetic(Opcode::Ceq) && test.parts[1].integer().is_some();
    let is_compared = |id: Id| lambda.any(&mut |it| compares(it) && it.parts[0].op == Op::Get(id));
    parameters.iter().zip(operands).any(|(&id, operand)| operand.integer().is_some() && is_compared(id))
}

/// A call of a lambda, as a block that binds its parameters.
pub(super) fn apply(mut call: Code) -> Code {
    let Some(Code { op: Op::Lambda(parameters), parts: mut body, .. }) = call.parts.pop() else {
        unreachable!("the caller has found a lambda")
    };
    let bindings = parameters.into_iter().zip(call.parts).map(|(id, operand)| Op::Let(id).on(operand));
    Code::block(bindings.collect(), body.remove(0))
}
