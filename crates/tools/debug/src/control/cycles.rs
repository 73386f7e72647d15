//! Motions by cycles of the pipeline.
//!
//! An instruction is executed in the cycle in which it is in WB. So a moment lasts from that cycle of its last
//! instruction until just before that of the next, and is in the first of those cycles unless another was asked for.

use asmlab_models::{Choice, Models};
use asmlab_session::Session;

use super::{Activity, Debugger, Direction, Motion, Reading, Reason};

/// How many moves are looked at in one go, which takes a few milliseconds.
const MOST_PLANNED: u64 = 1 << 13;

/// A search by halves for the last moment that has begun by a cycle.
pub(super) struct CycleSearch {
    cycle: u64,
    origin: u64,
    /// The last moment that is known to have begun by then, and the first that is known not to.
    early: Option<u64>,
    late: u64,
    /// The one to look at next.
    probe: u64,
}

/// The cycle in which the last instruction was in WB.
fn first_cycle(session: &Session) -> Option<u64> {
    Some(Models::of(session)?.pipeline.as_ref()?.counts.cycles)
}

impl Debugger {
    /// The present cycle, if there is a pipeline. It is 0 before the first instruction is fetched.
    pub fn cycle(&self) -> Option<u64> {
        let chosen = self.chosen_cycle.filter(|&(moment, _)| moment == self.history.now());
        first_cycle(self.session()).map(|first| chosen.map_or(first, |(_, cycle)| cycle.max(first)))
    }

    pub(super) fn start_cycles(&mut self, direction: Direction, count: u64) -> Result<(), String> {
        let present = self.cycle().ok_or("there is no pipeline, whose cycles could be counted")?;
        let now = self.history.now();
        self.previous = Reading::of(self.machine());
        self.read_watched_values();
        if direction == Direction::Backward {
            let cycle = present.saturating_sub(count);
            let search = CycleSearch { cycle, origin: now, early: None, late: now + 1, probe: now };
            self.activity = Some(Activity::SeekCycle(search));
            return Ok(());
        }
        self.head_for_cycle(present.saturating_add(count));
        if now == 0 && !self.has_set_out && !self.is_stopped() {
            self.heed_points_at_start(false);
        }
        Ok(())
    }

    /// Sets out on the moves that are sure to be made by a cycle, or stops in it if none is left.
    pub(super) fn head_for_cycle(&mut self, cycle: u64) {
        let (mut moves, mut is_beyond) = (0, false);
        self.history.look_ahead(|session, is_guess| {
            is_beyond = first_cycle(session) > Some(cycle);
            moves += u64::from(!is_beyond);
            !is_beyond && !is_guess && moves < MOST_PLANNED
        });
        if moves == 0 && (is_beyond || first_cycle(self.session()) >= Some(cycle)) {
            self.chosen_cycle = Some((self.history.now(), cycle));
            return self.stop(Reason::Done);
        }
        // With no move left, the try at one finds how the run ends.
        let mut goal = self.goal(Motion::Instruction, moves);
        goal.cycle = Some(cycle);
        self.activity = Some(Activity::Forward(goal));
    }

    pub(super) fn seek_cycle(&mut self, mut search: CycleSearch) {
        if self.history.approach(search.probe) {
            let (now, earliest) = (search.probe, self.history.earliest());
            let excess = first_cycle(self.session()).unwrap_or(0).saturating_sub(search.cycle);
            if excess == 0 {
                search.early = Some(now);
            } else {
                search.late = now;
            }
            search.probe = match search.early {
                None if now == earliest => return self.stop(Reason::Start),
                // No instruction takes less than a cycle.
                None => now.saturating_sub(excess).max(earliest),
                Some(early) if early == now && early + 1 == search.late => return self.arrive(&search),
                Some(early) => early.midpoint(search.late),
            };
        }
        self.activity = Some(Activity::SeekCycle(search));
    }

    /// Stops here, unless a point lies on the way that it has come.
    fn arrive(&mut self, search: &CycleSearch) {
        let now = self.history.now();
        self.chosen_cycle = Some((now, search.cycle));
        if now < search.origin && !self.points.is_idle() {
            self.activity = Some(Activity::Search(self.search_from(search.origin)));
        } else {
            self.stop(if search.cycle == 0 { Reason::Start } else { Reason::Done });
        }
    }

    /// An edit may let the next instruction reach WB sooner.
    pub(super) fn keep_cycle_within_moment(&mut self) {
        let Some((_, cycle)) = &mut self.chosen_cycle else { return };
        let first = first_cycle(&self.history.session);
        let mut next = None;
        self.history.look_ahead(|session, _| {
            next = first_cycle(session).filter(|&next| Some(next) > first);
            false
        });
        *cycle = next.map_or(0, |next| (next - 1).min(*cycle));
    }

    pub(super) fn set_models(&mut self, choice: Choice) -> Result<(), String> {
        let choice = Choice { pipeline: choice.pipeline(), diagram: None, ..choice };
        choice.check(self.target)?;
        self.change_watchers(|session| {
            session.watchers.remove::<Models>();
            choice.add_to(session)
        })
    }
}
