//! Motions forward.

use std::time::Duration;

use asmlab_core::{AddressSet, Effects, Machine, has_tools};
use asmlab_session::{Ending, Progress};

use super::goal::Goal;
use super::{Activity, Debugger, Motion, Reason, SLICE, Status};
use crate::PointKind;
use crate::expression::Scope;
use crate::history::{Interest, Pauses, Seen};
use crate::points::{Hit, filled_in};

/// The effort of deciding whether to stop at a pause, in the units of [`SLICE`].
pub(super) const PAUSE_EFFORT: u64 = 64;
/// Log points' texts beyond this, between two looks by the client, end a slice.
const MOST_NOTES: usize = 256;
/// So do this many bytes of output, as a client takes far longer to show them than the guest to write them.
const MOST_OUTPUT: u64 = 16 << 10;

impl Debugger {
    pub(super) fn go_forward(&mut self, mut goal: Goal, until: Option<Duration>) -> Status {
        let (stops, mut effort) = (self.stops(&goal), 0);
        let most_written = self.history.state.written + MOST_OUTPUT;
        let status = loop {
            match self.history.state.rest.clone() {
                Some(Progress::Ended(Ending::Fault(fault))) if has_tools() && self.history.is_following() => {
                    self.back_off_from(&fault);
                    self.stop(Reason::Fault(fault));
                    return Status::Stopped;
                }
                Some(Progress::Ended(ending)) => {
                    self.stop(Reason::Ended(ending));
                    return Status::Stopped;
                }
                Some(Progress::Sleeping(end)) => break Status::Sleeping(end),
                Some(Progress::Waiting(wanted)) => break Status::Waiting(wanted),
                Some(Progress::Running | Progress::Breakpoint) | None => {}
            }
            let is_due = effort > 0 && until.is_some_and(|until| self.machine().now() >= until);
            let is_full = self.notes.len() >= MOST_NOTES || self.history.state.written >= most_written;
            if effort >= SLICE || is_due || is_full {
                break Status::Running;
            }
            let before = self.history.now();
            let limit =
                if goal.motion == Motion::Instruction { before.saturating_add(goal.count) } else { u64::MAX };
            let (seen, hits) = self.stretch(&goal, &stops, limit, until);
            effort += seen.effort + PAUSE_EFFORT;
            if let Some(reason) = self.reason_to_stop(&mut goal, self.history.now() - before, seen, hits) {
                match goal.cycle {
                    Some(cycle) if reason == Reason::Done => self.head_for_cycle(cycle),
                    _ => self.stop(reason),
                }
                return if self.is_stopped() { Status::Stopped } else { Status::Running };
            }
        };
        self.activity = Some(Activity::Forward(goal));
        status
    }

    /// Runs to the next moment that may be of interest, and gives the watchpoints that its last move set off.
    pub(super) fn stretch(
        &mut self,
        goal: &Goal,
        stops: &AddressSet,
        limit: u64,
        until: Option<Duration>,
    ) -> (Seen, Vec<Hit>) {
        let (Self { target, program, points, history, .. }, mut hits) = (&mut *self, Vec::new());
        let watches = has_tools() && goal.heeds_points && points.watched().next().is_some();
        let interest = if watches { Interest::of(points.watched()) } else { Interest::default() };
        let mut watch = |effects: &Effects, machine: &dyn Machine| {
            if has_tools() {
                points.see(effects, Scope::new(*target, program, machine), &mut hits);
            }
            hits.is_empty()
        };
        let watcher = watches.then_some((&interest, &mut watch as _));
        let pauses = Pauses { stops: Some(stops), least_depth: goal.pausing_depth(), watcher };
        let seen = history.advance(limit, until, pauses);
        if watches && seen.has_input {
            self.read_watched_values();
        }
        (seen, hits)
    }

    fn reason_to_stop(
        &mut self,
        goal: &mut Goal,
        moved: u64,
        seen: Seen,
        mut hits: Vec<Hit>,
    ) -> Option<Reason> {
        if !has_tools() {
            return None;
        }
        let has_ended = self.ending().is_some();
        if moved > 0 && goal.heeds_points && !has_ended {
            hits.extend(self.points.hits_here(self.scope(), |_| true));
        }
        hits.retain(|hit| self.count_hit(hit));
        if !seen.findings.is_empty() && goal.heeds_points {
            return Some(Reason::Findings(seen.findings));
        }
        if !hits.is_empty() {
            return Some(self.reason_for(&hits));
        }
        if moved == 0 || has_ended {
            return None;
        }
        if seen.has_broken && goal.heeds_points {
            return Some(Reason::BreakInstruction);
        }
        let depth = self.depth();
        if goal.motion == Motion::Instruction {
            goal.count = goal.count.saturating_sub(moved);
        } else if self.is_at(goal) {
            (goal.count, goal.depth, goal.repeating) = (goal.count - 1, depth, self.repeating(&goal.motion));
        }
        // Once out of a subroutine, the rest of the caller's line may call another.
        goal.depth = goal.depth.min(depth);
        let is_done = goal.count == 0 || (goal.motion == Motion::Out && goal.depth == 0);
        let result =
            || goal.leaves.as_ref().filter(|_| goal.count == 0).and_then(|function| self.result_of(function));
        is_done.then(|| result().map_or(Reason::Done, Reason::Told))
    }

    /// Counts a hit, and answers whether it is one to stop for.
    pub(super) fn count_hit(&mut self, hit: &Hit) -> bool {
        let Some(point) = self.points.get_mut(hit.number) else { return false };
        point.hits += 1;
        if point.hit_rule.is_some_and(|rule| !rule.holds(point.hits)) {
            return false;
        }
        if let Some(fewer) = point.ignored.checked_sub(1) {
            point.ignored = fewer;
            return false;
        }
        let PointKind::Log(text) = point.kind.clone() else { return true };
        let filled = filled_in(&text, |expression| self.show_briefly(expression));
        self.notes.push(filled.unwrap_or_else(|cause| format!("log point {}: {cause}", hit.number)));
        false
    }
}
