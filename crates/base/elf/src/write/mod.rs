//! Writing an assembled program as an executable.

mod layout;
mod lines;

use asmlab_core::{ImageLimits, Program};
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader, SectionHeader, Sym};
use object::{Endian, Endianness, elf};

use self::layout::{Kind, Load, PAGE};
use crate::{Header, note};

/// A file while it is written. Its headers come last, into room that is left for them.
struct Writer {
    encoder: Encoder<Endianness>,
    bytes: Vec<u8>,
    segments: Vec<ProgramHeader>,
    /// Without the null section, which comes first.
    sections: Vec<SectionHeader>,
    section_names: Vec<u8>,
}

/// The file of a program whose sources' names start from `folder`. The error is a cause, for a message.
pub fn write(
    program: &Program,
    header: Header,
    limits: Option<&dyn ImageLimits>,
    folder: &str,
) -> Result<Vec<u8>, String> {
    let loads = layout::loads(program)?;
    let endian = if header.is_big_endian { Endianness::Big } else { Endianness::Little };
    let encoder = Encoder::new(endian, header.is_wide, elf::Machine(header.machine));
    let room = encoder.file_header_size() + loads.len() as u64 * encoder.program_header_size();
    let (segments, sections) = Default::default();
    let mut writer =
        Writer { encoder, bytes: vec![0; room as usize], segments, sections, section_names: vec![0] };
    loads.iter().for_each(|load| writer.add_load(load));
    writer.add_symbols(program);
    writer.add_note(note::text(program, limits, folder).as_bytes());
    for (name, bytes) in lines::sections(program, header, folder).map_err(|error| error.to_string())? {
        writer.add(name, elf::SHT_PROGBITS, 1, &bytes);
    }
    writer.finish(header, program.entry.into()).map_err(|error| error.to_string())
}

/// Adds to a table of strings, and gives the offset.
fn add_string(table: &mut Vec<u8>, name: &str) -> u32 {
    let offset = table.len() as u32;
    table.extend(name.bytes().chain([0]));
    offset
}

impl Writer {
    fn align(&mut self, multiple: u64) -> u64 {
        self.bytes.resize(self.bytes.len().next_multiple_of(multiple as usize), 0);
        self.bytes.len() as u64
    }

    /// Adds a section that is not loaded.
    fn add(
        &mut self,
        name: &str,
        sh_type: elf::SectionType,
        sh_addralign: u64,
        bytes: &[u8],
    ) -> &mut SectionHeader {
        let (sh_name, sh_offset) = (add_string(&mut self.section_names, name), self.align(sh_addralign));
        self.bytes.extend_from_slice(bytes);
        let sh_size = bytes.len() as u64;
        self.sections.push_mut(SectionHeader {
            sh_name,
            sh_type,
            sh_offset,
            sh_size,
            sh_addralign,
            ..Default::default()
        })
    }

    fn add_load(&mut self, load: &Load) {
        // A loader maps whole pages of the file.
        let offset = self.align(PAGE) + load.memory.start % PAGE;
        self.bytes.resize(offset as usize, 0);
        self.bytes.extend_from_slice(&load.bytes);
        let has_text = load.sections.iter().any(|(_, kind)| *kind == Kind::Text);
        let flags = [(true, elf::PF_R), (load.has_data, elf::PF_W), (has_text, elf::PF_X)];
        self.segments.push(ProgramHeader {
            p_type: elf::PT_LOAD,
            p_flags: elf::ProgramFlags(flags.iter().filter(|(has, _)| *has).map(|(_, flag)| flag.0).sum()),
            p_offset: offset,
            p_vaddr: load.memory.start,
            p_paddr: load.memory.start,
            p_filesz: load.bytes.len() as u64,
            p_memsz: load.memory.end - load.memory.start,
            p_align: PAGE,
        });
        for (memory, kind) in &load.sections {
            let (name, sh_type, flag) = match kind {
                Kind::Text => (".text", elf::SHT_PROGBITS, elf::SHF_EXECINSTR),
                Kind::Data => (".data", elf::SHT_PROGBITS, elf::SHF_WRITE),
                Kind::Space => (".bss", elf::SHT_NOBITS, elf::SHF_WRITE),
            };
            self.sections.push(SectionHeader {
                sh_name: add_string(&mut self.section_names, name),
                sh_type,
                sh_flags: elf::SectionFlags(elf::SHF_ALLOC.0 | flag.0),
                sh_addr: memory.start,
                sh_offset: offset + (memory.start - load.memory.start).min(load.bytes.len() as u64),
                sh_size: memory.end - memory.start,
                sh_addralign: 1 << memory.start.trailing_zeros().min(2),
                ..Default::default()
            });
        }
    }

    /// Follows the loads, whose sections are then the only ones.
    fn add_symbols(&mut self, program: &Program) {
        let (mut table, mut names) = (Vec::new(), vec![0]);
        self.encoder.null_symbol(&mut table);
        let (global, local): (Vec<_>, Vec<_>) = program.symbols.iter().partition(|symbol| symbol.global);
        for symbol in local.iter().chain(&global) {
            let address = u64::from(symbol.address);
            // A label may stand at the very end of its section.
            let count = self.sections.partition_point(|section| section.sh_addr <= address);
            let section = self.sections[..count].last().filter(|it| address <= it.sh_addr + it.sh_size);
            let binding = if symbol.global { elf::STB_GLOBAL } else { elf::STB_LOCAL };
            let symbol = Sym {
                section: section.map(|_| count as u32),
                st_name: add_string(&mut names, &symbol.name),
                st_info: elf::SymbolInfo::new(binding, elf::STT_NOTYPE),
                st_other: Default::default(),
                st_shndx: elf::SHN_ABS,
                st_value: address,
                st_size: 0,
            };
            self.encoder.symbol(&mut table, &symbol);
        }
        self.add(".strtab", elf::SHT_STRTAB, 1, &names);
        let (strings, size) = (self.sections.len() as u32, self.encoder.sym_size());
        let section = self.add(".symtab", elf::SHT_SYMTAB, self.encoder.address_size(), &table);
        (section.sh_link, section.sh_info, section.sh_entsize) = (strings, 1 + local.len() as u32, size);
    }

    fn add_note(&mut self, text: &[u8]) {
        let owner_size = note::OWNER.iter().take_while(|&&byte| byte != 0).count() + 1;
        let numbers = [owner_size as u32, text.len() as u32, note::VERSION];
        let head = numbers.map(|number| self.encoder.endian().write_u32(number));
        let mut bytes = [head.as_flattened(), note::OWNER, text].concat();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.add(note::SECTION, elf::SHT_NOTE, 4, &bytes);
    }

    fn finish(mut self, header: Header, e_entry: u64) -> object::write::Result<Vec<u8>> {
        const NAMES: &str = ".shstrtab";
        let mut names = self.section_names.clone();
        add_string(&mut names, NAMES);
        self.add(NAMES, elf::SHT_STRTAB, 1, &names);
        let encoder = self.encoder;
        let layout = FileHeaderLayout {
            e_phoff: encoder.file_header_size(),
            segment_num: self.segments.len() as u32,
            e_shoff: self.align(encoder.address_size()),
            section_num: self.sections.len() as u32 + 1,
            shstrtab_index: self.sections.len() as u32,
        };
        encoder.null_section_header(&mut self.bytes, &layout);
        self.sections.iter().for_each(|section| encoder.section_header(&mut self.bytes, section));
        let (e_machine, e_flags) = (elf::Machine(header.machine), elf::FileFlags(header.flags));
        let header = FileHeader { e_type: elf::ET_EXEC, e_machine, e_entry, e_flags, ..Default::default() };
        let mut start = Vec::new();
        encoder.file_header(&mut start, &header, &layout)?;
        self.segments.iter().for_each(|segment| encoder.program_header(&mut start, segment));
        self.bytes[..start.len()].copy_from_slice(&start);
        Ok(self.bytes)
    }
}
