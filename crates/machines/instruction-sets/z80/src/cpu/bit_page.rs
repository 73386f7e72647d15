//! The opcodes after CB: shifts, and single bits.

use super::alu::{C, H, PV, S, YX, Z, shift, with_parity};
use super::run::{Flow, Run};
use crate::isa::timing::Timing;

const IN_MEMORY: u8 = 6;

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    #[inline(always)]
    pub(super) fn bit_opcode<const OP: u8>(&mut self) -> Flow {
        self.count_prefix();
        self.count(const { Timing::bits(OP, false) });
        if let Some(result) = self.on_bits(OP, self.operand(OP, None, self.hl()), OP & 7 == IN_MEMORY) {
            self.set_operand(OP, None, self.hl(), result);
        }
        Flow::Next
    }

    /// The form with `(ix+d)`, whose result also goes to the register that the opcode names.
    #[inline(always)]
    pub(super) fn indexed_bit_instruction(&mut self, address: u16) {
        let opcode = self.fetch();
        self.count(Timing::bits(opcode, true));
        if let Some(result) = self.on_bits(opcode, self.read(address), true) {
            self.write(address, result);
            self.set_operand(opcode, None, address, result);
        }
    }

    /// The new value, which `bit` has none of.
    #[inline(always)]
    fn on_bits(&mut self, opcode: u8, value: u8, in_memory: bool) -> Option<u8> {
        let mask = 1 << (opcode >> 3 & 7);
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(opcode >> 3, value, self.f & C);
                self.set_flags(with_parity(result) | carry);
                Some(result)
            }
            1 => {
                let copied = if in_memory { (self.cpu.state.wz >> 8) as u8 } else { value };
                self.set_flags(with_parity(value & mask) & (S | Z | PV) | H | copied & YX | self.f & C);
                None
            }
            2 => Some(value & !mask),
            _ => Some(value | mask),
        }
    }
}
