//! The text section, decoded.

use std::ops::Range;

use asmlab_core::Address;

use super::threaded::{Entries, Handler, LONGEST_RUN};
use super::{HAS_HANDLERS, Operation, Text};

/// An [`Operation`] for each instruction from the start of the text section.
pub struct Code<O: Operation> {
    pub text: Text,
    pub(super) entries: Entries<O>,
}

impl<O: Operation> Code<O> {
    pub fn new(text: Text) -> Self {
        Self { text, entries: Entries::EMPTY }
    }

    pub fn get(&self, index: u32) -> Option<&O> {
        self.entries.get(index as usize).map(|entry| &entry.op)
    }

    /// Decodes the instructions that lie wholly or partly at `addresses`, which are in the text section.
    pub fn decode(&mut self, addresses: Range<Address>, op_at: impl Fn(Address) -> O) {
        let indices = self.text.indices_at(addresses);
        self.entries.grow(indices.end);
        for index in indices.clone() {
            let address = self.text.address_of(index as u32);
            self.entries.set_op(index, address, op_at(address));
        }
        if !HAS_HANDLERS {
            return;
        }
        for index in indices.start.saturating_sub(1)..indices.end {
            let counts = |index| index % LONGEST_RUN == LONGEST_RUN - 1 || self.entries.leads_outside(index);
            // No pair may skip the handler that counts.
            let next = if counts(index + 1) { O::ABSENT } else { self.entries[index + 1].op };
            let handler =
                if counts(index) { Handler::COUNTING } else { self.entries[index].op.handler(&next) };
            self.entries.set_handler(index, handler);
        }
    }
}
