//! Dividing a program into segments to load, and those into sections.

use std::ops::Range;

use asmlab_core::{Content, Program};

pub(super) const PAGE: u64 = 0x1000;
/// Of the bytes to load, with the padding of their pages. A larger file could not be read back.
const LARGEST: u64 = 32 << 20;
const MOST_LOADS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Data,
    /// It is only reserved, and no bytes follow it in its segment.
    Space,
}

pub(super) struct Load {
    pub(super) memory: Range<u64>,
    /// What the memory starts with. The rest holds zeros.
    pub(super) bytes: Vec<u8>,
    pub(super) sections: Vec<(Range<u64>, Kind)>,
    /// Whether it holds anything but instructions.
    pub(super) has_data: bool,
}

/// The segments by address. No two share a page, as a loader would put one in place of the other.
pub(super) fn loads(program: &Program) -> Result<Vec<Load>, String> {
    let filled = || program.segments.iter().filter(|segment| !segment.bytes.is_empty());
    let stored = filled().map(|it| {
        (it.range(), if it.in_text { Kind::Text } else { Kind::Data }, it.content == Content::Data)
    });
    let reserved = program.placed.iter().filter(|placed| placed.content.is_none() && placed.size > 0);
    let reserved = reserved.map(|it| (it.range(), Kind::Space, true));
    let mut pieces: Vec<_> = stored.chain(reserved).collect();
    pieces.sort_by_key(|(memory, ..)| memory.start);
    let mut loads = Vec::<Load>::new();
    for (memory, kind, is_data) in pieces {
        match loads.last_mut().filter(|last| memory.start < last.memory.end.next_multiple_of(PAGE)) {
            Some(load) => load.add(memory, kind, is_data),
            None => {
                let sections = vec![(memory.clone(), kind)];
                loads.push(Load { memory, bytes: Vec::new(), sections, has_data: is_data });
            }
        }
    }
    if !loads.iter().any(|load| load.memory.contains(&program.entry.into())) {
        let start = program.space.literal(program.entry);
        return Err(format!(
            "the program starts at {start}, where it has no code: name its start with `--start`"
        ));
    } else if loads.len() > MOST_LOADS || loads.iter().map(|load| load.stored() + PAGE).sum::<u64>() > LARGEST
    {
        return Err(
            "the program is too large or too scattered for an ELF file: write .hex or .srec".to_owned()
        );
    }
    loads.iter_mut().for_each(|load| load.bytes = vec![0; load.stored() as usize]);
    for segment in filled() {
        let index = loads.partition_point(|load| load.memory.end <= segment.address.into());
        let offset = (u64::from(segment.address) - loads[index].memory.start) as usize;
        loads[index].bytes[offset..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
    }
    Ok(loads)
}

impl Load {
    /// Takes in a piece that starts no earlier than those before it.
    fn add(&mut self, memory: Range<u64>, kind: Kind, is_data: bool) {
        self.has_data |= is_data;
        let (start, end) = (memory.start.max(self.memory.end), memory.end.max(self.memory.end));
        self.memory.end = end;
        // Space between bytes is stored with them.
        let space = self.sections.pop_if(|(_, last)| *last == Kind::Space && kind != Kind::Space);
        let start = space.map_or(start, |(space, _)| space.start);
        match self.sections.last_mut() {
            Some((last, known)) if *known == kind => last.end = end,
            _ if start < end => self.sections.push((start..end, kind)),
            _ => {}
        }
    }

    /// How many of its bytes the file holds.
    fn stored(&self) -> u64 {
        let last = self.sections.iter().rfind(|(_, kind)| *kind != Kind::Space);
        last.map_or(0, |(memory, _)| memory.end - self.memory.start)
    }
}
