//! For the tests of both instruction sets. A budget of one step never glides, so it is the reference for the others.

use asmlab_core::{Budget, Effects, Host, Machine, Stop};

/// What each move is said to have done, up to a step, and how many of the moves were ordinary.
pub fn watched(
    machine: &mut dyn Machine,
    new_host: impl Fn() -> Box<dyn Host>,
    end: u64,
    mut budget: impl FnMut() -> u64,
) -> (Vec<String>, usize) {
    let (mut moves, mut ordinary, mut stop) = (Vec::new(), 0, Stop::BudgetSpent);
    while stop == Stop::BudgetSpent && machine.steps() < end {
        let budget = Budget::steps(budget().min(end - machine.steps()));
        stop = Effects::default().watch(machine, &mut *new_host(), budget, &mut |effects, machine| {
            ordinary += usize::from(effects.is_ordinary);
            moves.push(format!(
                "{:?} {}",
                Effects { is_ordinary: false, ..effects.clone() },
                machine.steps()
            ));
            true
        });
    }
    (moves, ordinary)
}
