//! From a basic instruction and its operands to a word.

use asmlab_asm::Assembler;
use asmlab_core::{Address, Content, Span};
use asmlab_risc::Details;

use super::forms::{Meaning, forms_of};
use super::mistakes;
use super::temporary::Temporary;
use crate::isa::{Instruction, Slot};

/// Emits the instructions of one statement. `expand` and `spim` add the methods for pseudo-instructions.
pub(super) struct Emitter<'e, 'a> {
    pub(super) asm: &'e mut Assembler<'a>,
    pub(super) delay_slots: bool,
    /// Whether a label fits in an instruction.
    pub(super) is_compact: bool,
    pub(super) is_spim: bool,
    /// Where a branch's target is written, if its value is known.
    pub(super) target_span: Option<Span>,
    pub(super) at: Temporary,
}

impl Emitter<'_, '_> {
    /// Emits the first basic instruction of this name, which must exist.
    pub(super) fn op(&mut self, name: &str, values: &[i32]) {
        let Meaning::Basic(instruction) = forms_of(name)[0].meaning else {
            unreachable!("`{name}` is basic")
        };
        self.at.follow(instruction, values);
        self.basic(instruction, values);
    }

    /// The values are in source order: a base register follows its offset, and a target is an address.
    pub(super) fn basic(&mut self, instruction: &Instruction, values: &[i32]) {
        let mut word = instruction.bits;
        for (index, (&slot, &value)) in instruction.slots.iter().zip(values).enumerate() {
            word |= match slot {
                Slot::At => slot.place(value) | Slot::Rs.place(values[index + 1]),
                Slot::Base => slot.place(values[index + 1]),
                Slot::Size => slot.place(value.wrapping_sub(1)),
                Slot::SizeByEnd => slot.place(values[index - 1].wrapping_add(value).wrapping_sub(1)),
                Slot::Branch | Slot::Jump => slot.place(self.reach(slot, value as Address)),
                _ => slot.place(value),
            };
        }
        self.asm.emit(&word.to_le_bytes(), Content::Code);
    }

    /// What a slot must hold to lead to `target`.
    fn reach(&mut self, slot: Slot, target: Address) -> i32 {
        let here = self.asm.here();
        let value = match slot {
            Slot::Branch => target.wrapping_sub(here.wrapping_add(4)) as i32 >> 2,
            _ => slot.extract(target >> 2),
        };
        let Some(span) = self.target_span else { return value };
        if slot.target(value, here) != Some(target) {
            let mistake = mistakes::out_of_reach(span, here, target);
            // SPIM complains, and runs the program all the same.
            if self.is_spim { self.asm.accident(mistake) } else { self.asm.report(mistake) }
        } else if !slot.range().contains(&value) {
            // MARS runs the branch as it was written.
            self.asm.program().own.edit::<Details>().wide_operands.insert(here, value);
            self.asm.report(mistakes::far_branch(span, target));
        }
        value
    }
}
