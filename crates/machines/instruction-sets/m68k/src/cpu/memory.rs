//! 16 MiB of memory, of which only the pages that have been written take up room.

use std::fmt;
use std::ops::RangeInclusive;

use super::fast::HAS_BLOCKS;
use crate::isa::Size;
use crate::protection::Protection;

pub(super) const ADDRESS_MASK: u32 = 0x00ff_ffff;
const PAGE_SIZE: usize = 1 << 12;
const PAGES: usize = (1 << 24) / PAGE_SIZE;
const BLANK: Page = Page { bytes: [0xff; _], code: [0; _] };

#[derive(Clone)]
struct Page {
    bytes: [u8; PAGE_SIZE],
    /// A bit for each word that has been decoded ahead, and room to read eight bytes from any.
    code: [u8; if HAS_BLOCKS { PAGE_SIZE / 16 + 8 } else { 0 }],
}

impl Page {
    /// Whether any of these bytes has been decoded ahead. There are at most 64, and `offset` is even unless there is
    /// only one.
    #[inline(always)]
    fn has_code(&self, offset: usize, length: usize) -> bool {
        let bits = self
            .code
            .get(offset / 16..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |bytes| u64::from_le_bytes(*bytes));
        bits >> (offset / 2 % 8) & ((1 << length.div_ceil(2)) - 1) != 0
    }
}

/// Big-endian memory that starts as $FF. The high byte of an address is ignored.
///
/// Its own methods never fail: alignment and [`Protection`] apply only to the processor's accesses.
#[derive(Clone)]
pub struct Memory {
    /// For each page, its place in `pages`. Place 0 stays blank, and stands for every page never written.
    places: Box<[u16; PAGES]>,
    pages: Vec<Page>,
    has_changed_code: bool,
    protected: Vec<(RangeInclusive<u32>, Protection)>,
    /// Whether each of the processor's accesses takes the slow way, as it may be protected or watched.
    is_guarded: bool,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            places: Box::new([0; PAGES]),
            pages: vec![BLANK],
            has_changed_code: false,
            protected: Vec::new(),
            is_guarded: false,
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Memory({} pages written)", self.pages.len() - 1)
    }
}

impl Memory {
    #[inline(always)]
    pub fn byte(&self, address: u32) -> u8 {
        self.page(address)[address as usize % PAGE_SIZE]
    }

    #[inline(always)]
    pub fn set_byte(&mut self, address: u32, value: u8) {
        self.page_mut(address)[address as usize % PAGE_SIZE] = value;
    }

    /// The word at an address, whose lowest bit is ignored.
    #[inline(always)]
    pub fn word(&self, address: u32) -> u16 {
        let (page, at) = (self.page(address), address as usize & (PAGE_SIZE - 2));
        u16::from_be_bytes([page[at], page[at + 1]])
    }

    /// Writes a word. The lowest bit of the address is ignored.
    #[inline(always)]
    pub fn set_word(&mut self, address: u32, value: u16) {
        let (page, at) = (self.page_mut(address), address as usize & (PAGE_SIZE - 2));
        [page[at], page[at + 1]] = value.to_be_bytes();
    }

    /// The long word at an address, whose lowest bit is ignored.
    #[inline(always)]
    pub fn long(&self, address: u32) -> u32 {
        u32::from(self.word(address)) << 16 | u32::from(self.word(address.wrapping_add(2)))
    }

    /// Writes a long word. The lowest bit of the address is ignored.
    #[inline(always)]
    pub fn set_long(&mut self, address: u32, value: u32) {
        self.set_word(address, (value >> 16) as u16);
        self.set_word(address.wrapping_add(2), value as u16);
    }

    /// Notes that the word at an address has been decoded ahead.
    pub(super) fn mark_as_code(&mut self, address: u32) {
        let word = address as usize % PAGE_SIZE / 2;
        self.own_page(address).code[word / 8] |= 1 << (word % 8);
    }

    /// Whether any such word has been written since the last call. Then none is marked any more.
    pub(super) fn take_change_of_code(&mut self) -> bool {
        if self.has_changed_code {
            self.pages.iter_mut().for_each(|page| page.code = BLANK.code);
        }
        std::mem::take(&mut self.has_changed_code)
    }

    /// Some bytes, if they lie in one page.
    #[inline(always)]
    pub(super) fn stretch(&self, address: u32, length: usize) -> Option<&[u8]> {
        let page = self.pages.get(usize::from(self.places[address as usize / PAGE_SIZE % PAGES]))?;
        page.bytes[address as usize % PAGE_SIZE..].get(..length)
    }

    /// The same for up to 64, if the page has been written before and they are no code.
    #[inline(always)]
    pub(super) fn stretch_mut(&mut self, address: u32, length: usize) -> Option<&mut [u8]> {
        let place = Some(self.places[address as usize / PAGE_SIZE % PAGES]).filter(|&place| place != 0)?;
        let (page, offset) = (self.pages.get_mut(usize::from(place))?, address as usize % PAGE_SIZE);
        if page.has_code(offset, length) { None } else { page.bytes[offset..].get_mut(..length) }
    }

    /// The bytes of an operand, if it is also aligned.
    #[inline(always)]
    pub(super) fn plain(&self, address: u32, size: Size) -> Option<&[u8]> {
        (size == Size::Byte || address & 1 == 0).then(|| self.stretch(address, size.bytes() as usize))?
    }

    #[inline(always)]
    pub(super) fn plain_mut(&mut self, address: u32, size: Size) -> Option<&mut [u8]> {
        (size == Size::Byte || address & 1 == 0).then(|| self.stretch_mut(address, size.bytes() as usize))?
    }

    pub fn load(&mut self, mut address: u32, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let offset = address as usize % PAGE_SIZE;
            let (page, end) = (self.own_page(address), PAGE_SIZE.min(offset + bytes.len()));
            self.has_changed_code |= (offset..end).any(|offset| page.has_code(offset, 1));
            let room = &mut self.own_page(address).bytes[offset..];
            let part;
            (part, bytes) = bytes.split_at(bytes.len().min(room.len()));
            room[..part.len()].copy_from_slice(part);
            address = address.wrapping_add(part.len() as u32);
        }
    }

    /// Protects a range of 24-bit addresses. As in EASy68K, it replaces any earlier range of its kind.
    pub fn protect(&mut self, range: RangeInclusive<u32>, protection: Protection) {
        self.protected.retain(|(_, kind)| *kind != protection);
        self.protected.push((range, protection));
        self.is_guarded = true;
    }

    /// What stands in the way of an access of `length` bytes, if anything does.
    pub fn obstacle(
        &self,
        address: u32,
        length: u32,
        is_write: bool,
        is_supervisor: bool,
    ) -> Option<Protection> {
        let first = address & ADDRESS_MASK;
        let touches = |range: &RangeInclusive<u32>| {
            first <= *range.end() && first.saturating_add(length) > *range.start()
        };
        let applies = |kind: &Protection| match kind {
            Protection::Invalid => true,
            Protection::Supervisor => !is_supervisor,
            Protection::ReadOnly | Protection::Rom => is_write,
        };
        self.protected.iter().filter(|(range, _)| touches(range)).map(|(_, kind)| *kind).filter(applies).max()
    }

    #[inline(always)]
    pub(super) fn is_guarded(&self) -> bool {
        self.is_guarded
    }

    /// Chooses whether every access goes the slow way, on which it can be noted.
    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_guarded = is_watched || !self.protected.is_empty();
    }

    /// About how many bytes of our memory it holds.
    pub fn size(&self) -> usize {
        size_of_val(&*self.places) + size_of_val(&self.pages[..])
    }

    #[inline(always)]
    fn page(&self, address: u32) -> &[u8; PAGE_SIZE] {
        &self.pages[usize::from(self.places[address as usize / PAGE_SIZE % PAGES])].bytes
    }

    /// The page in which the word at an address is about to be written.
    #[inline(always)]
    fn page_mut(&mut self, address: u32) -> &mut [u8; PAGE_SIZE] {
        if HAS_BLOCKS {
            self.has_changed_code |= self.own_page(address).has_code(address as usize % PAGE_SIZE, 1);
        }
        &mut self.own_page(address).bytes
    }

    #[inline(always)]
    fn own_page(&mut self, address: u32) -> &mut Page {
        let number = address as usize / PAGE_SIZE % PAGES;
        if self.places[number] == 0 {
            self.add_page(number);
        }
        &mut self.pages[usize::from(self.places[number])]
    }

    #[cold]
    #[inline(never)]
    fn add_page(&mut self, number: usize) {
        self.places[number] = self.pages.len() as u16;
        self.pages.extend_from_within(..1);
    }
}
