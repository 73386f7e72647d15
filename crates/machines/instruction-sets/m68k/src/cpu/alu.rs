//! The condition codes, and the sums that set them.
//!
//! Operands are moved to the top of 32 bits, where the host's carry and overflow serve every size.

use crate::isa::Size;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flags {
    pub x: bool,
    pub n: bool,
    pub z: bool,
    pub v: bool,
    pub c: bool,
}

impl Flags {
    pub fn from_bits(bits: u16) -> Self {
        Self { x: bits & 16 != 0, n: bits & 8 != 0, z: bits & 4 != 0, v: bits & 2 != 0, c: bits & 1 != 0 }
    }

    #[inline(always)]
    pub fn bits(self) -> u16 {
        let bit = u16::from;
        bit(self.x) << 4 | bit(self.n) << 3 | bit(self.z) << 2 | bit(self.v) << 1 | bit(self.c)
    }

    /// Whether the condition in bits 11 to 8 of an instruction holds.
    #[inline(always)]
    pub fn satisfy(self, opcode: u16) -> bool {
        // A set of the 16 values of NZVC for each condition.
        const C: u16 = 0xaaaa;
        const V: u16 = 0xcccc;
        const Z: u16 = 0xf0f0;
        const N: u16 = 0xff00;
        const LESS: u16 = N ^ V;
        const HOLDS: [u16; 16] =
            [!0, 0, !(C | Z), C | Z, !C, C, !Z, Z, !V, V, !N, N, !LESS, LESS, !(LESS | Z), LESS | Z];
        HOLDS[usize::from(opcode >> 8 & 15)] >> (self.bits() & 15) & 1 != 0
    }

    /// Sets N and Z by a value, which it returns, and clears V and C.
    #[inline(always)]
    pub fn test(&mut self, size: Size, value: u32) -> u32 {
        let top = value << (32 - size.bits());
        (self.n, self.z, self.v, self.c) = (top.cast_signed() < 0, top == 0, false, false);
        value
    }

    #[inline(always)]
    pub fn add(&mut self, size: Size, left: u32, right: u32) -> u32 {
        let unused = 32 - size.bits();
        let (left, right) = (left << unused, right << unused);
        let (sum, carry) = left.overflowing_add(right);
        let v = left.cast_signed().overflowing_add(right.cast_signed()).1;
        *self = Self { x: carry, n: sum.cast_signed() < 0, z: sum == 0, v, c: carry };
        sum >> unused
    }

    #[inline(always)]
    pub fn compare(&mut self, size: Size, left: u32, right: u32) {
        let unused = 32 - size.bits();
        let (left, right) = (left << unused, right << unused);
        let (difference, v) = left.cast_signed().overflowing_sub(right.cast_signed());
        (self.n, self.z, self.v, self.c) = (difference < 0, difference == 0, v, left < right);
    }

    #[inline(always)]
    pub fn subtract(&mut self, size: Size, left: u32, right: u32) -> u32 {
        self.compare(size, left, right);
        self.x = self.c;
        left.wrapping_sub(right)
    }

    pub fn add_extended(&mut self, size: Size, left: u32, right: u32) -> u32 {
        let sum = i64::from(left) + i64::from(right) + i64::from(self.x);
        self.conclude(size, sum, (left ^ sum as u32) & (right ^ sum as u32))
    }

    pub fn subtract_extended(&mut self, size: Size, left: u32, right: u32) -> u32 {
        let difference = i64::from(left) - i64::from(right) - i64::from(self.x);
        self.conclude(size, difference, (left ^ right) & (left ^ difference as u32))
    }

    /// V, which the manual leaves undefined, is the overflow of the decimal correction.
    pub fn add_decimal(&mut self, size: Size, left: u32, right: u32) -> u32 {
        let x = u32::from(self.x);
        let binary = left + right + x;
        let low = if (left & 15) + (right & 15) + x > 9 { 6 } else { 0 };
        let sum = binary + low + if binary > 0x99 { 0x60 } else { 0 };
        self.conclude(size, sum.into(), !binary & sum)
    }

    pub fn subtract_decimal(&mut self, size: Size, left: u32, right: u32) -> u32 {
        let binary = i64::from(left) - i64::from(right) - i64::from(self.x);
        let low = if left & 15 < (right & 15) + u32::from(self.x) { 6 } else { 0 };
        let difference = binary - low - if binary < 0 { 0x60 } else { 0 };
        self.conclude(size, difference, (binary & !difference) as u32)
    }

    /// Ends a step of a long sum, in which Z can only be cleared. V is the sign bit of `overflow`.
    fn conclude(&mut self, size: Size, exact: i64, overflow: u32) -> u32 {
        let (result, sign) = (exact as u32 & size.mask(), 1 << (size.bits() - 1));
        let carry = exact != i64::from(result);
        let z = self.z && result == 0;
        *self = Self { x: carry, n: result & sign != 0, z, v: overflow & sign != 0, c: carry };
        result
    }
}
