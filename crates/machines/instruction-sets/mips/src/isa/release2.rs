//! What MIPS32 release 2 and SPIM have besides the instructions of MARS.

use super::Instruction;
use super::Slot::*;
use super::table::row;
use crate::cpu::FloatOp as F;
use crate::cpu::Kind::*;

impl Instruction {
    const fn likely(self) -> Self {
        Self { is_likely: true, ..self }
    }
}

#[rustfmt::skip]
pub(super) static OTHERS: &[Instruction] = &[
    // Bits and bytes
    row("rotr", &[Rd, Rt, Shift], 0x0020_0002, Rotr, "rotate right"),
    row("rotrv", &[Rd, Rt, Rs], 0x0000_0046, Rotrv, "rotate right, by the low 5 bits of rs"),
    row("ext", &[ToRt, Rs, Shift, Size], 0x7c00_0000, Ext, "take so many bits of rs, from this position up"),
    row("ins", &[ToRt, Rs, Shift, SizeByEnd], 0x7c00_0004, Ins, "replace so many bits of rd, from this position up, with the lowest of rs"),
    row("wsbh", &[Rd, Rt], 0x7c00_00a0, Wsbh, "swap the bytes within each halfword"),
    row("seb", &[Rd, Rt], 0x7c00_0420, Seb, "extend the sign of the low byte"),
    row("seh", &[Rd, Rt], 0x7c00_0620, Seh, "extend the sign of the low halfword"),

    // Branches and jumps
    row("beql", &[Rs, Rt, Branch], 0x5000_0000, Beq, "branch if rs = rt, and else skip the delay slot").likely(),
    row("bnel", &[Rs, Rt, Branch], 0x5400_0000, Bne, "branch if rs != rt, and else skip the delay slot").likely(),
    row("blezl", &[Rs, Branch], 0x5800_0000, Blez, "branch if rs <= 0, and else skip the delay slot").likely(),
    row("bgtzl", &[Rs, Branch], 0x5c00_0000, Bgtz, "branch if rs > 0, and else skip the delay slot").likely(),
    row("bltzl", &[Rs, Branch], 0x0402_0000, Bltz, "branch if rs < 0, and else skip the delay slot").likely(),
    row("bgezl", &[Rs, Branch], 0x0403_0000, Bgez, "branch if rs >= 0, and else skip the delay slot").likely(),
    row("bltzall", &[Rs, Branch], 0x0412_0000, Bltzal, "call if rs < 0, and else skip the delay slot").likely(),
    row("bgezall", &[Rs, Branch], 0x0413_0000, Bgezal, "call if rs >= 0, and else skip the delay slot").likely(),
    row("bc1fl", &[Branch], 0x4502_0000, Bc1f, "branch if flag 0 is false, and else skip the delay slot").likely(),
    row("bc1fl", &[Flag, Branch], 0x4502_0000, Bc1f, "branch if the flag is false, and else skip the delay slot").likely(),
    row("bc1tl", &[Branch], 0x4503_0000, Bc1t, "branch if flag 0 is true, and else skip the delay slot").likely(),
    row("bc1tl", &[Flag, Branch], 0x4503_0000, Bc1t, "branch if the flag is true, and else skip the delay slot").likely(),
    row("jr.hb", &[Rs], 0x0000_0408, Jr, "jump to the address in rs, and clear hazards"),
    row("jalr.hb", &[Rs], 0x0000_fc09, Jalr, "call the address in rs, and clear hazards"),
    row("jalr.hb", &[Rd, Rs], 0x0000_0409, Jalr, "the same, with the return address in rd"),

    // Traps with a code
    row("syscall", &[Code], 0x0000_000c, Syscall, "the same, with a code that is ignored"),
    row("tge", &[Rs, Rt, TrapCode], 0x0000_0030, Tge, "trap if rs >= rt, with a code"),
    row("tgeu", &[Rs, Rt, TrapCode], 0x0000_0031, Tgeu, "trap if rs >= rt, unsigned, with a code"),
    row("tlt", &[Rs, Rt, TrapCode], 0x0000_0032, Tlt, "trap if rs < rt, with a code"),
    row("tltu", &[Rs, Rt, TrapCode], 0x0000_0033, Tltu, "trap if rs < rt, unsigned, with a code"),
    row("teq", &[Rs, Rt, TrapCode], 0x0000_0034, Teq, "trap if rs = rt, with a code"),
    row("tne", &[Rs, Rt, TrapCode], 0x0000_0036, Tne, "trap if rs != rt, with a code"),

    // What only a pipeline or a cache would notice
    row("ssnop", &[], 0x0000_0040, Nop, "do nothing, for a whole cycle"),
    row("ehb", &[], 0x0000_00c0, Nop, "clear hazards, which does nothing here"),
    row("pause", &[], 0x0000_0140, Nop, "wait for a lock, which does nothing here"),
    row("sync", &[], 0x0000_000f, Nop, "order loads and stores, which does nothing here"),
    row("sync", &[Shift], 0x0000_000f, Nop, "the same, for some kinds of them"),
    row("synci", &[At], 0x041f_0000, Nop, "make written code ready to run, which does nothing here"),
    row("pref", &[Hint, At], 0xcc00_0000, Nop, "prefetch, which does nothing here"),
    row("prefx", &[IndexHint, Rt, Base], 0x4c00_000f, Nop, "prefetch, which does nothing here"),
    row("cache", &[Hint, At], 0xbc00_0000, Nop, "operate on a cache, which does nothing here"),

    // Other registers
    row("rdhwr", &[ToRt, Numbered], 0x7c00_003b, Rdhwr, "read a register of the hardware: $29 is the thread pointer"),
    row("cfc0", &[ToRt, Numbered], 0x4040_0000, Cfc0, "copy from a control register of coprocessor 0, which only SPIM has"),
    row("ctc0", &[Rt, Numbered], 0x40c0_0000, Ctc0, "copy to a control register of coprocessor 0, which only SPIM has"),
    row("cfc1", &[ToRt, Numbered], 0x4440_0000, Cfc1, "copy from a control register of the floats: $31 has the flags and the rounding mode"),
    row("ctc1", &[Rt, Numbered], 0x44c0_0000, Ctc1, "copy to a control register of the floats"),
    row("mfhc1", &[ToRt, Ds], 0x4460_0000, Mfhc1, "copy the upper half of a double to rd"),
    row("mthc1", &[Rt, Ds], 0x44e0_0000, Mthc1, "copy rt to the upper half of a double"),
    row("tlbr", &[], 0x4200_0001, Illegal, "raise an exception, as there is no TLB"),
    row("tlbwi", &[], 0x4200_0002, Illegal, "raise an exception, as there is no TLB"),
    row("tlbwr", &[], 0x4200_0006, Illegal, "raise an exception, as there is no TLB"),
    row("tlbp", &[], 0x4200_0008, Illegal, "raise an exception, as there is no TLB"),

    // Floats at a base plus an index
    row("lwxc1", &[Fd, Rt, Base], 0x4c00_0000, Lwxc1, "load a float"),
    row("ldxc1", &[Dd, Rt, Base], 0x4c00_0001, Ldxc1, "load a double"),
    row("swxc1", &[Fs, Rt, Base], 0x4c00_0008, Swxc1, "store a float"),
    row("sdxc1", &[Ds, Rt, Base], 0x4c00_0009, Sdxc1, "store a double"),

    // Arithmetic on floats
    row("recip.s", &[Fd, Fs], 0x4600_0015, Single, "divide 1 by a float").with(F::Recip),
    row("rsqrt.s", &[Fd, Fs], 0x4600_0016, Single, "divide 1 by the square root of a float").with(F::Rsqrt),
    row("madd.s", &[Fd, Fr, Fs, Ft], 0x4c00_0020, Single, "fs * ft + fr, rounded twice").with(F::MulAdd),
    row("msub.s", &[Fd, Fr, Fs, Ft], 0x4c00_0028, Single, "fs * ft - fr, rounded twice").with(F::MulSub),
    row("nmadd.s", &[Fd, Fr, Fs, Ft], 0x4c00_0030, Single, "-(fs * ft + fr), rounded twice").with(F::NegMulAdd),
    row("nmsub.s", &[Fd, Fr, Fs, Ft], 0x4c00_0038, Single, "-(fs * ft - fr), rounded twice").with(F::NegMulSub),
    row("recip.d", &[Dd, Ds], 0x4620_0015, Double, "divide 1 by a double").with(F::Recip),
    row("rsqrt.d", &[Dd, Ds], 0x4620_0016, Double, "divide 1 by the square root of a double").with(F::Rsqrt),
    row("madd.d", &[Dd, Dr, Ds, Dt], 0x4c00_0021, Double, "fs * ft + fr, rounded twice").with(F::MulAdd),
    row("msub.d", &[Dd, Dr, Ds, Dt], 0x4c00_0029, Double, "fs * ft - fr, rounded twice").with(F::MulSub),
    row("nmadd.d", &[Dd, Dr, Ds, Dt], 0x4c00_0031, Double, "-(fs * ft + fr), rounded twice").with(F::NegMulAdd),
    row("nmsub.d", &[Dd, Dr, Ds, Dt], 0x4c00_0039, Double, "-(fs * ft - fr), rounded twice").with(F::NegMulSub),
];

/// The four rows of each condition: for floats and doubles, with and without the flag's number.
macro_rules! comparisons {
    ($($name:literal $code:literal $what:literal)*) => {
        &[$(
            row(concat!("c.", $name, ".s"), &[Fs, Ft], 0x4600_0030 | $code, Single, concat!("set flag 0 to ", $what)).with(F::Compare),
            row(concat!("c.", $name, ".s"), &[ToFlag, Fs, Ft], 0x4600_0030 | $code, Single, concat!("set the flag to ", $what)).with(F::Compare),
            row(concat!("c.", $name, ".d"), &[Ds, Dt], 0x4620_0030 | $code, Double, concat!("set flag 0 to ", $what)).with(F::Compare),
            row(concat!("c.", $name, ".d"), &[ToFlag, Ds, Dt], 0x4620_0030 | $code, Double, concat!("set the flag to ", $what)).with(F::Compare),
        )*]
    };
}

pub(super) static COMPARISONS: &[Instruction] = comparisons! {
    "f" 0 "0"
    "un" 1 "whether fs or ft is NaN"
    "ueq" 3 "whether fs = ft, or one is NaN"
    "olt" 4 "whether fs < ft"
    "ult" 5 "whether fs < ft, or one is NaN"
    "ole" 6 "whether fs <= ft"
    "ule" 7 "whether fs <= ft, or one is NaN"
    "sf" 8 "0"
    "ngle" 9 "whether fs or ft is NaN"
    "seq" 10 "whether fs = ft"
    "ngl" 11 "whether fs = ft, or one is NaN"
    "nge" 13 "whether fs < ft, or one is NaN"
    "ngt" 15 "whether fs <= ft, or one is NaN"
};
