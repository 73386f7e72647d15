//! The call stack of an assembled program, for gdb.
//!
//! gdb guesses a frame from the instructions after the nearest label. In code that no compiler made, the guess is
//! often wrong, and `next` then waits for a return that never comes. The debugger knows the calls that were really
//! made. So the program's file gets DWARF rules that look each frame up in a table, and the table is made as gdb
//! reads it, at addresses where programs have nothing.

use asmlab_core::{Address, CallFrame, CallStack, Program};
use gimli::write::{
    CallFrameInstruction, CommonInformationEntry, DebugFrame, EndianVec, Expression, FrameDescriptionEntry,
    FrameTable,
};
use gimli::{Register, RunTimeEndian, constants};

const TABLE: Address = 0x4000_0000;
const ENTRY_SIZE: Address = 16;
/// The bits of a key that count, which are enough for the 68000's first stack pointer.
const KEY_MASK: Address = 0x1ff_ffff;

/// The words of an entry. gdb tells frames apart by the first, which must fall as the stack grows.
const IDENTITY: Address = 0;
const RETURN_ADDRESS: Address = 4;
const CALLERS_KEY: Address = 8;

/// How the rules find a frame's entry, with registers by their DWARF numbers.
#[derive(Clone, Copy)]
pub(crate) enum Unwinding {
    /// Calls push the return address, so the stack pointer is the key.
    ByStack { stack_pointer: u16, return_address: u16 },
    /// The key is a count of frames from the innermost. It is passed on in register 0, which starts as zero.
    ByLevel { stack_pointer: u16, return_address: u16 },
}

impl Unwinding {
    /// The section `.debug_frame`, with the same rules for all the code.
    pub(crate) fn rules(self, program: &Program, endian: RunTimeEndian, address_size: u8) -> Option<Vec<u8>> {
        let (Self::ByStack { stack_pointer, return_address }
        | Self::ByLevel { stack_pointer, return_address }) = self;
        let key = Register(if let Self::ByStack { .. } = self { stack_pointer } else { 0 });
        let word = |offset: Address| {
            let mut word = Expression::new();
            word.op_breg(key, 0);
            word.op_constu(KEY_MASK.into());
            word.op(constants::DW_OP_and);
            word.op_constu(ENTRY_SIZE.into());
            word.op(constants::DW_OP_mul);
            word.op_plus_uconst((TABLE + offset).into());
            word.op_deref_size(4);
            word
        };
        let encoding = gimli::Encoding { format: gimli::Format::Dwarf32, version: 1, address_size };
        let mut rules = CommonInformationEntry::new(encoding, 1, 1, Register(return_address));
        for rule in [
            CallFrameInstruction::CfaExpression(word(IDENTITY)),
            CallFrameInstruction::SameValue(Register(stack_pointer)),
            CallFrameInstruction::ValExpression(Register(return_address), word(RETURN_ADDRESS)),
            CallFrameInstruction::ValExpression(key, word(CALLERS_KEY)),
        ] {
            rules.add_instruction(rule);
        }
        let mut table = FrameTable::default();
        let rules = table.add_cie(rules);
        for segment in program.segments.iter().filter(|segment| segment.in_text) {
            let start = gimli::write::Address::Constant(segment.address.into());
            table.add_fde(rules, FrameDescriptionEntry::new(start, segment.bytes.len().try_into().ok()?));
        }
        let mut section = DebugFrame(EndianVec::new(endian));
        table.write_debug_frame(&mut section).ok()?;
        Some(section.0.into_vec())
    }

    /// The word at an address, if that is in the table. The outermost frame lacks the words that lead to a caller.
    pub(crate) fn word_at(self, calls: &CallStack, address: Address) -> Option<Option<Address>> {
        let key = Some(address.checked_sub(TABLE)? / ENTRY_SIZE).filter(|&key| key <= KEY_MASK)?;
        // A handler may return anywhere, so gdb must not wait for that.
        let returns = |frame: &CallFrame| !frame.is_trap && frame.link.returns_to != Address::MAX;
        let frames = calls.frames();
        let index = match self {
            Self::ByStack { .. } => frames
                .iter()
                .rposition(|it| returns(it) && it.link.stack.is_some_and(|stack| stack & KEY_MASK > key)),
            Self::ByLevel { .. } => {
                frames[..frames.len().checked_sub(key as usize)?].iter().rposition(returns)
            }
        };
        let depth = index.map_or(0, |index| calls.depth() - frames.len() + index + 1);
        Some(match address % ENTRY_SIZE {
            IDENTITY => Some(TABLE.wrapping_sub((depth as Address).wrapping_mul(4))),
            RETURN_ADDRESS => index.map(|index| frames[index].link.returns_to),
            CALLERS_KEY => {
                index.map(|index| frames[index].link.stack.unwrap_or((frames.len() - index) as Address))
            }
            _ => return None,
        })
    }
}
