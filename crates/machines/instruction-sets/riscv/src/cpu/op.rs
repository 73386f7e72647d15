//! Instructions decoded ahead of time.

use asmlab_core::{Address, Link, Transfer};
use asmlab_interpreter::threaded::Handler;
use asmlab_interpreter::{Bus, Flow, Operation, Text};

use super::{Cpu, DISCARD, FloatOp, execute, fast};
use crate::isa::registers::RA;
use crate::isa::{Instruction, Slot, Xlen, size_of_instruction};

/// What an instruction does. A final `W` means on 32 bits, with the result sign-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Kind {
    Nop, Li, Auipc,
    Addi, Slti, Sltiu, Xori, Ori, Andi, Slli, Srli, Srai,
    AddiW, SlliW, SrliW, SraiW,
    Add, Sub, Sll, Srl, Sra, Slt, Sltu, Xor, Or, And,
    AddW, SubW, SllW, SrlW, SraW,
    Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu,
    MulW, MulhW, MulhsuW, MulhuW, DivW, DivuW, RemW, RemuW,
    Lb, Lh, Lw, Ld, Lbu, Lhu, Lwu, Flw, Fld,
    Sb, Sh, Sw, Sd, Fsw, Fsd, Atomic, AtomicW,
    Beq, Bne, Blt, Bge, Bltu, Bgeu, Jal, Jalr,
    /// The [`FloatOp`] on floats.
    Single,
    /// The [`FloatOp`] on doubles.
    Double,
    Ecall, Ebreak, Uret, Mret, Wfi, CsrWrite, CsrSet, CsrClear,
    /// A word that is no instruction.
    Illegal,
    /// An address where nothing was assembled.
    Absent,
    // Special cases of the above, which only choose a quicker handler: see `fast`.
    Mv, J, Jr, AddS, SubS, MulS, MulAddS, LessS, AddD, SubD, MulD, MulAddD, LessD,
}

impl Kind {
    /// The bytes that it loads or stores.
    pub(crate) fn access_size(self) -> Option<usize> {
        use Kind::*;
        Some(match self {
            Lb | Lbu | Sb => 1,
            Lh | Lhu | Sh => 2,
            Lw | Lwu | Flw | Sw | Fsw | AtomicW => 4,
            Ld | Fld | Sd | Fsd | Atomic => 8,
            _ => return None,
        })
    }

    pub(super) const fn links(self) -> bool {
        matches!(self, Self::Jal | Self::Jalr)
    }

    /// Whether `imm` is the index of its target.
    pub(super) const fn has_target(self) -> bool {
        use Kind::*;
        matches!(self, Beq | Bne | Blt | Bge | Bltu | Bgeu | Jal | J)
    }
}

/// A decoded instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub(crate) kind: Kind,
    pub(super) float: FloatOp,
    pub(crate) rd: u8,
    pub(crate) rs1: u8,
    pub(crate) rs2: u8,
    pub(crate) rs3: u8,
    /// Its bytes.
    pub(crate) size: u8,
    /// The immediate; the index of a branch's target; a float instruction's rounding mode.
    pub(crate) imm: i32,
}

impl Operation for Op {
    type Cpu = Cpu;
    const ABSENT: Self = Self::of_kind(Kind::Absent);

    #[inline(always)]
    fn next(cpu: &Cpu) -> u32 {
        cpu.pc
    }

    #[inline(always)]
    fn pc(cpu: &mut Cpu) -> &mut u32 {
        &mut cpu.pc
    }

    #[inline(always)]
    fn execute(&self, cpu: &mut Cpu, ram: &mut impl Bus, address: Address) -> Option<Flow> {
        execute(cpu, ram, self.kind, self, address)
    }

    fn target(&self) -> Option<u32> {
        self.kind.has_target().then_some(self.imm as u32)
    }

    #[inline(always)]
    fn transfer(&self, site: Address, _: impl FnOnce() -> Option<Self>) -> Option<Transfer> {
        match self.kind {
            Kind::Jal | Kind::Jalr if self.rd != DISCARD => Some(Transfer::Call(Link {
                site,
                returns_to: site.wrapping_add(self.size.into()),
                stack: None,
            })),
            Kind::Jalr if self.rs1 == RA => Some(Transfer::Return { stack: None }),
            Kind::Jalr => Some(Transfer::Indirect),
            _ => None,
        }
    }

    #[inline(always)]
    fn accessed(&self, cpu: &Cpu) -> Option<Address> {
        (!matches!(self.kind, Kind::Atomic | Kind::AtomicW))
            .then(|| (cpu.get(self.rs1) as Address).wrapping_add_signed(self.imm))
    }

    fn handler(&self, next: &Self) -> Handler<Self> {
        fast::handler(&self.specialised(), &next.specialised())
    }
}

impl Op {
    const fn of_kind(kind: Kind) -> Self {
        Self { kind, float: FloatOp::Add, rd: DISCARD, rs1: 0, rs2: 0, rs3: 0, size: 4, imm: 0 }
    }

    /// Decodes the instruction that starts with these bits, which may be a compressed one.
    pub(crate) fn decode_any(bits: u32, address: Address, text: &Text, xlen: Xlen) -> Self {
        let word = Instruction::expanded(bits, xlen).unwrap_or(0);
        Self { size: size_of_instruction(bits) as u8, ..Self::decode(word, address, text, xlen) }
    }

    /// Whether it needs the float registers.
    pub(crate) fn uses_floats(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Single | Double | Flw | Fld | Fsw | Fsd)
    }

    pub(crate) fn decode(word: u32, address: Address, text: &Text, xlen: Xlen) -> Self {
        let Some((instruction, kind)) =
            Instruction::decode(word, xlen).and_then(|found| Some((found, found.kind(xlen)?)))
        else {
            return Self::of_kind(Kind::Illegal);
        };
        let mut op = Self { float: instruction.float, ..Self::of_kind(kind) };
        for &slot in instruction.slots {
            let value = slot.extract(word);
            match slot {
                Slot::Rd if value == 0 => {}
                Slot::Rd | Slot::Fd => op.rd = value as u8,
                Slot::Rs1 | Slot::Fs1 => op.rs1 = value as u8,
                Slot::Rs2 | Slot::Fs2 => op.rs2 = value as u8,
                Slot::Fs3 => op.rs3 = value as u8,
                Slot::Upper if kind == Kind::Li && instruction.name == "auipc" => {
                    op.imm = address.wrapping_add((value << 12) as u32) as i32
                }
                Slot::Upper => op.imm = (value << 12) as i32,
                Slot::Branch | Slot::Jump => {
                    op.imm = text.index_of(address.wrapping_add(value as u32)) as i32
                }
                Slot::LoadAt | Slot::StoreAt => {
                    (op.imm, op.rs1) = (value as i32, Slot::Rs1.extract(word) as u8)
                }
                Slot::AtomicAt => {
                    (op.rs1, op.rs3) = (Slot::Rs1.extract(word) as u8, Slot::Fs3.extract(word) as u8)
                }
                Slot::Imm | Slot::Shift | Slot::WordShift | Slot::Rounding | Slot::Uimm => {
                    op.imm = value as i32
                }
                // CSR instructions are rare enough to look at the word again.
                Slot::Csr | Slot::Before | Slot::After => {}
            }
        }
        // `mv` is an `add` to zero, and a register of RV32 needs no extending.
        if op.kind == Kind::AddW && op.rs1 == 0 && xlen == Xlen::Rv32 {
            Self { kind: Kind::Add, ..op }
        } else {
            op
        }
    }
}
