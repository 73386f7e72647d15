//! The registers that an instruction uses, and the rules for using them.

use asmlab_core::{Conventions, Effects, RegisterIndex, RegisterSet};

use super::{PRESET_REGISTERS, System};
use crate::cpu::Kind;
use crate::isa::registers::{self, Csr, RA, SP};
use crate::isa::{Instruction, Slot};

// Where each group starts in `Machine::registers`.
pub(crate) const INTEGERS: RegisterIndex = 1;
pub(crate) const FLOATS: RegisterIndex = 33;
const CSRS: RegisterIndex = 65;

impl System {
    /// Adds the registers of the instruction `word`, whose accesses are noted already.
    pub(super) fn note_registers(&self, word: u32, has_completed: bool, effects: &mut Effects) {
        let Some(instruction) = Instruction::decode(word, self.xlen) else { return };
        let field = |slot: Slot| slot.extract(word) as u8;
        let cancels = match instruction.name {
            "xor" | "sub" => field(Slot::Rs1) == field(Slot::Rs2),
            "and" => field(Slot::Rs1) == 0 || field(Slot::Rs2) == 0,
            "andi" => Slot::Imm.extract(word) == 0,
            _ => false,
        };
        let mut moved = None;
        for &slot in instruction.slots {
            let register = match slot {
                Slot::Rd | Slot::Rs1 | Slot::Rs2 => INTEGERS + field(slot),
                Slot::LoadAt | Slot::StoreAt | Slot::AtomicAt => INTEGERS + field(Slot::Rs1),
                Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3 => FLOATS + field(slot),
                Slot::Csr => {
                    let is_written = instruction.rv64 == Kind::CsrWrite || field(Slot::Rs1) != 0;
                    if let Some(index) = self.csr_index(slot.extract(word)) {
                        (if is_written { &mut effects.writes } else { &mut effects.reads }).insert(index);
                    }
                    continue;
                }
                _ => continue,
            };
            match slot {
                _ if register == INTEGERS => {}
                Slot::Rd | Slot::Fd if !has_completed => {}
                Slot::Rd | Slot::Fd => {
                    effects.writes.insert(register);
                    moved = Some(register);
                }
                Slot::Rs2 | Slot::Fs2 if instruction.slots.contains(&Slot::StoreAt) => moved = Some(register),
                _ if cancels => {}
                _ => effects.reads.insert(register),
            }
        }
        effects.assign_accesses(moved.filter(|_| !instruction.slots.contains(&Slot::AtomicAt)).into_iter());
    }

    pub(super) fn csr_index(&self, number: i64) -> Option<RegisterIndex> {
        let is_view = [Csr::Fflags, Csr::Frm].iter().any(|&view| view as i64 == number);
        let number = if is_view { Csr::Fcsr as i64 } else { number };
        self.shown_csrs().position(|(_, own, _)| own == number).map(|place| CSRS + place as u8)
    }

    pub(super) fn calling_conventions(&self) -> Conventions {
        let named = |has_role: fn(&str) -> bool| -> RegisterSet {
            let names = registers::INTEGER.into_iter().chain(registers::FLOAT);
            let all = (INTEGERS..).zip(names.map(|name| name.strip_prefix('f').unwrap_or(name)));
            all.filter(|(_, name)| has_role(name)).map(|(index, _)| index).collect()
        };
        let given = PRESET_REGISTERS
            .into_iter()
            .zip(self.core.first_registers())
            .filter_map(|(register, value)| value.and(Some(register)))
            .chain([0]);
        Conventions {
            unset_registers: named(|_| true) - given.map(|number| INTEGERS + number).collect(),
            stack_pointer: Some(INTEGERS + SP),
            return_address: Some(INTEGERS + RA),
            saved: named(|name| name.starts_with('s') && name != "sp"),
            temporaries: named(|name| name.starts_with(['t', 'a']) && !matches!(name, "tp" | "a0" | "a1")),
            ..self.core.bus.conventions(&self.core.start)
        }
    }
}
