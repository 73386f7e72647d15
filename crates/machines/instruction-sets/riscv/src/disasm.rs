//! Instructions as text. Only basic instructions are written, so the text assembles to the same bits.

use asmlab_core::{Address, Decoded};

use crate::isa::registers::{self, DYNAMIC_ROUNDING};
use crate::isa::{Instruction, Slot, Xlen};

pub(crate) fn disassemble(xlen: Xlen, bytes: &[u8], address: Address) -> Decoded {
    asmlab_risc::disassemble(bytes, |word| {
        let Instruction { name, slots, .. } = Instruction::decode(word, xlen)?;
        let is_implied = |slot: Slot| slot == Slot::Rounding && slot.extract(word) == DYNAMIC_ROUNDING.into();
        let operands = slots.iter().filter(|&&slot| !is_implied(slot)).map(|&slot| operand(slot, word));
        let jump = slots.last().filter(|slot| matches!(slot, Slot::Branch | Slot::Jump));
        Some((name, operands.collect(), jump.map(|slot| address.wrapping_add(slot.extract(word) as u32))))
    })
}

fn operand(slot: Slot, word: u32) -> String {
    let value = slot.extract(word);
    match slot {
        Slot::Rd | Slot::Rs1 | Slot::Rs2 => registers::INTEGER[value as usize].to_owned(),
        Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3 => registers::FLOAT[value as usize].to_owned(),
        Slot::Imm | Slot::Shift | Slot::WordShift | Slot::Uimm | Slot::Before | Slot::After => {
            value.to_string()
        }
        Slot::Upper => format!("{value:#x}"),
        Slot::LoadAt | Slot::StoreAt => format!("{value}({})", operand(Slot::Rs1, word)),
        Slot::Branch | Slot::Jump => String::new(),
        Slot::Csr => {
            registers::numbered_csr(value).map_or_else(|| format!("{value:#x}"), |(name, _)| name.to_owned())
        }
        Slot::Rounding => registers::ROUNDING_MODES[value as usize].to_owned(),
    }
}
