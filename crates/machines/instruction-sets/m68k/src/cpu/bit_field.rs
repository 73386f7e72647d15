//! The 68020's bit-field instructions, which EASy68K has as an extra.
//!
//! No 68000 has a timing for them, so they cost their accesses alone.

use super::access::Ea;
use super::{Attempt, Cpu};
use crate::isa::Size::{Byte, Long};

const TEST: u16 = 0;
const EXTRACT_UNSIGNED: u16 = 1;
const CHANGE: u16 = 2;
const EXTRACT_SIGNED: u16 = 3;
const CLEAR: u16 = 4;
const FIND_FIRST_ONE: u16 = 5;
const SET: u16 = 6;

impl Cpu {
    pub(super) fn operate_on_field(&mut self, opcode: u16) -> Attempt {
        let (ea, second) = (Ea(opcode & 0o77), self.fetch());
        let part = |bits: u32| if bits & 32 == 0 { bits & 31 } else { self.registers[bits as usize & 7] };
        let (offset, width) = (part(second >> 6), part(second).wrapping_sub(1) % 32 + 1);
        let dn = second as usize >> 12 & 7;
        // Each arm brings the field to the top of 32 bits.
        let mask = u32::MAX << (32 - width);
        if ea.is_register() {
            let old = self.registers[ea.register()].rotate_left(offset);
            if let Some(new) = self.apply_to_field(opcode, old & mask, offset, width, dn) {
                self.registers[ea.register()] = (old & !mask | new & mask).rotate_right(offset);
            }
            return Ok(());
        }
        let start = self.address(ea).wrapping_add_signed(offset.cast_signed() >> 3);
        let (bytes, below) = (0..(offset % 8 + width).div_ceil(8), 32 - offset % 8);
        let mut window = 0;
        for byte in bytes.clone() {
            window |= u64::from(self.read(start.wrapping_add(byte), Byte)?) << (56 - 8 * byte);
        }
        if let Some(new) = self.apply_to_field(opcode, (window >> below) as u32 & mask, offset, width, dn) {
            window = window & !(u64::from(mask) << below) | u64::from(new & mask) << below;
            for byte in bytes {
                self.write(start.wrapping_add(byte), Byte, (window >> (56 - 8 * byte)) as u32)?;
            }
        }
        Ok(())
    }

    /// The new field, if it changes. Both are at the top of their 32 bits.
    fn apply_to_field(&mut self, opcode: u16, field: u32, offset: u32, width: u32, dn: usize) -> Option<u32> {
        let unused = 32 - width;
        self.flags.test(Long, field);
        self.registers[dn] = match opcode >> 8 & 7 {
            TEST => return None,
            EXTRACT_UNSIGNED => field >> unused,
            EXTRACT_SIGNED => (field.cast_signed() >> unused).cast_unsigned(),
            FIND_FIRST_ONE => offset.wrapping_add(field.leading_zeros().min(width)),
            CHANGE => return Some(!field),
            CLEAR => return Some(0),
            SET => return Some(u32::MAX),
            _ => return Some(self.flags.test(Long, self.registers[dn] << unused)),
        };
        None
    }
}
