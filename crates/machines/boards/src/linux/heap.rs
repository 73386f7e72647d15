//! `brk` and `mmap`. Mappings lie in the heap too, some way above the break.

use std::collections::BTreeMap;
use std::io::SeekFrom;
use std::ops::Range;

use asmlab_core::Address;
use asmlab_risc::{Call, Tool};

use super::{Answer, Error, Linux};

const PAGE: u64 = 4096;
/// What is left for the break to grow into, if there is enough memory.
const ROOM_FOR_BREAK: u64 = 8 << 20;
const FIXED: i32 = 0x10;

/// Places are counted from the start of the heap.
#[derive(Clone, Default)]
pub(super) struct Heap {
    /// The start of each run of mapped pages, and its end.
    mapped: BTreeMap<u64, u64>,
}

impl Heap {
    pub(super) fn mapped_end(&self) -> Address {
        self.mapped.last_key_value().map_or(0, |(_, &end)| end as Address)
    }

    /// The lowest place from `least` on that has `size` bytes free.
    fn gap(&self, least: u64, size: u64) -> u64 {
        let past = |place: u64, (&start, &end): (&u64, &u64)| {
            if start < place + size { place.max(end) } else { place }
        };
        self.mapped.iter().fold(least, past)
    }

    /// Runs that touch become one, which keeps the search for a gap short.
    fn add(&mut self, Range { mut start, end }: Range<u64>) {
        if let Some((&before, _)) =
            self.mapped.range(..start).next_back().filter(|(_, its_end)| **its_end == start)
        {
            start = before;
        }
        let end = self.mapped.remove(&end).unwrap_or(end);
        self.mapped.insert(start, end);
    }

    /// Gives the parts of `places` that were mapped.
    fn remove(&mut self, places: Range<u64>) -> Vec<Range<u64>> {
        let touched = self.mapped.range(..places.end).rev().take_while(|(_, end)| **end > places.start);
        let touched: Vec<_> = touched.map(|(&start, &end)| start..end).collect();
        for run in &touched {
            self.mapped.remove(&run.start);
            let rests = [(run.start, places.start), (places.end, run.end)];
            self.mapped.extend(rests.into_iter().filter(|(start, end)| start < end));
        }
        touched.into_iter().map(|run| run.start.max(places.start)..run.end.min(places.end)).collect()
    }
}

fn capacity(call: &Call) -> u64 {
    call.bus.layout.data.end.saturating_sub(call.bus.heap_start.into())
}

/// Memory that is given back holds zeros when it is handed out again.
fn clear(places: Range<u64>, call: &mut Call) {
    let [start, end] = [places.start, places.end].map(|place| call.bus.heap_start + place as Address);
    call.host.note_copied((start..end).len() / 64);
    call.bus.clear_data(start..end);
}

impl Linux {
    /// Gives the break, which stays as it is if the new one cannot be had.
    pub(super) fn set_break(&mut self, call: &mut Call) -> i64 {
        let (start, size) = (u64::from(call.bus.heap_start), &mut self.tool_calls.heap_size);
        let limit = self.heap.mapped.first_key_value().map_or(capacity(call), |(&first, _)| first);
        let wanted =
            call.registers.wide_argument(0) as u64 & (u64::MAX >> (64 - 8 * call.registers.word_size()));
        if let Some(wanted) = wanted.checked_sub(start).filter(|&wanted| wanted <= limit) {
            call.bus.extend_data(start + wanted);
            clear(wanted.min((*size).into())..(*size).into(), call);
            *size = wanted as Address;
        }
        (start + u64::from(*size)) as i64
    }

    /// A file's offset is counted in `unit`. Its mapping is a private copy.
    pub(super) fn map(&mut self, call: &mut Call, unit: u64) -> Answer {
        let (size, flags) = (call.registers.wide_argument(1) as u64, call.registers.argument(3));
        let size = Some(size).filter(|size| (1..=capacity(call)).contains(size)).ok_or(Error::NoMemory)?;
        let (size, start) = (size.next_multiple_of(PAGE), u64::from(call.bus.heap_start));
        let is_anonymous = flags & if self.tool == Tool::Mars { 0x800 } else { 0x20 } != 0;
        let aligned = |place: u64| (start + place).next_multiple_of(PAGE) - start;
        let places = [ROOM_FOR_BREAK, 0]
            .map(|room| self.heap.gap(aligned(u64::from(self.tool_calls.heap_size) + room), size));
        let place = places.into_iter().find(|place| place + size <= capacity(call) && flags & FIXED == 0);
        let place = place.ok_or(Error::NoMemory)?;
        call.bus.extend_data(start + place + size);
        if !is_anonymous {
            let unit = if self.tool == Tool::Rars && call.registers.word_size() == 4 { PAGE } else { unit };
            let (descriptor, offset) = (self.argument(call, 4)?, self.argument(call, 5)? as u32);
            let from = SeekFrom::Start(u64::from(offset) * unit);
            let bytes = self.tool_calls.descriptors.read_at(descriptor, from, size as usize, call.host);
            call.store_from((start + place) as Address, 0, &bytes.ok_or(Error::BadDescriptor)?)?;
        }
        self.heap.add(place..place + size);
        Ok((start + place) as i64)
    }

    pub(super) fn unmap(&mut self, call: &mut Call) -> i64 {
        let [address, size] = [0, 1].map(|index| u64::from(call.registers.argument(index) as u32));
        let places = [address, (address + size).next_multiple_of(PAGE)]
            .map(|it| it.saturating_sub(call.bus.heap_start.into()));
        self.heap.remove(places[0]..places[1]).into_iter().for_each(|places| clear(places, call));
        0
    }
}
