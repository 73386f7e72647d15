//! What a program's instructions show of the board that it was written for.

use asmlab_core::{Content, Program};

use crate::isa::registers::machine;
use crate::isa::{Instruction, OPCODE_MASK, SYSTEM_OPCODE, Slot, Xlen, instructions};

/// `slli zero, zero, 31`, `ebreak` and `srai zero, zero, 7`.
pub(crate) const SEMIHOSTING: [u32; 3] = [0x01f0_1013, 0x0010_0073, 0x4070_5013];
const MRET: u32 = 0x3020_0073;
const LUI: u32 = 0x37;

#[derive(Default)]
pub struct Survey {
    pub uses_machine_mode: bool,
    pub uses_semihosting: bool,
    pub(crate) uses_floats: bool,
    /// What `lui` loads, in order.
    upper_halves: Vec<u32>,
}

impl Survey {
    pub fn of(program: &Program) -> Self {
        let mut survey = Self::default();
        let code = program.segments.iter().filter(|segment| segment.content == Content::Code);
        let mut last = [0; 3];
        for bits in code.flat_map(|segment| instructions(&segment.bytes)) {
            last = [last[1], last[2], bits];
            survey.uses_semihosting |= last == SEMIHOSTING;
            // The float registers' loads, stores and arithmetic, and those that are compressed at both widths.
            survey.uses_floats |= matches!(bits & OPCODE_MASK, 0x07 | 0x27 | 0x53) || bits & 0x6001 == 0x2000;
            if bits & OPCODE_MASK == LUI {
                survey.upper_halves.push(bits & !0xfff);
            } else if bits & OPCODE_MASK == SYSTEM_OPCODE {
                let has_csr =
                    Instruction::decode(bits, Xlen::Rv64).is_some_and(|it| it.slots.contains(&Slot::Csr));
                survey.uses_machine_mode |=
                    bits == MRET || has_csr && machine::name(Slot::Csr.extract(bits) as u16).is_some();
            }
        }
        survey
    }

    /// Whether it loads an address that is a multiple of 4096.
    pub fn names(&self, address: u32) -> bool {
        self.upper_halves.contains(&address)
    }
}
