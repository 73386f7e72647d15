//! A program's instructions, which lie apart from its memory.

use asmlab_core::{Address, AddressSpace, Program};

/// Instructions are counted from 0.
pub(crate) const SPACE: AddressSpace =
    AddressSpace { digits: 4, is_decimal: true, code_is_apart: true, ..AddressSpace::BITS_32 };

/// One record to an address. The segments hold only the first byte of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct CodeStore {
    record_size: usize,
    records: Vec<u8>,
}

impl CodeStore {
    pub(crate) fn of(program: &Program) -> &Self {
        static EMPTY: CodeStore = CodeStore { record_size: 0, records: Vec::new() };
        program.own.get().unwrap_or(&EMPTY)
    }

    /// Adds the next instruction. All have the same size.
    pub(crate) fn push(&mut self, record: &[u8]) {
        self.record_size = record.len();
        self.records.extend_from_slice(record);
    }

    /// The instruction at an address, as [`asmlab_core::Target::disassemble`] takes it.
    pub(crate) fn get(&self, address: Address) -> Option<&[u8]> {
        self.records().nth(address as usize)
    }

    /// Every instruction, from address 0 on.
    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.records.chunks_exact(self.record_size.max(1))
    }
}
