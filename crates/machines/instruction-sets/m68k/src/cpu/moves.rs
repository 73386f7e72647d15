//! The instructions that move data, apart from the simplest.

use super::access::{Ea, mode, sign_extend};
use super::{Abort, Attempt, Cpu};
use crate::isa::Size::{self, Byte, Long, Word};

impl Cpu {
    /// The second half of a `move`, whose `value` came from `source`.
    pub(super) fn move_to_memory(&mut self, source: Ea, to: Ea, size: Size, value: u32) -> Attempt {
        let mut address = self.address(to);
        let mut base = self.registers[to.base()];
        match to.0 >> 3 {
            mode::POST_INCREMENT => base = base.wrapping_add(to.stride(size)),
            mode::PRE_DECREMENT => {
                base = base.wrapping_sub(to.stride(size));
                address = base;
                self.check_descent(address, size).map_err(|Abort| self.fail_move(source, to, size, value))?;
            }
            _ => {}
        }
        self.write(address, size, value).map_err(|Abort| self.fail_move(source, to, size, value))?;
        self.registers[to.base()] = base;
        self.flags.test(size, value);
        Ok(())
    }

    /// Going down through memory the chip writes the low word first, so that is the one that fails.
    #[inline(always)]
    fn check_descent(&mut self, address: u32, size: Size) -> Attempt {
        if size == Long && address & 1 != 0 { self.write(address.wrapping_add(2), Long, 0) } else { Ok(()) }
    }

    /// Each pair of modes has its own microcode, which has done more or less when the write fails.
    #[cold]
    fn fail_move(&mut self, source: Ea, to: Ea, size: Size, value: u32) -> Abort {
        match (size, to.mode(), source.is_memory()) {
            (Long, mode::INDIRECT | mode::POST_INCREMENT, false) => {}
            (Long, mode::INDIRECT | mode::POST_INCREMENT | mode::LONG, true) => {
                self.flags.test(Word, value);
            }
            (Long, mode::DISPLACED | mode::INDEXED, false) => {
                (self.flags.n, self.flags.z) = (value.cast_signed() < 0, value == 0);
            }
            _ => {
                self.flags.test(size, value);
            }
        }
        match to.mode() {
            mode::INDIRECT | mode::POST_INCREMENT => self.skew(2),
            mode::PRE_DECREMENT => {
                self.cycles += 4;
                if size != Long {
                    self.advance(to.base(), to.stride(size).wrapping_neg());
                    self.opcode = self.memory.word(self.pc);
                }
                self.skew(2)
            }
            mode::LONG if source.is_memory() => {
                self.cycles -= 4;
                self.skew(-2)
            }
            _ => Abort,
        }
    }

    pub(super) fn store_multiple(&mut self, ea: Ea, size: Size) -> Attempt {
        let list = self.fetch();
        let mut address = self.address(ea);
        if ea.mode() == mode::PRE_DECREMENT {
            for bit in set_bits(list) {
                address = address.wrapping_sub(size.bytes());
                self.check_descent(address, size).map_err(|Abort| self.skew(2))?;
                self.write(address, size, self.registers[15 - bit]).map_err(|Abort| self.skew(2))?;
            }
            self.registers[ea.base()] = address;
        } else {
            for register in set_bits(list) {
                self.write(address, size, self.registers[register]).map_err(|Abort| self.skew(2))?;
                address = address.wrapping_add(size.bytes());
            }
        }
        Ok(())
    }

    pub(super) fn load_multiple(&mut self, ea: Ea, size: Size) -> Attempt {
        let list = self.fetch();
        let mut address = self.address(ea);
        let fail = |cpu: &mut Self| {
            cpu.note_space(ea);
            cpu.skew(2)
        };
        for register in set_bits(list) {
            self.registers[register] =
                sign_extend(self.read(address, size).map_err(|Abort| fail(self))?, size);
            address = address.wrapping_add(size.bytes());
        }
        // The chip reads one word too many. That is no bus error in EASy68K, so it is only counted.
        if address & 1 != 0 {
            self.read(address, Word).map_err(|Abort| fail(self))?;
        }
        self.cycles += 4;
        if ea.mode() == mode::POST_INCREMENT {
            self.registers[ea.base()] = address;
        }
        Ok(())
    }

    pub(super) fn move_peripheral(&mut self, opcode: u16, size: Size) -> Attempt {
        let dn = usize::from(opcode >> 9 & 7);
        let mut address = self.registers[Ea(opcode).base()].wrapping_add(self.fetch_signed());
        for shift in (0..size.bytes()).rev().map(|byte| 8 * byte) {
            if opcode & 0x80 != 0 {
                self.write(address, Byte, self.registers[dn] >> shift)?;
            } else {
                self.registers[dn] =
                    self.registers[dn] & !(0xff << shift) | self.read(address, Byte)? << shift;
            }
            address = address.wrapping_add(2);
        }
        Ok(())
    }

    pub(super) fn move_to_status(&mut self, ea: Ea, is_whole: bool) -> Attempt {
        if is_whole {
            self.require_supervisor()?;
        }
        let value = self.load(ea, Word)?;
        self.set_status(value, is_whole);
        self.cycles += 8;
        Ok(())
    }

    /// Sets the whole status register, or only the condition codes.
    pub(super) fn set_status(&mut self, value: u32, is_whole: bool) {
        self.set_sr(if is_whole { value as u16 } else { self.system_bits | value as u16 & 0xff });
    }

    pub(super) fn move_usp(&mut self, opcode: u16) -> Attempt {
        self.require_supervisor()?;
        let register = &mut self.registers[Ea(opcode).base()];
        if opcode & 8 == 0 {
            self.other_sp = *register;
        } else {
            *register = self.other_sp;
        }
        Ok(())
    }

    /// The address for `lea` and `pea`.
    pub(super) fn address_alone(&mut self, ea: Ea) -> u32 {
        self.cycles += if ea.is_indexed() { 2 } else { 0 };
        self.address(ea)
    }
}

/// The numbers of the set bits of a word, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut list: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = list.trailing_zeros() as usize;
        list &= list.checked_sub(1)?;
        Some(bit & 15)
    })
}
