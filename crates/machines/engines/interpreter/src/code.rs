//! The text section, decoded.

use std::ops::Range;

use asmlab_core::Address;

use super::threaded::{Entries, Handler, LONGEST_RUN};
use super::{NOWHERE, Operation};

/// The address at which [`Code`] starts.
#[derive(Clone, Copy)]
pub struct Text(pub Address);

impl Text {
    /// The index in [`Code`] of an address. Rotating loses nothing, and makes a misaligned address a huge
    /// index, so one bounds check catches every bad jump.
    #[inline(always)]
    pub fn index_of(self, address: Address) -> u32 {
        address.wrapping_sub(self.0).rotate_right(2)
    }

    /// The inverse of [`Text::index_of`].
    #[inline(always)]
    pub fn address_of(self, index: u32) -> Address {
        index.rotate_left(2).wrapping_add(self.0)
    }

    /// The address of the last jump to a register, given its index, unless that is [`NOWHERE`].
    pub fn indirect_jump_at(self, index: u32) -> Option<Address> {
        (index != NOWHERE).then(|| self.address_of(index))
    }
}

/// An [`Operation`] for each word from the start of the text section.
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

    /// Decodes the words that lie wholly or partly at `addresses`, which are in the text section.
    pub fn decode(&mut self, addresses: Range<Address>, op_at: impl Fn(Address) -> O) {
        let indices = self.text.index_of(addresses.start & !3) as usize
            ..self.text.index_of(addresses.end.next_multiple_of(4)) as usize;
        self.entries.grow(indices.end);
        for index in indices.clone() {
            self.entries.set_op(index, op_at(self.text.address_of(index as u32)));
        }
        if O::IS_FOR_BROWSER {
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
