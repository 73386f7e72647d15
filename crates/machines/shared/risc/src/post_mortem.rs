//! What a command needs to know of a run to report it in the words of a machine's reference tool.

use asmlab_core::Address;

/// A machine as such a command sees it.
pub trait Examined {
    /// More about how the run has gone.
    fn post_mortem(&self) -> &PostMortem;

    /// Whether the reference tool would have allocated nothing at `address`.
    fn is_blank(&self, address: Address) -> bool;

    /// How many of the steps were executed as native code.
    fn native_steps(&self) -> u64;
}

/// The facts of a run that its [`asmlab_core::Stop`] does not hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PostMortem {
    /// The latest trap, which after a fault is the fatal one.
    pub trap: Option<Trap>,
    /// Whether a system call has printed, other than by writing to a file descriptor.
    pub has_printed: bool,
}

/// Why an instruction could not complete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trap {
    /// Memory refused a load or a store.
    Access { is_store: bool, address: Address, size: usize },
    /// The program counter is where no instruction can be.
    Fetch,
    /// A system call was to read a line, and the input had ended.
    EndOfInput,
    /// Anything else about an instruction, in the reference tool's words.
    Instruction(String),
    /// Something for which no instruction is to blame, in the reference tool's words.
    Unplaced(&'static str),
}
