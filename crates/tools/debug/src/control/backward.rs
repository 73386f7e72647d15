//! Motions backward: ever earlier windows of the past are replayed, until one holds a moment to stop at.

use std::collections::VecDeque;
use std::time::Duration;

use asmlab_core::{AddressSet, Effects, Machine, Subject};
use asmlab_declarations::Object;
use asmlab_session::Progress;

use super::forward::PAUSE_EFFORT;
use super::goal::Goal;
use super::{Activity, Debugger, Direction, Motion, OnArrival, Reason, Request, SLICE};
use crate::PointKind;
use crate::expression::Scope;
use crate::history::{Interest, Pauses, Seen};
use crate::points::{Hit, Watched, what_happened};

const FIRST_WINDOW: u64 = 64;
const GROWTH: u64 = 8;
const LARGEST_WINDOW: u64 = 1 << 24;
/// How many goals one search counts off. For more, another starts from there.
const MOST_FOUND: u64 = 1 << 16;

pub(super) struct Search {
    sought: Sought,
    /// Where it began, and where it ends if it finds nothing.
    origin: u64,
    floor: u64,
    /// The window holds the moments from `start` on and before `end`.
    start: u64,
    end: u64,
    is_in_window: bool,
    /// The last moments in it so far at which to stop, in order.
    found: VecDeque<(u64, Found)>,
}

enum Sought {
    Goal(Goal),
    Write(Subject, String, Option<Object>),
}

enum Found {
    /// With the subroutines that are running, and whether the way on from there passes over an instruction's rounds.
    Goal(usize, bool),
    Points(Vec<Hit>),
    Other(Reason),
}

impl Search {
    /// The earliest moment after which there is nothing to find.
    pub(super) fn reached(&self) -> u64 {
        self.end
    }

    fn note(&mut self, moment: u64, found: Found) {
        if self.found.len() as u64 == self.sought.count() {
            self.found.pop_front();
        }
        self.found.push_back((moment, found));
    }
}

impl Sought {
    /// How many moments are worth keeping.
    fn count(&self) -> u64 {
        match self {
            Self::Goal(Goal {
                motion: Motion::Line | Motion::OverLine | Motion::OverInstruction,
                count: 2..,
                repeating: None,
                ..
            }) => MOST_FOUND,
            _ => 1,
        }
    }
}

impl Debugger {
    pub(super) fn search_for_goal(&self, goal: Goal) -> Search {
        let furthest = if goal.motion == Motion::Instruction { goal.count } else { u64::MAX };
        let now = self.history.now();
        self.new_search(Sought::Goal(goal), now.saturating_sub(furthest), now)
    }

    /// For the last point between this moment and a later one.
    pub(super) fn search_from(&self, origin: u64) -> Search {
        let now = self.history.now();
        self.new_search(Sought::Goal(self.goal(Motion::Instruction, origin - now)), now, origin)
    }

    pub(super) fn search_for_write(
        &self,
        subject: Subject,
        name: String,
        variable: Option<Object>,
    ) -> Search {
        let floor = self.history.last_edit(&subject).unwrap_or(0);
        self.new_search(Sought::Write(subject, name, variable), floor, self.history.now())
    }

    fn new_search(&self, sought: Sought, floor: u64, end: u64) -> Search {
        let floor = floor.max(self.history.earliest());
        let goals = if let Sought::Goal(goal) = &sought { goal.count.min(sought.count()) } else { 1 };
        let start = end.saturating_sub(FIRST_WINDOW + goals + goals / 2).max(floor);
        Search { sought, origin: end, floor, start, end, is_in_window: false, found: VecDeque::new() }
    }

    pub(super) fn search(&mut self, mut search: Search) {
        if search.is_in_window {
            self.scan(&mut search);
        } else if self.history.approach(search.start) {
            search.is_in_window = true;
            self.read_watched_values();
            self.weigh(&mut search);
        }
        let is_scanned = search.is_in_window && self.history.now() >= search.end.min(self.history.latest());
        self.activity = Some(match search.found.pop_back_if(|_| is_scanned) {
            Some(last) => self.conclude(search, last),
            None if !is_scanned => Activity::Search(search),
            None if search.start <= search.floor => self.give_up(search),
            None => {
                let size = (GROWTH * (search.end - search.start)).clamp(FIRST_WINDOW, LARGEST_WINDOW);
                let (end, earliest) = (search.start, search.start.saturating_sub(size).max(search.floor));
                // A window that starts at a checkpoint needs no replay to get there.
                let start = Some(self.history.checkpoint_before(earliest + size / 2))
                    .filter(|start| (earliest..end).contains(start));
                Activity::Search(Search {
                    start: start.unwrap_or(earliest),
                    end,
                    is_in_window: false,
                    ..search
                })
            }
        });
    }

    fn scan(&mut self, search: &mut Search) {
        let stops = match &search.sought {
            Sought::Goal(goal) => self.stops(goal),
            Sought::Write(..) => AddressSet::from_iter([]),
        };
        let mut effort = 0;
        while effort < SLICE && self.history.now() < search.end && self.history.is_in_the_past() {
            if let Some(Progress::Sleeping(end)) = self.history.state.rest {
                self.history.pass_time(end);
            }
            let before = self.history.now();
            effort += PAUSE_EFFORT;
            match &search.sought {
                Sought::Goal(goal) => {
                    let (seen, hits) = self.stretch(goal, &stops, search.end, None);
                    effort += seen.effort;
                    let now = self.history.now();
                    if !hits.is_empty() {
                        search.note(now - u64::from(now > before), Found::Points(hits));
                    }
                    if seen.has_broken && now < search.end.max(search.origin) {
                        search.note(now, Found::Other(Reason::BreakInstruction));
                    }
                    self.weigh(search);
                }
                Sought::Write(subject, name, variable) => {
                    let (seen, found) = self.last_write((subject, name, variable.as_ref()), search.end);
                    effort += seen.effort;
                    found.into_iter().for_each(|(moment, found)| search.note(moment, found));
                }
            }
        }
    }

    /// Notes whether this moment is one to stop at.
    fn weigh(&self, search: &mut Search) {
        let now = self.history.now();
        if let (Sought::Goal(goal), true) = (&search.sought, now < search.end) {
            let hits = self.points.hits_here(self.scope(), |kind| !matches!(kind, PointKind::Log(_)));
            if !hits.is_empty() {
                search.note(now, Found::Points(hits));
            } else if self.is_at(goal) {
                search.note(now, Found::Goal(self.depth(), self.repeating(&goal.motion).is_some()));
            }
        }
    }

    /// Replays one stretch, and finds the last write in it.
    fn last_write(&mut self, watched @ (subject, ..): Watched, end: u64) -> (Seen, Option<(u64, Found)>) {
        let (mut value, mut last) = (self.scope().value_of(subject).ok(), None);
        let (target, program) = (self.target, self.program.as_ref());
        let mut watch = |effects: &Effects, machine: &dyn Machine| {
            if subject.is_written_by(effects) {
                let new = Scope::new(target, program, machine).value_of(subject).ok();
                let moment = machine.moves() - u64::from(effects.has_moved);
                // Only now does the stack tell who has called code with no source.
                let culprit = program
                    .extent_at(effects.address)
                    .filter(|_| program.placed_at(effects.address).is_none());
                let culprit = culprit.map(|_| Scope::new(target, program, machine).culprit(effects.address));
                last =
                    Some((moment, culprit.ok_or(effects.address), [std::mem::replace(&mut value, new), new]));
            }
            true
        };
        let interest = Interest::of([subject]);
        let seen = self.history.advance(
            end,
            None,
            Pauses { watcher: Some((&interest, &mut watch)), ..Pauses::NONE },
        );
        let found = last.map(|(moment, culprit, values)| {
            let what = what_happened(watched, true, values, self.scope());
            let culprit = culprit.unwrap_or_else(|address| self.scope().place(address));
            (moment, Found::Other(Reason::Told(format!("{culprit} {what}"))))
        });
        (seen, found)
    }

    /// Goes back over what a window holds, from the last of it on, as a search from each goal for the next would.
    fn conclude(
        &self,
        Search { mut sought, mut found, .. }: Search,
        (mut moment, mut last): (u64, Found),
    ) -> Activity {
        let then = loop {
            match (last, &mut sought) {
                (Found::Goal(depth, repeats), Sought::Goal(goal)) if goal.count > 1 => {
                    (goal.count, goal.depth) = (goal.count - 1, depth);
                    let counts = |(earlier, found): &(u64, Found)| {
                        *earlier < moment
                            && !matches!(found, Found::Goal(depth, _) if *depth >= goal.least_depth())
                    };
                    match std::iter::from_fn(|| found.pop_back()).find(counts).filter(|_| !repeats) {
                        Some(next) => (moment, last) = next,
                        None => {
                            break OnArrival::Start(Request::Move(
                                goal.motion.clone(),
                                Direction::Backward,
                                goal.count,
                            ));
                        }
                    }
                }
                (Found::Goal(..), _) => break OnArrival::Stop(Reason::Done),
                (Found::Points(hits), _) => break OnArrival::Stop(self.reason_for(&hits)),
                (Found::Other(reason), _) => break OnArrival::Stop(reason),
            }
        };
        Activity::Seek(moment, then)
    }

    fn give_up(&self, search: Search) -> Activity {
        let Search { sought, origin, floor, .. } = search;
        let (moment, reason) = match sought {
            Sought::Goal(goal) if goal.motion == Motion::Instruction && origin - floor == goal.count => {
                (floor, Reason::Done)
            }
            Sought::Goal(_) => (floor, Reason::Start),
            Sought::Write(subject, name, _) if self.history.last_edit(&subject).is_some() => {
                (floor, Reason::Told(format!("you set {name} here")))
            }
            Sought::Write(_, name, _) => {
                let since = if floor == 0 { "the start".to_owned() } else { format!("step {floor}") };
                (origin, Reason::Told(format!("nothing has written to {name} since {since}")))
            }
        };
        Activity::Seek(moment, OnArrival::Stop(reason))
    }

    pub(super) fn seek(&mut self, moment: u64, then: OnArrival) {
        if !self.history.approach(moment) {
            self.activity = Some(Activity::Seek(moment, then));
            return;
        }
        match then {
            OnArrival::Stop(reason) => self.stop(reason),
            OnArrival::Start(request) => {
                let previous = self.previous.clone();
                if let Err(cause) = self.start(request) {
                    self.stop(Reason::Told(cause));
                }
                self.previous = previous;
            }
        }
    }

    pub(super) fn seek_time(&mut self, time: Duration) {
        let mut effort = 0;
        while self.history.is_in_the_past() && self.machine().now() < time {
            if effort >= SLICE {
                self.activity = Some(Activity::SeekTime(time));
                return;
            }
            // A sleep that lasts beyond the time is left whole, as a replay to this moment would leave it.
            if matches!(self.history.state.rest, Some(Progress::Sleeping(end)) if end > time) {
                break;
            }
            effort += self.history.replay(u64::MAX, Some(time), Pauses::NONE).effort + PAUSE_EFFORT;
        }
        self.stop(if self.history.now() == self.history.earliest() { Reason::Start } else { Reason::Done });
    }
}
