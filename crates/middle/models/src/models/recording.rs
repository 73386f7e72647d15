//! Keeping what a diagram is to show.

use asmlab_core::Address;

use crate::pipeline::Passage;
use crate::{Start, Stretch};

/// The passages of a [`Stretch`].
#[derive(Clone, Default)]
pub(super) struct Recording {
    /// Whether the user has asked for it.
    pub(super) is_chosen: bool,
    pub(super) stretch: Stretch,
    pub(super) address: Option<Address>,
    /// How often the run has come there.
    pub(super) visits: u64,
    /// With the one after them, which tells what was thrown away.
    pub(super) passages: Vec<Passage>,
}

impl Recording {
    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.passages.len() as u64 > self.stretch.length
    }

    #[inline]
    pub(super) fn see(&mut self, passage: &Passage) {
        if self.is_complete() {
            return;
        }
        self.visits += u64::from(self.address == Some(passage.address));
        if match self.stretch.start {
            Start::Number(first) => passage.number >= first,
            Start::Place(_, time) => self.visits >= time,
        } {
            self.passages.push(*passage);
        }
    }
}
