//! What each instruction does. The fast loop and the single step are both made from this.

use asmlab_core::Address;
use asmlab_interpreter::{Bus, Flow};

use super::float::{self, boxed};
use super::{Cpu, FloatOp, Kind, Op, atomic, extend};

/// Executes `op`, which is of this `kind` and lies at the address `pc`.
///
/// The result is `None`, and nothing has changed, if the bus refused an access, the instruction is
/// illegal, or it needs more of the machine than registers and memory.
#[inline(always)]
pub(crate) fn execute(cpu: &mut Cpu, bus: &mut impl Bus, kind: Kind, op: &Op, pc: Address) -> Option<Flow> {
    use Kind::*;
    let (a, b, imm) = (cpu.get(op.rs1), cpu.get(op.rs2), op.imm as u64);
    let (signed_a, signed_b) = (a as i64, b as i64);
    let (word_a, word_b, word_imm) = (a as u32, b as u32, imm as u32);
    // Addresses have 32 bits at both widths, as in RARS.
    let address = word_a.wrapping_add(word_imm);
    let branch = |taken: bool| Some(if taken { Flow::Jump(word_imm) } else { Flow::Next });
    let link = |cpu: &mut Cpu| cpu.set(op.rd, cpu.pointer(pc.wrapping_add(op.size.into())));
    let result = match kind {
        Li => imm,
        Mv => b,
        Auipc => u64::from(pc).wrapping_add(imm),
        Addi => a.wrapping_add(imm),
        Slti => (signed_a < imm as i64).into(),
        Sltiu => (a < imm).into(),
        Xori => a ^ imm,
        Ori => a | imm,
        Andi => a & imm,
        Slli => a.wrapping_shl(word_imm),
        Srli => a.wrapping_shr(word_imm),
        Srai => signed_a.wrapping_shr(word_imm) as u64,
        AddiW => extend(word_a.wrapping_add(word_imm)),
        SlliW => extend(word_a.wrapping_shl(word_imm)),
        SrliW => extend(word_a.wrapping_shr(word_imm)),
        SraiW => (word_a as i32).wrapping_shr(word_imm) as u64,
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Sll => a.wrapping_shl(word_b),
        Srl => a.wrapping_shr(word_b),
        Sra => signed_a.wrapping_shr(word_b) as u64,
        Slt => (signed_a < signed_b).into(),
        Sltu => (a < b).into(),
        Xor => a ^ b,
        Or => a | b,
        And => a & b,
        AddW => extend(word_a.wrapping_add(word_b)),
        SubW => extend(word_a.wrapping_sub(word_b)),
        SllW => extend(word_a.wrapping_shl(word_b)),
        SrlW => extend(word_a.wrapping_shr(word_b)),
        SraW => (word_a as i32).wrapping_shr(word_b) as u64,

        Mul => a.wrapping_mul(b),
        Mulh => ((i128::from(signed_a) * i128::from(signed_b)) >> 64) as u64,
        Mulhsu => ((i128::from(signed_a) * i128::from(b)) >> 64) as u64,
        Mulhu => ((u128::from(a) * u128::from(b)) >> 64) as u64,
        MulW => extend(word_a.wrapping_mul(word_b)),
        MulhW => (signed_a.wrapping_mul(signed_b) >> 32) as u64,
        MulhsuW => (signed_a.wrapping_mul(word_b.into()) >> 32) as u64,
        MulhuW => extend(((u64::from(word_a) * u64::from(word_b)) >> 32) as u32),
        Div if b == 0 => u64::MAX,
        Div => signed_a.wrapping_div(signed_b) as u64,
        Divu => a.checked_div(b).unwrap_or(u64::MAX),
        Rem if b == 0 => a,
        Rem => signed_a.wrapping_rem(signed_b) as u64,
        Remu => a.checked_rem(b).unwrap_or(a),
        DivW if word_b == 0 => u64::MAX,
        DivW => (word_a as i32).wrapping_div(word_b as i32) as u64,
        DivuW => extend(word_a.checked_div(word_b).unwrap_or(u32::MAX)),
        RemW if word_b == 0 => extend(word_a),
        RemW => (word_a as i32).wrapping_rem(word_b as i32) as u64,
        RemuW => extend(word_a.checked_rem(word_b).unwrap_or(word_a)),

        Lb => bus.load(address, 1)? as i8 as u64,
        Lh => bus.load(address, 2)? as i16 as u64,
        Lw => bus.load(address, 4)? as i32 as u64,
        Ld => bus.load(address, 8)?,
        Lbu => bus.load(address, 1)?,
        Lhu => bus.load(address, 2)?,
        Lwu => bus.load(address, 4)?,
        AtomicW => atomic::execute(cpu, bus, op, 4)?,
        Atomic => atomic::execute(cpu, bus, op, 8)?,
        Flw | Fld => {
            cpu.f[usize::from(op.rd)] =
                if kind == Flw { boxed(bus.load(address, 4)? as u32) } else { bus.load(address, 8)? };
            return Some(Flow::Next);
        }
        Sb => return bus.store(address, 1, b).map(|()| Flow::Next),
        Sh => return bus.store(address, 2, b).map(|()| Flow::Next),
        Sw => return bus.store(address, 4, b).map(|()| Flow::Next),
        Sd => return bus.store(address, 8, b).map(|()| Flow::Next),
        Fsw => return bus.store(address, 4, cpu.f[usize::from(op.rs2)]).map(|()| Flow::Next),
        Fsd => return bus.store(address, 8, cpu.f[usize::from(op.rs2)]).map(|()| Flow::Next),

        Beq => return branch(a == b),
        Bne => return branch(a != b),
        Blt => return branch(signed_a < signed_b),
        Bge => return branch(signed_a >= signed_b),
        Bltu => return branch(a < b),
        Bgeu => return branch(a >= b),
        Jal => {
            link(cpu);
            return branch(true);
        }
        J => return branch(true),
        Jalr | Jr => {
            if kind == Jalr {
                link(cpu);
            }
            cpu.last_indirect_jump = pc;
            return Some(Flow::Jump(cpu.text.index_of(address & !1)));
        }

        Nop => return Some(Flow::Next),
        Single => return float::execute::<f32>(cpu, op).map(|()| Flow::Next),
        Double => return float::execute::<f64>(cpu, op).map(|()| Flow::Next),
        AddS => return float::ordinary::<f32>(cpu, op, FloatOp::Add).map(|()| Flow::Next),
        SubS => return float::ordinary::<f32>(cpu, op, FloatOp::Sub).map(|()| Flow::Next),
        MulS => return float::ordinary::<f32>(cpu, op, FloatOp::Mul).map(|()| Flow::Next),
        MulAddS => return float::ordinary::<f32>(cpu, op, FloatOp::MulAdd).map(|()| Flow::Next),
        LessS => return float::ordinary::<f32>(cpu, op, FloatOp::Less).map(|()| Flow::Next),
        AddD => return float::ordinary::<f64>(cpu, op, FloatOp::Add).map(|()| Flow::Next),
        SubD => return float::ordinary::<f64>(cpu, op, FloatOp::Sub).map(|()| Flow::Next),
        MulD => return float::ordinary::<f64>(cpu, op, FloatOp::Mul).map(|()| Flow::Next),
        MulAddD => return float::ordinary::<f64>(cpu, op, FloatOp::MulAdd).map(|()| Flow::Next),
        LessD => return float::ordinary::<f64>(cpu, op, FloatOp::Less).map(|()| Flow::Next),
        Ecall | Ebreak | Uret | Mret | Wfi | CsrWrite | CsrSet | CsrClear | Illegal | Absent => return None,
    };
    cpu.set(op.rd, result);
    Some(Flow::Next)
}
