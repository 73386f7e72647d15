//! Computes a value where it is used, when that costs less than keeping it in a slot.

use rustc_hash::FxHashMap;

use crate::code::{Code, Op, Usage, census};
use crate::tree::{Id, Variable};

const LARGEST_MOVED: usize = 24;
/// Making room for a slot, and storing in it.
const CYCLES_FOR_A_SLOT: usize = 2;

pub(super) fn sink(code: &mut Code, variables: &[Variable]) {
    Sinker { variables, usages: census(code, variables), moved: FxHashMap::default() }.visit(code);
}

struct Sinker<'s> {
    variables: &'s [Variable],
    usages: Vec<Usage>,
    moved: FxHashMap<Id, Code>,
}

impl Sinker<'_> {
    /// Leaves the bindings unused, for pruning.
    fn visit(&mut self, code: &mut Code) {
        code.parts.iter_mut().for_each(|part| self.visit(part));
        match code.op {
            Op::Get(id) => {
                if let Some(value) = self.moved.get(&id) {
                    *code = value.clone();
                }
            }
            Op::Let(id) if self.is_better_moved(id, &code.parts[0]) => {
                self.moved.insert(id, code.parts[0].take());
            }
            _ => {}
        }
    }

    fn is_better_moved(&self, id: Id, value: &Code) -> bool {
        let Usage { count, is_captured, .. } = self.usages[id];
        if is_captured || self.variables[id].is_assigned || !value.is_timeless(self.variables) {
            return false;
        }
        let cycles = cycles(value);
        value.size() <= LARGEST_MOVED && cycles * count <= cycles + CYCLES_FOR_A_SLOT + count
    }
}

fn cycles(code: &Code) -> usize {
    let own = match code.op {
        Op::Path { cdrs, car } => cdrs + usize::from(car),
        _ => code.parts.len().saturating_sub(1).max(1),
    };
    own + code.parts.iter().map(cycles).sum::<usize>()
}
