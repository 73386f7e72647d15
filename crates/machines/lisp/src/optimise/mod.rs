//! Rewrites [`Code`] to take fewer cycles. Every pass keeps each variable bound in just one place.

mod fold;
mod inline;
mod loops;
mod prune;
mod sink;

use crate::code::Code;
use crate::library::Boundary;
use crate::tree::Variable;

/// Each round can uncover work for the next, as when an inlined function is given a lambda.
const ROUNDS: usize = 5;
/// No pass moves code to below this depth, because all of them recurse.
const DEEPEST_CODE: usize = 200;
/// The nodes that inlining may add to a program.
const MOST_GROWTH: usize = 200_000;

pub(crate) fn optimise(code: &mut Code, variables: &mut Vec<Variable>, boundary: Boundary) {
    let mut budget = MOST_GROWTH;
    for round in 0..=ROUNDS {
        if round > 0 {
            inline::inline(code, variables, boundary, &mut budget);
        }
        fold::fold(code, variables);
        prune::prune(code, variables);
        sink::sink(code, variables);
    }
    fold::fold(code, variables);
    prune::prune(code, variables);
    loops::make_loops(code, variables);
}
