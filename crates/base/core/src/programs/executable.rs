//! What a linked executable says of itself besides its bytes, symbols and lines.

use std::ops::Range;

use crate::{Address, Content, Program};

/// Whether these are the contents of an ELF file, whatever its name.
pub fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF")
}

/// Part of [`Program::own`], for a program that was read from an ELF file.
#[derive(Clone, Debug, Default)]
pub struct Executable {
    /// The file's name, which is the program's first argument.
    pub name: String,
    /// The processor's own flags, `e_flags`.
    pub flags: u32,
    pub is_big_endian: bool,
    /// Whether an address in its memory takes eight bytes.
    pub is_wide: bool,
    /// What is loaded, by address.
    pub parts: Vec<Part>,
    /// Where its instructions lie, by address.
    pub code: Vec<Range<Address>>,
    /// The address of the program headers in memory, or 0, and how many they are.
    pub headers: (Address, u32),
}

/// A stretch of memory. What [`Program::segments`] does not fill of it holds zeros.
#[derive(Clone, Debug)]
pub struct Part {
    pub memory: Range<u64>,
    /// Where a board with no operating system puts its bytes, for the program to copy them.
    pub load_address: Address,
    pub is_writable: bool,
}

/// The memory that a symbol of an executable stands for, whether or not it has a source.
#[derive(Clone, Debug)]
pub struct Extent {
    pub name: String,
    pub address: Address,
    pub size: u32,
    pub content: Content,
}

impl Program {
    /// The function or the object of an executable that holds the byte at `address`.
    pub fn extent_at(&self, address: Address) -> Option<&Extent> {
        let after = self.extents.partition_point(|extent| extent.address <= address);
        self.extents[..after].last().filter(|extent| address - extent.address < extent.size)
    }

    /// What lies at an address, if a statement or a symbol tells. Reserved space is data.
    pub fn content_at(&self, address: Address) -> Option<Content> {
        let stated = self.placed_at(address).map(|placed| placed.content.unwrap_or(Content::Data));
        stated.or_else(|| Some(self.extent_at(address)?.content))
    }
}

impl Executable {
    pub fn of(program: &Program) -> Option<&Self> {
        program.own.get()
    }
}
