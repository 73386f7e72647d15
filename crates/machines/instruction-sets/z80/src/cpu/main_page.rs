//! The opcodes with no prefix, which are the 8080's too, and their forms with IX and IY.
//!
//! Each function here is compiled once for each opcode, so that only its own arm remains.

use std::mem::replace;

use super::access::{BC, DE, HL};
use super::alu::intel_flags;
use super::run::{Flow, Run};
use crate::isa::Model;
use crate::isa::timing::{FETCH, Timing, has_displacement};

/// The opcode that does the same. Those that Zilog later used repeat others on the 8080.
const fn documented(opcode: u8, intel: bool) -> u8 {
    if intel { crate::isa::table::documented_on_8080(opcode) } else { opcode }
}

/// Whether an index prefix changes what an opcode does.
const fn takes_index(opcode: u8) -> bool {
    let (to, from) = (opcode >> 3 & 7, opcode & 7);
    match opcode {
        0x09 | 0x19 | 0x21..=0x26 | 0x29..=0x2e | 0x34..=0x36 | 0x39 => true,
        0x76 => false,
        0x40..=0x7f => matches!(to, 4..=6) || matches!(from, 4..=6),
        0x80..=0xbf => matches!(from, 4..=6),
        _ => matches!(opcode, 0xe1 | 0xe3 | 0xe5 | 0xe9 | 0xf9),
    }
}

/// What a prefix is followed by.
impl<const INTEL: bool> Run<'_, '_, INTEL> {
    const MODEL: Model = if INTEL { Model::I8080 } else { Model::Z80 };

    #[inline(always)]
    pub(super) fn opcode<const OP: u8>(&mut self) -> Flow {
        match const { documented(OP, INTEL) } {
            0xcb => Flow::Bits,
            0xed => Flow::Extended,
            0xdd => Flow::Ix,
            0xfd => Flow::Iy,
            _ => self.execute::<OP>(const { Timing::main(Self::MODEL, OP) }, None),
        }
    }

    #[inline(always)]
    pub(super) fn indexed_opcode<const OP: u8>(&mut self, index: usize) -> Flow {
        if const { matches!(OP, 0xdd | 0xed | 0xfd) } {
            // A step of its own, so that memory full of prefixes is no endless instruction.
            self.pc = self.pc.wrapping_sub(1);
            self.count(Timing { plain: FETCH, taken: FETCH });
            return Flow::Next;
        }
        self.count_prefix();
        if const { OP == 0xcb } {
            let address = self.displaced(index);
            self.indexed_bit_instruction(address);
            Flow::Next
        } else if const { takes_index(OP) } {
            self.execute::<OP>(const { Timing::indexed(OP) }, Some(index))
        } else {
            self.pc = self.pc.wrapping_sub(1);
            self.spend(FETCH);
            Flow::SameStep
        }
    }

    /// Fetches the `d` of `(ix+d)`, and returns the sum.
    #[inline(always)]
    fn displaced(&mut self, index: usize) -> u16 {
        let address = self.cpu.state.index[index].wrapping_add_signed((self.fetch() as i8).into());
        self.latch(address);
        address
    }
}

/// The instructions, by the quarter of the table that they lie in.
impl<const INTEL: bool> Run<'_, '_, INTEL> {
    #[inline(always)]
    fn execute<const OP: u8>(&mut self, timing: Timing, index: Option<usize>) -> Flow {
        self.count(timing);
        // Beside `(ix+d)`, H and L are themselves.
        let (address, index) = match index {
            Some(index) if const { has_displacement(OP) } => (self.displaced(index), None),
            _ => (self.hl(), index),
        };
        if const { OP == 0x76 } {
            self.cpu.state.halted = true;
            return Flow::Halt;
        }
        match const { OP >> 6 } {
            0 => self.first_quarter::<OP>(timing, index, address),
            1 => self.set_operand(OP >> 3, index, address, self.operand(OP, index, address)),
            2 => self.accumulate(OP >> 3, self.operand(OP, index, address)),
            _ => self.last_quarter::<OP>(timing, index),
        }
        Flow::Next
    }

    #[inline(always)]
    fn first_quarter<const OP: u8>(&mut self, timing: Timing, index: Option<usize>, address: u16) {
        let (y, pair) = (OP >> 3, OP >> 4);
        match const { documented(OP, INTEL) } {
            0x00 => {}
            0x08 => {
                let af = u16::from_be_bytes([self.a, self.f]);
                [self.a, self.f] = replace(&mut self.cpu.state.shadow[0], af).to_be_bytes();
            }
            0x10 => {
                let again = self.count_down();
                self.branch(again, timing);
            }
            0x18 => self.branch(true, timing),
            0x20 | 0x28 | 0x30 | 0x38 => self.branch(self.holds(y & 3), timing),
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.fetch_word();
                self.set_pair(pair, index, value);
            }
            0x09 | 0x19 | 0x29 | 0x39 => {
                let sum = self.add_words(self.pair(HL, index), self.pair(pair, index));
                self.set_pair(HL, index, sum);
            }
            0x02 | 0x12 | 0x32 => {
                let address = if OP == 0x32 { self.fetch_word() } else { self.pair(pair, None) };
                self.write(address, self.a);
                self.latch(u16::from_be_bytes([self.a, (address as u8).wrapping_add(1)]));
            }
            0x0a | 0x1a | 0x3a => {
                let address = if OP == 0x3a { self.fetch_word() } else { self.pair(pair, None) };
                self.a = self.read(address);
                self.latch(address.wrapping_add(1));
            }
            0x22 => {
                let address = self.fetch_address();
                self.cpu.set_word(address, self.pair(HL, index));
            }
            0x2a => {
                let address = self.fetch_address();
                self.set_pair(HL, index, self.cpu.word(address));
            }
            0x03 | 0x13 | 0x23 | 0x33 => self.set_pair(pair, index, self.pair(pair, index).wrapping_add(1)),
            0x0b | 0x1b | 0x2b | 0x3b => self.set_pair(pair, index, self.pair(pair, index).wrapping_sub(1)),
            _ => match const { OP & 7 } {
                4 | 5 => {
                    let result = self.step_by_one(self.operand(y, index, address), OP & 1 == 1);
                    self.set_operand(y, index, address, result);
                }
                6 => {
                    let value = self.fetch();
                    self.set_operand(y, index, address, value);
                }
                _ => self.on_accumulator(y),
            },
        }
    }

    #[inline(always)]
    fn last_quarter<const OP: u8>(&mut self, timing: Timing, index: Option<usize>) {
        let (y, pair) = (OP >> 3, OP >> 4);
        match const { documented(OP, INTEL) } {
            0xc1 | 0xd1 | 0xe1 => {
                let value = self.pop();
                self.set_pair(pair, index, value);
            }
            0xf1 => {
                [self.a, self.f] = self.pop().to_be_bytes();
                self.f = if INTEL { intel_flags(self.f) } else { self.f };
            }
            0xc5 | 0xd5 | 0xe5 => self.push(self.pair(pair, index)),
            0xf5 => self.push(u16::from_be_bytes([self.a, self.f])),
            0xc3 => self.jump_if(true),
            0xc9 => self.return_if(true, timing),
            0xcd => self.call_if(true, timing),
            0xd9 => {
                for pair in [BC, DE, HL] {
                    let shown = self.pair(pair, None);
                    let hidden = replace(&mut self.cpu.state.shadow[usize::from(pair) + 1], shown);
                    self.set_pair(pair, None, hidden);
                }
            }
            0xe9 => self.pc = self.pair(HL, index),
            0xf9 => self.cpu.state.sp = self.pair(HL, index),
            0xd3 => {
                let port = self.fetch();
                self.ports.output(u16::from_be_bytes([if INTEL { port } else { self.a }, port]), self.a);
                self.latch(u16::from_be_bytes([self.a, port.wrapping_add(1)]));
            }
            0xdb => {
                let port = self.fetch();
                let port = u16::from_be_bytes([if INTEL { port } else { self.a }, port]);
                self.a = self.ports.input(port);
                self.latch(port.wrapping_add(1));
            }
            0xe3 => {
                let top = self.pop();
                self.push(self.pair(HL, index));
                self.set_pair(HL, index, top);
                self.latch(top);
            }
            0xeb => {
                let de = self.pair(DE, None);
                self.set_pair(DE, None, self.hl());
                self.set_pair(HL, None, de);
            }
            0xf3 => (self.cpu.state.iff1, self.cpu.state.iff2) = (false, false),
            0xfb => {
                (self.cpu.state.iff1, self.cpu.state.iff2) = (true, true);
                self.cpu.burst.ei = self.step();
            }
            _ => match const { OP & 7 } {
                0 => self.return_if(self.holds(y), timing),
                2 => self.jump_if(self.holds(y)),
                4 => self.call_if(self.holds(y), timing),
                6 => {
                    let value = self.fetch();
                    self.accumulate(y, value);
                }
                _ => {
                    self.push(self.pc);
                    self.jump((OP & 0x38).into());
                }
            },
        }
    }

    #[inline(always)]
    fn branch(&mut self, taken: bool, timing: Timing) {
        let distance = self.fetch() as i8;
        if taken {
            self.count_taken(timing);
            self.jump(self.pc.wrapping_add_signed(distance.into()));
        }
    }

    #[inline(always)]
    fn jump_if(&mut self, taken: bool) {
        let target = self.fetch_word();
        self.latch(target);
        if taken {
            self.pc = target;
        } else {
            // As a conditional move, this would make the next fetch wait for the flags.
            std::hint::cold_path();
        }
    }

    #[inline(always)]
    fn call_if(&mut self, taken: bool, timing: Timing) {
        let target = self.fetch_word();
        self.latch(target);
        if taken {
            self.count_taken(timing);
            self.push(self.pc);
            self.pc = target;
        }
    }

    #[inline(always)]
    pub(super) fn return_if(&mut self, taken: bool, timing: Timing) {
        if taken {
            self.count_taken(timing);
            let target = self.pop();
            self.jump(target);
        }
    }
}
