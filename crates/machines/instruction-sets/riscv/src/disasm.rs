//! Instructions as text. Only basic instructions are written, so the text assembles to the same bits.

use asmlab_core::{Address, Decoded};

use crate::isa::registers::{self, DYNAMIC_ROUNDING};
use crate::isa::{Compressed, Instruction, ORDERINGS, Slot, Xlen, size_of_instruction};

pub(crate) fn disassemble(xlen: Xlen, bytes: &[u8], address: Address) -> Decoded {
    let parts = |name: &str, slots: &[Slot], word: u32| {
        let is_implied = |slot: Slot| slot == Slot::Rounding && slot.extract(word) == DYNAMIC_ROUNDING.into();
        let operands = slots.iter().filter(|&&slot| !is_implied(slot)).map(|&slot| operand(slot, word));
        let jump = slots.last().filter(|slot| matches!(slot, Slot::Branch | Slot::Jump));
        let ordering = if slots.contains(&Slot::AtomicAt) { Slot::AtomicAt.extract(word) } else { 0 };
        let target = jump.map(|slot| address.wrapping_add(slot.extract(word) as u32));
        (format!("{name}{}", ORDERINGS[ordering as usize]), operands.collect(), target)
    };
    match bytes.first_chunk().copied().map(u16::from_le_bytes) {
        Some(bits) if size_of_instruction(bits.into()) == 2 => {
            let decoded = Compressed::decode(bits, xlen).map(|(it, word)| parts(it.name, it.slots, word));
            let decoded = decoded.unwrap_or((".insn 2,".to_owned(), vec![format!("{bits:#06x}")], None));
            Decoded {
                size: 2,
                encoding: format!("{bits:04x}"),
                ..asmlab_risc::disassemble(&[0; 4], |_| Some(decoded))
            }
        }
        _ => asmlab_risc::disassemble(bytes, |word| {
            Instruction::decode(word, xlen).map(|it| parts(it.name, it.slots, word))
        }),
    }
}

pub(crate) fn operand(slot: Slot, word: u32) -> String {
    let value = slot.extract(word);
    match slot {
        Slot::Rd | Slot::Rs1 | Slot::Rs2 => registers::INTEGER[value as usize].to_owned(),
        Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3 => registers::FLOAT[value as usize].to_owned(),
        Slot::Imm | Slot::Shift | Slot::WordShift | Slot::Uimm | Slot::Before | Slot::After => {
            value.to_string()
        }
        Slot::Upper => format!("{value:#x}"),
        Slot::LoadAt | Slot::StoreAt => format!("{value}({})", operand(Slot::Rs1, word)),
        Slot::AtomicAt => format!("({})", operand(Slot::Rs1, word)),
        Slot::Branch | Slot::Jump => String::new(),
        Slot::Csr => registers::csr_name(value),
        Slot::Rounding => registers::ROUNDING_MODES[value as usize].to_owned(),
    }
}
