//! Memory that the fast loops do not reach, copies of what they do, and refused accesses.

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::Address;
use asmlab_interpreter::Window;
use asmlab_interpreter::ram::{alignment, from_little_endian};
use rustc_hash::FxHashMap;

/// A copy of a [`Window`]: its size, and the pages that hold more than zeros, in order and each with its number.
pub(crate) struct UsedPages(usize, Vec<(usize, Page)>);

type Page = [u8; 4096];
const ZEROS: Page = [0; _];

impl UsedPages {
    pub(crate) fn size(&self) -> usize {
        size_of_val(&self.1[..])
    }

    pub(crate) fn of(window: &Window) -> Self {
        let used = window.bytes.as_chunks().0.iter().enumerate().filter(|(_, page)| **page != ZEROS);
        let mut pages: Vec<_> = used.map(|(number, page)| (number, *page)).collect();
        pages.shrink_to_fit();
        Self(window.bytes.len(), pages)
    }

    pub(crate) fn restore(&self, window: &mut Window) {
        if window.bytes.len() != self.0 {
            *window = Window::new(window.start, self.0);
        }
        let mut used = self.1.iter().peekable();
        for (number, page) in window.bytes.as_chunks_mut().0.iter_mut().enumerate() {
            let wanted = used.next_if(|(own, _)| *own == number).map_or(&ZEROS, |(_, page)| page);
            // A page that is never written takes up no memory.
            if page != wanted {
                *page = *wanted;
            }
        }
    }
}

/// Makes a window larger. Its pages move from the end, so that few are ever held twice.
pub(crate) fn enlarge(window: &mut Window, size: usize) {
    const AT_ONCE: usize = 1 << 20;
    let mut old = std::mem::replace(window, Window::new(window.start, size)).bytes;
    while !old.is_empty() {
        let start = old.len().saturating_sub(AT_ONCE);
        let pages = old[start..].as_chunks().0.iter().zip(window.bytes[start..].as_chunks_mut().0);
        pages.filter(|(page, _)| **page != ZEROS).for_each(|(page, new)| *new = *page);
        old.truncate(start);
        old.shrink_to_fit();
    }
}

/// Fills with zeros, but writes to no page that has only those.
pub(crate) fn clear(bytes: &mut [u8]) {
    bytes.chunks_mut(ZEROS.len()).filter(|page| **page != ZEROS[..page.len()]).for_each(|page| page.fill(0));
}

/// Memory anywhere, which takes up room only where it has been written. Copies share their pages.
#[derive(Clone, Default)]
pub struct Pages(FxHashMap<Address, Arc<Page>>);

impl Pages {
    /// The most bytes that it holds.
    pub const CAPACITY: usize = 64 << 20;
    const SIZE: Address = size_of::<Page>() as Address;

    pub fn size(&self) -> usize {
        self.0.len() * size_of::<Page>()
    }

    pub fn load(&self, address: Address, size: usize) -> u64 {
        let page = self.0.get(&(address / Self::SIZE)).map_or(&ZEROS, |page| page);
        let across = || {
            (0..size as u32).rfold(0, |value, offset| value << 8 | self.load(address.wrapping_add(offset), 1))
        };
        page[(address % Self::SIZE) as usize..].get(..size).map_or_else(across, from_little_endian)
    }

    /// `None` if it is full.
    pub fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let (number, offset) = (address / Self::SIZE, (address % Self::SIZE) as usize);
        if offset + size > ZEROS.len() {
            return (0..size as u32)
                .try_for_each(|it| self.store(address.wrapping_add(it), 1, value >> (8 * it)));
        } else if self.size() == Self::CAPACITY && !self.0.contains_key(&number) {
            return None;
        }
        let page = Arc::make_mut(self.0.entry(number).or_insert_with(|| Arc::new(ZEROS)));
        page[offset..offset + size].copy_from_slice(&value.to_le_bytes()[..size]);
        Some(())
    }

    /// So many bytes from an address on.
    pub fn bytes(&self, address: Address, count: usize) -> impl Iterator<Item = u8> {
        let pages = (address / Self::SIZE..).map(|number| self.0.get(&number).map_or(&ZEROS, |page| page));
        pages.flatten().copied().skip((address % Self::SIZE) as usize).take(count)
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
        let offset = self.store_unmarked(address, size, value)?;
        self.written.resize(self.bytes.len().div_ceil(self.piece_size), false);
        self.written[offset / self.piece_size..=(offset + size - 1) / self.piece_size].fill(true);
        Some(())
    }

    /// A store that does not count for [`Region::is_written`]. It gives the offset.
    pub(crate) fn store_unmarked(&mut self, address: Address, size: usize, value: u64) -> Option<usize> {
        let offset = self.offset(address, size)?;
        self.bytes.resize(self.bytes.len().max(offset + size), 0);
        self.bytes[offset..offset + size].copy_from_slice(&value.to_le_bytes()[..size]);
        Some(offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// From memory.
    Load,
    /// To memory.
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessError {
    pub access: Access,
    pub address: Address,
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
