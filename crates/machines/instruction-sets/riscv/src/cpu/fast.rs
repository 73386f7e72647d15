//! The instructions that have handlers of their own in the fast loop, and those that share them.

use super::{Cpu, DISCARD, FloatOp, Kind, Op, execute};
use crate::isa::registers::DYNAMIC_ROUNDING;

asmlab_interpreter::handlers! {
    results: [Li Mv AddiW AddW SubW MulW SlliW SrliW Andi And Or Xor Lw Lbu Addi Add Slli Ld]
    effects: [Sw Sb Sd Beq Bne Blt Bge Bltu Bgeu]
    jumps: [Jal J Jalr Jr]
    single: [
        Nop Auipc Slti Sltiu Xori Ori Srli Srai SraiW Sub Sll Srl Sra Slt Sltu SllW SrlW SraW
        Mul Mulh Mulhsu Mulhu Div Divu Rem Remu MulhW MulhsuW MulhuW DivW DivuW RemW RemuW
        Lb Lh Lhu Lwu Flw Fld Sh Fsw Fsd Single Double
        AddS SubS MulS MulAddS LessS AddD SubD MulD MulAddD LessD
        Atomic AtomicW Ecall Ebreak Uret Mret Wfi CsrWrite CsrSet CsrClear Illegal Absent
    ]
    families: [[AddS SubS MulS LessS Flw] [AddD SubD MulD LessD Fld]]
}

impl Op {
    /// The same operands with the narrowest kind that does the same. That kind may decline a rare case.
    pub(super) fn specialised(&self) -> Self {
        use Kind::*;
        let kind = match (self.kind, self.float) {
            (Addi | AddiW, _) if self.rs1 == 0 => Li,
            (Add, _) if self.rs1 == 0 => Mv,
            (Jal, _) if self.rd == DISCARD => J,
            (Jalr, _) if self.rd == DISCARD => Jr,
            (Single | Double, _) if !self.may_round_to_nearest() => self.kind,
            (Single, FloatOp::Add) => AddS,
            (Single, FloatOp::Sub) => SubS,
            (Single, FloatOp::Mul) => MulS,
            (Single, FloatOp::MulAdd) => MulAddS,
            (Single, FloatOp::Less) => LessS,
            (Double, FloatOp::Add) => AddD,
            (Double, FloatOp::Sub) => SubD,
            (Double, FloatOp::Mul) => MulD,
            (Double, FloatOp::MulAdd) => MulAddD,
            (Double, FloatOp::Less) => LessD,
            _ => self.kind,
        };
        Self { kind, ..*self }
    }

    /// Whether a float instruction rounds to nearest, or as `fcsr` says.
    #[inline(always)]
    pub(super) fn may_round_to_nearest(&self) -> bool {
        self.imm == 0 || self.imm == DYNAMIC_ROUNDING.into()
    }
}
