//! The instructions that share handlers in the fast loop.

use super::{Cpu, Kind, Op, execute};

asmlab_interpreter::handlers! {
    results: [Li Addi Addiu Add Addu Andi Xor Sll Srl Slt Sltu Slti Mul Lw Lbu]
    effects: [Sw Sb Beq Bne]
    jumps: [J Jal Jr]
    single: [
        Nop Sltiu Ori Xori Sra Sllv Srlv Srav Sub Subu And Or Nor Movz Movn Movf Movt Clz Clo
        Mult Multu Madd Maddu Msub Msubu Div Divu Mfhi Mflo Mthi Mtlo
        Lb Lh Lhu Lwl Lwr Lwc1 Ldc1 Sh Swl Swr Sc Swc1 Sdc1
        Blez Bgtz Bltz Bgez Bltzal Bgezal Bc1f Bc1t Jalr Tge Tgeu Tlt Tltu Teq Tne
        Rotr Rotrv Wsbh Seb Seh Ext Ins Lwxc1 Ldxc1 Swxc1 Sdxc1 Mfhc1 Mthc1 Cfc0 Ctc0 Cfc1 Ctc1 Rdhwr
        BigLh BigLhu BigLw BigLwc1 BigLdc1 BigSh BigSw BigSwc1 BigSdc1
        MulAlone JalrInPlace LinkAndBltz LinkAndBgez ExactSingle ExactDouble Likely
        Mfc1 Mtc1 Single Double Delayed Syscall Break Mfc0 Mtc0 Eret OddPair Illegal Absent
    ]
    families: []
}
