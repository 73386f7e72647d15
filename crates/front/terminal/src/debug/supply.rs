//! Standard input for a guest that goes back and forth.

use std::collections::VecDeque;
use std::io;

use asmlab_debug::{Debugger, Input};
use asmlab_system::signals;

use crate::pipes::Reader;

/// What the guest was given in a future that is forgotten, it is given again.
#[derive(Default)]
pub struct Supply {
    reader: Option<Reader>,
    /// Each with the [`Debugger::text_given`] before it.
    given: Vec<(u64, Vec<u8>)>,
    taken_back: VecDeque<Vec<u8>>,
    has_ended: bool,
}

impl Supply {
    /// Waits a moment for more, and says whether the guest has been given it.
    pub fn feed(&mut self, debugger: &mut Debugger) -> bool {
        let mut read = || match self.has_ended {
            true => Some(Vec::new()),
            false => {
                self.reader.get_or_insert_with(|| Reader::start(io::stdin())).next_within(signals::PATIENCE)
            }
        };
        let Some(bytes) = self.taken_back.pop_front().or_else(&mut read) else { return false };
        if bytes.is_empty() {
            self.has_ended = true;
            debugger.give(Input::End)
        } else {
            self.given.push((debugger.text_given(), bytes.clone()));
            debugger.give(Input::Text(bytes))
        }
    }

    /// Call this after anything that may have dropped the future.
    pub fn take_back(&mut self, debugger: &Debugger) {
        let is_forgotten = |start: u64| !debugger.is_in_the_past() && start >= debugger.text_given();
        while let Some((_, bytes)) = self.given.pop_if(|(start, _)| is_forgotten(*start)) {
            self.taken_back.push_front(bytes);
        }
    }
}
