//! The shape of a region: where it can be entered, and where the steps that are left are looked at.

use std::collections::BTreeSet;

use asmlab_steps::{Action, Ending, SCRATCH};

use crate::Profile;

/// How much further than the longest path a back end may let its code go, as it does by unrolling.
const SLACK: u32 = 20;

#[derive(Default)]
pub struct Plan {
    pub steps: Profile,
    /// Where the interpreter and indirect jumps may come in.
    pub entries: BTreeSet<u32>,
    /// Where the steps that are left are looked at. Every cycle has one, or an indirect jump. They are entries too.
    pub checks: BTreeSet<u32>,
    /// The most instructions from one look to the next.
    pub(crate) longest_path: u32,
    /// The registers that any step writes, a bit for each.
    pub written: u64,
}

impl Plan {
    pub(crate) fn new(steps: Profile) -> Self {
        let (mut plan, indices) = (Self::default(), Vec::from_iter(steps.keys().copied()));
        let mut is_reached = vec![false; indices.len()];
        for (&index, seen) in &steps {
            for (next, _) in seen.successors(index) {
                let Ok(place) = indices.binary_search(&next) else { continue };
                is_reached[place] = true;
                if next <= index {
                    plan.checks.insert(next);
                }
                if next <= index || matches!(seen.step.ending, Ending::Call(_) | Ending::Indirect(_)) {
                    plan.entries.insert(next);
                }
            }
            let after = index + seen.step.length;
            if matches!(seen.step.ending, Ending::Call(_) | Ending::Indirect(_)) && steps.contains_key(&after)
            {
                plan.entries.insert(after);
            }
            plan.written |= seen.registers[1];
            for action in &seen.step.actions {
                if let Action::Interpret(instruction) = action {
                    instruction.writes.iter().for_each(|register| plan.written |= 1 << register);
                }
            }
        }
        let mut lengths = vec![0; indices.len()];
        for (place, (&index, seen)) in steps.iter().enumerate().rev() {
            if seen.is_entry || !is_reached[place] {
                plan.entries.insert(index);
            }
            let onward = seen.successors(index).filter(|(next, _)| !plan.checks.contains(next));
            let rest = onward
                .filter_map(|(next, _)| indices.binary_search(&next).ok())
                .map(|next| lengths[next])
                .max();
            lengths[place] = seen.step.length + rest.unwrap_or(0);
        }
        Self { longest_path: lengths.into_iter().max().unwrap_or(0) + SLACK, steps, ..plan }
    }

    /// How much each of the guest's registers was used by the steps from `first` to `last`.
    pub fn uses(&self, first: u32, last: u32) -> [u64; SCRATCH as usize] {
        let mut uses = [0; _];
        for (_, seen) in self.steps.range(first..=last) {
            for mut registers in seen.registers {
                while registers != 0 {
                    // What has yet to run counts for a little.
                    uses[registers.trailing_zeros() as usize] += seen.count.max(1);
                    registers &= registers - 1;
                }
            }
        }
        uses
    }

    /// For each index from the first entry's to the last one's: what `number` gives for its entry, or else 0.
    pub fn table_of_entries(&self, mut number: impl FnMut(u32) -> u16) -> Vec<u16> {
        let (mut table, first) = (Vec::new(), self.entries.first().copied().unwrap_or(0));
        for &index in &self.entries {
            table.resize((index - first) as usize, 0);
            table.push(number(index));
        }
        table
    }
}
