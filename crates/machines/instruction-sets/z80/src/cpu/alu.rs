//! Arithmetic and its flags, on both processors.

use super::run::Run;

pub(super) const C: u8 = 0x01;
pub(super) const N: u8 = 0x02;
pub(super) const PV: u8 = 0x04;
pub(super) const H: u8 = 0x10;
pub(super) const Z: u8 = 0x40;
pub(super) const S: u8 = 0x80;
/// The undocumented bits 5 and 3, which mostly copy those of a result.
pub(super) const YX: u8 = 0x28;

/// For each result of 9 bits: its sign, zero, undocumented and carry flags.
static OF_SUM: [u8; 512] = {
    let (mut table, mut sum) = ([0; _], 0);
    while sum < table.len() {
        table[sum] = sum as u8 & (S | YX) | if sum as u8 == 0 { Z } else { 0 } | (sum >> 8) as u8;
        sum += 1;
    }
    table
};

/// The same with the parity flag.
static WITH_PARITY: [u8; 512] = {
    let (mut table, mut sum) = (OF_SUM, 0);
    while sum < table.len() {
        table[sum] |= if (sum as u8).count_ones().is_multiple_of(2) { PV } else { 0 };
        sum += 1;
    }
    table
};

#[inline(always)]
pub(super) fn sign_and_zero(value: u8) -> u8 {
    OF_SUM[usize::from(value)]
}

#[inline(always)]
pub(super) fn with_parity(value: u8) -> u8 {
    WITH_PARITY[usize::from(value)]
}

#[inline(always)]
pub(super) fn flag(flag: u8, is_set: bool) -> u8 {
    if is_set { flag } else { 0 }
}

/// On the 8080, bit 1 of the flags is always set, and bits 3 and 5 never are.
#[inline(always)]
pub(super) fn intel_flags(flags: u8) -> u8 {
    flags & !YX | N
}

/// `rlc rrc rl rr sla sra sll srl` by number: the result, and the carry out.
#[inline(always)]
pub(super) fn shift(operation: u8, value: u8, carry: u8) -> (u8, u8) {
    let result = match operation & 7 {
        0 => value.rotate_left(1),
        1 => value.rotate_right(1),
        2 => value << 1 | carry,
        3 => value >> 1 | carry << 7,
        4 => value << 1,
        5 => (value as i8 >> 1) as u8,
        6 => value << 1 | 1,
        _ => value >> 1,
    };
    (result, if operation & 1 == 0 { value >> 7 } else { value & 1 })
}

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    /// The result and flags of an addition or a subtraction.
    #[inline(always)]
    pub(super) fn sum(left: u8, right: u8, carry: u8, subtracts: bool) -> (u8, u8) {
        let (left, right, carry) = (usize::from(left), usize::from(right), usize::from(carry));
        let sum =
            if subtracts { left.wrapping_sub(right + carry) & 0x1ff } else { left + right + carry } & 0x1ff;
        let carries = left ^ right ^ sum;
        let flags = if INTEL {
            // The 8080 subtracts by adding the complement, so its half carry is the opposite of a borrow.
            intel_flags(WITH_PARITY[sum] | (carries as u8 & H) ^ flag(H, subtracts))
        } else {
            let overflow = (carries >> 5 ^ carries >> 6) as u8 & PV;
            OF_SUM[sum] | carries as u8 & H | overflow | flag(N, subtracts)
        };
        (sum as u8, flags)
    }

    /// `add adc sub sbc and xor or cp` by number.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let logic = |result: u8, half: u8| {
            let flags = with_parity(result) | half;
            (result, if INTEL { intel_flags(flags) } else { flags })
        };
        let (result, flags) = match operation & 7 {
            0 => Self::sum(self.a, value, 0, false),
            1 => Self::sum(self.a, value, self.f & C, false),
            2 => Self::sum(self.a, value, 0, true),
            3 => Self::sum(self.a, value, self.f & C, true),
            4 => logic(self.a & value, if INTEL { (self.a | value) << 1 & H } else { H }),
            5 => logic(self.a ^ value, 0),
            6 => logic(self.a | value, 0),
            _ => (self.a, Self::sum(self.a, value, 0, true).1 & !YX | Self::copied(value)),
        };
        self.a = result;
        self.set_flags(flags);
    }

    /// The undocumented flags as a copy of `value`.
    #[inline(always)]
    fn copied(value: u8) -> u8 {
        if INTEL { 0 } else { value & YX }
    }

    /// `inc` or `dec` of a byte.
    #[inline(always)]
    pub(super) fn step_by_one(&mut self, value: u8, down: bool) -> u8 {
        let (result, flags) = Self::sum(value, 1, 0, down);
        self.set_flags(flags & !C | self.f & C);
        result
    }

    /// `add hl,rr`.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carry) = left.overflowing_add(right);
        let others = ((left ^ right ^ sum) >> 8) as u8 & H | (sum >> 8) as u8 & YX | self.f & (S | Z | PV);
        self.set_flags(u8::from(carry) | if INTEL { self.f & !C } else { others });
        self.latch(left.wrapping_add(1));
        sum
    }

    /// `rlca rrca rla rra daa cpl scf ccf` by number.
    #[inline(always)]
    pub(super) fn on_accumulator(&mut self, operation: u8) {
        let (carry, kept) = (self.f & C, self.f & if INTEL { !C } else { S | Z | PV });
        let flags = match operation & 7 {
            4 => self.decimal_adjust(),
            5 => {
                self.a = !self.a;
                kept | carry | flag(H | N, !INTEL) | Self::copied(self.a)
            }
            6 => kept | C | Self::copied(self.q() ^ self.f | self.a),
            7 => kept | carry ^ C | flag(carry << 4, !INTEL) | Self::copied(self.q() ^ self.f | self.a),
            _ => {
                let (result, carry) = shift(operation, self.a, carry);
                self.a = result;
                kept | carry | Self::copied(result)
            }
        };
        self.set_flags(flags);
    }

    #[inline(always)]
    fn decimal_adjust(&mut self) -> u8 {
        let (old, carries) = (self.a, self.f & C != 0 || self.a > 0x99);
        let correction = flag(0x06, self.f & H != 0 || old & 0x0f > 9) | flag(0x60, carries);
        let subtracted = !INTEL && self.f & N != 0;
        self.a = if subtracted { old.wrapping_sub(correction) } else { old.wrapping_add(correction) };
        let flags = with_parity(self.a) | (old ^ self.a) & H | self.f & N | flag(C, carries);
        if INTEL { intel_flags(flags) } else { flags }
    }

    /// `nz z nc c po pe p m` by number.
    #[inline(always)]
    pub(super) fn holds(&self, condition: u8) -> bool {
        (self.f & [Z, C, PV, S][usize::from(condition >> 1 & 3)] != 0) == (condition & 1 == 1)
    }
}
