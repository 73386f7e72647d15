//! The header and the tables of a file, of either width and byte order. Each error goes after the file's name.

use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, Sym};
use object::{Endianness, elf};

use super::{ElfFile, Header, Load, RawSymbol, Section};

pub(super) const LONGEST_NAME: usize = 1024;
const MOST_LOADS: usize = 4096;
/// The bytes of all the symbols' names together.
const MOST_NAMES: usize = 32 << 20;

fn damaged(cause: &str) -> String {
    format!("is a damaged ELF file: {cause}")
}

fn is_wide(bytes: &[u8]) -> bool {
    bytes.get(4) == Some(&elf::ELFCLASS64.0)
}

fn file_header<H: FileHeader<Endian = Endianness>>(bytes: &[u8]) -> Result<(&H, Endianness), String> {
    let cause =
        if bytes.len() < size_of::<H>() { "it ends within its header" } else { "its header makes no sense" };
    H::parse(bytes).and_then(|header| Ok((header, header.endian()?))).map_err(|_| damaged(cause))
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if is_wide(bytes) {
            Self::read_as::<elf::FileHeader64<_>>(bytes)
        } else {
            Self::read_as::<elf::FileHeader32<_>>(bytes)
        }
    }

    fn read_as<H: FileHeader<Endian = Endianness>>(bytes: &[u8]) -> Result<Self, String> {
        let (header, endian) = file_header::<H>(bytes)?;
        Ok(Self {
            machine: header.e_machine(endian).0,
            flags: header.e_flags(endian).0,
            is_wide: header.is_type_64(),
            is_big_endian: header.is_big_endian(),
        })
    }
}

impl<'b> ElfFile<'b> {
    pub fn read(bytes: &'b [u8]) -> Result<Self, String> {
        if is_wide(bytes) {
            Self::read_as::<elf::FileHeader64<_>>(bytes)
        } else {
            Self::read_as::<elf::FileHeader32<_>>(bytes)
        }
    }

    fn read_as<H: FileHeader<Endian = Endianness>>(bytes: &'b [u8]) -> Result<Self, String> {
        let (header, endian) = file_header::<H>(bytes)?;
        let segments = header.program_headers(endian, bytes);
        let is_dynamic = segments.is_ok_and(|all| all.iter().any(|it| it.p_type(endian) == elf::PT_INTERP));
        check_kind(header.e_type(endian), is_dynamic)?;
        let segments = segments.map_err(|_| damaged("its program headers do not fit in it"))?;
        let is_loaded =
            |it: &&H::ProgramHeader| it.p_type(endian) == elf::PT_LOAD && it.p_memsz(endian).into() > 0;
        let loads = segments.iter().filter(is_loaded).map(|segment| load(segment, endian, bytes));
        let mut file = Self {
            header: Header::read(bytes)?,
            entry: header.e_entry(endian).into(),
            program_headers: (header.e_phoff(endian).into(), segments.len() as u32),
            loads: loads.collect::<Result<_, _>>()?,
            sections: Vec::new(),
            symbols: Vec::new(),
        };
        file.loads.sort_by_key(|load| load.memory.start);
        file.check_loads(bytes.len())?;
        file.read_sections(header, endian, bytes)?;
        Ok(file)
    }

    fn check_loads(&self, file_size: usize) -> Result<(), String> {
        let loaded: u64 = self.loads.iter().map(|load| load.bytes.len() as u64).sum();
        if self.loads.is_empty() {
            Err(damaged("it has nothing to load"))
        } else if self.loads.len() > MOST_LOADS || loaded > 2 * file_size as u64 {
            Err(damaged("it loads the same bytes many times"))
        } else if !self.loads.iter().any(|load| load.memory.contains(&self.entry)) {
            Err(format!(
                "starts at {:#x}, where it loads nothing: it is damaged, or has no `_start`",
                self.entry
            ))
        } else {
            Ok(())
        }
    }

    fn read_sections<H: FileHeader<Endian = Endianness>>(
        &mut self,
        header: &H,
        endian: Endianness,
        bytes: &'b [u8],
    ) -> Result<(), String> {
        let all = header
            .section_headers(endian, bytes)
            .map_err(|_| damaged("its section headers do not fit in it"))?;
        let contents = |index: u32| {
            all.get(index as usize).and_then(|it| it.data(endian, bytes).ok()).unwrap_or_default()
        };
        let names = header.shstrndx(endian, bytes).map_or(&[][..], contents);
        for section in all {
            let has = |flag: elf::SectionFlags| section.sh_flags(endian).0 & flag.0 != 0;
            let start: u64 = section.sh_addr(endian).into();
            let size = if has(elf::SHF_ALLOC) { section.sh_size(endian).into() } else { 0 };
            let stored = section.data(endian, bytes).map_err(|_| damaged("a section does not fit in it"))?;
            self.sections.push(Section {
                name: name_at(names, section.sh_name(endian)),
                memory: start..start.saturating_add(size),
                bytes: if has(elf::SHF_COMPRESSED) { &[] } else { stored },
                is_executable: has(elf::SHF_EXECINSTR),
            });
        }
        let Some(table) = all.iter().find(|it| it.sh_type(endian) == elf::SHT_SYMTAB) else { return Ok(()) };
        let symbols: &[H::Sym] =
            table.data_as_array(endian, bytes).map_err(|_| damaged("its symbol table makes no sense"))?;
        let (names, mut room) = (contents(table.sh_link(endian)), MOST_NAMES);
        for symbol in symbols.iter().filter(|symbol| !symbol.is_undefined(endian)) {
            let name = name_at(names, symbol.st_name(endian));
            room = room.checked_sub(name.len()).ok_or_else(|| damaged("its symbols' names are too long"))?;
            let Ok(address) = u32::try_from(symbol.st_value(endian).into()) else { continue };
            self.symbols.push(RawSymbol {
                name,
                address,
                size: symbol.st_size(endian).into(),
                kind: symbol.st_type(),
                binding: symbol.st_bind(),
                section: Some(symbol.st_shndx(endian).0.into()).filter(|&index| index < all.len()),
            });
        }
        Ok(())
    }
}

fn check_kind(kind: elf::FileType, is_dynamic: bool) -> Result<(), String> {
    Err(match kind {
        elf::ET_EXEC | elf::ET_DYN if is_dynamic => {
            "is linked dynamically: link it with `-static`".to_owned()
        }
        elf::ET_EXEC => return Ok(()),
        elf::ET_DYN => {
            "is a shared library or is position-independent: link it with `-static -no-pie`".to_owned()
        }
        elf::ET_REL => "is an object file, not an executable: link it first, with `-static`".to_owned(),
        elf::ET_CORE => "is a core dump, not an executable".to_owned(),
        _ => damaged("its header names no kind of file"),
    })
}

fn load<'b, P: ProgramHeader>(segment: &P, endian: P::Endian, file: &'b [u8]) -> Result<Load<'b>, String> {
    let [start, size, stored]: [u64; 3] =
        [segment.p_vaddr(endian), segment.p_memsz(endian), segment.p_filesz(endian)].map(Into::into);
    let bytes = if stored == 0 { Ok(&[][..]) } else { segment.data(endian, file) };
    let bytes = bytes.map_err(|_| damaged("it ends within a segment, so it may have been cut short"))?;
    let load_address = segment.p_paddr(endian).into();
    if stored > size {
        return Err(damaged("a segment has more bytes than its memory"));
    } else if start >= 1 << 32 {
        return Err(format!("is linked at {start:#x}, and addresses have 32 bits here: link it below 4 GiB"));
    } else if size > (1 << 32) - start {
        return Err(format!("has a segment at {start:#x} that goes past 4 GiB, where memory ends"));
    }
    let has = |flag: elf::ProgramFlags| segment.p_flags(endian).0 & flag.0 != 0;
    Ok(Load {
        memory: start..start + size,
        // Linux ignores this field, so it may hold anything.
        load_address: if load_address <= (1 << 32) - stored.max(1) { load_address } else { start },
        offset: segment.p_offset(endian).into(),
        bytes,
        is_writable: has(elf::PF_W),
        is_executable: has(elf::PF_X),
    })
}

/// A string of a table. Its length has a bound, since any number of names may share the same bytes.
fn name_at(table: &[u8], offset: u32) -> &[u8] {
    let rest = table.get(offset as usize..).unwrap_or_default();
    rest[..rest.len().min(LONGEST_NAME)].split(|&byte| byte == 0).next().unwrap_or_default()
}
