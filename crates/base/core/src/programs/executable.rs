//! What a linked executable says of itself besides its bytes, symbols and lines.

use std::ops::Range;

use crate::{Address, Program};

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

impl Executable {
    pub fn of(program: &Program) -> Option<&Self> {
        program.own.get()
    }
}
