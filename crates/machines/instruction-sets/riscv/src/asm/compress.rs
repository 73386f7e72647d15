//! The choice of a compressed encoding under `.option rvc`.

use super::forms::{Expansion, Form};
use crate::isa::{COMPRESSED, Instruction, Slot, Xlen};

/// The sixteen bits that do what `word` does, as GNU as chooses them.
pub(super) fn shortened(word: u32, xlen: Xlen) -> Option<u16> {
    let instruction = Instruction::decode(word, xlen)?;
    let [rd, rs1, rs2, imm] = [Slot::Rd, Slot::Rs1, Slot::Rs2, Slot::Imm].map(|slot| slot.extract(word));
    let on = |name, a, b| {
        Instruction::named(name).bits | Slot::Rd.place(rd) | Slot::Rs1.place(a) | Slot::Rs2.place(b)
    };
    let word = match instruction.name {
        "addi" if imm == 0 && rs1 != 0 => on("add", 0, rs1),
        name @ ("add" | "addw" | "and" | "or" | "xor") if rd == rs2 && rs1 != 0 => on(name, rs2, rs1),
        // The architecture keeps these encodings for hints.
        "slli" | "srli" | "srai" if Slot::Shift.extract(word) == 0 => return None,
        _ => word,
    };
    let is_hint =
        rd == 0 && matches!(instruction.name, "addi" | "add" | "lui" | "slli") && word != instruction.bits;
    let base = Instruction::decode(word, xlen).filter(|_| !is_hint)?;
    COMPRESSED
        .iter()
        .filter(|it| std::ptr::eq(it.base, base) && it.exists_on(xlen))
        .find_map(|it| it.encode(word, xlen))
}

/// Whether GNU as never compresses an instruction that is written in this form, even where it could.
pub(super) fn stays_long(form: &Form, rd: i64, rs1: i64) -> bool {
    match form.name {
        "jal" => true,
        "jalr" | "jr" => form.slots != [Slot::Rs1],
        "mv" => rs1 == 0,
        "li" => rd == 0,
        _ => matches!(form.expansion, Expansion::Address | Expansion::Far),
    }
}
