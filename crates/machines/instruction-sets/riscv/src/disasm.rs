//! Instructions as text. Only basic instructions are written, so the text assembles to the same bits.

use asmlab_core::{Address, Decoded};

use crate::isa::{Instruction, Slot, Xlen, registers};

pub(crate) fn disassemble(xlen: Xlen, bytes: &[u8], address: Address) -> Decoded {
    let Some(word) = bytes.first_chunk().copied().map(u32::from_le_bytes) else {
        return Decoded {
            text: format!(".insn 1, {:#04x}", bytes[0]),
            target: None,
            size: 1,
            encoding: format!("{:02x}", bytes[0]),
            ..Decoded::default()
        };
    };
    let encoding = format!("{word:08x}");
    let Some(instruction) = Instruction::decode(word, xlen) else {
        return Decoded {
            text: format!(".insn {word:#010x}"),
            target: None,
            size: 4,
            encoding,
            ..Decoded::default()
        };
    };
    let is_implied =
        |slot: Slot| slot == Slot::Rounding && slot.extract(word) == registers::DYNAMIC_ROUNDING.into();
    let operands: Vec<String> = instruction
        .slots
        .iter()
        .filter(|&&slot| !is_implied(slot))
        .map(|&slot| operand(slot, word))
        .collect();
    let text = if operands.is_empty() {
        instruction.name.to_owned()
    } else {
        format!("{:7} {}", instruction.name, operands.join(", "))
    };
    let distance = instruction
        .slots
        .last()
        .filter(|slot| matches!(slot, Slot::Branch | Slot::Jump))
        .map(|slot| slot.extract(word));
    Decoded {
        text,
        target: distance.map(|distance| address.wrapping_add(distance as u32)),
        size: 4,
        encoding,
        ..Decoded::default()
    }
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
