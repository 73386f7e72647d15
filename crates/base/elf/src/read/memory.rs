//! What a file puts in memory.

use std::ops::Range;

use asmlab_core::{Address, Content, Part, Segment};

use super::{ElfFile, Load};

impl ElfFile<'_> {
    /// Where the instructions lie, in order and without overlaps.
    pub(super) fn code(&self) -> Vec<Range<Address>> {
        let sections = self.sections.iter().filter(|it| it.is_executable && !it.memory.is_empty());
        let mut wanted: Vec<_> = sections.map(|it| it.memory.clone()).collect();
        if wanted.is_empty() {
            wanted.extend(self.loads.iter().filter(|load| load.is_executable).map(Load::stored));
        }
        let (wanted, loaded) = (joined(wanted), joined(self.loads.iter().map(Load::stored).collect()));
        let common = loaded.iter().flat_map(|load| within(&wanted, load.clone()));
        common.map(|range| range.start as Address..range.end.min(Address::MAX.into()) as Address).collect()
    }

    /// The bytes to load, cut where code meets data.
    pub(super) fn segments(&self, code: &[Range<Address>]) -> Vec<Segment> {
        let code: Vec<_> = code.iter().map(|range| u64::from(range.start)..range.end.into()).collect();
        self.loads.iter().flat_map(|load| load.segments(load.stored(), &code)).collect()
    }

    /// The bytes that it puts at an address.
    pub(crate) fn loaded(&self, address: Address, size: usize) -> Option<&[u8]> {
        let later = self.loads.partition_point(|load| load.memory.start <= address.into());
        let inner = self.loads[..later]
            .last()
            .and_then(|load| load.bytes.get((u64::from(address) - load.memory.start) as usize..));
        inner.unwrap_or_default().get(..size)
    }

    /// What a memory image holds of it, as with `objcopy`: its sections, at the addresses that they are loaded at.
    pub fn image(&self) -> Vec<Segment> {
        let code: Vec<_> = self.code().iter().map(|range| u64::from(range.start)..range.end.into()).collect();
        let sections = self.sections.iter().filter(|section| !section.bytes.is_empty());
        let stored = joined(sections.map(|section| section.memory.clone()).collect());
        let mut image = Vec::new();
        for load in &self.loads {
            let all = load.stored();
            let wanted: Vec<_> = if stored.is_empty() { vec![all] } else { within(&stored, all).collect() };
            let segments = wanted.into_iter().flat_map(|range| load.segments(range, &code));
            let distance = load.load_address.wrapping_sub(load.memory.start) as Address;
            image.extend(segments.map(|it| Segment { address: it.address.wrapping_add(distance), ..it }));
        }
        image
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        let part = |load: &Load| Part {
            memory: load.memory.clone(),
            load_address: load.load_address as Address,
            is_writable: load.is_writable,
        };
        self.loads.iter().map(part).collect()
    }

    /// The address of the program headers, or 0 if they are not loaded, and their number.
    pub(super) fn headers_in_memory(&self) -> (Address, u32) {
        let (offset, count) = self.program_headers;
        let address = self.loads.iter().find_map(|load| {
            let inner = offset.checked_sub(load.offset).filter(|&inner| inner < load.bytes.len() as u64)?;
            Some((load.memory.start + inner) as Address)
        });
        (address.unwrap_or(0), count)
    }
}

impl Load<'_> {
    /// The memory whose bytes the file holds.
    fn stored(&self) -> Range<u64> {
        self.memory.start..self.memory.start + self.bytes.len() as u64
    }

    /// A part of that, cut where code meets data.
    fn segments(&self, part: Range<u64>, code: &[Range<u64>]) -> Vec<Segment> {
        let (mut segments, start) = (Vec::new(), self.memory.start);
        let mut add = |range: Range<u64>, content| {
            let bytes = self.bytes[(range.start - start) as usize..(range.end - start) as usize].to_vec();
            let (address, in_text) = (range.start as Address, content == Content::Code);
            segments.extend((!bytes.is_empty()).then_some(Segment { address, bytes, content, in_text }));
        };
        let mut next = part.start;
        for range in within(code, part.clone()) {
            add(std::mem::replace(&mut next, range.end)..range.start, Content::Data);
            add(range, Content::Code);
        }
        add(next..part.end, Content::Data);
        segments
    }
}

/// The same addresses in order, with ranges that touch made one.
fn joined(mut ranges: Vec<Range<u64>>) -> Vec<Range<u64>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        earlier.end = if touches { earlier.end.max(later.end) } else { earlier.end };
        touches
    });
    ranges
}

/// What lies in `outer` of some ranges that have been joined.
fn within(ranges: &[Range<u64>], outer: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let later = &ranges[ranges.partition_point(|range| range.end <= outer.start)..];
    let cut = later.iter().map(move |range| range.start.max(outer.start)..range.end.min(outer.end));
    cut.take_while(|range| !range.is_empty())
}
