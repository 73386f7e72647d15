//! What an instruction has read and written.

use asmlab_core::{Address, Effects, Link, MemoryAccess, RegisterIndex, Transfer};

use super::System;
use crate::isa::{self, CELLS, Operation, RETURN_CELL, Word, after};

pub(super) const ACCUMULATOR: RegisterIndex = 0;

impl System {
    /// Adds the effects of the instruction at `site`, which has just run.
    pub(super) fn note_effects(&self, site: Address, word: Word, effects: &mut Effects) {
        use Operation::*;
        let Some((operation, cell)) = isa::decode(word) else { return };
        let (address, is_write) = match operation {
            Jmp => (RETURN_CELL, true),
            _ => (cell, matches!(operation, Inp | Sto)),
        };
        if !matches!(operation, Tac | Sft | Hrs) {
            let register = (operation == Cla).then_some(ACCUMULATOR);
            effects.access(MemoryAccess { address, size: 1, is_write, register });
        }
        // Shifting four places is the usual way to clear the accumulator, whatever it holds.
        let clears = operation == Sft && (cell / 10 >= 4 || cell % 10 >= 4);
        let reads = matches!(operation, Add | Sub | Tac | Sft | Sto) && !clears;
        effects.reads.extend(reads.then_some(ACCUMULATOR));
        effects.writes.extend(matches!(operation, Cla | Add | Sub | Sft).then_some(ACCUMULATOR));
        if operation == Jmp {
            let link = Link { site, returns_to: after(site), stack: None };
            effects.transfer =
                Some(if self.is_subroutine(cell) { Transfer::Call(link) } else { Transfer::Indirect });
        }
    }

    /// Every jump leaves its way back in cell 99. A subroutine is code that takes it from there before the next jump.
    fn is_subroutine(&self, entry: Address) -> bool {
        let code = (entry..CELLS - 1).map_while(|address| isa::decode(self.memory.get(address)?));
        let mut ends = code.filter(|&(operation, cell)| {
            cell == RETURN_CELL || matches!(operation, Operation::Jmp | Operation::Hrs)
        });
        ends.next().is_some_and(|(operation, cell)| {
            cell == RETURN_CELL && matches!(operation, Operation::Cla | Operation::Add)
        })
    }
}
