//! For each cell of memory, whether it holds anything to rely on.

use std::ops::Range;
use std::rc::Rc;

use asmlab_core::{Address, MemoryAccess};
use rustc_hash::FxHashMap;

use super::Rules;
use super::values::Unset;
use crate::address_map::AddressMap;

const PAGE: usize = 1024;

/// The state of one cell: one of the three constants, or else the number of the [`Unset`] value stored there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(u16);

impl Cell {
    /// It had a meaning before the program ran.
    pub(super) const GIVEN: Self = Self(0);
    pub(super) const WRITTEN: Self = Self(1);
    pub(super) const NEVER_SET: Self = Self(2);
    const FIRST_STORED: u16 = 3;

    pub(super) fn is_set(self) -> bool {
        self.0 < Self::NEVER_SET.0
    }
}

/// A copy shares the pages until one of the two writes to them.
#[derive(Clone, Default)]
pub(super) struct Shadow {
    /// By their numbers.
    pages: AddressMap<Rc<[Cell; PAGE]>>,
    stored: Vec<Unset>,
    cells_of_stored: FxHashMap<Unset, Cell>,
}

impl Shadow {
    pub(super) fn size(&self) -> usize {
        self.pages.iter().len() * size_of::<[Cell; PAGE]>()
    }

    #[inline(always)]
    fn page(&mut self, address: u64, rules: &Rules) -> &mut Rc<[Cell; PAGE]> {
        let number = address / PAGE as u64;
        self.pages.at_or(number as Address, || first_page(number * PAGE as u64, rules))
    }

    pub(super) fn get(&mut self, address: Address, rules: &Rules) -> Cell {
        self.page(address.into(), rules)[address as usize % PAGE]
    }

    /// Whether all that an access has read is set. It may say no of one across two pages.
    #[inline(always)]
    pub(super) fn is_set(&mut self, access: &MemoryAccess, rules: &Rules) -> bool {
        let cells = &self.page(access.address.into(), rules)[access.address as usize % PAGE..];
        match (cells, access.size) {
            ([a, ..], 1) => a.is_set(),
            ([a, b, c, d, ..], 4) => Cell(a.0 | b.0 | c.0 | d.0).is_set(),
            _ => {
                cells.get(..access.size as usize).is_some_and(|cells| cells.iter().all(|cell| cell.is_set()))
            }
        }
    }

    /// Takes in a store of a value to rely on. Most find their cells so already, and need change nothing.
    #[inline(always)]
    pub(super) fn note_written(&mut self, access: &MemoryAccess, rules: &Rules) {
        match (&self.page(access.address.into(), rules)[access.address as usize % PAGE..], access.size) {
            ([Cell::WRITTEN, ..], 1)
            | ([Cell::WRITTEN, Cell::WRITTEN, Cell::WRITTEN, Cell::WRITTEN, ..], 4) => {}
            _ => self.fill(access.range(), Cell::WRITTEN, rules),
        }
    }

    /// The first of `cells` for which `test` holds.
    pub(super) fn find(
        &mut self,
        cells: Range<u64>,
        rules: &Rules,
        test: impl Fn(Cell) -> bool,
    ) -> Option<(Address, Cell)> {
        by_pages(cells).find_map(|(start, part)| {
            let part = &self.page(start, rules)[part];
            let offset = part.iter().position(|&cell| test(cell))?;
            Some(((start + offset as u64) as Address, part[offset]))
        })
    }

    #[inline]
    pub(super) fn fill(&mut self, cells: Range<u64>, cell: Cell, rules: &Rules) {
        for (start, part) in by_pages(cells) {
            match &mut Rc::make_mut(self.page(start, rules))[part] {
                [one] => *one = cell,
                [a, b, c, d] => [*a, *b, *c, *d] = [cell; 4],
                part => part.fill(cell),
            }
        }
    }

    /// The cell that stands for a stored value.
    pub(super) fn cell_for(&mut self, value: Unset) -> Cell {
        let Ok(next) = u16::try_from(self.stored.len() + usize::from(Cell::FIRST_STORED)) else {
            return self.cells_of_stored.get(&value).copied().unwrap_or(Cell::WRITTEN);
        };
        *self.cells_of_stored.entry(value).or_insert_with(|| {
            self.stored.push(value);
            Cell(next)
        })
    }

    /// The inverse of [`Shadow::cell_for`].
    pub(super) fn stored(&self, cell: Cell) -> Option<Unset> {
        cell.0.checked_sub(Cell::FIRST_STORED).map(|index| self.stored[usize::from(index)])
    }
}

/// The first address of each part of `cells` that lies in one page, and the part's place in that page.
fn by_pages(mut cells: Range<u64>) -> impl Iterator<Item = (u64, Range<usize>)> {
    std::iter::from_fn(move || {
        let (start, offset) = (cells.start, cells.start as usize % PAGE);
        let length = cells.end.checked_sub(start).filter(|&length| length > 0)?.min((PAGE - offset) as u64);
        cells.start += length;
        Some((start, offset..offset + length as usize))
    })
}

/// A page as it is before the program runs.
#[cold]
fn first_page(start: u64, Rules { program, conventions, has_libraries, .. }: &Rules) -> Rc<[Cell; PAGE]> {
    let (mut page, end) = ([Cell::NEVER_SET; PAGE], start + PAGE as u64);
    let offset = |address: u64| (address.clamp(start, end) - start) as usize;
    let mut fill = |cells: Range<u64>, cell| page[offset(cells.start)..offset(cells.end)].fill(cell);
    if *has_libraries {
        // A library counts on the zeros of new memory.
        fill(start..end, Cell::GIVEN);
        fill(conventions.stack.clone(), Cell::NEVER_SET);
    }
    program.segments.iter().for_each(|segment| fill(segment.range(), Cell::GIVEN));
    let before_end =
        &program.placed[..program.placed.partition_point(|placed| u64::from(placed.address) < end)];
    let first = before_end.partition_point(|placed| u64::from(placed.address) < start).saturating_sub(1);
    let reserved = if conventions.reserved_is_zero { Cell::GIVEN } else { Cell::NEVER_SET };
    for placed in before_end[first..].iter().filter(|placed| placed.content.is_none()) {
        fill(placed.range(), reserved);
    }
    conventions.set_memory.iter().for_each(|cells| fill(cells.clone(), Cell::GIVEN));
    Rc::new(page)
}
