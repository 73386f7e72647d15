//! Following a program without running it: where it starts, and which cells are its instructions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::{Address, Program};

use crate::Contents;
use crate::isa::{self, ONE_CELL, Operation, RETURN_CELL, Word, after};

/// The cells that a program lists. A reserved one has no word.
pub(crate) struct Listed(BTreeMap<Address, Option<Word>>);

impl Listed {
    pub(crate) fn of(program: &Program) -> Self {
        let addresses = program.placed.iter().flat_map(|placed| placed.address..placed.address + placed.size);
        Self(addresses.map(|address| (address, Contents::of(program).cells.get(&address).copied())).collect())
    }

    fn word(&self, address: Address) -> Option<Word> {
        self.0.get(&address).copied().flatten()
    }

    fn instruction(&self, address: Address) -> Option<(Operation, Address)> {
        isa::decode(self.word(address)?)
    }

    /// The cell from which most of the program is reached, leaving out those that look like data.
    pub(crate) fn likely_start(&self) -> Option<Address> {
        let is_candidate = |&address: &Address| address != ONE_CELL && self.instruction(address).is_some();
        self.0.keys().copied().filter(is_candidate).max_by_key(|&start| {
            let reached = self.walk(start, |_| true);
            (!self.leads_into(start, &self.data(&reached)), reached.len(), Reverse(start))
        })
    }

    /// The cells that a run from `start` may execute.
    pub(crate) fn instructions(&self, start: Address) -> BTreeSet<Address> {
        let data = self.data(&self.walk(start, |_| true));
        let has_subroutines = !self.return_cells().is_empty();
        let mut code = BTreeSet::new();
        let mut starts = vec![start];
        while let Some(start) = starts.pop() {
            for address in self.walk(start, |next| has_subroutines && !data.contains(&next)) {
                // A halt names the cell at which a resumed run goes on.
                if let (true, Some((Operation::Hrs, next @ 1..))) =
                    (code.insert(address), self.instruction(address))
                {
                    starts.push(next);
                }
            }
        }
        code
    }

    /// The cells that a `199`, `6xx` pair fills with the way back from a subroutine.
    fn return_cells(&self) -> BTreeSet<Address> {
        let fetches =
            self.0.keys().filter(|&&address| self.word(address) == Some(Operation::Cla.on(RETURN_CELL)));
        let stores = fetches.filter_map(|&address| self.instruction(after(address)));
        stores.filter(|&(operation, _)| operation == Operation::Sto).map(|(_, cell)| cell).collect()
    }

    /// The listed cells that are reached from `start`. `may_return_to` judges the cell after a `JMP`.
    fn walk(&self, start: Address, may_return_to: impl Fn(Address) -> bool) -> BTreeSet<Address> {
        let ends = self.return_cells();
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(address) = pending.pop() {
            if !self.0.contains_key(&address) || !reached.insert(address) || ends.contains(&address) {
                continue;
            }
            let next = after(address);
            match self.instruction(address) {
                Some((Operation::Hrs, _)) => {}
                Some((Operation::Jmp, target)) if !may_return_to(next) => pending.push(target),
                Some((Operation::Jmp | Operation::Tac, target)) => pending.extend([next, target]),
                _ => pending.push(next),
            }
        }
        reached
    }

    /// The cells that the reached ones read and never jump to.
    fn data(&self, reached: &BTreeSet<Address>) -> BTreeSet<Address> {
        let operands = |wanted: fn(Operation) -> bool| -> BTreeSet<Address> {
            let instructions = reached.iter().filter_map(|&address| self.instruction(address));
            instructions.filter(|&(operation, _)| wanted(operation)).map(|(_, cell)| cell).collect()
        };
        &operands(Operation::reads_its_cell) - &operands(Operation::jumps)
    }

    /// Whether `start` is data, or a row of `0xx` words leads from it straight into data.
    fn leads_into(&self, start: Address, data: &BTreeSet<Address>) -> bool {
        let is_small = |&address: &Address| matches!(self.instruction(address), Some((Operation::Inp, _)));
        let end = start + (start..isa::CELLS).take_while(is_small).count() as Address;
        // 000 would throw a card away, so it is a variable that nothing happens to read.
        self.word(start) == Some(0) || data.range(start..=end).next().is_some()
    }
}
