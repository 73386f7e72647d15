//! Where a motion ends, whichever way it goes.

use asmlab_core::{Address, AddressSet};
use asmlab_declarations::Function;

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
    /// The function in C whose result is told when it is reached.
    pub(super) leaves: Option<Function>,
    /// The cycle that it is a part of the way to.
    pub(super) cycle: Option<u64>,
    /// Whether the starts of lines are among the stops, so that code with no source is passed at speed.
    stops_at_lines: bool,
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

    /// The run pauses wherever fewer subroutines than this are running.
    pub(super) fn pausing_depth(&self) -> usize {
        if self.stops_at_lines { 0 } else { self.least_depth() }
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
        // The start-up code of C leads to lines, though only by a call.
        let is_starting_up = self.has_c() && self.nearest_line().is_none();
        let motion = match motion {
            Motion::Line | Motion::OverLine if is_starting_up => Motion::Line,
            Motion::Line if !has_lines => Motion::Instruction,
            Motion::OverLine if !has_lines => Motion::OverInstruction,
            other => other,
        };
        let (depth, repeating) = (self.depth(), self.repeating(&motion));
        let stops_at_lines = self.has_c() && motion == Motion::Line;
        Goal {
            motion,
            count: count.max(1),
            depth,
            heeds_points: true,
            repeating,
            leaves: None,
            cycle: None,
            stops_at_lines,
        }
    }

    /// The same for a motion forward.
    pub(super) fn goal_ahead(&self, motion: Motion, count: u64) -> Goal {
        let goal = self.goal(motion, count);
        match goal.motion {
            Motion::Line | Motion::OverLine if self.lines.lead_ins.contains(&self.machine().pc()) => {
                Goal { count: goal.count.saturating_add(1), ..goal }
            }
            Motion::Out if let Some(reader) = self.scope().reader() => {
                let frames = self.call_stack(goal.count.try_into().unwrap_or(usize::MAX));
                let leaves = frames.last().and_then(|frame| reader.declarations.function_at(frame.address));
                Goal { leaves: leaves.cloned(), ..goal }
            }
            _ => goal,
        }
    }

    pub(super) fn repeating(&self, motion: &Motion) -> Option<Address> {
        let goes_over = matches!(motion, Motion::OverLine | Motion::OverInstruction);
        (goes_over && self.machine().abilities().inspect.is_some_and(|it| it.repeats()))
            .then(|| self.machine().pc())
    }

    pub(super) fn stops(&self, goal: &Goal) -> AddressSet {
        let own = if goal.stops_at_lines { &self.lines.c_stops } else { goal.addresses() };
        if goal.heeds_points { self.points.stops(own) } else { own.iter().copied().collect() }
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
