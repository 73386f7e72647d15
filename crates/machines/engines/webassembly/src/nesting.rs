//! A region's jumps as loops inside each other, since WebAssembly has no `goto`.

use std::ops::Range;

use asmlab_steps::Ending;
use asmlab_translator::Plan;

/// A call or a return makes a loop only if it goes back by less than this.
const NEAR: u32 = 64;
/// Each loop that is come into from the side has a table of its labels, so depth costs size.
const DEEPEST: usize = 6;

pub(crate) struct Nesting {
    /// The steps that are not only come to from the one before, in order. A label's number is its place here.
    pub(crate) labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) index: u32,
    /// The number after the last label of the loop that starts here, or 0.
    pub(crate) loop_end: usize,
    /// The first label from whose steps it can be jumped to, or 0 if the table leads to it.
    first_source: usize,
}

impl Nesting {
    pub(crate) fn of(plan: &Plan) -> Self {
        let indices = Vec::from_iter(plan.steps.keys().copied());
        let mut is_label = Vec::from_iter(indices.iter().map(|index| plan.entries.contains(index)));
        let mut jumps = Vec::new();
        for (place, (&index, seen)) in plan.steps.iter().enumerate() {
            for (target, _) in seen.successors(index) {
                let Ok(there) = indices.binary_search(&target) else { continue };
                let is_branch = matches!(seen.step.ending, Ending::Branch(_, own) if own == target);
                if there != place + 1 || is_branch || matches!(seen.step.ending, Ending::Indirect(_)) {
                    is_label[there] = true;
                    let is_local = matches!(seen.step.ending, Ending::Branch(..) | Ending::Jump(_));
                    jumps.push((index, target, target <= index && (is_local || index - target < NEAR)));
                }
            }
        }
        let label = |(&index, _)| Label {
            index,
            loop_end: 0,
            first_source: if plan.entries.contains(&index) { 0 } else { usize::MAX },
        };
        let mut nesting =
            Self { labels: indices.iter().zip(is_label).filter(|it| it.1).map(label).collect() };
        for (from, to, loops) in jumps {
            let (from, to) = (nesting.number_at(from), nesting.number_at(to));
            let label = &mut nesting.labels[to];
            (label.first_source, label.loop_end) =
                (label.first_source.min(from), label.loop_end.max(usize::from(loops) * (from + 1)));
        }
        nesting.nest();
        nesting
    }

    /// Lengthens each loop to hold those that start in it, and drops the deepest.
    fn nest(&mut self) {
        for first in (0..self.labels.len()).rev() {
            let mut inner = first + 1;
            while inner < self.labels[first].loop_end {
                inner = self.labels[inner].loop_end.max(inner + 1);
                self.labels[first].loop_end = self.labels[first].loop_end.max(inner);
            }
        }
        let mut ends = Vec::new();
        for (number, label) in self.labels.iter_mut().enumerate() {
            ends.retain(|&end| end > number);
            label.loop_end *= usize::from(ends.len() < DEEPEST);
            ends.extend((label.loop_end > 0).then_some(label.loop_end));
        }
    }

    /// The number of the last label at or before an index.
    pub(crate) fn number_at(&self, index: u32) -> usize {
        self.labels.partition_point(|label| label.index <= index) - 1
    }

    /// Whether a loop can be come into at another label than its first.
    pub(crate) fn has_side_entrance(&self, labels: &Range<usize>) -> bool {
        self.labels[labels.start + 1..labels.end].iter().any(|label| label.first_source < labels.start.max(1))
    }
}
