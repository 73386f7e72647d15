//! The registers that an instruction uses, and the rules for using them.

use asmlab_core::{Conventions, Effects, RegisterIndex, RegisterSet};

use super::traps::Coprocessor0;
use super::{PRESET_REGISTERS, System};
use crate::cpu::Kind;
use crate::isa::registers::{AT, RA, SP};
use crate::isa::{Instruction, Slot};

// Where each group starts in `Machine::registers`.
pub(crate) const INTEGERS: RegisterIndex = 1;
pub(super) const HI: RegisterIndex = 33;
const LO: RegisterIndex = 34;
pub(crate) const FLOATS: RegisterIndex = 35;
pub(super) const CONTROL: RegisterIndex = 67;
const FLAGS: RegisterIndex = 71;

/// The registers of an instruction.
pub(crate) struct Uses {
    /// Apart from those that it stores.
    pub(crate) reads: RegisterSet,
    pub(crate) writes: RegisterSet,
    /// Those that it loads or stores.
    pub(crate) moved: RegisterSet,
}

pub(crate) fn uses_of(instruction: &Instruction, word: u32) -> Uses {
    use Kind::*;
    let (kind, field) = (instruction.kind, |slot: Slot| slot.extract(word) as u8);
    let compares = instruction.name.starts_with("c.");
    let (reads, writes): (&[RegisterIndex], &[RegisterIndex]) = match kind {
        Mul | Mult | Multu | Div | Divu => (&[], &[HI, LO]),
        Madd | Maddu | Msub | Msubu => (&[HI, LO], &[HI, LO]),
        Mfhi => (&[HI], &[]),
        Mflo => (&[LO], &[]),
        Mthi => (&[], &[HI]),
        Mtlo => (&[], &[LO]),
        Bc1f | Bc1t | Movf | Movt => (&[FLAGS], &[]),
        Jal | Jalr | Bltzal | Bgezal if !instruction.slots.contains(&Slot::Rd) => (&[], &[INTEGERS + RA]),
        Cfc1 => (&[FLAGS], &[]),
        Ctc1 => (&[], &[FLAGS]),
        _ if compares => (&[], &[FLAGS]),
        _ => (&[], &[]),
    };
    let [mut reads, mut writes]: [RegisterSet; 2] = [reads, writes].map(|all| all.iter().copied().collect());
    let mut moved = RegisterSet::default();
    for &slot in instruction.slots {
        use Slot::*;
        let first = match slot {
            Rd | Rs | Rt | ToRt => INTEGERS + field(slot),
            At | Base => INTEGERS + field(Rs),
            Ds if matches!(kind, Mfhc1 | Mthc1) => FLOATS + (field(slot) | 1),
            Fd | Fs | Ft | Fr | Dd | Ds | Dt | Dr => FLOATS + field(slot),
            Control => match Coprocessor0::place_of(field(slot)) {
                Some(place) => CONTROL + place as u8,
                None => continue,
            },
            _ => continue,
        };
        let is_pair = slot.is_pair() && !matches!(kind, Mfhc1 | Mthc1);
        let registers = (first..=first + u8::from(is_pair)).filter(|&it| it != INTEGERS).collect();
        let is_result = matches!(slot, Rd | ToRt | Fd | Dd)
            || matches!((kind, slot), (Lwc1 | Ldc1, Ft | Dt) | (Mtc1, Fs) | (Mthc1, Ds) | (Mtc0, Control));
        let is_moved = slot == instruction.slots[0] && matches!(instruction.slots, [_, .., At | Base]);
        if is_moved {
            moved = registers;
        }
        if is_result || (kind, slot) == (Sc, Rt) {
            writes = writes | registers;
        } else if !is_moved {
            reads = reads | registers;
        }
    }
    Uses { reads, writes, moved }
}

/// Adds the registers of the instruction `word`, whose accesses are noted already.
pub(super) fn note_registers(word: u32, has_completed: bool, effects: &mut Effects) {
    use Kind::*;
    let Some(instruction) = Instruction::decode(word) else { return };
    let (kind, field) = (instruction.kind, |slot: Slot| slot.extract(word) as u8);
    let Uses { reads, writes, moved } = uses_of(instruction, word);
    let cancels = match kind {
        Xor | Sub | Subu => field(Slot::Rs) == field(Slot::Rt),
        And => field(Slot::Rs) == 0 || field(Slot::Rt) == 0,
        Andi => Slot::Uimm.extract(word) == 0,
        _ => false,
    };
    if !cancels {
        effects.reads = effects.reads | reads;
    }
    if has_completed {
        effects.writes = effects.writes | writes;
    }
    if matches!(kind, Swl | Swr) {
        effects.reads = effects.reads | moved;
    } else if !matches!(kind, Lwl | Lwr) {
        effects.assign_accesses(moved.iter());
    }
}

impl System {
    pub(super) fn calling_conventions(&self) -> Conventions {
        let integers =
            |numbers: &mut dyn Iterator<Item = u8>| numbers.map(|number| INTEGERS + number).collect();
        let floats = |numbers: std::ops::Range<u8>| numbers.map(|number| FLOATS + number).collect();
        let mut given = PRESET_REGISTERS
            .into_iter()
            .zip(self.core.first_registers())
            .filter_map(|(register, value)| value.and(Some(register)))
            .chain([0, AT]);
        let all: RegisterSet = (INTEGERS..CONTROL).collect();
        let [given, saved, temporaries]: [RegisterSet; 3] =
            [integers(&mut given), integers(&mut (16..24).chain([30])), integers(&mut (4..16).chain(24..26))];
        Conventions {
            unset_registers: all - given,
            stack_pointer: Some(INTEGERS + SP),
            return_address: Some(INTEGERS + RA),
            saved: saved | floats(20..32),
            temporaries: temporaries | floats(4..20) | [HI, LO].into_iter().collect(),
            ..self.core.bus.conventions(&self.core.start)
        }
    }
}
