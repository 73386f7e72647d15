//! The memory map. Memory is little-endian and starts as zeros.

use std::ops::Range;

use asmlab_core::Address;

/// Where code may lie.
pub const TEXT: Range<u64> = 0x0040_0000..0x0080_0000;
/// Where static data and the heap may lie.
pub const DATA: Range<u64> = 0x1000_0000..0x1040_0000;
/// Where the stack may lie.
pub const STACK: Range<u64> = 0x7fc0_0000..0x8000_0000;
/// Where the kernel's code may lie, on MARS.
pub const KERNEL_TEXT: Range<u64> = 0x8000_0000..0x8040_0000;
/// Where the devices lie.
pub const DEVICES: Range<u64> = 0xffff_0000..0x1_0000_0000;

/// The start of `.text`.
pub const TEXT_BASE: Address = TEXT.start as Address;

const REGION_SIZE: u32 = 4 << 20;
const RAM_SIZE: usize = 2 * REGION_SIZE as usize;

/// The data and stack regions.
///
/// Their addresses differ in bit 22, so the low 23 bits of either index one array. The system hands
/// out its pages only as they are touched.
pub type Ram = [u8; RAM_SIZE];

pub(crate) fn new_ram() -> Box<Ram> {
    vec![0; RAM_SIZE].into_boxed_slice().try_into().expect("the length is RAM_SIZE")
}

/// The bytes of [`Ram`] that an access means, if it is aligned and lies wholly in one region.
#[inline(always)]
pub(crate) fn place_in_ram(address: Address, size: usize) -> Option<Range<usize>> {
    let tag = u64::from(address & (!(REGION_SIZE - 1) | (alignment(size) - 1)));
    let straddles = size == 8 && address % REGION_SIZE == REGION_SIZE - 4;
    let start = (address & (RAM_SIZE as u32 - alignment(size))) as usize;
    ((tag == DATA.start || tag == STACK.start) && !straddles).then_some(start..start + size)
}

/// The pages of a [`Ram`] that hold more than zeros, in order and each with its number.
#[derive(Default)]
pub(crate) struct UsedPages(Vec<(usize, Page)>);

type Page = [u8; 4096];
const ZEROS: Page = [0; _];

impl UsedPages {
    pub(crate) fn size(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub(crate) fn of(ram: &Ram) -> Self {
        let used = ram.as_chunks().0.iter().enumerate().filter(|(_, page)| **page != ZEROS);
        let mut pages: Vec<_> = used.map(|(number, page)| (number, *page)).collect();
        pages.shrink_to_fit();
        Self(pages)
    }

    pub(crate) fn restore(&self, ram: &mut Ram) {
        let mut used = self.0.iter().peekable();
        for (number, page) in ram.as_chunks_mut().0.iter_mut().enumerate() {
            let wanted = used.next_if(|(own, _)| *own == number).map_or(&ZEROS, |(_, page)| page);
            // A page that is never written takes up no memory.
            if page != wanted {
                *page = *wanted;
            }
        }
    }
}

/// A region that takes up room only as far as it has been written.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Region {
    range: Range<u64>,
    bytes: Vec<u8>,
    /// Whether each piece of `piece_size` bytes has been written.
    written: Vec<bool>,
    piece_size: usize,
}

impl Region {
    pub(crate) fn new(range: Range<u64>, piece_size: usize) -> Self {
        Self { range, bytes: Vec::new(), written: Vec::new(), piece_size }
    }

    pub(crate) fn size(&self) -> usize {
        self.bytes.len() + self.written.len()
    }

    pub(crate) fn written_stretches(&self) -> impl Iterator<Item = Range<Address>> {
        let runs = self.written.chunk_by(|a, b| a == b).scan(self.range.start as Address, |end, run| {
            let start = std::mem::replace(end, *end + (run.len() * self.piece_size) as Address);
            Some(run[0].then_some(start..*end))
        });
        runs.flatten()
    }

    /// Whether the piece at `address` has been written. `None` outside the region.
    pub(crate) fn is_written(&self, address: Address) -> Option<bool> {
        Some(self.written.get(self.offset(address, 1)? / self.piece_size) == Some(&true))
    }

    fn offset(&self, address: Address, size: usize) -> Option<usize> {
        let offset = u64::from(address).checked_sub(self.range.start)?;
        (u64::from(address) + size as u64 <= self.range.end).then_some(offset as usize)
    }

    pub(crate) fn load(&self, address: Address, size: usize) -> Option<u64> {
        let written = self.bytes.get(self.offset(address, size)?..).unwrap_or_default();
        Some(from_little_endian(&written[..size.min(written.len())]))
    }

    pub(crate) fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let offset = self.offset(address, size)?;
        self.bytes.resize(self.bytes.len().max(offset + size), 0);
        self.bytes[offset..offset + size].copy_from_slice(&value.to_le_bytes()[..size]);
        self.written.resize(self.bytes.len().div_ceil(self.piece_size), false);
        self.written[offset / self.piece_size..=(offset + size - 1) / self.piece_size].fill(true);
        Some(())
    }
}

/// What an access of `size` bytes must be aligned to. Doublewords count as two words.
#[inline(always)]
const fn alignment(size: usize) -> u32 {
    if size > 4 { 4 } else { size as u32 }
}

// These two spell out the usual sizes, since a build for small code would otherwise call a function to copy them.

#[inline(always)]
pub(crate) fn from_little_endian(bytes: &[u8]) -> u64 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)),
    }
}

/// Fills 1, 2, 4 or 8 bytes.
#[inline(always)]
pub(crate) fn to_little_endian(value: u64, bytes: &mut [u8]) {
    if let Some(all) = bytes.as_mut_array() {
        *all = value.to_le_bytes();
    } else if let Some(word) = bytes.as_mut_array() {
        *word = (value as u32).to_le_bytes();
    } else if let Some(half) = bytes.as_mut_array() {
        *half = (value as u16).to_le_bytes();
    } else {
        bytes[0] = value as u8;
    }
}

/// The direction of an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// From memory.
    Load,
    /// To memory.
    Store,
}

/// An access that memory refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessError {
    /// Its direction.
    pub access: Access,
    /// Its address.
    pub address: Address,
    /// Its size in bytes.
    pub size: usize,
    /// What its address had to be a multiple of.
    pub alignment: u32,
}

impl AccessError {
    /// The refusal of an access with the usual alignment.
    pub fn new(access: Access, address: Address, size: usize) -> Self {
        Self { access, address, size, alignment: alignment(size) }
    }

    /// Whether it was refused for its alignment, and not for where it lies.
    pub fn is_misaligned(&self) -> bool {
        !self.address.is_multiple_of(self.alignment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ram_takes_exactly_the_aligned_accesses_within_a_region() {
        for edge in [0, TEXT.start, DATA.start, DATA.end, STACK.start, STACK.end, DEVICES.start] {
            for address in (-9..9).map(|offset| (edge as u32).wrapping_add_signed(offset)) {
                for size in [1, 2, 4, 8] {
                    let (start, end) = (u64::from(address), u64::from(address) + size as u64);
                    let inside =
                        [DATA, STACK].iter().any(|region| region.start <= start && end <= region.end);
                    let expected = inside && (address as usize).is_multiple_of(size.min(4));
                    assert_eq!(
                        place_in_ram(address, size).is_some(),
                        expected,
                        "{size} bytes at {address:#x}"
                    );
                }
            }
        }
    }
}
