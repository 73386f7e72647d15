//! Shifts and rotations.

use super::access::sign_extend;
use super::alu::Flags;
use crate::isa::Size;

impl Flags {
    /// Shifts by up to 63 bits. `kind` is the instruction's code for it, in its two low bits.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn shift(&mut self, kind: u16, is_left: bool, size: Size, value: u32, count: u32) -> u32 {
        const ARITHMETIC: u16 = 0;
        const LOGICAL: u16 = 1;
        const THROUGH_X: u16 = 2;
        let (kind, bits, wide) = (kind & 3, size.bits(), u64::from(value));
        let signed = |value: u32| i64::from(sign_extend(value, size).cast_signed());
        let (result, carry) = match kind {
            THROUGH_X => {
                let ring = rotate(wide | u64::from(self.x) << bits, bits + 1, is_left, count % (bits + 1));
                (ring, ring >> bits)
            }
            _ if count == 0 => (wide, 0),
            ARITHMETIC | LOGICAL if is_left => (wide << count, wide << count >> bits),
            ARITHMETIC => ((signed(value) >> count) as u64, (signed(value) >> (count - 1)) as u64),
            LOGICAL => (wide >> count, wide >> (count - 1)),
            _ => {
                let ring = rotate(wide, bits, is_left, count & (bits - 1));
                (ring, if is_left { ring } else { ring >> (bits - 1) })
            }
        };
        let result = self.test(size, result as u32);
        self.c = carry & 1 != 0;
        if kind <= THROUGH_X && count != 0 {
            self.x = self.c;
        }
        if kind == ARITHMETIC && is_left {
            self.v = signed(value) << count.min(32) != signed(result);
        }
        result
    }
}

/// Rotates the low `bits` of a value by fewer than that, and leaves rubbish above them.
#[inline(always)]
fn rotate(value: u64, bits: u32, is_left: bool, count: u32) -> u64 {
    let left = if is_left { count } else { bits - count };
    value << left | value >> (bits - left)
}
