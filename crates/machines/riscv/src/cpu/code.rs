//! The text section, decoded.

use std::ops::Range;

use asmlab_core::Address;
use asmlab_mars::memory::TEXT_BASE;

use super::fast::{LONGEST_RUN, counting, handler};
use super::{IS_FOR_BROWSER, Op};
use crate::isa::Xlen;

/// The index in [`Code`] of an address. Rotating loses nothing, and makes a misaligned address a huge
/// index, so one bounds check catches every bad jump.
#[inline(always)]
pub(crate) fn index_of(address: Address) -> u32 {
    address.wrapping_sub(TEXT_BASE).rotate_right(2)
}

#[inline(always)]
pub(crate) fn address_of(index: u32) -> Address {
    index.rotate_left(2).wrapping_add(TEXT_BASE)
}

/// An [`Op`] for each word from the start of the text section.
#[derive(Default)]
pub(crate) struct Code {
    /// Ends in an absent instruction, so that every real one has a successor.
    pub(super) ops: Vec<Op>,
}

impl Code {
    pub(crate) fn get(&self, index: u32) -> Option<&Op> {
        self.ops.get(index as usize)
    }

    /// Decodes the words that lie wholly or partly at `addresses`, which are in the text section.
    pub(crate) fn decode(&mut self, addresses: Range<Address>, xlen: Xlen, word_at: impl Fn(Address) -> u32) {
        let indices =
            index_of(addresses.start & !3) as usize..index_of(addresses.end.next_multiple_of(4)) as usize;
        self.ops.resize(self.ops.len().max(indices.end + 1), Op::ABSENT);
        for index in indices.clone() {
            let address = address_of(index as u32);
            self.ops[index] = Op::decode(word_at(address), address, xlen);
        }
        if IS_FOR_BROWSER {
            return;
        }
        let counts = |index: usize| index % LONGEST_RUN == LONGEST_RUN - 1;
        for index in indices.start.saturating_sub(1)..indices.end {
            // No pair may skip the handler that counts.
            let next = if counts(index + 1) { &Op::ABSENT } else { &self.ops[index + 1] };
            self.ops[index].handler = if counts(index) { counting } else { handler(&self.ops[index], next) };
        }
    }

    /// The index at which `tail`, the rest of the ops, starts.
    #[inline(always)]
    pub(super) fn index_of_tail(&self, tail: &[Op]) -> u32 {
        (self.ops.len() - tail.len()) as u32
    }
}
