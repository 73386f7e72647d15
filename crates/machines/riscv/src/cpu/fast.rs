//! The instructions that share handlers in the fast loop.

use super::{Cpu, Kind, Op, execute};

asmlab_mars::handlers! {
    results: [Li AddiW AddW SubW MulW SlliW SrliW Andi And Or Xor Lw Lbu Addi Add Slli Ld]
    effects: [Sw Sb Sd Beq Bne Blt Bge Bltu Bgeu]
    jumps: [Jal Jalr]
    single: [
        Nop Auipc Slti Sltiu Xori Ori Srli Srai SraiW Sub Sll Srl Sra Slt Sltu SllW SrlW SraW
        Mul Mulh Mulhsu Mulhu Div Divu Rem Remu MulhW MulhsuW MulhuW DivW DivuW RemW RemuW
        Lb Lh Lhu Lwu Flw Fld Sh Fsw Fsd Single Double
        Ecall Ebreak Uret Wfi CsrWrite CsrSet CsrClear Illegal Absent
    ]
}
