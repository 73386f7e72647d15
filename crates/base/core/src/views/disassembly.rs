//! A program's code as source that assembles to the same bytes.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::printable;
use crate::{Address, Decoded, Line, Placed, Program, Segment, Target};

/// The instructions in `bytes`, which lie at `start`, each with its address.
fn instructions(
    target: &dyn Target,
    bytes: &[u8],
    start: Address,
) -> impl Iterator<Item = (Address, Decoded)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(offset..).filter(|rest| !rest.is_empty())?;
        let address = start.wrapping_add(offset as u32);
        let decoded = target.disassemble(rest, address);
        offset += decoded.size;
        Some((address, decoded))
    })
}

/// The instructions that one statement made, each with its address.
pub fn made_by(
    target: &dyn Target,
    program: &Program,
    placed: &Placed,
) -> impl Iterator<Item = (Address, Decoded)> {
    let (start, bytes) = (placed.address, program.bytes_at(placed.address));
    let bytes = &bytes[..bytes.len().min(placed.size as usize)];
    let own = target.abilities().own_formats;
    let decode =
        move |address| Some((address, target.disassemble(&own?.code_at(program, address)?, address)));
    let stored = (start..).take(own.map_or(0, |_| placed.size as usize)).filter_map(decode);
    stored.chain(instructions(target, if own.is_some() { &[] } else { bytes }, start))
}

/// The text section as assembly, with a label at each place that is jumped to. An executable has its lines too.
pub fn disassembly(target: &dyn Target, program: &Program) -> String {
    if let Some(own) = target.abilities().own_formats {
        return own.source(program);
    }
    let segments: Vec<(Address, Vec<(Address, Decoded)>)> = (program.segments.iter())
        .filter(|segment| segment.in_text)
        .flat_map(|segment| by_symbols(program, segment))
        .map(|(address, bytes)| (address, instructions(target, bytes, address).collect()))
        .collect();
    let labels = labels(program, segments.iter().flat_map(|(_, code)| code));

    let mut text = String::new();
    let (mut next, mut last_line) = (None, None);
    for (origin, code) in &segments {
        if next != Some(*origin) {
            text += &format!("        {}\n", target.origin_directive(*origin));
        }
        for (address, decoded) in code {
            next = address.checked_add(decoded.size as u32);
            if let Some(label) = labels.get(address) {
                text += &format!("{}:\n", printable(label));
            }
            let line = Line::at(program, *address).filter(|_| !program.extents.is_empty());
            if let Some(line) = line.filter(|_| line != std::mem::replace(&mut last_line, line)) {
                let source = format!("{}  {}", line.place(program), line.text(program).trim());
                text += &format!("{} {}\n", target.facts().comment_marker, printable(source.trim_end()));
            }
            let statement =
                decoded.text_with(|target| labels.get(&target).map(|label| printable(label).into()));
            let meaning = decoded.meaning.iter().flat_map(|meaning| ["  ", meaning]).collect::<String>();
            text += &format!(
                "        {statement:34} {} {}  {}{meaning}\n",
                target.facts().comment_marker,
                program.space.digits(*address),
                decoded.encoding
            );
        }
    }
    text
}

/// A segment cut where an executable's symbols start, so that data among the code cannot hide an instruction's start.
fn by_symbols<'s>(program: &'s Program, segment: &'s Segment) -> impl Iterator<Item = (Address, &'s [u8])> {
    let later = &program.extents[program.extents.partition_point(|it| it.address <= segment.address)..];
    let cuts = later.iter().map(|extent| (extent.address - segment.address) as usize);
    let ends = cuts.take_while(|&cut| cut < segment.bytes.len()).chain([segment.bytes.len()]);
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end);
        Some((segment.address + start as Address, &segment.bytes[start..end]))
    })
}

fn labels<'a>(
    program: &Program,
    code: impl Iterator<Item = &'a (Address, Decoded)> + Clone,
) -> BTreeMap<Address, String> {
    let starts: BTreeSet<Address> = code.clone().map(|&(address, _)| address).collect();
    let mut labels = BTreeMap::new();
    // Two files may each have a private label of the same name.
    let mut taken = BTreeSet::new();
    for symbol in program.symbols.iter().filter(|symbol| starts.contains(&symbol.address)) {
        if taken.insert(&symbol.name) {
            labels.entry(symbol.address).or_insert_with(|| symbol.name.clone());
        }
    }
    for target in code.filter_map(|(_, decoded)| decoded.target).filter(|target| starts.contains(target)) {
        labels.entry(target).or_insert_with(|| format!("L{}", program.space.digits(target)));
    }
    labels
}
