//! DWARF that gives each instruction the line of its source.

use std::collections::BTreeMap;

use asmlab_core::{Content, Line, Placed, Program};
use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, LineProgram, LineString, Range, RangeList, Result,
    Sections,
};

use crate::Header;

/// The sections, each with its name. A program with no source has none.
pub(super) fn sections(
    program: &Program,
    header: Header,
    folder: &str,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let is_own_code = |placed: &&Placed| {
        placed.content == Some(Content::Code)
            && placed.size > 0
            && !Line::of(program, placed).is_built_in(program)
    };
    let code: Vec<_> = program.placed.iter().filter(is_own_code).collect();
    let Some(first) = code.first() else { return Ok(Vec::new()) };
    // DWARF's strings end at a zero, and its lists at an empty one.
    let text = |text: &str| if text.is_empty() { b".".to_vec() } else { text.replace('\0', "").into_bytes() };
    let name_of = |file| text(&program.sources.file(file).name);
    let name = name_of(Line::of(program, first).file);
    let address_size = header.address_size();
    let encoding = gimli::Encoding { format: gimli::Format::Dwarf32, version: 4, address_size };
    let [home, source] = [text(folder), name.clone()].map(LineString::String);
    let mut table = LineProgram::new(encoding, Default::default(), home, None, source, None);
    let (mut files, mut ranges) = (BTreeMap::new(), Vec::new());
    let end_of = |placed: &Placed| placed.range().end;
    for run in code.chunk_by(|before, after| end_of(before) == after.address.into()) {
        let start = u64::from(run[0].address);
        let (begin, length) = (Address::Constant(start), end_of(run[run.len() - 1]) - start);
        table.begin_sequence(Some(begin));
        // The statements of a macro are one line.
        for alike in run.chunk_by(|before, after| Line::of(program, before) == Line::of(program, after)) {
            let Line { file, number } = Line::of(program, alike[0]);
            let add = || table.add_file(LineString::String(name_of(file)), table.default_directory(), None);
            let file = *files.entry(file).or_insert_with(add);
            let row = table.row();
            (row.address_offset, row.file, row.line) =
                (u64::from(alike[0].address) - start, file, number as u64);
            table.generate_row();
        }
        table.end_sequence(length);
        ranges.push(Range::StartLength { begin, length });
    }

    let mut dwarf = DwarfUnit::new(encoding);
    dwarf.unit.line_program = table;
    let (ranges, root) = (dwarf.unit.ranges.add(RangeList(ranges)), dwarf.unit.root());
    let root = dwarf.unit.get_mut(root);
    root.set(gimli::DW_AT_name, AttributeValue::String(name));
    root.set(gimli::DW_AT_comp_dir, AttributeValue::String(text(folder)));
    root.set(gimli::DW_AT_producer, AttributeValue::String("asmlab".into()));
    // Every assembler says this, whatever its machine.
    root.set(gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_Mips_Assembler));
    root.set(gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
    root.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
    let (mut written, mut sections) = (Sections::new(EndianVec::new(header.endian())), Vec::new());
    dwarf.write(&mut written)?;
    written.for_each(|id, bytes| {
        sections.extend((!bytes.slice().is_empty()).then(|| (id.name(), bytes.slice().to_vec())));
        Result::Ok(())
    })?;
    Ok(sections)
}
