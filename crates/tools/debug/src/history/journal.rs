//! What has come into a run from outside, and when.

use std::collections::VecDeque;
use std::time::Duration;

use asmlab_core::{Key, Subject};

/// Something that a person or a pipe gives a guest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    Text(Vec<u8>),
    /// The end of the console's input.
    End,
    /// What the console showed of the typing. The guest does not see it.
    Echo(Vec<u8>),
    /// A key whose release will not be reported.
    Press(Key),
    /// A key or a button that stays down.
    Hold(Key),
    /// The release of one, or of all.
    Release(Option<Key>),
    /// Takes the next key away from the guest, as a client has used it to edit a line.
    TakeBackKey,
    /// The pointer, at this pixel as x and y.
    Point(i16, i16),
    /// A nudge for a machine that can go on after a halt.
    Resume,
}

#[derive(Clone)]
pub(super) enum Action {
    Give(Input),
    Edit(Subject, i64),
    SetVariable(String, i32),
    /// Changes nothing. It records where the run was left to go back, so that a replay comes to that very state.
    Look,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) moves: u64,
    pub(super) time: Duration,
    /// Whether the guest had tried to go on, and found that it must wait or had ended.
    pub(super) was_resting: bool,
    pub(super) action: Action,
}

impl Entry {
    pub(super) fn size(&self) -> usize {
        2 * size_of::<Self>()
            + match &self.action {
                Action::Give(Input::Text(bytes) | Input::Echo(bytes)) => bytes.len(),
                _ => 0,
            }
    }
}

/// Entries by their number since the start of the run.
#[derive(Default)]
pub(super) struct Journal {
    pub(super) entries: VecDeque<Entry>,
    forgotten: usize,
}

impl Journal {
    pub(super) fn get(&self, number: usize) -> Option<&Entry> {
        self.entries.get(number.checked_sub(self.forgotten)?)
    }

    pub(super) fn forget_from(&mut self, number: usize) {
        self.entries.truncate(number - self.forgotten);
    }

    pub(super) fn forget_before(&mut self, number: usize) {
        self.forgotten += self.entries.drain(..number - self.forgotten).count();
    }

    /// The number of the first entry, from `from` on, that gave a resting guest something at the last `moment`.
    pub(super) fn first_answer(&self, moment: u64, from: usize) -> Option<usize> {
        let last = (from..self.forgotten + self.entries.len())
            .rev()
            .map_while(|number| Some((number, self.get(number).filter(|it| it.moves == moment)?)));
        last.filter(|(_, entry)| entry.was_resting && matches!(entry.action, Action::Give(_)))
            .map(|(number, _)| number)
            .min()
    }

    /// When the last of the first `count` entries edited any part of `subject`.
    pub(super) fn last_edit(&self, count: usize, subject: &Subject) -> Option<u64> {
        let (registers, cells) = (subject.registers(), subject.cells());
        let edits_it = |entry: &&Entry| match &entry.action {
            Action::Edit(edited, _) => {
                !(edited.registers() & registers).is_empty()
                    || (edited.cells().start < cells.end && cells.start < edited.cells().end)
            }
            _ => false,
        };
        self.entries.range(..count - self.forgotten).rfind(edits_it).map(|entry| entry.moves)
    }
}
