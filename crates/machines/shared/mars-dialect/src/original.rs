//! What a command that stands in for RARS or MARS needs to know of the instruction set.

use asmlab_core::{Address, Machine, Program};
use asmlab_risc::{Examined, Tool};

/// An instruction set as its reference tool writes it. `is_wide` asks for 64-bit registers.
pub trait Original: Sync {
    fn tool(&self) -> Tool;

    /// A machine that has this instruction set, as such a command sees it.
    fn examine<'m>(&self, machine: &'m dyn Machine) -> Option<&'m dyn Examined>;

    /// Every way to write an instruction, in rows of `KIND|EXAMPLE OPERANDS|MNEMONICS`.
    ///
    /// The kind is `basic` or `pseudo`, and ends in `32` or `64` if the row is for that width alone. The
    /// tool's messages quote the first example of a mnemonic, blanks included.
    fn forms(&self) -> &'static str;

    /// What a word stands for that cannot be a label.
    fn reserved(&self, word: &str) -> Option<Reserved>;

    /// The low word of a register after `count` instructions, and the double that is shown beside it.
    fn contents(&self, machine: &dyn Machine, register: &str, count: u64) -> (u32, Option<u64>);

    /// An instruction as the tool's listing shows it, which is not quite the same if it `is_expanded` from a
    /// pseudo-instruction.
    fn basic_text(&self, word: u32, address: Address, is_wide: bool, is_expanded: bool) -> String;

    /// Whether the program may set a handler for traps by an instruction.
    fn installs_handler(&self, _program: &Program) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reserved {
    Integer,
    Float,
    /// A control and status register.
    Control,
    Rounding,
}
