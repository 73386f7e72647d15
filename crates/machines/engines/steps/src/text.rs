//! The numbering of instructions. Engines know each by its index, and the next one by the next index.

use std::ops::Range;
use std::sync::Arc;

/// The indices of a program's code. Every other address has one too, which is far too large.
#[derive(Clone, Debug)]
pub struct Text {
    /// The address of the instruction with index 0.
    pub base: u32,
    /// `None` if each instruction has four bytes.
    pub packing: Option<Arc<Packing>>,
}

/// Where instructions of two and of four bytes start.
#[derive(Debug)]
pub struct Packing {
    /// The index of each halfword.
    pub indices: Vec<u32>,
    /// The address of each instruction, and that after the last.
    addresses: Vec<u32>,
}

impl Packing {
    /// Marks the index of an address at which no instruction starts. The other bits are half of that address.
    pub const STRAY: u32 = 1 << 31;
}

impl Text {
    /// Instructions of four bytes.
    pub fn of_words(base: u32) -> Self {
        Self { base, packing: None }
    }

    /// Instructions that follow each other, each with the size that `size_at` gives for its address.
    pub fn packed(code: Range<u32>, size_at: impl Fn(u32) -> u32) -> Self {
        let (mut indices, mut addresses, mut address) = (Vec::new(), Vec::new(), code.start);
        while address < code.end {
            let size = size_at(address);
            indices.push(addresses.len() as u32);
            indices.extend((size == 4).then_some(Packing::STRAY | ((address >> 1) + 1)));
            addresses.push(address);
            address = address.saturating_add(size);
        }
        addresses.push(address);
        Self { base: code.start, packing: Some(Arc::new(Packing { indices, addresses })) }
    }

    /// Rotating loses nothing, and makes a misaligned address a huge index, so one bounds check catches every bad jump.
    #[inline(always)]
    pub fn index_of(&self, address: u32) -> u32 {
        let distance = address.wrapping_sub(self.base);
        let Some(packing) = &self.packing else { return distance.rotate_right(2) };
        // So that the interpreter runs straight through for plain code.
        std::hint::cold_path();
        packing.indices.get((distance >> 1) as usize).map_or(Packing::STRAY | address >> 1, |&index| index)
    }

    /// The inverse of [`Text::index_of`].
    #[inline(always)]
    pub fn address_of(&self, index: u32) -> u32 {
        match &self.packing {
            None => index.rotate_left(2).wrapping_add(self.base),
            Some(packing) => packing.addresses.get(index as usize).map_or(index << 1, |&address| address),
        }
    }

    /// The indices of the instructions that lie wholly or partly at `addresses`, which start in the code.
    pub fn indices_at(&self, addresses: Range<u32>) -> Range<usize> {
        let Some(packing) = &self.packing else {
            return self.index_of(addresses.start & !3) as usize
                ..self.index_of(addresses.end.next_multiple_of(4)) as usize;
        };
        let (starts, ends) = (&packing.addresses[..packing.addresses.len() - 1], &packing.addresses[1..]);
        ends.partition_point(|&end| end <= addresses.start)
            ..starts.partition_point(|&start| start < addresses.end)
    }
}
