//! A run that goes straight through with checks or a profile.

use asmlab_core::{Budget, Effects, Progress, Runner};

use crate::{Checker, Finding, Profiler};

/// A watched step takes far longer than a plain one, and a slice should still be short.
const MOST_STEPS: u64 = 1 << 17;

/// The tools that are shown each move of a run. With none, the run has its full speed.
#[derive(Default)]
pub struct Watchers {
    /// The checks, if they are wanted.
    pub checker: Option<Checker>,
    /// The profiler, if it is wanted.
    pub profiler: Option<Profiler>,
    effects: Effects,
}

impl Watchers {
    /// Runs one slice, as [`Runner::advance`] does. It ends at a finding, which thus keeps its place among the output.
    pub fn advance(&mut self, runner: &mut Runner, slice: Budget) -> Progress {
        let Self { checker, profiler, effects } = self;
        if checker.is_none() && profiler.is_none() {
            return runner.advance(slice);
        }
        runner.advance_by(
            Budget { steps: slice.steps.min(MOST_STEPS), ..slice },
            &mut |machine, host, budget| {
                effects.watch(machine, host, budget, |effects, machine| {
                    profiler.iter_mut().for_each(|profiler| profiler.see(effects, machine));
                    checker.as_mut().is_none_or(|checker| {
                        checker.see(effects, machine);
                        !checker.has_findings()
                    })
                })
            },
        )
    }

    /// See [`Checker::take_findings`].
    pub fn take_findings(&mut self) -> Vec<Finding> {
        self.checker.as_mut().map(Checker::take_findings).unwrap_or_default()
    }
}
