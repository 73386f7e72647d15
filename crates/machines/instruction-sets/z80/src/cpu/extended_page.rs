//! The opcodes after ED. Those that mean nothing take 8 T-states.

use super::access::{BC, DE, HL};
use super::alu::{C, H, N, PV, S, YX, Z, flag, sign_and_zero, with_parity};
use super::run::{Flow, Run};
use crate::isa::timing::Timing;

/// The number of `(hl)` among the registers. Here it stands for none.
const NO_REGISTER: u8 = 6;

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    #[inline(always)]
    pub(super) fn extended_opcode<const OP: u8>(&mut self) -> Flow {
        self.count_prefix();
        let timing = const { Timing::extended(OP) };
        self.count(timing);
        if const { OP & 0xc0 == 0x40 } {
            self.assorted::<OP>(timing);
        } else if const { OP & 0xe4 == 0xa0 } {
            self.block::<OP>(timing);
        }
        Flow::Next
    }

    #[inline(always)]
    fn assorted<const OP: u8>(&mut self, timing: Timing) {
        let (y, pair) = (OP >> 3 & 7, OP >> 4);
        match const { OP & 7 } {
            0 => {
                let value = self.ports.input(self.bc());
                self.latch(self.bc().wrapping_add(1));
                self.set_flags(with_parity(value) | self.f & C);
                if y != NO_REGISTER {
                    self.set_operand(y, None, 0, value);
                }
            }
            1 => {
                self.ports.output(self.bc(), if y == NO_REGISTER { 0 } else { self.operand(y, None, 0) });
                self.latch(self.bc().wrapping_add(1));
            }
            2 => {
                let ([high, low], subtracts) = (self.pair(pair, None).to_be_bytes(), y % 2 == 0);
                let (low, flags) = Self::sum(self.hl() as u8, low, self.f & C, subtracts);
                let (high, flags) = Self::sum((self.hl() >> 8) as u8, high, flags & C, subtracts);
                self.latch(self.hl().wrapping_add(1));
                self.set_pair(HL, None, u16::from_be_bytes([high, low]));
                self.set_flags(flags & !flag(Z, low != 0));
            }
            3 => match self.fetch_address() {
                address if y % 2 == 0 => self.cpu.set_word(address, self.pair(pair, None)),
                address => self.set_pair(pair, None, self.cpu.word(address)),
            },
            4 => {
                let (result, flags) = Self::sum(0, self.a, 0, true);
                self.a = result;
                self.set_flags(flags);
            }
            5 => {
                self.cpu.state.iff1 = self.cpu.state.iff2;
                self.return_if(true, timing);
            }
            6 => self.cpu.state.interrupt_mode = (y & 3).saturating_sub(1),
            _ => match OP {
                0x47 => self.cpu.state.i = self.a,
                0x4f => self.set_r(self.a),
                0x57 | 0x5f => {
                    self.a = if OP == 0x57 { self.cpu.state.i } else { self.r() };
                    self.set_flags(sign_and_zero(self.a) | flag(PV, self.cpu.state.iff2) | self.f & C);
                    self.cpu.burst.ld_a_ir = self.step();
                }
                0x67 | 0x6f => self.rotate_digits(OP == 0x6f),
                _ => {}
            },
        }
    }

    /// `rld` and `rrd`.
    #[inline(always)]
    fn rotate_digits(&mut self, left: bool) {
        let (old, digit) = (self.read(self.hl()), self.a & 0x0f);
        let (new, digit) =
            if left { (old << 4 | digit, old >> 4) } else { (digit << 4 | old >> 4, old & 0x0f) };
        self.write(self.hl(), new);
        self.a = self.a & 0xf0 | digit;
        self.set_flags(with_parity(self.a) | self.f & C);
        self.latch(self.hl().wrapping_add(1));
    }

    /// One round of `ldir` or one of its fifteen relatives.
    #[inline(always)]
    fn block<const OP: u8>(&mut self, timing: Timing) {
        let (address, stride) = (self.hl(), if OP & 0x08 == 0 { 1 } else { u16::MAX });
        self.set_pair(HL, None, address.wrapping_add(stride));
        let copied = |value: u8| value & 0x08 | value << 4 & 0x20;
        let (flags, again) = match const { OP & 3 } {
            0 => {
                let value = self.read(address);
                self.write(self.pair(DE, None), value);
                self.add_to(DE, stride);
                let more = self.add_to(BC, u16::MAX) != 0;
                (self.f & (S | Z | C) | flag(PV, more) | copied(value.wrapping_add(self.a)), more)
            }
            1 => {
                let (difference, flags) = Self::sum(self.a, self.read(address), 0, true);
                let more = self.add_to(BC, u16::MAX) != 0;
                self.latch(self.cpu.state.wz.wrapping_add(stride));
                let others = self.f & C | flag(PV, more) | copied(difference.wrapping_sub(flags >> 4 & 1));
                (flags & (S | Z | H | N) | others, more && difference != 0)
            }
            2 => {
                let (value, next_port) = (self.ports.input(self.bc()), self.bc().wrapping_add(stride));
                self.write(address, value);
                let more = self.count_down();
                self.latch(next_port);
                (self.transfer_flags(value, next_port as u8, OP & 0x10 != 0), more)
            }
            _ => {
                let value = self.read(address);
                let more = self.count_down();
                self.ports.output(self.bc(), value);
                self.latch(self.bc().wrapping_add(stride));
                (self.transfer_flags(value, self.hl() as u8, OP & 0x10 != 0), more)
            }
        };
        if OP & 0x10 != 0 && again {
            self.count_taken(timing);
            self.pc = self.pc.wrapping_sub(2);
            self.latch(self.pc.wrapping_add(1));
            self.set_flags(flags & !YX | (self.pc >> 8) as u8 & YX);
        } else {
            self.set_flags(flags);
        }
    }

    /// The flags after a byte of block input or output, which follow from an inner sum with `addend`.
    #[inline(always)]
    fn transfer_flags(&self, value: u8, addend: u8, repeats: bool) -> u8 {
        let (b, (sum, carry)) = ((self.bc() >> 8) as u8, value.overflowing_add(addend));
        let (mut parity_of, mut half) = (sum & 7 ^ b, flag(H, carry));
        if repeats && b != 0 {
            // The five T-states of repeating pass B through the adder once more.
            let again = if !carry { b } else { b.wrapping_add(if value & S == 0 { 1 } else { u8::MAX }) };
            (parity_of, half) = (parity_of ^ again & 7, (again ^ b) & H);
        }
        sign_and_zero(b) | half | with_parity(parity_of) & PV | flag(N, value & S != 0) | flag(C, carry)
    }
}
