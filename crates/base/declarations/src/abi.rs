//! How compiled code uses a processor's registers and its stack.

/// A register, as DWARF numbers them.
pub type RegisterNumber = u16;

pub struct Abi {
    /// A register's name in the machine's assembly. The numbers are below [`Abi::REGISTERS`].
    pub register: fn(RegisterNumber) -> String,
    pub stack_pointer: RegisterNumber,
    pub return_address: RegisterNumber,
    /// The register in which a function expects its own address.
    pub entry: Option<RegisterNumber>,
    /// The registers of a result that is no float, the first word first.
    pub results: [RegisterNumber; 2],
    /// The register of a result that is a float of this size, given a file's flags.
    pub float_result: fn(u32, u32) -> Option<RegisterNumber>,
    /// What an instruction does to its function's frame, given its text.
    pub frame_step: fn(&str) -> Option<FrameStep<'_>>,
}

impl Abi {
    pub const REGISTERS: usize = 64;
}

/// A part of a prologue, from which the frame of a function can be told that no table describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameStep<'t> {
    /// Adds a number to the stack pointer.
    Move(i64),
    /// Adds a register to it, or with -1 subtracts one.
    MoveBy(&'t str, i64),
    /// Puts a number in a register.
    Set(&'t str, i64),
    /// Adds a number to a register.
    Add(&'t str, i64),
    /// Stores a register at an offset from the stack pointer.
    Save(&'t str, i64),
    /// Copies the stack pointer to the frame pointer. With an offset, it does so only if that is the frame's size.
    Anchor(&'t str, Option<i64>),
}
