//! What the commonest instructions do. A handler returns `None` to leave its instruction to `execute`.

use super::operands::*;
use crate::cpu::access::{Ea, sign_extend};
use crate::cpu::alu::Flags;
use crate::cpu::moves::set_bits;
use crate::cpu::{A0, SP};
use crate::isa::Size;

/// The operations.
pub(super) const ADD: u8 = 0;
pub(super) const SUBTRACT: u8 = 1;
pub(super) const AND: u8 = 2;
pub(super) const OR: u8 = 3;
pub(super) const EOR: u8 = 4;
pub(super) const COMPARE: u8 = 5;
pub(super) const MOVE: u8 = 6;

#[inline(always)]
fn operate<const OPERATION: u8, const SIZE: u8>(flags: &mut Flags, left: u32, right: u32) -> u32 {
    match OPERATION {
        ADD => flags.add(size(SIZE), left, right),
        SUBTRACT => flags.subtract(size(SIZE), left, right),
        AND => flags.test(size(SIZE), left & right),
        OR => flags.test(size(SIZE), left | right),
        EOR => flags.test(size(SIZE), left ^ right),
        _ => {
            flags.compare(size(SIZE), left, right);
            left
        }
    }
}

/// The conditions come in pairs, of which the second is the opposite.
#[inline(always)]
fn holds<const CONDITION: u8>(Flags { n, z, v, c, .. }: Flags) -> bool {
    [true, !(c | z), !c, !z, !v, !n, n == v, (n == v) & !z][usize::from(CONDITION / 2)]
        == (CONDITION & 1 == 0)
}

#[inline(always)]
fn target<const SIZE: u8>(run: &Run) -> u32 {
    run.pc.wrapping_add(if SIZE == BYTE { sign_extend(run.opcode.into(), Size::Byte) } else { run.peek() })
}

#[inline(always)]
fn if_long<const SIZE: u8>(cycles: u32) -> u32 {
    if SIZE == LONG { cycles } else { 0 }
}

#[inline(always)]
fn is_memory(mode: u8) -> bool {
    mode != REGISTER && mode != IMMEDIATE
}

#[inline(always)]
pub(super) fn move_any<const SIZE: u8, const FROM: u8, const TO: u8>(run: &mut Run) -> Option<()> {
    let (source, before) = (run.ea().base(), run.cpu.registers[run.ea().base()]);
    let value = run.load::<SIZE, FROM>()?;
    if TO == REGISTER {
        run.cpu.set_low(run.high(), size(SIZE), value);
    } else {
        let located = run.locate::<SIZE, TO>(Ea(run.high() as u16));
        if run.write::<SIZE>(located.address, value).is_none() {
            run.cpu.registers[source] = before;
            return None;
        }
        run.settle(located);
    }
    run.cpu.flags.test(size(SIZE), value);
    Some(())
}

/// `<ea>,Dn`.
#[inline(always)]
pub(super) fn into_register<const OPERATION: u8, const SIZE: u8, const MODE: u8>(
    run: &mut Run,
) -> Option<()> {
    let value = run.load::<SIZE, MODE>()?;
    let result = operate::<OPERATION, SIZE>(
        &mut run.cpu.flags,
        run.cpu.registers[usize::from(run.opcode >> 9 & 7)],
        value,
    );
    if OPERATION != COMPARE {
        run.cpu.set_low(run.high(), size(SIZE), result);
    }
    run.cycles += if_long::<SIZE>(if OPERATION == COMPARE || is_memory(MODE) { 2 } else { 4 });
    Some(())
}

/// `<ea>,An`.
#[inline(always)]
pub(super) fn into_address<const OPERATION: u8, const SIZE: u8, const MODE: u8>(run: &mut Run) -> Option<()> {
    let (value, to) = (sign_extend(run.load::<SIZE, MODE>()?, size(SIZE)), A0 + run.high());
    let (old, idle) = (run.cpu.registers[to], if SIZE == LONG && is_memory(MODE) { 2 } else { 4 });
    (run.cpu.registers[to], run.cycles) = match OPERATION {
        ADD => (old.wrapping_add(value), run.cycles + idle),
        SUBTRACT => (old.wrapping_sub(value), run.cycles + idle),
        COMPARE => (operate::<COMPARE, LONG>(&mut run.cpu.flags, old, value), run.cycles + 2),
        _ => (value, run.cycles),
    };
    Some(())
}

/// `Dn,<ea>`.
#[inline(always)]
pub(super) fn from_register<const OPERATION: u8, const SIZE: u8, const MODE: u8>(
    run: &mut Run,
) -> Option<()> {
    let value = run.cpu.registers[run.high()];
    run.modify::<SIZE, MODE>(if_long::<SIZE>(4), |flags, old| operate::<OPERATION, SIZE>(flags, old, value))
}

/// `#n,<ea>`.
#[inline(always)]
pub(super) fn from_immediate<const OPERATION: u8, const SIZE: u8, const MODE: u8>(
    run: &mut Run,
) -> Option<()> {
    let value = run.immediate::<SIZE>();
    if OPERATION != COMPARE {
        return run.modify::<SIZE, MODE>(if_long::<SIZE>(4), |flags, old| {
            operate::<OPERATION, SIZE>(flags, old, value)
        });
    }
    let old = run.load::<SIZE, MODE>()?;
    run.cpu.flags.compare(size(SIZE), old, value);
    run.cycles += if MODE == REGISTER { if_long::<SIZE>(2) } else { 0 };
    Some(())
}

#[inline(always)]
pub(super) fn from_quick<const OPERATION: u8, const SIZE: u8, const MODE: u8>(run: &mut Run) -> Option<()> {
    let value = run.quick();
    run.modify::<SIZE, MODE>(if_long::<SIZE>(4), |flags, old| operate::<OPERATION, SIZE>(flags, old, value))
}

#[inline(always)]
pub(super) fn quick_into_address(run: &mut Run) -> Option<()> {
    let step = if run.opcode & 0x100 == 0 { run.quick() } else { run.quick().wrapping_neg() };
    run.cpu.advance(run.ea().base(), step);
    run.cycles += 4;
    Some(())
}

/// `tst` as a comparison, `clr` as `and`, `not` as `eor`, and `neg`.
#[inline(always)]
pub(super) fn unary<const OPERATION: u8, const SIZE: u8, const MODE: u8>(run: &mut Run) -> Option<()> {
    if OPERATION == COMPARE {
        let value = run.load::<SIZE, MODE>()?;
        run.cpu.flags.test(size(SIZE), value);
        return Some(());
    }
    run.modify::<SIZE, MODE>(if_long::<SIZE>(2), |flags, old| match OPERATION {
        AND => flags.test(size(SIZE), 0),
        EOR => flags.test(size(SIZE), !old),
        _ => flags.subtract(size(SIZE), 0, old),
    })
}

#[inline(always)]
pub(super) fn move_quick(run: &mut Run) -> Option<()> {
    run.cpu.registers[run.high()] =
        run.cpu.flags.test(Size::Long, sign_extend(run.opcode.into(), Size::Byte));
    Some(())
}

#[inline(always)]
pub(super) fn swap(run: &mut Run) -> Option<()> {
    let register = &mut run.cpu.registers[usize::from(run.opcode & 7)];
    *register = run.cpu.flags.test(Size::Long, register.rotate_left(16));
    Some(())
}

#[inline(always)]
pub(super) fn extend<const SIZE: u8>(run: &mut Run) -> Option<()> {
    let register = usize::from(run.opcode & 7);
    let value = run.cpu.flags.test(size(SIZE), sign_extend(run.cpu.registers[register], size(SIZE - 1)));
    run.cpu.set_low(register, size(SIZE), value);
    Some(())
}

/// `KIND` is the code of the shift, with 4 added if it goes left.
#[inline(always)]
pub(super) fn shift<const KIND: u8, const SIZE: u8, const IS_COUNTED: u8>(run: &mut Run) -> Option<()> {
    let count = if IS_COUNTED == 0 { run.quick() } else { run.cpu.registers[run.high()] & 63 };
    let register = usize::from(run.opcode & 7);
    let value = run.cpu.registers[register] & size(SIZE).mask();
    let result = run.cpu.flags.shift((KIND & 3).into(), KIND & 4 != 0, size(SIZE), value, count);
    run.cpu.set_low(register, size(SIZE), result);
    run.cycles += 2 + if_long::<SIZE>(2) + 2 * count;
    Some(())
}

#[inline(always)]
pub(super) fn multiply<const MODE: u8>(run: &mut Run) -> Option<()> {
    let factor = run.load::<WORD, MODE>()?;
    run.cycles += run.cpu.multiply_by(factor, run.high(), run.opcode & 0x100 != 0);
    Some(())
}

#[inline(always)]
pub(super) fn test_bit<const SIZE: u8, const MODE: u8>(run: &mut Run) -> Option<()> {
    let number = if run.opcode & 0x100 == 0 { run.fetch() } else { run.cpu.registers[run.high()] };
    run.cpu.flags.z = run.load::<SIZE, MODE>()? >> (number & (size(SIZE).bits() - 1)) & 1 == 0;
    run.cycles += if is_memory(MODE) { 0 } else { 2 };
    Some(())
}

#[inline(always)]
pub(super) fn load_address<const MODE: u8>(run: &mut Run) -> Option<()> {
    run.cpu.registers[A0 + run.high()] = run.locate::<LONG, MODE>(run.ea()).address;
    run.cycles += if run.ea().is_indexed() { 2 } else { 0 };
    Some(())
}

#[inline(always)]
pub(super) fn branch<const CONDITION: u8, const SIZE: u8>(run: &mut Run) -> Option<()> {
    if holds::<CONDITION>(run.cpu.flags) {
        run.cycles += 2;
        return run.jump(target::<SIZE>(run));
    } else if SIZE == WORD {
        run.fetch();
    }
    run.cycles += 4;
    Some(())
}

#[inline(always)]
pub(super) fn branch_to_subroutine<const SIZE: u8>(run: &mut Run) -> Option<()> {
    let next = run.pc.wrapping_add(if SIZE == WORD { 2 } else { 0 });
    run.cycles += 2;
    run.jump(target::<SIZE>(run))?;
    run.push(next)
}

#[inline(always)]
pub(super) fn count_and_branch<const CONDITION: u8>(run: &mut Run) -> Option<()> {
    let register = usize::from(run.opcode & 7);
    if holds::<CONDITION>(run.cpu.flags) {
        run.cycles += 8;
        return Some(());
    }
    let count = run.cpu.registers[register] as u16;
    run.cycles += 2;
    run.jump(target::<WORD>(run))?;
    run.cpu.set_low(register, Size::Word, count.wrapping_sub(1).into());
    if count == 0 {
        std::hint::cold_path();
        (run.has_jumped, run.cycles) = (false, run.cycles + 4);
    }
    Some(())
}

/// `jmp` or `jsr`.
#[inline(always)]
pub(super) fn jump<const MODE: u8>(run: &mut Run) -> Option<()> {
    let target = run.locate::<LONG, MODE>(run.ea()).address;
    run.cycles -= run.ea().cycles_from_queue();
    let next = run.pc;
    run.jump(target)?;
    if run.opcode & 0x40 == 0 { run.push(next) } else { Some(()) }
}

#[inline(always)]
pub(super) fn return_from_subroutine(run: &mut Run) -> Option<()> {
    let target = run.read::<LONG>(run.cpu.registers[SP])?;
    run.jump(target)?;
    run.cpu.advance(SP, 4);
    Some(())
}

#[inline(always)]
pub(super) fn link(run: &mut Run) -> Option<()> {
    let (frame_size, register) = (run.fetch(), run.ea().base());
    run.push(run.cpu.registers[register])?;
    run.cpu.registers[register] = run.cpu.registers[SP];
    run.cpu.advance(SP, frame_size);
    Some(())
}

#[inline(always)]
pub(super) fn unlink(run: &mut Run) -> Option<()> {
    let (register, frame) = (run.ea().base(), run.cpu.registers[run.ea().base()]);
    let saved = run.read::<LONG>(frame)?;
    run.cpu.registers[SP] = frame.wrapping_add(4);
    run.cpu.registers[register] = saved;
    Some(())
}

/// `movem.l registers,-(An)`.
#[inline(always)]
pub(super) fn push_multiple(run: &mut Run) -> Option<()> {
    let (list, base) = (run.fetch() as u16, run.ea().base());
    let address = run.cpu.registers[base].wrapping_sub(4 * list.count_ones());
    let bytes =
        run.cpu.memory.stretch_mut(address, 4 * list.count_ones() as usize).filter(|_| address & 1 == 0)?;
    for (bytes, bit) in bytes.as_chunks_mut().0.iter_mut().rev().zip(set_bits(list.into())) {
        *bytes = run.cpu.registers[15 - bit].to_be_bytes();
    }
    (run.cpu.registers[base], run.cycles) = (address, run.cycles + 8 * list.count_ones());
    Some(())
}

/// `movem.l (An)+,registers`.
#[inline(always)]
pub(super) fn pop_multiple(run: &mut Run) -> Option<()> {
    let (list, base) = (run.fetch() as u16, run.ea().base());
    let address = run.cpu.registers[base];
    let bytes =
        run.cpu.memory.stretch(address, 4 * list.count_ones() as usize).filter(|_| address & 1 == 0)?;
    for (bytes, register) in bytes.as_chunks().0.iter().zip(set_bits(list.into())) {
        run.cpu.registers[register] = u32::from_be_bytes(*bytes);
    }
    run.cpu.registers[base] = address.wrapping_add(4 * list.count_ones());
    run.cycles += 4 + 8 * list.count_ones();
    Some(())
}
