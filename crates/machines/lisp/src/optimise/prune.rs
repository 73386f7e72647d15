//! Goes backwards through each block. Drops unused bindings, and moves a value to its only use if that is next.

use super::DEEPEST_CODE;
use crate::code::{Code, Op};
use crate::tree::{Id, Variable};

/// How many nodes of the next statement are searched for the use.
const LONGEST_SEARCH: usize = 40;

pub(super) fn prune(code: &mut Code, variables: &[Variable]) {
    Pruner { variables, uses: vec![0; variables.len()] }.visit(code, 0);
}

struct Pruner<'p> {
    variables: &'p [Variable],
    /// In the code that has been kept so far.
    uses: Vec<usize>,
}

enum Search<'c> {
    Found(&'c mut Code),
    /// Nothing here minds being evaluated earlier.
    Passed,
    Blocked,
}

impl Pruner<'_> {
    fn visit(&mut self, code: &mut Code, depth: usize) {
        match code.op {
            Op::Block => return self.block(code, depth),
            Op::Get(id) | Op::Set(id) => self.uses[id] += 1,
            _ => {}
        }
        code.parts.iter_mut().for_each(|part| self.visit(part, depth + 1));
    }

    fn block(&mut self, block: &mut Code, depth: usize) {
        let mut kept: Vec<Code> = Vec::new();
        for mut part in std::mem::take(&mut block.parts).into_iter().rev() {
            let is_unused = |binding: &Code| matches!(binding.op, Op::Let(id) if self.uses[id] == 0);
            if is_unused(&part) {
                // `ATOM` makes any value one that can be discarded.
                part.op = Op::Atom;
            }
            let is_needless = match part.op {
                _ if kept.is_empty() => false,
                Op::Let(_) => false,
                Op::Functions => part.parts.iter().all(is_unused),
                _ => part.is_pure(self.variables),
            };
            if is_needless {
                continue;
            }
            self.visit(&mut part, depth + 1);
            if let Op::Let(id) = part.op
                && self.uses[id] == 1
                && !self.variables[id].is_assigned
                && !self.variables[id].is_top_level
                && let Some(next) = kept.last_mut()
                && let Search::Found(only_use) = self.first_use(next, id, &mut LONGEST_SEARCH.clone())
                && depth + LONGEST_SEARCH + part.height() < DEEPEST_CODE
            {
                *only_use = part.parts.remove(0);
            } else {
                kept.push(part);
            }
        }
        let result = kept.remove(0);
        kept.reverse();
        *block = Code::block(kept, result);
    }

    fn first_use<'c>(&self, code: &'c mut Code, id: Id, steps_left: &mut usize) -> Search<'c> {
        if code.op == Op::Get(id) {
            return Search::Found(code);
        } else if code.is_lambda() || code.op == Op::Functions {
            return Search::Passed;
        }
        let is_cond = code.op == Op::Cond;
        let is_passable =
            matches!(code.op, Op::Let(_)) || (!is_cond && code.is_timeless_step(self.variables));
        for part in code.parts.iter_mut().take(if is_cond { 1 } else { usize::MAX }) {
            let Some(fewer) = steps_left.checked_sub(1) else { return Search::Blocked };
            *steps_left = fewer;
            match self.first_use(part, id, steps_left) {
                Search::Passed => {}
                decided => return decided,
            }
        }
        if is_passable { Search::Passed } else { Search::Blocked }
    }
}
