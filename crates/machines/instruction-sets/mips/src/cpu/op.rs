//! Instructions decoded ahead of time.

use asmlab_core::{Address, Link, Transfer};
use asmlab_interpreter::threaded::Handler;
use asmlab_interpreter::{Bus, Flow, Operation, Text};

use super::{Cpu, DISCARD, FloatOp, HI, LO, Variant, execute, fast};
use crate::isa::registers::RA;
use crate::isa::{Instruction, Slot};

/// What an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Kind {
    Nop, Li, Addi, Addiu, Slti, Sltiu, Andi, Ori, Xori, Sll, Srl, Sra, Sllv, Srlv, Srav,
    Add, Addu, Sub, Subu, And, Or, Xor, Nor, Slt, Sltu, Movz, Movn, Movf, Movt, Clz, Clo,
    Mul, Mult, Multu, Madd, Maddu, Msub, Msubu, Div, Divu, Mfhi, Mflo, Mthi, Mtlo,
    Lb, Lbu, Lh, Lhu, Lw, Lwl, Lwr, Lwc1, Ldc1, Sb, Sh, Sw, Swl, Swr, Sc, Swc1, Sdc1,
    Rotr, Rotrv, Wsbh, Seb, Seh,
    /// `imm` is the mask of the bits in their place, and `flag` is their position. `Ins` likewise.
    Ext, Ins,
    Lwxc1, Ldxc1, Swxc1, Sdxc1, Mfhc1, Mthc1, Cfc0, Ctc0, Cfc1, Ctc1, Rdhwr,
    BigLh, BigLhu, BigLw, BigLwc1, BigLdc1, BigSh, BigSw, BigSwc1, BigSdc1,
    /// The architecture's `mul`, which need not set `hi` and `lo`.
    MulAlone,
    Beq, Bne, Blez, Bgtz, Bltz, Bgez, Bltzal, Bgezal, LinkAndBltz, LinkAndBgez, Bc1f, Bc1t, J, Jal, Jr,
    /// A `jalr` that links in the register that has its target, and goes there all the same.
    JalrInPlace,
    Jalr,
    Tge, Tgeu, Tlt, Tltu, Teq, Tne, Mfc1, Mtc1,
    /// The [`FloatOp`] on floats.
    Single,
    /// The [`FloatOp`] on doubles.
    Double,
    /// The same two, with the architecture's rounding modes and flags.
    ExactSingle, ExactDouble,
    /// A branch that skips the next instruction unless it is taken, where there are no delay slots.
    Likely,
    /// A branch that has a delay slot, or the instruction in one. [`Op::action`] says which.
    Delayed,
    Syscall, Break, Mfc0, Mtc0, Eret,
    /// An instruction on doubles that names an odd register.
    OddPair,
    /// A word that is no instruction.
    Illegal,
    /// An address where nothing was assembled.
    Absent,
}

impl Kind {
    pub(crate) fn is_branch(self) -> bool {
        (Self::Beq as u8..=Self::Jalr as u8).contains(&(self as u8))
    }

    pub(super) const fn links(self) -> bool {
        use Kind::*;
        matches!(self, Jal | Jalr | JalrInPlace | Bltzal | Bgezal | LinkAndBltz | LinkAndBgez)
    }

    /// Whether `imm` is the index of its target.
    pub(super) const fn has_target(self) -> bool {
        Self::Beq as u8 <= self as u8 && self as u8 <= Self::Jal as u8
    }
}

/// A decoded instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    /// The same as `action`, or else [`Kind::Delayed`] or [`Kind::Likely`].
    pub(crate) kind: Kind,
    pub(crate) action: Kind,
    pub(super) float: FloatOp,
    pub(crate) rd: u8,
    /// `rs` or `fs`, or a register of coprocessor 0.
    pub(crate) rs1: u8,
    /// `rt` or `ft`.
    pub(crate) rs2: u8,
    pub(super) flag: u8,
    pub(super) is_likely: bool,
    /// For the rarer accesses. The common ones have kinds of their own.
    pub(super) is_big_endian: bool,
    /// Whether it links only to learn its own address, as position-independent code does.
    pub(super) is_no_call: bool,
    /// The immediate, or the index of a branch's target.
    pub(crate) imm: u32,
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
        self.kind.has_target().then_some(self.imm)
    }

    #[inline(always)]
    fn transfer(&self, address: Address, before: impl FnOnce() -> Option<Self>) -> Option<Transfer> {
        let (branch, site) =
            if self.kind == Kind::Delayed { (before()?, address.wrapping_sub(4)) } else { (*self, address) };
        match branch.action {
            action if action.links() && branch.rd != DISCARD && !branch.is_no_call => {
                Some(Transfer::Call(Link { site, returns_to: address.wrapping_add(4), stack: None }))
            }
            Kind::Jr if branch.rs1 == RA => Some(Transfer::Return { stack: None }),
            Kind::Jr | Kind::Jalr => Some(Transfer::Indirect),
            _ => None,
        }
    }

    #[inline(always)]
    fn accessed(&self, cpu: &Cpu) -> Option<Address> {
        use Kind::*;
        (!matches!(self.action, Lwl | Lwr | Swl | Swr | Sc | Lwxc1 | Ldxc1 | Swxc1 | Sdxc1))
            .then(|| cpu.get(self.rs1).wrapping_add(self.imm))
    }

    fn handler(&self, next: &Self) -> Handler<Self> {
        fast::handler(self, next)
    }
}

impl Op {
    const fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            action: kind,
            float: FloatOp::Mov,
            rd: DISCARD,
            rs1: 0,
            rs2: 0,
            flag: 0,
            is_likely: false,
            is_big_endian: false,
            is_no_call: false,
            imm: 0,
        }
    }

    /// `distance` is that of a branch which goes further than its encoding can say.
    pub(crate) fn decode(
        word: u32,
        address: Address,
        text: &Text,
        distance: Option<i32>,
        variant: Variant,
    ) -> Self {
        use Slot::*;
        let Some(instruction) = Instruction::decode(word) else { return Self::of_kind(Kind::Illegal) };
        let mut op = Self {
            float: instruction.float,
            is_likely: instruction.is_likely,
            ..Self::of_kind(instruction.kind)
        };
        if op.kind.links() {
            op.rd = RA;
        } else if op.float.compares() {
            op.imm = word & 15;
        }
        for &slot in instruction.slots {
            let value = slot.extract(word);
            match slot {
                _ if slot.is_pair() && value % 2 == 1 => {
                    return Self { rs1: value as u8, ..Self::of_kind(Kind::OddPair) };
                }
                Rd | ToRt if value == 0 => op.rd = DISCARD,
                Rd | ToRt | Fd | Dd => op.rd = value as u8,
                Rs | Fs | Ds | Control | Numbered => op.rs1 = value as u8,
                // An indexed store's float register has already been put in `rs1`, so it moves to `imm`.
                Base if matches!(op.kind, Kind::Swxc1 | Kind::Sdxc1) => {
                    (op.imm, op.rs1) = (op.rs1.into(), value as u8)
                }
                Base => op.rs1 = value as u8,
                Size | SizeByEnd => (op.flag, op.imm) = (op.imm as u8, u32::MAX >> (32 - value) << op.imm),
                Hint | IndexHint | TrapCode => {}
                Rt | Ft | Dt => op.rs2 = value as u8,
                Flag | ToFlag => op.flag = value as u8,
                Imm | Uimm | Shift | Code | Fr | Dr => op.imm = value as u32,
                At => (op.imm, op.rs1) = (value as u32, Rs.extract(word) as u8),
                Branch | Jump => {
                    let value = distance
                        .filter(|&distance| slot.place(distance) == slot.place(value))
                        .unwrap_or(value);
                    op.imm = slot.target(value, address).map_or(0, |target| text.index_of(target));
                    op.is_no_call = variant.is_executable && op.imm == text.index_of(address.wrapping_add(8));
                }
            }
        }
        variant.adapt(op).simplified()
    }

    /// The same effect from one of the kinds that the fast loop pairs, where that is possible.
    fn simplified(self) -> Self {
        use Kind::*;
        let op = match self.kind {
            Li => Self { imm: self.imm << 16, ..self },
            Addi | Addiu | Ori if self.rs1 == 0 => Self { kind: Li, ..self },
            Bgez if self.rs1 == 0 => Self { kind: J, ..self },
            Mfhi => Self { kind: Addiu, rs1: HI, ..self },
            Mflo => Self { kind: Addiu, rs1: LO, ..self },
            Mfhc1 => Self { kind: Mfc1, rs1: self.rs1 + 1, ..self },
            Mthc1 => Self { kind: Mtc1, rs1: self.rs1 + 1, ..self },
            _ => self,
        };
        Self { kind: if op.is_likely { Likely } else { op.kind }, action: op.kind, ..op }
    }

    /// The instruction on a machine with delay slots, where it follows the word `before`.
    pub(crate) fn with_delay_slots(self, before: u32) -> Self {
        let is_in_slot = Instruction::decode(before).is_some_and(|instruction| instruction.kind.is_branch());
        if is_in_slot || self.action.is_branch() { Self { kind: Kind::Delayed, ..self } } else { self }
    }
}
