//! Every basic instruction, once.

use super::Instruction;
use super::Slot::{self, *};
use crate::cpu::FloatOp as F;
use crate::cpu::Kind::{self, *};

const R: &[Slot] = &[Rd, Rs1, Rs2];
const I: &[Slot] = &[Rd, Rs1, Imm];
const U: &[Slot] = &[Rd, Upper];
const B: &[Slot] = &[Rs1, Rs2, Branch];
const SHIFT: &[Slot] = &[Rd, Rs1, Shift];
const WORD_SHIFT: &[Slot] = &[Rd, Rs1, WordShift];
const LOAD: &[Slot] = &[Rd, LoadAt];
const STORE: &[Slot] = &[Rs2, StoreAt];
const ATOMIC: &[Slot] = &[Rd, Rs2, AtomicAt];
const CSR: &[Slot] = &[Rd, Csr, Rs1];
const CSR_IMM: &[Slot] = &[Rd, Csr, Uimm];
const FUSED: &[Slot] = &[Fd, Fs1, Fs2, Fs3, Rounding];
const ROUNDED: &[Slot] = &[Fd, Fs1, Fs2, Rounding];
const UNARY: &[Slot] = &[Fd, Fs1, Rounding];
const EXACT: &[Slot] = &[Fd, Fs1, Fs2];
const COMPARE: &[Slot] = &[Rd, Fs1, Fs2];
const TO_INTEGER: &[Slot] = &[Rd, Fs1, Rounding];
const FROM_INTEGER: &[Slot] = &[Fd, Rs1, Rounding];

#[rustfmt::skip]
pub(crate) static INSTRUCTIONS: &[Instruction] = &[
    // RV32I
    same("lui", U, 0x0000_0037, Li, "rd = imm << 12"),
    by_width("auipc", U, 0x0000_0017, Li, Auipc, "rd = pc + (imm << 12)"),
    same("jal", &[Rd, Jump], 0x0000_006f, Jal, "rd = return address; jump to label"),
    same("jalr", LOAD, 0x0000_0067, Jalr, "rd = return address; jump to rs1 + offset"),
    same("beq", B, 0x0000_0063, Beq, "branch if rs1 == rs2"),
    same("bne", B, 0x0000_1063, Bne, "branch if rs1 != rs2"),
    same("blt", B, 0x0000_4063, Blt, "branch if rs1 < rs2"),
    same("bge", B, 0x0000_5063, Bge, "branch if rs1 >= rs2"),
    same("bltu", B, 0x0000_6063, Bltu, "branch if rs1 < rs2, unsigned"),
    same("bgeu", B, 0x0000_7063, Bgeu, "branch if rs1 >= rs2, unsigned"),
    same("lb", LOAD, 0x0000_0003, Lb, "load a signed byte"),
    same("lh", LOAD, 0x0000_1003, Lh, "load a signed halfword"),
    same("lw", LOAD, 0x0000_2003, Lw, "load a word"),
    same("lbu", LOAD, 0x0000_4003, Lbu, "load an unsigned byte"),
    same("lhu", LOAD, 0x0000_5003, Lhu, "load an unsigned halfword"),
    same("sb", STORE, 0x0000_0023, Sb, "store a byte"),
    same("sh", STORE, 0x0000_1023, Sh, "store a halfword"),
    same("sw", STORE, 0x0000_2023, Sw, "store a word"),
    by_width("addi", I, 0x0000_0013, AddiW, Addi, "rd = rs1 + imm"),
    same("slti", I, 0x0000_2013, Slti, "rd = 1 if rs1 < imm, else 0"),
    same("sltiu", I, 0x0000_3013, Sltiu, "rd = 1 if rs1 < imm, unsigned, else 0"),
    same("xori", I, 0x0000_4013, Xori, "rd = rs1 ^ imm"),
    same("ori", I, 0x0000_6013, Ori, "rd = rs1 | imm"),
    same("andi", I, 0x0000_7013, Andi, "rd = rs1 & imm"),
    by_width("slli", SHIFT, 0x0000_1013, SlliW, Slli, "rd = rs1 << amount"),
    by_width("srli", SHIFT, 0x0000_5013, SrliW, Srli, "rd = rs1 >> amount, filling with zeros"),
    by_width("srai", SHIFT, 0x4000_5013, SraiW, Srai, "rd = rs1 >> amount, keeping the sign"),
    by_width("add", R, 0x0000_0033, AddW, Add, "rd = rs1 + rs2"),
    by_width("sub", R, 0x4000_0033, SubW, Sub, "rd = rs1 - rs2"),
    by_width("sll", R, 0x0000_1033, SllW, Sll, "rd = rs1 << rs2"),
    by_width("srl", R, 0x0000_5033, SrlW, Srl, "rd = rs1 >> rs2, filling with zeros"),
    by_width("sra", R, 0x4000_5033, SraW, Sra, "rd = rs1 >> rs2, keeping the sign"),
    same("slt", R, 0x0000_2033, Slt, "rd = 1 if rs1 < rs2, else 0"),
    same("sltu", R, 0x0000_3033, Sltu, "rd = 1 if rs1 < rs2, unsigned, else 0"),
    same("xor", R, 0x0000_4033, Xor, "rd = rs1 ^ rs2"),
    same("or", R, 0x0000_6033, Or, "rd = rs1 | rs2"),
    same("and", R, 0x0000_7033, And, "rd = rs1 & rs2"),
    same("fence", &[Before, After], 0x0000_000f, Nop, "order memory accesses"),
    same("fence.i", &[], 0x0000_100f, Nop, "order stores before instruction fetches"),
    same("fence.tso", &[], 0x8330_000f, Nop, "order memory accesses, except stores before loads"),
    same("ecall", &[], 0x0000_0073, Ecall, "make the system call whose number is in a7"),
    same("ebreak", &[], 0x0010_0073, Ebreak, "stop in a debugger"),
    // Traps and CSRs
    same("uret", &[], 0x0020_0073, Uret, "return from a trap handler to uepc"),
    same("mret", &[], 0x3020_0073, Mret, "return from a trap handler in machine mode to mepc"),
    same("wfi", &[], 0x1050_0073, Wfi, "wait for an interrupt"),
    same("csrrw", CSR, 0x0000_1073, CsrWrite, "rd = csr; csr = rs1"),
    same("csrrs", CSR, 0x0000_2073, CsrSet, "rd = csr; set the bits of rs1 in csr"),
    same("csrrc", CSR, 0x0000_3073, CsrClear, "rd = csr; clear the bits of rs1 in csr"),
    same("csrrwi", CSR_IMM, 0x0000_5073, CsrWrite, "rd = csr; csr = imm"),
    same("csrrsi", CSR_IMM, 0x0000_6073, CsrSet, "rd = csr; set the bits of imm in csr"),
    same("csrrci", CSR_IMM, 0x0000_7073, CsrClear, "rd = csr; clear the bits of imm in csr"),
    // M
    by_width("mul", R, 0x0200_0033, MulW, Mul, "rd = rs1 * rs2"),
    by_width("mulh", R, 0x0200_1033, MulhW, Mulh, "rd = upper half of rs1 * rs2"),
    by_width("mulhsu", R, 0x0200_2033, MulhsuW, Mulhsu, "rd = upper half of signed rs1 * unsigned rs2"),
    by_width("mulhu", R, 0x0200_3033, MulhuW, Mulhu, "rd = upper half of rs1 * rs2, unsigned"),
    by_width("div", R, 0x0200_4033, DivW, Div, "rd = rs1 / rs2"),
    by_width("divu", R, 0x0200_5033, DivuW, Divu, "rd = rs1 / rs2, unsigned"),
    by_width("rem", R, 0x0200_6033, RemW, Rem, "rd = rs1 % rs2"),
    by_width("remu", R, 0x0200_7033, RemuW, Remu, "rd = rs1 % rs2, unsigned"),
    // RV64I and RV64M
    rv64("ld", LOAD, 0x0000_3003, Ld, "load a doubleword"),
    rv64("lwu", LOAD, 0x0000_6003, Lwu, "load an unsigned word"),
    rv64("sd", STORE, 0x0000_3023, Sd, "store a doubleword"),
    rv64("addiw", I, 0x0000_001b, AddiW, "addi on 32 bits"),
    rv64("slliw", WORD_SHIFT, 0x0000_101b, SlliW, "slli on 32 bits"),
    rv64("srliw", WORD_SHIFT, 0x0000_501b, SrliW, "srli on 32 bits"),
    rv64("sraiw", WORD_SHIFT, 0x4000_501b, SraiW, "srai on 32 bits"),
    rv64("addw", R, 0x0000_003b, AddW, "add on 32 bits"),
    rv64("subw", R, 0x4000_003b, SubW, "sub on 32 bits"),
    rv64("sllw", R, 0x0000_103b, SllW, "sll on 32 bits"),
    rv64("srlw", R, 0x0000_503b, SrlW, "srl on 32 bits"),
    rv64("sraw", R, 0x4000_503b, SraW, "sra on 32 bits"),
    rv64("mulw", R, 0x0200_003b, MulW, "mul on 32 bits"),
    rv64("divw", R, 0x0200_403b, DivW, "div on 32 bits"),
    rv64("divuw", R, 0x0200_503b, DivuW, "divu on 32 bits"),
    rv64("remw", R, 0x0200_603b, RemW, "rem on 32 bits"),
    rv64("remuw", R, 0x0200_703b, RemuW, "remu on 32 bits"),
    // A
    same("lr.w", &[Rd, AtomicAt], 0x1000_202f, AtomicW, "load a word, and reserve it"),
    same("sc.w", ATOMIC, 0x1800_202f, AtomicW, "store a word if it is still reserved; rd = 0 if so, else 1"),
    same("amoswap.w", ATOMIC, 0x0800_202f, AtomicW, "rd = a word, which becomes rs2"),
    same("amoadd.w", ATOMIC, 0x0000_202f, AtomicW, "rd = a word, which becomes itself + rs2"),
    same("amoxor.w", ATOMIC, 0x2000_202f, AtomicW, "rd = a word, which becomes itself ^ rs2"),
    same("amoand.w", ATOMIC, 0x6000_202f, AtomicW, "rd = a word, which becomes itself & rs2"),
    same("amoor.w", ATOMIC, 0x4000_202f, AtomicW, "rd = a word, which becomes itself | rs2"),
    same("amomin.w", ATOMIC, 0x8000_202f, AtomicW, "rd = a word, which becomes the smaller of itself and rs2"),
    same("amomax.w", ATOMIC, 0xa000_202f, AtomicW, "rd = a word, which becomes the larger of itself and rs2"),
    same("amominu.w", ATOMIC, 0xc000_202f, AtomicW, "rd = a word, which becomes the smaller of itself and rs2, unsigned"),
    same("amomaxu.w", ATOMIC, 0xe000_202f, AtomicW, "rd = a word, which becomes the larger of itself and rs2, unsigned"),
    rv64("lr.d", &[Rd, AtomicAt], 0x1000_302f, Atomic, "load a doubleword, and reserve it"),
    rv64("sc.d", ATOMIC, 0x1800_302f, Atomic, "store a doubleword if it is still reserved; rd = 0 if so, else 1"),
    rv64("amoswap.d", ATOMIC, 0x0800_302f, Atomic, "rd = a doubleword, which becomes rs2"),
    rv64("amoadd.d", ATOMIC, 0x0000_302f, Atomic, "rd = a doubleword, which becomes itself + rs2"),
    rv64("amoxor.d", ATOMIC, 0x2000_302f, Atomic, "rd = a doubleword, which becomes itself ^ rs2"),
    rv64("amoand.d", ATOMIC, 0x6000_302f, Atomic, "rd = a doubleword, which becomes itself & rs2"),
    rv64("amoor.d", ATOMIC, 0x4000_302f, Atomic, "rd = a doubleword, which becomes itself | rs2"),
    rv64("amomin.d", ATOMIC, 0x8000_302f, Atomic, "rd = a doubleword, which becomes the smaller of itself and rs2"),
    rv64("amomax.d", ATOMIC, 0xa000_302f, Atomic, "rd = a doubleword, which becomes the larger of itself and rs2"),
    rv64("amominu.d", ATOMIC, 0xc000_302f, Atomic, "rd = a doubleword, which becomes the smaller of itself and rs2, unsigned"),
    rv64("amomaxu.d", ATOMIC, 0xe000_302f, Atomic, "rd = a doubleword, which becomes the larger of itself and rs2, unsigned"),
    // F
    same("flw", &[Fd, LoadAt], 0x0000_2007, Flw, "load a float"),
    same("fsw", &[Fs2, StoreAt], 0x0000_2027, Fsw, "store a float"),
    float("fmadd.s", FUSED, 0x0000_0043, Single, F::MulAdd, "fd = fs1 * fs2 + fs3"),
    float("fmsub.s", FUSED, 0x0000_0047, Single, F::MulSub, "fd = fs1 * fs2 - fs3"),
    float("fnmsub.s", FUSED, 0x0000_004b, Single, F::NegMulSub, "fd = -fs1 * fs2 + fs3"),
    float("fnmadd.s", FUSED, 0x0000_004f, Single, F::NegMulAdd, "fd = -fs1 * fs2 - fs3"),
    float("fadd.s", ROUNDED, 0x0000_0053, Single, F::Add, "fd = fs1 + fs2"),
    float("fsub.s", ROUNDED, 0x0800_0053, Single, F::Sub, "fd = fs1 - fs2"),
    float("fmul.s", ROUNDED, 0x1000_0053, Single, F::Mul, "fd = fs1 * fs2"),
    float("fdiv.s", ROUNDED, 0x1800_0053, Single, F::Div, "fd = fs1 / fs2"),
    float("fsqrt.s", UNARY, 0x5800_0053, Single, F::Sqrt, "fd = square root of fs1"),
    float("fsgnj.s", EXACT, 0x2000_0053, Single, F::CopySign, "fd = fs1 with the sign of fs2"),
    float("fsgnjn.s", EXACT, 0x2000_1053, Single, F::NegateSign, "fd = fs1 with the sign of -fs2"),
    float("fsgnjx.s", EXACT, 0x2000_2053, Single, F::XorSign, "fd = fs1, negated if fs2 is negative"),
    float("fmin.s", EXACT, 0x2800_0053, Single, F::Min, "fd = the smaller of fs1 and fs2"),
    float("fmax.s", EXACT, 0x2800_1053, Single, F::Max, "fd = the larger of fs1 and fs2"),
    float("feq.s", COMPARE, 0xa000_2053, Single, F::Equal, "rd = 1 if fs1 == fs2, else 0"),
    float("flt.s", COMPARE, 0xa000_1053, Single, F::Less, "rd = 1 if fs1 < fs2, else 0"),
    float("fle.s", COMPARE, 0xa000_0053, Single, F::LessOrEqual, "rd = 1 if fs1 <= fs2, else 0"),
    float("fclass.s", &[Rd, Fs1], 0xe000_1053, Single, F::Classify, "rd = a bit for the class of fs1"),
    float("fcvt.w.s", TO_INTEGER, 0xc000_0053, Single, F::ToI32, "rd = fs1 rounded to a word"),
    float("fcvt.wu.s", TO_INTEGER, 0xc010_0053, Single, F::ToU32, "rd = fs1 rounded to an unsigned word"),
    float("fcvt.l.s", TO_INTEGER, 0xc020_0053, Single, F::ToI64, "rd = fs1 rounded to a doubleword").rv64_only(),
    float("fcvt.lu.s", TO_INTEGER, 0xc030_0053, Single, F::ToU64, "rd = fs1 rounded to an unsigned doubleword").rv64_only(),
    float("fcvt.s.w", FROM_INTEGER, 0xd000_0053, Single, F::FromI32, "fd = rs1, a word, as a float"),
    float("fcvt.s.wu", FROM_INTEGER, 0xd010_0053, Single, F::FromU32, "fd = rs1, an unsigned word, as a float"),
    float("fcvt.s.l", FROM_INTEGER, 0xd020_0053, Single, F::FromI64, "fd = rs1, a doubleword, as a float").rv64_only(),
    float("fcvt.s.lu", FROM_INTEGER, 0xd030_0053, Single, F::FromU64, "fd = rs1, an unsigned doubleword, as a float").rv64_only(),
    float("fcvt.s.d", UNARY, 0x4010_0053, Single, F::Convert, "fd = fs1 as a float"),
    float("fmv.x.w", &[Rd, Fs1], 0xe000_0053, Single, F::BitsToInteger, "rd = the bits of fs1"),
    float("fmv.w.x", &[Fd, Rs1], 0xf000_0053, Single, F::BitsFromInteger, "fd = the bits of rs1"),
    // D
    same("fld", &[Fd, LoadAt], 0x0000_3007, Fld, "load a double"),
    same("fsd", &[Fs2, StoreAt], 0x0000_3027, Fsd, "store a double"),
    float("fmadd.d", FUSED, 0x0200_0043, Double, F::MulAdd, "fd = fs1 * fs2 + fs3"),
    float("fmsub.d", FUSED, 0x0200_0047, Double, F::MulSub, "fd = fs1 * fs2 - fs3"),
    float("fnmsub.d", FUSED, 0x0200_004b, Double, F::NegMulSub, "fd = -fs1 * fs2 + fs3"),
    float("fnmadd.d", FUSED, 0x0200_004f, Double, F::NegMulAdd, "fd = -fs1 * fs2 - fs3"),
    float("fadd.d", ROUNDED, 0x0200_0053, Double, F::Add, "fd = fs1 + fs2"),
    float("fsub.d", ROUNDED, 0x0a00_0053, Double, F::Sub, "fd = fs1 - fs2"),
    float("fmul.d", ROUNDED, 0x1200_0053, Double, F::Mul, "fd = fs1 * fs2"),
    float("fdiv.d", ROUNDED, 0x1a00_0053, Double, F::Div, "fd = fs1 / fs2"),
    float("fsqrt.d", UNARY, 0x5a00_0053, Double, F::Sqrt, "fd = square root of fs1"),
    float("fsgnj.d", EXACT, 0x2200_0053, Double, F::CopySign, "fd = fs1 with the sign of fs2"),
    float("fsgnjn.d", EXACT, 0x2200_1053, Double, F::NegateSign, "fd = fs1 with the sign of -fs2"),
    float("fsgnjx.d", EXACT, 0x2200_2053, Double, F::XorSign, "fd = fs1, negated if fs2 is negative"),
    float("fmin.d", EXACT, 0x2a00_0053, Double, F::Min, "fd = the smaller of fs1 and fs2"),
    float("fmax.d", EXACT, 0x2a00_1053, Double, F::Max, "fd = the larger of fs1 and fs2"),
    float("feq.d", COMPARE, 0xa200_2053, Double, F::Equal, "rd = 1 if fs1 == fs2, else 0"),
    float("flt.d", COMPARE, 0xa200_1053, Double, F::Less, "rd = 1 if fs1 < fs2, else 0"),
    float("fle.d", COMPARE, 0xa200_0053, Double, F::LessOrEqual, "rd = 1 if fs1 <= fs2, else 0"),
    float("fclass.d", &[Rd, Fs1], 0xe200_1053, Double, F::Classify, "rd = a bit for the class of fs1"),
    float("fcvt.w.d", TO_INTEGER, 0xc200_0053, Double, F::ToI32, "rd = fs1 rounded to a word"),
    float("fcvt.wu.d", TO_INTEGER, 0xc210_0053, Double, F::ToU32, "rd = fs1 rounded to an unsigned word"),
    float("fcvt.l.d", TO_INTEGER, 0xc220_0053, Double, F::ToI64, "rd = fs1 rounded to a doubleword").rv64_only(),
    float("fcvt.lu.d", TO_INTEGER, 0xc230_0053, Double, F::ToU64, "rd = fs1 rounded to an unsigned doubleword").rv64_only(),
    float("fcvt.d.w", FROM_INTEGER, 0xd200_0053, Double, F::FromI32, "fd = rs1, a word, as a double"),
    float("fcvt.d.wu", FROM_INTEGER, 0xd210_0053, Double, F::FromU32, "fd = rs1, an unsigned word, as a double"),
    float("fcvt.d.l", FROM_INTEGER, 0xd220_0053, Double, F::FromI64, "fd = rs1, a doubleword, as a double").rv64_only(),
    float("fcvt.d.lu", FROM_INTEGER, 0xd230_0053, Double, F::FromU64, "fd = rs1, an unsigned doubleword, as a double").rv64_only(),
    float("fcvt.d.s", UNARY, 0x4200_0053, Double, F::Convert, "fd = fs1 as a double"),
    float("fmv.x.d", &[Rd, Fs1], 0xe200_0053, Double, F::BitsToInteger, "rd = the bits of fs1").rv64_only(),
    float("fmv.d.x", &[Fd, Rs1], 0xf200_0053, Double, F::BitsFromInteger, "fd = the bits of rs1").rv64_only(),
];

type Text = &'static str;
type Slots = &'static [Slot];

/// An instruction that does the same at both widths.
const fn same(name: Text, slots: Slots, bits: u32, kind: Kind, help: Text) -> Instruction {
    by_width(name, slots, bits, kind, kind, help)
}

const fn by_width(name: Text, slots: Slots, bits: u32, rv32: Kind, rv64: Kind, help: Text) -> Instruction {
    Instruction { name, slots, bits, rv32: Some(rv32), rv64, float: F::Add, help }
}

const fn rv64(name: Text, slots: Slots, bits: u32, kind: Kind, help: Text) -> Instruction {
    same(name, slots, bits, kind, help).rv64_only()
}

const fn float(name: Text, slots: Slots, bits: u32, kind: Kind, float: F, help: Text) -> Instruction {
    Instruction { float, ..same(name, slots, bits, kind, help) }
}

impl Instruction {
    const fn rv64_only(self) -> Self {
        Self { rv32: None, ..self }
    }
}
