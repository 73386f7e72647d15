//! The hundred cells, two of which are partly printed on the cardboard.

use asmlab_core::Address;

use crate::isa::{CELLS, ONE_CELL, Operation, RETURN_CELL, Word};

#[derive(Clone)]
pub(super) struct Memory([Option<Word>; CELLS as usize]);

impl Memory {
    pub(super) fn blank() -> Self {
        let mut cells = [None; CELLS as usize];
        cells[ONE_CELL as usize] = Some(1);
        cells[RETURN_CELL as usize] = Some(Operation::Jmp.on(0));
        Self(cells)
    }

    /// The word in a cell that exists, unless it is blank.
    pub(super) fn get(&self, address: Address) -> Option<Word> {
        self.0[address as usize]
    }

    pub(super) fn set(&mut self, address: Address, word: Word) {
        self.0[address as usize] = Some(match address {
            ONE_CELL => 1,
            RETURN_CELL => Operation::Jmp.on((word.unsigned_abs() % 100).into()),
            _ => word,
        });
    }
}
