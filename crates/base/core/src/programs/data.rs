//! A program's data, by its names.

use std::ops::Range;

use crate::{Address, Content, Program};

/// Alignment leaves gaps of a few bytes.
const WIDEST_GAP: u64 = 8;

impl Program {
    /// The variables of what was compiled, and then each other label with the data up to the next.
    pub fn labelled_data(&self) -> Vec<(Range<u64>, String)> {
        let cells = |address: Address, size: u32| address.into()..u64::from(address) + u64::from(size);
        let mut named = Vec::<(Range<u64>, String)>::new();
        for placed in self.placed.iter().filter(|it| it.content != Some(Content::Code) && it.size > 0) {
            let own = placed.range();
            let before =
                self.symbols[..self.symbols.partition_point(|it| it.address <= placed.address)].last();
            match (before.filter(|symbol| symbol.address == placed.address), named.last_mut()) {
                (Some(symbol), _) => named.push((own, symbol.name.clone())),
                (None, Some((memory, _))) if own.start < memory.end + WIDEST_GAP => memory.end = own.end,
                (None, _) => {}
            }
        }
        named.retain(|(memory, _)| self.extent_at(memory.start as Address).is_none());
        let is_code = |address: Address| {
            let mut code = self.segments.iter().filter(|it| it.content == Content::Code);
            code.any(|it| it.range().contains(&u64::from(address)))
        };
        let variables = self.extents.iter().filter(|it| !is_code(it.address));
        variables.map(|it| (cells(it.address, it.size), it.name.clone())).chain(named).collect()
    }
}
