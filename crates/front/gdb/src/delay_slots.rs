//! gdb takes it that every MIPS branch has a delay slot, and that a program never stands in one.

use asmlab_core::{Address, Content, Work};
use asmlab_debug::Debugger;

/// What follows a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DelaySlots {
    /// The processor has none.
    Never,
    /// gdb expects them, but the program runs without.
    Off,
    On,
}

impl DelaySlots {
    /// The bytes of one.
    pub(crate) fn size(self) -> Address {
        if self == Self::On { 4 } else { 0 }
    }

    /// Whether the next instruction has the place of a delay slot.
    pub(crate) fn may_be_next(self, debugger: &Debugger) -> bool {
        self == Self::On && is_branch(debugger, debugger.machine().pc().wrapping_sub(4))
    }

    /// Whether a read of this one word must give `nop`.
    ///
    /// gdb reads the word before each breakpoint, and moves the breakpoint there if that is a branch. Without delay
    /// slots `next`, `finish` and `break` would then miss. Its disassembler reads whole blocks, and is not misled.
    pub(crate) fn hides(self, debugger: &Debugger, address: Address) -> bool {
        let program = debugger.program();
        let is_code = |address: Address| {
            let mut segments = program.segments.iter();
            let segment = segments.rfind(|it| (it.address.into()..it.end()).contains(&address.into()));
            segment.is_some_and(|segment| segment.content == Content::Code)
        };
        self == Self::Off
            && is_branch(debugger, address)
            && is_code(address)
            && is_code(address.wrapping_add(4))
    }
}

/// Whether the instruction at an address is a branch or a jump.
fn is_branch(debugger: &Debugger, address: Address) -> bool {
    let anatomy = debugger.target().abilities().anatomy.filter(|_| address.is_multiple_of(4));
    let instruction = anatomy.and_then(|it| it.dissect(&debugger.machine().code_at(address), address));
    instruction.is_some_and(|it| matches!(it.work, Work::Branch | Work::Jump))
}
