//! Saved moments of a run, close together near the present and further apart away from it.

use std::time::Duration;

use asmlab_session::SavedRun;

use super::State;
use super::files::FileCursor;

/// More would only make the choice of one to drop slow.
const MOST: usize = 512;

pub(super) struct Checkpoint {
    pub(super) moves: u64,
    pub(super) time: Duration,
    pub(super) run: SavedRun,
    pub(super) state: State,
    pub(super) files: FileCursor,
    pub(super) size: usize,
}

/// In order of time, and never empty.
pub(super) struct Checkpoints {
    all: Vec<Checkpoint>,
    most_bytes: usize,
}

impl Checkpoints {
    pub(super) fn new(first: Checkpoint, most_bytes: usize) -> Self {
        Self { all: vec![first], most_bytes }
    }

    pub(super) fn first(&self) -> &Checkpoint {
        &self.all[0]
    }

    pub(super) fn size(&self) -> usize {
        self.all.iter().map(|checkpoint| checkpoint.size).sum()
    }

    /// The last one that `is_early` holds for, or else the first.
    pub(super) fn last_where(&self, is_early: impl Fn(&Checkpoint) -> bool) -> &Checkpoint {
        &self.all[self.all.partition_point(is_early).saturating_sub(1)]
    }

    pub(super) fn at_or_before(&self, moves: u64) -> &Checkpoint {
        self.last_where(|checkpoint| checkpoint.moves <= moves)
    }

    pub(super) fn after(&self, moves: u64) -> Option<&Checkpoint> {
        self.all.get(self.all.partition_point(|checkpoint| checkpoint.moves <= moves))
    }

    /// Adds one of the present, and drops those that would be missed least.
    pub(super) fn add(&mut self, new: Checkpoint) {
        let now = new.moves;
        self.all.insert(self.all.partition_point(|checkpoint| checkpoint.moves <= now), new);
        while self.all.len() > MOST || self.size() > self.most_bytes {
            let loss = |index: usize| {
                let (before, own) = (self.all[index - 1].moves, self.all[index].moves);
                let after = self.all.get(index + 1).map_or(own, |next| next.moves);
                (after - before) as f64 / own.abs_diff(now) as f64
            };
            let others = (1..self.all.len()).filter(|&index| self.all[index].moves != now);
            let Some(least) = others.min_by(|&a, &b| loss(a).total_cmp(&loss(b))) else { return };
            self.all.remove(least);
        }
    }

    pub(super) fn keep_only_first(&mut self) -> &mut Checkpoint {
        self.all.truncate(1);
        &mut self.all[0]
    }

    pub(super) fn forget_after(&mut self, moves: u64) {
        self.all.truncate(self.all.partition_point(|checkpoint| checkpoint.moves <= moves).max(1));
    }

    /// Drops those that `is_early` holds for, but for the last of all.
    pub(super) fn forget_while(&mut self, is_early: impl Fn(&Checkpoint) -> bool) {
        self.all.drain(..self.all.partition_point(is_early).min(self.all.len() - 1));
    }
}
