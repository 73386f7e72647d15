//! Instructions as text. Only basic instructions are written, so the text assembles to the same bits.

use asmlab_core::{Address, Decoded};

use crate::isa::{Instruction, Slot, registers};

pub(crate) fn disassemble(bytes: &[u8], address: Address) -> Decoded {
    asmlab_risc::disassemble(bytes, |word| {
        let Instruction { name, slots, .. } = Instruction::decode(word)?;
        let target = slots.last().and_then(|slot| slot.target(slot.extract(word), address));
        Some((name, slots.iter().map(|&slot| operand(slot, word)).collect(), target))
    })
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
