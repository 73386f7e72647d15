//! From memory to instructions, ahead of time and one by one.

use std::ops::Range;

use asmlab_core::{Address, Executable, Program};
use asmlab_interpreter::{Operation, Text};
use asmlab_risc::{Details, SystemBus};

use super::System;
use crate::cpu::{Kind, Op};
use crate::isa::{Instruction, Xlen, size_of_instruction};

/// Whether the program may have compressed instructions. Only one that was assembled from source is known to have
/// none.
pub(super) fn may_be_compressed(program: &Program) -> bool {
    Details::of(program).has_compressed || program.placed.is_empty() || Executable::of(program).is_some()
}

/// Where the program's instructions start, unless all have four bytes.
pub(super) fn packed_text(bus: &SystemBus) -> Option<Text> {
    let size_at = |address| bus.peek(address, 2).map_or(2, |bits| size_of_instruction(bits as u32));
    let (code, base) = (bus.written_code(), bus.layout.text.start as Address);
    let is_short = |address| size_at(address) == 2 && bus.peek(address, 4) != Some(0);
    let has_short = code.iter().any(|it| !it.start.is_multiple_of(4) || it.clone().step_by(4).any(is_short));
    let end = code.last().filter(|_| has_short)?.end;
    Some(Text::packed(base..end, size_at))
}

/// The instruction in memory: absent in the unused text section, and `None` where no code may be.
fn op_at(bus: &SystemBus, text: &Text, address: Address, xlen: Xlen, has_compressed: bool) -> Option<Op> {
    if !has_compressed {
        return Some(bus.fetch(address)?.map_or(Op::ABSENT, |word| Op::decode(word, address, text, xlen)));
    }
    let Some(low) = bus.fetch_part(address, 2)? else { return Some(Op::ABSENT) };
    let is_long = size_of_instruction(low) == 4;
    let high = if is_long { bus.fetch_part(address.wrapping_add(2), 2)?.unwrap_or(0) } else { 0 };
    Some(Op::decode_any(high << 16 | low, address, text, xlen))
}

impl System {
    /// Whatever the fast loop must not run is absent from its code.
    pub(super) fn decode_ahead(&mut self, addresses: Range<Address>) {
        let text = self.core.code.text.clone();
        self.core.decode(addresses, |bus, _, address| {
            let size = text.address_of(text.index_of(address) + 1).wrapping_sub(address);
            let is_for_loop =
                |op: &Op| u32::from(op.size) == size && !(self.hides_floats && op.uses_floats());
            op_at(bus, &text, address, self.xlen, self.has_compressed)
                .filter(is_for_loop)
                .unwrap_or(Op::ABSENT)
        });
    }

    /// The instruction at `address`: absent in the unused text section, and `None` where no code may be.
    pub(super) fn fetch(&self, address: Address) -> Option<Op> {
        let code = &self.core.code;
        let decoded = code.get(code.text.index_of(address)).filter(|op| op.kind != Kind::Absent).copied();
        decoded.or_else(|| op_at(&self.core.bus, &code.text, address, self.xlen, self.has_compressed))
    }

    /// The bits of the instruction being executed.
    pub(super) fn bits(&self) -> u32 {
        let half = |offset| self.core.bus.peek(self.core.pc().wrapping_add(offset), 2).unwrap_or(0) as u32;
        if self.has_compressed && size_of_instruction(half(0)) == 2 {
            half(0)
        } else {
            half(2) << 16 | half(0)
        }
    }

    /// Its encoding in a word, which for a compressed one is that of the instruction that it stands for.
    pub(super) fn word(&self) -> u32 {
        let bits = self.bits();
        Instruction::expanded(bits, self.xlen).filter(|_| self.has_compressed).unwrap_or(bits)
    }
}
