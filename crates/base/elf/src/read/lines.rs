//! DWARF's line tables. A program runs without them, so a damaged one is read as far as it makes sense.
//!
//! A library's lines are left out unless its sources are at hand, so that tools treat it as code with no source.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use asmlab_core::{Address, Content, Loader, Placed, RawFile, Sources};
use gimli::{AbbreviationsCache, DebugAbbrev, Dwarf, LineProgramHeader, Section, Unit, UnitHeader, UnitRef};

use super::sources::{Finder, SourcePath};
use super::{Bytes, ElfFile, text_of};

/// Of all the tables together.
const MOST_ROWS: usize = 1 << 22;
const MOST_UNITS: usize = 1 << 13;
/// Of one unit, since any number of units may share a long list.
const MOST_RANGES: usize = 1 << 14;

/// The code of one row of a table.
struct Row {
    code: Range<Address>,
    /// The number that the [`Finder`] gave.
    file: usize,
    line: usize,
}

impl ElfFile<'_> {
    /// The sources, and what each line of them made. The program's own code is at `main`.
    pub(super) fn lines(
        &self,
        file: &RawFile,
        loader: &dyn Loader,
        code: &[Range<Address>],
        main: Address,
    ) -> (Sources, Vec<Placed>) {
        let dwarf = self.dwarf();
        let mut units: Vec<_> =
            units(&dwarf).map(|unit| (holds(unit.unit_ref(&dwarf), main), unit)).collect();
        units.sort_by_key(|(has_main, _)| !has_main);
        let folder_of = |unit: &Unit<Bytes>| unit.comp_dir.map(|it| text_of(&it)).unwrap_or_default();
        let home = units.first().filter(|(has_main, _)| *has_main).map(|(_, unit)| folder_of(unit));
        let (mut finder, mut rows, mut room) = (Finder::new(file, loader), Vec::new(), MOST_ROWS);
        for (_, unit) in &units {
            let folder = folder_of(unit);
            let is_own = home.as_ref() == Some(&folder);
            let name = unit.name.map(|it| text_of(&it)).unwrap_or_default();
            if finder.find(SourcePath::new(&folder, &name), is_own).is_some() {
                let find = |name: &str| finder.find(SourcePath::new(&folder, name), is_own);
                read_rows(unit.unit_ref(&dwarf), find, &mut rows, &mut room);
            }
        }
        // The rows of code that the linker has dropped stay behind, at address 0.
        rows.retain(|row| {
            let around = code.get(code.partition_point(|range| range.end <= row.code.start));
            around.is_some_and(|range| range.start <= row.code.start && row.code.end <= range.end)
        });
        rows.sort_by_key(|row| row.code.start);
        rows.dedup_by(|later, earlier| later.code.start < earlier.code.end);
        rows.iter().for_each(|row| finder.use_line(row.file, row.line));
        let found = finder.finish();
        let placed = rows.iter().filter_map(|row| {
            let (size, span) = (row.code.end - row.code.start, found.line(row.file, row.line)?);
            let content = Some(Content::Code);
            Some(Placed { address: row.code.start, size, item_size: size, content, span, expansion: None })
        });
        let placed = placed.collect();
        (found.sources, placed)
    }
}

fn headers<'b>(dwarf: &Dwarf<Bytes<'b>>) -> impl Iterator<Item = UnitHeader<Bytes<'b>>> {
    let mut headers = dwarf.units();
    std::iter::from_fn(move || headers.next().ok()?).take(MOST_UNITS)
}

/// The units' tables of abbreviations. Each ends where the next starts, or a file could have one read over and over.
pub(super) fn abbreviations(dwarf: &Dwarf<Bytes>) -> AbbreviationsCache {
    let starts: BTreeSet<_> = headers(dwarf).map(|header| header.debug_abbrev_offset().0).collect();
    let (mut tables, mut rest) = (AbbreviationsCache::new(), *dwarf.debug_abbrev.reader());
    for start in starts.into_iter().rev() {
        let offset = gimli::DebugAbbrevOffset(start);
        let table = DebugAbbrev::from(rest).abbreviations(offset).unwrap_or_default();
        tables.set::<Bytes>(offset, Arc::new(table));
        rest = rest.range_to(..start.min(rest.len()));
    }
    tables
}

/// The units that can be read. Each has a line table of its own, for the same reason.
pub(crate) fn units<'b>(dwarf: &Dwarf<Bytes<'b>>) -> impl Iterator<Item = Unit<Bytes<'b>>> {
    let (mut tables, mut size) = (BTreeSet::new(), 0);
    headers(dwarf).filter_map(|header| dwarf.unit(header).ok()).take_while(move |unit| {
        unit.line_program.as_ref().is_none_or(|table| {
            size += table.header().unit_length();
            tables.insert(table.header().offset().0) && size <= dwarf.debug_line.reader().len()
        })
    })
}

fn holds(unit: UnitRef<Bytes>, address: Address) -> bool {
    let Ok(mut ranges) = unit.unit_ranges() else { return false };
    std::iter::from_fn(|| ranges.next().ok()?)
        .take(MOST_RANGES)
        .any(|range| (range.begin..range.end).contains(&address.into()))
}

fn read_rows(
    unit: UnitRef<Bytes>,
    mut find: impl FnMut(&str) -> Option<usize>,
    rows: &mut Vec<Row>,
    room: &mut usize,
) -> Option<()> {
    let (mut table, mut files) = (unit.line_program.clone()?.rows(), BTreeMap::new());
    // The row whose end is not yet known.
    let mut open: Option<(Address, Option<usize>, usize)> = None;
    while let Some((header, row)) = table.next_row().ok()? {
        *room = room.checked_sub(1)?;
        let Ok(address) = Address::try_from(row.address()) else {
            open = None;
            continue;
        };
        if let Some((start, Some(file), line @ 1..)) = open.filter(|&(start, ..)| start < address) {
            rows.push(Row { code: start..address, file, line });
        }
        let index = row.file_index();
        let file = *files.entry(index).or_insert_with(|| find(&path_of(unit, header, index)?));
        let line = row.line().map_or(0, |line| line.get().try_into().unwrap_or(0));
        open = (!row.end_sequence()).then_some((address, file, line));
    }
    Some(())
}

fn path_of<'b>(
    unit: UnitRef<Bytes<'b>>,
    header: &LineProgramHeader<Bytes<'b>>,
    index: u64,
) -> Option<String> {
    let (file, text) = (header.file(index)?, |value| unit.attr_string(value).ok().map(|it| text_of(&it)));
    // The first folder is the unit's own.
    let folder = file.directory(header).filter(|_| file.directory_index() != 0).and_then(text);
    Some(SourcePath::new(&folder.unwrap_or_default(), &text(file.path_name())?).whole)
}
