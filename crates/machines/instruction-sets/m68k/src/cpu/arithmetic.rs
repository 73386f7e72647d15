//! The arithmetic and logic that takes more than a line.

use super::access::{Ea, sign_extend};
use super::alu::Flags;
use super::{Abort, Attempt, Cause, Cpu};
use crate::isa::Size::{self, Long, Word};

/// A sum that takes in the X flag.
type Extended = fn(&mut Flags, Size, u32, u32) -> u32;

impl Cpu {
    /// `Dy,Dx` or `-(Ay),-(Ax)`. `idle` is for the former.
    pub(super) fn combine_extended(&mut self, opcode: u16, size: Size, idle: u64, sum: Extended) -> Attempt {
        let (from, to) = (Ea(opcode & 7), Ea(opcode >> 9 & 7));
        if opcode & 8 == 0 {
            let right = self.load(from, size)?;
            return self.modify(to, size, idle, |cpu, left| sum(&mut cpu.flags, size, left, right));
        }
        self.cycles += 2;
        let (right, left) = (self.read_descending(from, size)?, self.read_descending(to, size)?);
        let result = sum(&mut self.flags, size, left, right);
        self.write(self.registers[to.base()], size, result)
    }

    fn read_descending(&mut self, ea: Ea, size: Size) -> Attempt<u32> {
        let address = self.registers[ea.base()].wrapping_sub(ea.stride(size));
        if size == Long && address & 1 != 0 {
            // The low word comes first, and fails before the register changes.
            return self.read(address.wrapping_add(2), Long).map_err(|Abort| self.skew(2));
        }
        self.registers[ea.base()] = address;
        self.read(address, size).map_err(|Abort| self.skew(2))
    }

    pub(super) fn negate_extended(&mut self, ea: Ea, size: Size, idle: u64, subtract: Extended) -> Attempt {
        self.modify(ea, size, idle, |cpu, old| subtract(&mut cpu.flags, size, 0, old))
    }

    pub(super) fn compare_memory(&mut self, opcode: u16, size: Size) -> Attempt {
        let (from, to) = (Ea(opcode & 7), Ea(opcode >> 9 & 7));
        let right = self.read(self.registers[from.base()], size).map_err(|Abort| {
            self.advance(from.base(), from.stride(size).min(2));
            self.skew(2)
        })?;
        self.advance(from.base(), from.stride(size));
        let left = self.read(self.registers[to.base()], size).map_err(|Abort| self.skew(2))?;
        self.advance(to.base(), to.stride(size));
        self.flags.compare(size, left, right);
        Ok(())
    }

    pub(super) fn multiply(&mut self, ea: Ea, dn: usize, is_signed: bool) -> Attempt {
        let factor = self.load(ea, Word)?;
        self.cycles += u64::from(self.multiply_by(factor, dn, is_signed));
        Ok(())
    }

    /// Returns the idle cycles.
    #[inline]
    pub(super) fn multiply_by(&mut self, factor: u32, dn: usize, is_signed: bool) -> u32 {
        let other = self.registers[dn] & 0xffff;
        // The chip adds for each one in the factor; if signed, for each change between its bits.
        let (product, additions) = match is_signed {
            true => (sign_extend(factor, Word).wrapping_mul(sign_extend(other, Word)), factor ^ factor << 1),
            false => (factor * other, factor),
        };
        self.registers[dn] = self.flags.test(Long, product);
        34 + 2 * (additions as u16).count_ones()
    }

    pub(super) fn divide(&mut self, ea: Ea, dn: usize, is_signed: bool) -> Attempt {
        let (divisor, dividend) = (self.load(ea, Word)? as u16, self.registers[dn]);
        if divisor == 0 {
            self.flags.test(Word, if is_signed { 0 } else { dividend >> 16 });
            self.cycles += 4;
            return Err(self.raise(Cause::DivisionByZero));
        }
        let (result, idle) = match is_signed {
            true => divide_signed(dividend.cast_signed(), divisor.cast_signed()),
            false => divide_unsigned(dividend, divisor.into()),
        };
        self.cycles += u64::from(idle);
        match result {
            Some(result) => self.registers[dn] = self.flags.test(Word, result),
            None => self.flags = Flags { n: true, z: false, v: true, c: false, ..self.flags },
        }
        Ok(())
    }

    /// `andi`, `ori` or `eori` to CCR or SR.
    pub(super) fn combine_status(&mut self, opcode: u16, size: Size) -> Attempt {
        if size == Word {
            self.require_supervisor()?;
        }
        let (old, value) = (u32::from(self.sr()), self.fetch());
        let new = match opcode >> 8 {
            0 => old | value,
            2 => old & value,
            _ => old ^ value,
        };
        self.set_status(new, size == Word);
        self.cycles += 12;
        Ok(())
    }

    pub(super) fn shift_memory(&mut self, opcode: u16) -> Attempt {
        let (address, old) = self.load_in_place(Ea(opcode & 0o77), Word)?;
        let new = self.flags.shift(opcode >> 9, opcode & 0x100 != 0, Word, old, 1);
        self.write(address, Word, new)
    }

    /// `btst`, `bchg`, `bclr` or `bset`.
    pub(super) fn operate_on_bit(&mut self, opcode: u16, size: Size) -> Attempt {
        const TEST: u16 = 0;
        const CHANGE: u16 = 1;
        const CLEAR: u16 = 2;
        let (ea, kind) = (Ea(opcode & 0o77), opcode >> 6 & 3);
        let number =
            if opcode & 0x100 == 0 { self.fetch() } else { self.registers[usize::from(opcode >> 9 & 7)] };
        let bit = 1 << (number & (size.bits() - 1));
        if kind == TEST {
            self.flags.z = self.load(ea, size)? & bit == 0;
            self.cycles += if ea.is_memory() { 0 } else { 2 };
            return Ok(());
        }
        let idle = if kind == CLEAR { 4 } else { 2 } + if bit > 0xffff { 2 } else { 0 };
        self.modify(ea, size, idle, |cpu, old| {
            cpu.flags.z = old & bit == 0;
            match kind {
                CHANGE => old ^ bit,
                CLEAR => old & !bit,
                _ => old | bit,
            }
        })
    }
}

/// The remainder above the quotient, if that fits, and the idle cycles of the chip's long division.
fn divide_unsigned(dividend: u32, divisor: u32) -> (Option<u32>, u32) {
    if dividend >> 16 >= divisor {
        return (None, 6);
    }
    let (mut rest, subtrahend, mut idle) = (u64::from(dividend), u64::from(divisor) << 16, 72);
    for _ in 0..15 {
        rest <<= 1;
        let fits = rest >= subtrahend;
        idle += if rest >> 32 != 0 { 0 } else { 4 - 2 * u32::from(fits) };
        rest -= if fits { subtrahend } else { 0 };
    }
    (Some(((dividend % divisor) << 16) | (dividend / divisor)), idle)
}

/// The same with signs, which the chip takes off first and puts back at the end.
fn divide_signed(dividend: i32, divisor: i16) -> (Option<u32>, u32) {
    let (top, bottom) = (dividend.unsigned_abs(), u32::from(divisor.unsigned_abs()));
    if top >> 16 >= bottom {
        return (None, if dividend < 0 { 14 } else { 12 });
    }
    let for_signs = match (dividend < 0, divisor < 0) {
        (false, false) => 0,
        (false, true) => 2,
        (true, true) => 4,
        (true, false) => 6,
    };
    let zeros = 15 - ((top / bottom) >> 1).count_ones();
    let (dividend, divisor) = (i64::from(dividend), i64::from(divisor));
    let result = i16::try_from(dividend / divisor)
        .map(|quotient| ((dividend % divisor) as u32) << 16 | u32::from(quotient.cast_unsigned()));
    (result.ok(), 116 + for_signs + 2 * zeros)
}
