//! Following `$at` through a pseudo-instruction, which may be given it as an operand and need it for itself too.

use crate::isa::{Instruction, Slot, registers};

/// `$at` as an expansion's temporary.
pub(super) const AT: i32 = registers::AT as i32;
/// `$at` as an operand. It is encoded alike, since a register's field has five bits.
const NAMED_AT: i32 = AT + 32;

pub(super) fn named(register: i32) -> i32 {
    if register == AT { NAMED_AT } else { register }
}

/// What has become of `$at` within one statement.
#[derive(Default)]
pub(super) struct Temporary {
    /// Whether the last write was to [`AT`].
    is_taken: bool,
    holds_result: bool,
    was_misread: bool,
}

impl Temporary {
    /// The values are those of [`super::emit::Emitter::basic`].
    pub(super) fn follow(&mut self, instruction: &Instruction, values: &[i32]) {
        let mut written = None;
        for (index, (&slot, &value)) in instruction.slots.iter().zip(values).enumerate() {
            match slot {
                Slot::Rs | Slot::Rt => self.read(value),
                Slot::At => self.read(values[index + 1]),
                Slot::Rd | Slot::ToRt => written = Some(value),
                _ => {}
            }
        }
        if let Some(register @ (AT | NAMED_AT)) = written {
            // `lwr` keeps a part of what `lwl` has loaded.
            if instruction.name == "lwr" {
                self.read(register);
            }
            self.is_taken = register == AT;
            self.holds_result |= register == NAMED_AT;
        }
    }

    fn read(&mut self, register: i32) {
        self.was_misread |=
            if self.is_taken { register == NAMED_AT } else { register == AT && self.holds_result };
    }

    /// Whether one use of it has overwritten the other.
    pub(super) fn is_spoilt(&self) -> bool {
        self.was_misread || (self.holds_result && self.is_taken)
    }
}
