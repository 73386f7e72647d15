//! Where a motion ends, whichever way it goes.

use asmlab_core::{Address, AddressSet};

use super::{Debugger, Motion};

pub(super) struct Goal {
    pub(super) motion: Motion,
    /// How many times it is still to be reached.
    pub(super) count: u64,
    /// The subroutines that were running when it was set.
    pub(super) depth: usize,
    /// Whether points stop it.
    pub(super) heeds_points: bool,
    /// The instruction whose rounds it passes over.
    pub(super) repeating: Option<Address>,
}

impl Goal {
    pub(super) fn heedless(self) -> Self {
        Self { heeds_points: false, ..self }
    }

    /// A moment with this many subroutines running, or more, is no goal unless it is at one of the stops.
    pub(super) fn least_depth(&self) -> usize {
        match self.motion {
            Motion::Line => usize::MAX,
            Motion::OverLine | Motion::OverInstruction => self.depth + 1,
            Motion::Out => self.depth,
            Motion::Instruction | Motion::Continue | Motion::To(_) => 0,
        }
    }

    fn addresses(&self) -> &[Address] {
        if let Motion::To(addresses) = &self.motion { addresses } else { &[] }
    }
}

impl Debugger {
    pub(super) fn goal(&self, motion: Motion, count: u64) -> Goal {
        let is_in_source = self.line().is_some_and(|line| !line.is_built_in(&self.program));
        // Code with no source of its own may never come to any, and nor may the end of a program.
        let has_lines = is_in_source || (self.depth() > 0 && !self.program.placed.is_empty());
        let motion = match motion {
            Motion::Line if !has_lines => Motion::Instruction,
            Motion::OverLine if !has_lines => Motion::OverInstruction,
            other => other,
        };
        let (depth, repeating) = (self.depth(), self.repeating(&motion));
        Goal { motion, count: count.max(1), depth, heeds_points: true, repeating }
    }

    pub(super) fn repeating(&self, motion: &Motion) -> Option<Address> {
        let goes_over = matches!(motion, Motion::OverLine | Motion::OverInstruction);
        (goes_over && self.machine().abilities().inspect.is_some_and(|it| it.repeats()))
            .then(|| self.machine().pc())
    }

    pub(super) fn stops(&self, goal: &Goal) -> AddressSet {
        if goal.heeds_points {
            self.points.stops(goal.addresses())
        } else {
            goal.addresses().iter().copied().collect()
        }
    }

    /// Whether this moment is a goal. Instructions are counted instead.
    pub(super) fn is_at(&self, goal: &Goal) -> bool {
        let pc = self.machine().pc();
        let is_far_enough_out = self.depth() < goal.least_depth();
        match goal.motion {
            _ if goal.repeating == Some(pc) => false,
            Motion::Line | Motion::OverLine => is_far_enough_out && self.lines.starts.contains(pc),
            _ => is_far_enough_out || goal.addresses().contains(&pc),
        }
    }
}
