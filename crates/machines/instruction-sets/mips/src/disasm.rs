//! Instructions as text. Only basic instructions are written, so the text assembles to the same bits.

use asmlab_core::{Address, Decoded};

use crate::isa::{Instruction, Slot, registers};

pub(crate) fn disassemble(bytes: &[u8], address: Address, is_big_endian: bool) -> Decoded {
    let swapped =
        bytes.first_chunk().filter(|_| is_big_endian).map(|&it| u32::from_be_bytes(it).to_le_bytes());
    asmlab_risc::disassemble(swapped.as_ref().map_or(bytes, |it| it), |word| {
        let Instruction { name, slots, .. } = Instruction::decode(word)?;
        let target = slots.last().and_then(|slot| slot.target(slot.extract(word), address));
        let mut operands: Vec<_> = slots.iter().map(|&slot| operand(slot, word)).collect();
        if let Some(base) = operands.pop_if(|_| slots.contains(&Slot::Base)) {
            operands.last_mut()?.push_str(&base);
        }
        Some((name, operands, target))
    })
}

fn operand(slot: Slot, word: u32) -> String {
    use Slot::*;
    let value = slot.extract(word);
    match slot {
        Rd | Rs | Rt | ToRt => registers::INTEGER[value as usize].to_owned(),
        Fd | Fs | Ft | Fr | Dd | Ds | Dt | Dr => registers::FLOAT[value as usize].to_owned(),
        Control | Numbered => format!("${value}"),
        Uimm if value > 9 => format!("{value:#x}"),
        Imm | Uimm | Shift | Code | TrapCode | Flag | ToFlag | Size | SizeByEnd | Hint | IndexHint => {
            value.to_string()
        }
        At => format!("{value}({})", operand(Rs, word)),
        Base => format!("({})", operand(Rs, word)),
        Branch | Jump => String::new(),
    }
}
