//! The rules that a machine does not enforce, but its programs are expected to keep.

use std::ops::Range;

use crate::{RegisterIndex, RegisterSet};

/// What `--check` holds a program to. Whatever is empty is not checked.
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// The registers that mean nothing until the program sets them.
    pub unset_registers: RegisterSet,
    /// The memory that means something from the start, besides what the source gives a value.
    pub set_memory: Vec<Range<u64>>,
    /// Whether space that the source only reserves is promised to hold zeros.
    pub reserved_is_zero: bool,
    /// The stack pointer. The stack grows down.
    pub stack_pointer: Option<RegisterIndex>,
    /// Memory that is nothing but stack, on a machine that sets some aside.
    pub stack: Range<u64>,
    /// Memory that may be used only as far as [`crate::Rules::heap`] has grown into it.
    pub heap: Range<u64>,
    /// Addresses at which there are devices and no memory.
    pub devices: Range<u64>,
    /// The register in which a call leaves the way back, on a machine that does not push it.
    pub return_address: Option<RegisterIndex>,
    /// The registers that a subroutine must give back as it found them.
    pub saved: RegisterSet,
    /// The registers that a subroutine may spoil, and that hold no result.
    pub temporaries: RegisterSet,
    /// How far after a jump the instruction lies that makes it take effect, which is in its delay slot.
    pub delay: u32,
    /// Whether the program may run any cell, as one that loads itself does.
    pub runs_data: bool,
}
