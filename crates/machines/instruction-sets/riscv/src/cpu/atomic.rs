//! The atomic instructions. With one processor, only another `sc` or a trap spoils a reservation.

use asmlab_interpreter::Bus;

use super::{Cpu, Op, extend};

// The five highest bits of an instruction, which an `Op` has in `rs3`.
pub(crate) const LOAD_RESERVED: u8 = 0b00010;
const STORE_CONDITIONAL: u8 = 0b00011;

/// `None`, and nothing has changed, if the address is not a multiple of `size` or the bus refuses.
#[inline(never)]
pub(super) fn execute(cpu: &mut Cpu, bus: &mut impl Bus, op: &Op, size: usize) -> Option<u64> {
    let sized = |value: u64| if size == 4 { extend(value as u32) } else { value };
    let (address, given) = (cpu.get(op.rs1) as u32, sized(cpu.get(op.rs2)));
    if !address.is_multiple_of(size as u32) {
        return None;
    } else if op.rs3 == STORE_CONDITIONAL {
        let is_reserved = cpu.reservation == Some(address);
        if is_reserved {
            bus.store(address, size, given)?;
        }
        cpu.reservation = None;
        return Some((!is_reserved).into());
    }
    let old = sized(bus.load(address, size)?);
    let new = match op.rs3 {
        LOAD_RESERVED => {
            cpu.reservation = Some(address);
            return Some(old);
        }
        0b00000 => old.wrapping_add(given),
        0b00001 => given,
        0b00100 => old ^ given,
        0b01000 => old | given,
        0b01100 => old & given,
        0b10000 => old.cast_signed().min(given.cast_signed()).cast_unsigned(),
        0b10100 => old.cast_signed().max(given.cast_signed()).cast_unsigned(),
        0b11000 => old.min(given),
        _ => old.max(given),
    };
    bus.store(address, size, new).map(|()| old)
}
