//! Reading a file. It is untrusted, so all that is made of it has a bound.

mod lines;
mod memory;
mod sources;
mod symbols;
mod tables;

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::{Address, Executable, Loader, Program, RawFile};
use gimli::{EndianSlice, Reader, RunTimeEndian};
use object::elf;

pub(crate) use self::lines::units;
pub(crate) use self::sources::{Finder, SourcePath};

pub(crate) type Bytes<'b> = EndianSlice<'b, RunTimeEndian>;

/// What a file says of the processor that it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// `e_machine`.
    pub machine: u16,
    /// `e_flags`.
    pub flags: u32,
    /// Whether an address takes eight bytes.
    pub is_wide: bool,
    pub is_big_endian: bool,
}

/// Part of [`Program::own`]: the file that the program was read from.
#[derive(Clone)]
pub struct Original(pub Arc<[u8]>);

/// A static executable whose tables make sense.
pub struct ElfFile<'b> {
    pub(crate) header: Header,
    entry: u64,
    /// Where the program headers lie in the file, and how many they are.
    program_headers: (u64, u32),
    loads: Vec<Load<'b>>,
    sections: Vec<Section<'b>>,
    symbols: Vec<RawSymbol<'b>>,
}

/// A segment to load.
struct Load<'b> {
    memory: Range<u64>,
    load_address: u64,
    offset: u64,
    bytes: &'b [u8],
    is_writable: bool,
    is_executable: bool,
}

struct Section<'b> {
    name: &'b [u8],
    /// Empty, unless it is part of the running program.
    memory: Range<u64>,
    bytes: &'b [u8],
    is_executable: bool,
}

struct RawSymbol<'b> {
    name: &'b [u8],
    address: Address,
    size: u64,
    kind: elf::SymbolType,
    binding: elf::SymbolBind,
    /// An index into [`ElfFile::sections`].
    section: Option<usize>,
}

impl<'b> ElfFile<'b> {
    /// The program in it. `file` is the file itself, beside which `loader` looks for the sources.
    pub fn program(&self, file: &RawFile, loader: &dyn Loader) -> Program {
        let code = self.code();
        let mut program = Program {
            segments: self.segments(&code),
            is_compiled: self.is_compiled(),
            ..self.bare_program(file)
        };
        (program.symbols, program.extents) = self.names();
        let main = program.symbol("main").unwrap_or(program.entry);
        (program.sources, program.placed) = self.lines(file, loader, &code, main);
        let Header { flags, is_wide, is_big_endian, .. } = self.header;
        let (parts, headers) = (self.parts(), self.headers_in_memory());
        program.own.set(Executable {
            name: file.name.clone(),
            flags,
            is_big_endian,
            is_wide,
            parts,
            code,
            headers,
        });
        program
    }

    pub fn entry(&self) -> Address {
        self.entry as Address
    }

    /// A program that has only its start and its file.
    pub(crate) fn bare_program(&self, file: &RawFile) -> Program {
        let mut program = Program { entry: self.entry(), ..Program::default() };
        program.own.set(Original(file.bytes[..].into()));
        program
    }

    /// The type and the contents of a section's one note, if it has this owner, whose name is padded to whole words.
    pub(crate) fn note(&self, section: &str, owner: &[u8]) -> Option<(u32, &'b [u8])> {
        let mut bytes = self.bytes_of(section);
        let [_, size, kind] = [bytes.read_u32().ok()?, bytes.read_u32().ok()?, bytes.read_u32().ok()?];
        Some((kind, bytes.slice().strip_prefix(owner)?.get(..size as usize)?))
    }

    fn section(&self, name: &str) -> Option<&Section<'b>> {
        self.sections.iter().find(|section| section.name == name.as_bytes())
    }

    /// Compilers sign their work in this section, and assemblers do not.
    fn is_compiled(&self) -> bool {
        let comment = self.section(".comment").map(|section| String::from_utf8_lossy(section.bytes));
        comment.is_some_and(|text| ["GCC", "clang", "rustc"].iter().any(|name| text.contains(name)))
    }

    /// A section for gimli, which is empty if the file lacks it.
    pub(crate) fn bytes_of(&self, name: &str) -> Bytes<'b> {
        EndianSlice::new(self.section(name).map_or(&[], |section| section.bytes), self.header.endian())
    }

    pub(crate) fn address_of(&self, section: &str) -> u64 {
        self.section(section).map_or(0, |section| section.memory.start)
    }

    pub(crate) fn dwarf(&self) -> gimli::Dwarf<Bytes<'b>> {
        let Ok(mut dwarf) =
            gimli::Dwarf::load(|id| Ok::<_, std::convert::Infallible>(self.bytes_of(id.name())));
        dwarf.abbreviations_cache = lines::abbreviations(&dwarf);
        dwarf
    }
}

impl Header {
    pub(crate) fn endian(&self) -> RunTimeEndian {
        if self.is_big_endian { RunTimeEndian::Big } else { RunTimeEndian::Little }
    }

    /// The bytes of an address.
    pub(crate) fn address_size(&self) -> u8 {
        if self.is_wide { 8 } else { 4 }
    }

    /// The processor's name, for a message.
    pub fn processor(&self) -> String {
        let name = match (elf::Machine(self.machine), self.is_wide) {
            (elf::EM_386, _) => "x86",
            (elf::EM_X86_64, _) => "x86-64",
            (elf::EM_ARM, _) => "32-bit ARM",
            (elf::EM_AARCH64, _) => "64-bit ARM",
            (elf::EM_MIPS, true) => "MIPS64",
            (elf::EM_MIPS | elf::EM_MIPS_RS3_LE, _) => "MIPS",
            (elf::EM_RISCV, _) if self.is_big_endian => "big-endian RISC-V",
            (elf::EM_RISCV, _) => "RISC-V",
            (elf::EM_PPC | elf::EM_PPC64, _) => "PowerPC",
            (elf::EM_SPARC | elf::EM_SPARC32PLUS | elf::EM_SPARCV9, _) => "SPARC",
            (elf::EM_68K, _) => "the 68000",
            (elf::EM_S390, _) => "IBM Z",
            (elf::EM_SH, _) => "SuperH",
            (elf::EM_AVR, _) => "AVR",
            (elf::EM_MSP430, _) => "MSP430",
            (elf::EM_XTENSA, _) => "Xtensa",
            (elf::EM_ALTERA_NIOS2, _) => "Nios II",
            (elf::EM_MICROBLAZE, _) => "MicroBlaze",
            (elf::EM_LOONGARCH, _) => "LoongArch",
            (elf::EM_BPF, _) => "BPF",
            (other, _) => return format!("processor number {}", other.0),
        };
        name.to_owned()
    }
}

/// The start of a text that is no longer than any name should be.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(tables::LONGEST_NAME)]).into_owned()
}
