//! Loads and stores, which are little-endian.

use std::ops::Range;

use asmlab_core::Address;
use asmlab_steps::Ram;

/// Loads and stores of 1, 2, 4 or 8 bytes.
pub trait Bus {
    /// `None` if the load is refused.
    fn load(&mut self, address: Address, size: usize) -> Option<u64>;
    /// `None` if the store is refused.
    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()>;
}

/// Plain memory alone; whatever it refuses is tried again on the whole board.
impl Bus for Ram {
    #[inline(always)]
    fn load(&mut self, address: Address, size: usize) -> Option<u64> {
        if !address.is_multiple_of(alignment(size)) {
            return None;
        }
        Some(from_little_endian(match self.data.get(address, size) {
            Some(bytes) => bytes,
            None => self.stack.get(address, size)?,
        }))
    }

    #[inline(always)]
    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        if !address.is_multiple_of(alignment(size)) || address.wrapping_sub(self.data.start) < self.guarded {
            return None;
        }
        to_little_endian(
            value,
            match self.data.get_mut(address, size) {
                Some(bytes) => bytes,
                None => self.stack.get_mut(address, size)?,
            },
        );
        Some(())
    }
}

/// Where code may lie.
pub const TEXT: Range<u64> = 0x0040_0000..0x0080_0000;

/// Where static data and the heap may lie.
pub const DATA: Range<u64> = 0x1000_0000..0x1040_0000;

pub const STACK: Range<u64> = 0x7fc0_0000..0x8000_0000;

/// The start of `.text`.
pub const TEXT_BASE: Address = TEXT.start as Address;

/// What an access of `size` bytes must be aligned to. Doublewords count as two words.
#[inline(always)]
pub const fn alignment(size: usize) -> u32 {
    if size > 4 { 4 } else { size as u32 }
}

// These two spell out the usual sizes, since a build for small code would otherwise call a function to copy them.

/// The number in up to 8 bytes.
#[inline(always)]
pub fn from_little_endian(bytes: &[u8]) -> u64 {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ram_takes_exactly_the_aligned_accesses_within_a_window() {
        let [data, stack] =
            [DATA, STACK].map(|it| crate::Window::new(it.start as u32, (it.end - it.start) as usize));
        let mut ram = Ram { data, stack, guarded: 8, takes_unaligned: false };
        for edge in [0, TEXT.start, DATA.start, DATA.end, STACK.start, STACK.end, 0xffff_0000] {
            for address in (-9..9).map(|offset| (edge as u32).wrapping_add_signed(offset)) {
                for size in [1, 2, 4, 8] {
                    let (start, end) = (u64::from(address), u64::from(address) + size as u64);
                    let inside =
                        [DATA, STACK].iter().any(|region| region.start <= start && end <= region.end);
                    let expected = inside && (address as usize).is_multiple_of(size.min(4));
                    let is_guarded = (DATA.start..DATA.start + 8).contains(&start);
                    let taken = [ram.load(address, size).is_some(), ram.store(address, size, 1).is_some()];
                    assert_eq!(taken, [expected, expected && !is_guarded], "{size} bytes at {address:#x}");
                }
            }
        }
    }
}
