//! Instructions as text. Only basic instructions are written, so the text assembles to the same bits.

use asmlab_core::{Address, Decoded};

use crate::isa::{Instruction, Slot, registers};

pub(crate) fn disassemble(bytes: &[u8], address: Address) -> Decoded {
    let Some(word) = bytes.first_chunk().copied().map(u32::from_le_bytes) else {
        let (text, encoding) = (format!(".insn 1, {:#04x}", bytes[0]), format!("{:02x}", bytes[0]));
        return Decoded { text, size: 1, encoding, ..Decoded::default() };
    };
    let decoded = Decoded { size: 4, encoding: format!("{word:08x}"), ..Decoded::default() };
    let Some(Instruction { name, slots, .. }) = Instruction::decode(word) else {
        return Decoded { text: format!(".insn {word:#010x}"), ..decoded };
    };
    let operands: Vec<String> = slots.iter().map(|&slot| operand(slot, word)).collect();
    Decoded {
        text: if slots.is_empty() { (*name).to_owned() } else { format!("{name:7} {}", operands.join(", ")) },
        target: slots.last().and_then(|slot| slot.target(slot.extract(word), address)),
        ..decoded
    }
}

fn operand(slot: Slot, word: u32) -> String {
    use Slot::*;
    let value = slot.extract(word);
    match slot {
        Rd | Rs | Rt | ToRt => registers::INTEGER[value as usize].to_owned(),
        Fd | Fs | Ft | Dd | Ds | Dt => registers::FLOAT[value as usize].to_owned(),
        Control => format!("${value}"),
        Uimm if value > 9 => format!("{value:#x}"),
        Imm | Uimm | Shift | Code | Flag | ToFlag => value.to_string(),
        At => format!("{value}({})", operand(Rs, word)),
        Branch | Jump => String::new(),
    }
}
