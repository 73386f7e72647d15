//! What each instruction does. The fast loop and the single step are both made from this.

use asmlab_core::Address;
use asmlab_interpreter::{Bus, Flow};

use super::access::{in_order, indexed, load_float, partial_word, store_float};
use super::{Cpu, HI, Kind, LO, Op, exact, float};

/// Executes `op`, which is of this `kind` and lies at the address `pc`.
///
/// The result is `None`, and nothing has changed, if the bus refused an access, the instruction raises
/// an exception, or it needs more of the machine than registers and memory.
#[inline(always)]
pub(crate) fn execute(cpu: &mut Cpu, bus: &mut impl Bus, kind: Kind, op: &Op, pc: Address) -> Option<Flow> {
    if matches!(kind, Kind::Delayed | Kind::Likely) {
        delayed(cpu, bus, op, pc)
    } else {
        at_once(cpu, bus, kind, op, pc, 4)
    }
}

/// A branch only notes its target, and the instruction after it goes there.
#[inline(never)]
fn delayed(cpu: &mut Cpu, bus: &mut impl Bus, op: &Op, pc: Address) -> Option<Flow> {
    let has_slot = op.kind == Kind::Delayed;
    Some(match at_once(cpu, bus, op.action, op, pc, if has_slot { 8 } else { 4 })? {
        Flow::Jump(target) if !has_slot => Flow::Jump(target),
        Flow::Next if op.is_likely && cpu.after_slot.is_none() => {
            Flow::Jump(cpu.text.index_of(pc.wrapping_add(8)))
        }
        // As on MARS, a second taken branch in a delay slot delays the first by one more instruction, and is itself
        // ignored.
        Flow::Jump(target) => {
            cpu.after_slot.get_or_insert(target);
            Flow::Next
        }
        Flow::Next => cpu.after_slot.take().map_or(Flow::Next, Flow::Jump),
    })
}

/// A call returns to `return_distance` bytes after itself.
#[inline(always)]
fn at_once(
    cpu: &mut Cpu,
    bus: &mut impl Bus,
    kind: Kind,
    op: &Op,
    pc: Address,
    return_distance: u32,
) -> Option<Flow> {
    use Kind::*;
    const NEXT: Option<Flow> = Some(Flow::Next);
    let (a, b, imm) = (cpu.get(op.rs1), cpu.get(op.rs2), op.imm);
    let (signed_a, signed_b) = (a as i32, b as i32);
    let address = a.wrapping_add(imm);
    let branch = |taken: bool| Some(if taken { Flow::Jump(imm) } else { Flow::Next });
    let link = |cpu: &mut Cpu| cpu.set(op.rd, pc.wrapping_add(return_distance));
    let trap = |raised: bool| NEXT.filter(|_| !raised);
    // A trap has either a second register or a number, and the other is 0.
    let limit = b | imm;
    let signed_product = || (i64::from(signed_a) * i64::from(signed_b)) as u64;
    let product = || u64::from(a) * u64::from(b);
    let sum = |cpu: &Cpu| u64::from(cpu.get(HI)) << 32 | u64::from(cpu.get(LO));
    let result = match kind {
        Li => imm,
        Addi => signed_a.checked_add(imm as i32)? as u32,
        Addiu => a.wrapping_add(imm),
        Slti => (signed_a < imm as i32).into(),
        Sltiu => (a < imm).into(),
        Andi => a & imm,
        Ori => a | imm,
        Xori => a ^ imm,
        Sll => b.wrapping_shl(imm),
        Srl => b.wrapping_shr(imm),
        Sra => signed_b.wrapping_shr(imm) as u32,
        Sllv => b.wrapping_shl(a),
        Srlv => b.wrapping_shr(a),
        Srav => signed_b.wrapping_shr(a) as u32,
        Add => signed_a.checked_add(signed_b)? as u32,
        Addu => a.wrapping_add(b),
        Sub => signed_a.checked_sub(signed_b)? as u32,
        Subu => a.wrapping_sub(b),
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Nor => !(a | b),
        Slt => (signed_a < signed_b).into(),
        Sltu => (a < b).into(),
        Rotr => b.rotate_right(imm),
        Rotrv => b.rotate_right(a),
        Wsbh => b.swap_bytes().rotate_right(16),
        Seb => b as i8 as u32,
        Seh => b as i16 as u32,
        Ext => (a & imm).wrapping_shr(op.flag.into()),
        Ins => cpu.get(op.rd) & !imm | a.wrapping_shl(op.flag.into()) & imm,
        Clz => a.leading_zeros(),
        Clo => a.leading_ones(),
        Movz if b == 0 => a,
        Movn if b != 0 => a,
        Movf if !cpu.flag(op.flag) => a,
        Movt if cpu.flag(op.flag) => a,
        Nop | Movz | Movn | Movf | Movt => return NEXT,

        Mul => {
            set_hi_lo(cpu, signed_product());
            signed_product() as u32
        }
        MulAlone => a.wrapping_mul(b),
        Mult => return set_hi_lo(cpu, signed_product()),
        Multu => return set_hi_lo(cpu, product()),
        Madd => return set_hi_lo(cpu, sum(cpu).wrapping_add(signed_product())),
        Maddu => return set_hi_lo(cpu, sum(cpu).wrapping_add(product())),
        Msub => return set_hi_lo(cpu, sum(cpu).wrapping_sub(signed_product())),
        Msubu => return set_hi_lo(cpu, sum(cpu).wrapping_sub(product())),
        Div | Divu if b == 0 => return NEXT,
        Div => {
            let (quotient, remainder) = (signed_a.wrapping_div(signed_b), signed_a.wrapping_rem(signed_b));
            return set_hi_lo(cpu, (remainder as u64) << 32 | u64::from(quotient as u32));
        }
        Divu => return set_hi_lo(cpu, u64::from(a % b) << 32 | u64::from(a / b)),
        Mfhi => cpu.get(HI),
        Mflo => cpu.get(LO),
        Mthi | Mtlo => {
            cpu.set(if kind == Mthi { HI } else { LO }, a);
            return NEXT;
        }

        Lb => bus.load(address, 1)? as i8 as u32,
        Lbu => bus.load(address, 1)? as u32,
        Lh => bus.load(address, 2)? as i16 as u32,
        Lhu => bus.load(address, 2)? as u32,
        Lw => bus.load(address, 4)? as u32,
        Lwl | Lwr => {
            let mut bytes = cpu.get(op.rd).to_le_bytes();
            for (index, address) in partial_word(address, kind == Lwl, op) {
                bytes[index] = bus.load(address, 1)? as u8;
            }
            u32::from_le_bytes(bytes)
        }
        Sb => return bus.store(address, 1, b.into()).and(NEXT),
        Sh => return bus.store(address, 2, b.into()).and(NEXT),
        Sw => return bus.store(address, 4, b.into()).and(NEXT),
        Swl | Swr => {
            let mut bytes = partial_word(address, kind == Swl, op);
            return bytes
                .try_for_each(|(index, address)| bus.store(address, 1, b.to_le_bytes()[index].into()))
                .and(NEXT);
        }
        Sc => {
            bus.store(address, 4, in_order(b.into(), 4, op.is_big_endian))?;
            cpu.set(op.rs2, (op.rs2 != 0).into());
            return NEXT;
        }
        BigLh => (bus.load(address, 2)? as i16).swap_bytes() as u32,
        BigLhu => (bus.load(address, 2)? as u16).swap_bytes().into(),
        BigLw => (bus.load(address, 4)? as u32).swap_bytes(),
        BigSh => return bus.store(address, 2, (b as u16).swap_bytes().into()).and(NEXT),
        BigSw => return bus.store(address, 4, b.swap_bytes().into()).and(NEXT),
        Lwc1 | BigLwc1 => return load_float::<4>(cpu, bus, op.rs2, address, kind == BigLwc1),
        Ldc1 | BigLdc1 => return load_float::<8>(cpu, bus, op.rs2, address, kind == BigLdc1),
        Swc1 | BigSwc1 => return store_float::<4>(cpu, bus, op.rs2, address, kind == BigSwc1),
        Sdc1 | BigSdc1 => return store_float::<8>(cpu, bus, op.rs2, address, kind == BigSdc1),
        Lwxc1 | Ldxc1 | Swxc1 | Sdxc1 => return indexed(cpu, bus, op),

        Beq => return branch(a == b),
        Bne => return branch(a != b),
        Blez => return branch(signed_a <= 0),
        Bgtz => return branch(signed_a > 0),
        Bltz => return branch(signed_a < 0),
        Bgez => return branch(signed_a >= 0),
        Bc1f => return branch(!cpu.flag(op.flag)),
        Bc1t => return branch(cpu.flag(op.flag)),
        J => return branch(true),
        // MARS, unlike the hardware, links only when the branch is taken.
        Bltzal if signed_a >= 0 => return NEXT,
        Bgezal if signed_a < 0 => return NEXT,
        Jal | Bltzal | Bgezal => {
            link(cpu);
            return branch(true);
        }
        LinkAndBltz | LinkAndBgez => {
            link(cpu);
            return branch((signed_a < 0) == (kind == LinkAndBltz));
        }
        Jr | Jalr | JalrInPlace => {
            if kind != Jr {
                link(cpu);
            }
            cpu.last_indirect_jump = pc;
            // MARS reads the target after it has linked.
            return Some(Flow::Jump(cpu.text.index_of(if kind == Jalr { cpu.get(op.rs1) } else { a })));
        }

        Tge => return trap(signed_a >= limit as i32),
        Tgeu => return trap(a >= limit),
        Tlt => return trap(signed_a < limit as i32),
        Tltu => return trap(a < limit),
        Teq => return trap(a == limit),
        Tne => return trap(a != limit),

        Mfc1 => cpu.f[usize::from(op.rs1)],
        Mtc1 => {
            cpu.f[usize::from(op.rs1)] = b;
            return NEXT;
        }
        Single => {
            float::execute::<f32>(cpu, op);
            return NEXT;
        }
        Double => {
            float::execute::<f64>(cpu, op);
            return NEXT;
        }
        ExactSingle => return exact::execute::<f32>(cpu, op).and(NEXT),
        ExactDouble => return exact::execute::<f64>(cpu, op).and(NEXT),
        Cfc0 => cpu.spare_controls[0][usize::from(op.rs1 & 31)],
        Ctc0 => {
            cpu.spare_controls[0][usize::from(op.rs1 & 31)] = b;
            return NEXT;
        }
        Cfc1 => cpu.control(op.rs1),
        Ctc1 => return cpu.set_control(op.rs1, b).and(NEXT),
        Rdhwr => cpu.hardware_register(op.rs1)?,
        // Decoding has made these two into `Mfc1` and `Mtc1`.
        Mfhc1 | Mthc1 => return None,
        Delayed | Likely | Syscall | Break | Mfc0 | Mtc0 | Eret | OddPair | Illegal | Absent => return None,
    };
    cpu.set(op.rd, result);
    NEXT
}

#[inline(always)]
fn set_hi_lo(cpu: &mut Cpu, both: u64) -> Option<Flow> {
    cpu.set(HI, (both >> 32) as u32);
    cpu.set(LO, both as u32);
    Some(Flow::Next)
}

/// Whether `op` would leave its result registers as they are, because its condition does not hold.
#[inline]
pub(crate) fn does_nothing(cpu: &Cpu, op: &Op) -> bool {
    use super::FloatOp as F;
    use Kind::*;
    let (a, b) = (cpu.get(op.rs1) as i32, cpu.get(op.rs2));
    match (op.action, op.float) {
        (Movz, _) | (Single | Double, F::Movz) => b != 0,
        (Movn | Div | Divu, _) | (Single | Double, F::Movn) => b == 0,
        (Movf, _) | (Single | Double, F::Movf) => cpu.flag(op.flag),
        (Movt, _) | (Single | Double, F::Movt) => !cpu.flag(op.flag),
        (Bltzal, _) => a >= 0,
        (Bgezal, _) => a < 0,
        _ => false,
    }
}
