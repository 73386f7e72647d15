//! An assembled program as an ELF file, which tells a gdb that was given none the byte order, the labels and the lines.

use std::collections::BTreeSet;

use asmlab_core::{Address, Program, Symbol, Target};
use asmlab_project::Build;
use gimli::RunTimeEndian;
use object::read::elf::{FileHeader, SectionHeader as _};
use object::write::elf::{Encoder, SectionHeader};
use object::{Endian, Endianness, Object, ObjectSection, ObjectSymbol, elf};

use crate::processors::Processor;
use crate::subroutines;

/// The label for a start that has none. gdb takes labels for functions, and cannot step by lines outside one.
const START: &str = "_start";

/// `None` if the program cannot be such a file.
pub(crate) fn executable(
    target: &'static dyn Target,
    program: &Program,
    processor: &Processor,
) -> Option<Vec<u8>> {
    let mut build = Build { target, program: program.clone(), diagnostics: Vec::new() };
    if program.symbols.iter().all(|symbol| symbol.address != program.entry) && program.symbol(START).is_none()
    {
        let place = program.symbols.partition_point(|symbol| symbol.address < program.entry);
        build
            .program
            .symbols
            .insert(place, Symbol { name: START.to_owned(), address: program.entry, global: false });
    }
    let file = build.to_elf(&std::env::current_dir().unwrap_or_default().to_string_lossy()).ok()?;
    let file = with_sizes(&file, &subroutines::bounds(target, program, processor))?;
    let endian = if target.facts().is_big_endian { RunTimeEndian::Big } else { RunTimeEndian::Little };
    match object::FileKind::parse(&*file).ok()? {
        object::FileKind::Elf64 => {
            with_frames::<elf::FileHeader64<_>>(&file, &processor.unwinding.rules(program, endian, 8)?)
        }
        _ => with_frames::<elf::FileHeader32<_>>(&file, &processor.unwinding.rules(program, endian, 4)?),
    }
}

/// The same file with a size for the symbol of each subroutine, which then covers the labels in it.
fn with_sizes(bytes: &[u8], bounds: &BTreeSet<Address>) -> Option<Vec<u8>> {
    let (file, mut sized) = (object::File::parse(bytes).ok()?, bytes.to_vec());
    let table = usize::try_from(file.section_by_name(".symtab")?.file_range()?.0).ok()?;
    for symbol in file.symbols() {
        let address = Address::try_from(symbol.address()).ok()?;
        let mut later = bounds.range(address..);
        let (Some(&start), Some(&end)) = (later.next(), later.next()) else { continue };
        let section = symbol.section_index().and_then(|index| file.section_by_index(index).ok());
        if start == address && section.is_some_and(|section| section.kind() == object::SectionKind::Text) {
            // The size of an entry, and the place of `st_size` in it.
            let (entry, field, size) = match file.is_64() {
                true => (24, 16, file.endianness().write_u64((end - start).into()).to_vec()),
                false => (16, 8, file.endianness().write_u32(end - start).to_vec()),
            };
            sized[table + symbol.index().0 * entry + field..][..size.len()].copy_from_slice(&size);
        }
    }
    Some(sized)
}

/// The same file with a section `.debug_frame`. That, its name and a longer table of sections go at the end.
fn with_frames<Header: FileHeader<Endian = Endianness>>(file: &[u8], frames: &[u8]) -> Option<Vec<u8>> {
    let header = Header::parse(file).ok()?;
    let endian = header.endian().ok()?;
    let encoder = Encoder::new(endian, header.is_type_64(), header.e_machine(endian));
    let sections = header.section_headers(endian, file).ok()?;
    let names = sections.get(header.shstrndx(endian, file).ok()? as usize)?;
    let (old_names, sh_name) = (names.data(endian, file).ok()?, names.sh_name(endian));

    let mut bytes = file.to_vec();
    let mut append = |sh_name, sh_type, contents: &[u8]| {
        let (sh_offset, sh_size) = (bytes.len() as u64, contents.len() as u64);
        bytes.extend_from_slice(contents);
        SectionHeader { sh_name, sh_type, sh_offset, sh_size, sh_addralign: 1, ..Default::default() }
    };
    let added = [
        append(old_names.len() as u32, elf::SHT_PROGBITS, frames),
        append(sh_name, elf::SHT_STRTAB, &[old_names, b".debug_frame\0"].concat()),
    ];
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    let layout = object::write::elf::FileHeaderLayout {
        e_phoff: header.e_phoff(endian).into(),
        segment_num: header.phnum(endian, file).ok()?,
        e_shoff: bytes.len() as u64,
        section_num: sections.len() as u32 + 2,
        shstrtab_index: sections.len() as u32 + 1,
    };
    bytes.extend_from_slice(object::pod::bytes_of_slice(sections));
    added.iter().for_each(|section| encoder.section_header(&mut bytes, section));

    let (e_type, e_machine, e_flags) =
        (header.e_type(endian), header.e_machine(endian), header.e_flags(endian));
    let e_entry = header.e_entry(endian).into();
    let header = object::write::elf::FileHeader { e_type, e_machine, e_entry, e_flags, ..Default::default() };
    let mut start = Vec::new();
    encoder.file_header(&mut start, &header, &layout).ok()?;
    bytes[..start.len()].copy_from_slice(&start);
    Some(bytes)
}
