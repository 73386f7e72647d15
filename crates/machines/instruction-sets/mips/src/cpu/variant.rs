//! Which machine a program was made for. Decoding settles the differences, so that running pays nothing for them.

use asmlab_core::{Executable, Facts, Program};
use asmlab_risc::{Details, Simulator};

use super::{DISCARD, FloatOp, Kind, Op};

#[derive(Clone, Copy)]
pub(crate) struct Variant {
    /// Whether the architecture's rules hold, and not those of MARS.
    pub(crate) is_executable: bool,
    pub(crate) is_big_endian: bool,
    pub(crate) has_delay_slots: bool,
    pub(crate) is_spim: bool,
    keeps_accidents: bool,
}

impl Variant {
    pub(crate) fn of(facts: &Facts, program: &Program) -> Self {
        let (details, executable) = (Details::of(program), Executable::of(program));
        Self {
            is_executable: executable.is_some(),
            is_big_endian: facts.is_big_endian || executable.is_some_and(|it| it.is_big_endian),
            has_delay_slots: details.delay_slots || executable.is_some(),
            is_spim: details.simulator == Simulator::Spim,
            keeps_accidents: details.keeps_accidents,
        }
    }

    /// An instruction, from the little-endian word that the bus reads.
    pub(crate) fn instruction(self, word: u32) -> u32 {
        if self.is_big_endian { word.swap_bytes() } else { word }
    }

    /// What an instruction of the table does on this machine.
    pub(super) fn adapt(self, mut op: Op) -> Op {
        use Kind::*;
        // SPIM skips an instruction even where it has no delay slots.
        op.is_likely &= self.has_delay_slots || self.is_spim;
        match (op.kind, op.float) {
            _ if !(self.is_spim && self.keeps_accidents) => {}
            (_, FloatOp::Round) => op.float = FloatOp::AddHalfAndTrunc,
            // SPIM's `sc` does not write its success into the register.
            (Sc, _) => op.kind = Sw,
            _ => {}
        }
        if op.kind == Jalr && op.rd == op.rs1 && (self.is_spim || self.is_executable) {
            op.kind = JalrInPlace;
        }
        if self.is_executable {
            op.kind = match op.kind {
                Mul => MulAlone,
                Bgezal if op.rs1 == 0 => Jal,
                Bgezal => LinkAndBgez,
                Bltzal => LinkAndBltz,
                Jalr if op.rd == DISCARD => Jr,
                Single if op.float.may_raise_flags() => ExactSingle,
                Double if op.float.may_raise_flags() && op.float != FloatOp::FromWord => ExactDouble,
                Mfc0 | Mtc0 | Cfc0 | Ctc0 | Eret => Illegal,
                other => other,
            };
        }
        if self.is_big_endian {
            op.is_big_endian = true;
            op.kind = match op.kind {
                Lh => BigLh,
                Lhu => BigLhu,
                Lw => BigLw,
                Sh => BigSh,
                Sw => BigSw,
                Lwc1 => BigLwc1,
                Ldc1 => BigLdc1,
                Swc1 => BigSwc1,
                Sdc1 => BigSdc1,
                other => other,
            };
        }
        op
    }
}
