//! Accesses to floats and to parts of words, in either byte order. The bus is always little-endian.

use asmlab_interpreter::{Bus, Flow};

use super::{Cpu, Kind, Op};

/// A value of `size` bytes as the bus has it, or the other way.
#[inline(always)]
pub(crate) fn in_order(value: u64, size: usize, is_big_endian: bool) -> u64 {
    if is_big_endian { value.swap_bytes() >> (64 - 8 * size) } else { value }
}

/// The bus asks of a double only that its words are aligned.
#[inline(always)]
fn aligned<const SIZE: usize>(address: u32) -> Option<u32> {
    (SIZE < 8 || address.is_multiple_of(8)).then_some(address)
}

#[inline(always)]
pub(super) fn load_float<const SIZE: usize>(
    cpu: &mut Cpu,
    bus: &mut impl Bus,
    register: u8,
    address: u32,
    is_big_endian: bool,
) -> Option<Flow> {
    let bits = in_order(bus.load(aligned::<SIZE>(address)?, SIZE)?, SIZE, is_big_endian);
    if SIZE == 8 {
        cpu.set_pair(register, bits)
    } else {
        cpu.f[usize::from(register)] = bits as u32
    }
    Some(Flow::Next)
}

#[inline(always)]
pub(super) fn store_float<const SIZE: usize>(
    cpu: &Cpu,
    bus: &mut impl Bus,
    register: u8,
    address: u32,
    is_big_endian: bool,
) -> Option<Flow> {
    let bits = if SIZE == 8 { cpu.pair(register) } else { cpu.f[usize::from(register)].into() };
    bus.store(aligned::<SIZE>(address)?, SIZE, in_order(bits, SIZE, is_big_endian)).and(Some(Flow::Next))
}

/// A float at the sum of two registers. A store has its source in `imm`.
#[inline(never)]
pub(super) fn indexed(cpu: &mut Cpu, bus: &mut impl Bus, op: &Op) -> Option<Flow> {
    let address = cpu.get(op.rs1).wrapping_add(cpu.get(op.rs2));
    match op.action {
        Kind::Lwxc1 => load_float::<4>(cpu, bus, op.rd, address, op.is_big_endian),
        Kind::Ldxc1 => load_float::<8>(cpu, bus, op.rd, address, op.is_big_endian),
        Kind::Swxc1 => store_float::<4>(cpu, bus, op.imm as u8, address, op.is_big_endian),
        _ => store_float::<8>(cpu, bus, op.imm as u8, address, op.is_big_endian),
    }
}

/// The bytes from `address` to the start or the end of its word: each one's index in the register, and its address.
pub(super) fn partial_word(address: u32, is_left: bool, op: &Op) -> impl Iterator<Item = (usize, u32)> {
    // In the other byte order each word is mirrored.
    let mirror = if op.is_big_endian { 3 } else { 0 };
    let address = address ^ mirror;
    let last = if is_left { address % 4 } else { 3 - address % 4 };
    (0..last + 1).map(move |step| {
        if is_left {
            (3 - step as usize, (address - step) ^ mirror)
        } else {
            (step as usize, (address + step) ^ mirror)
        }
    })
}
