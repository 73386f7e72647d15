//! Instructions as text that our assembler and EASy68K's turn into the same bytes.

mod timing;

use asmlab_core::Decoded;

pub use timing::timing;

use crate::isa::{FieldPart, Index, Instruction, Op, Operand, Size, Sizing, Slot, decode, encode, form_of};

/// Decodes the instruction at the start of `bytes`, which is not empty and lies at `address`.
pub fn disassemble(bytes: &[u8], address: u32) -> Decoded {
    let mut decoded = match (bytes, decode(bytes, address)) {
        _ if bytes.len() < 2 || address & 1 != 0 => as_data(&bytes[..bytes.len().min(1)], None),
        _ if bytes.starts_with(&crate::isa::SIMHALT) => {
            Decoded { text: "simhalt".into(), size: 4, ..Decoded::default() }
        }
        (_, Some(instruction)) if can_be_written(&instruction, bytes, address) => {
            spell(&instruction, address)
        }
        (_, Some(instruction)) => {
            as_data(&bytes[..instruction.length], Some(spell(&instruction, address).text_with(|_| None)))
        }
        (_, None) => {
            let is_begun = form_of(u16::from_be_bytes([bytes[0], bytes[1]])).is_some();
            as_data(&bytes[..2], Some(if is_begun { "cut short" } else { "no instruction" }.into()))
        }
    };
    decoded.encoding = words(&bytes[..decoded.size]).join(" ");
    decoded
}

/// Whether some statement assembles to exactly these bytes.
fn can_be_written(instruction: &Instruction, bytes: &[u8], address: u32) -> bool {
    let Instruction { form, size, operands, length } = instruction;
    let (words, error) = encode(form, *size, operands, address);
    let has_spare_bits =
        !words.iter().flat_map(|word| word.to_be_bytes()).eq(bytes[..*length].iter().copied());
    // EASy68K makes `addi` of `add #n,Dn`, although it leaves `and`, `or` and `cmp` alone.
    let is_sum = matches!(form.op, Op::AddToRegister | Op::SubFromRegister);
    let is_replaced = is_sum && matches!(operands[..], [Operand::Immediate(_), _]);
    error.is_none() && !has_spare_bits && !is_replaced && !operands.contains(&Operand::Registers(0))
}

fn spell(instruction: &Instruction, address: u32) -> Decoded {
    let Instruction { form, size, operands, length } = instruction;
    let mut text = if form.mnemonic == "dbf" { "dbra".to_owned() } else { form.mnemonic.clone() };
    match (size, form.op) {
        (Some(Size::Byte), Op::Branch | Op::Bsr) => text += ".s",
        (Some(size), op) if shows_size(form.sizing, op) => text.extend(['.', size.letter()]),
        _ => {}
    }
    let mut decoded = Decoded { size: *length, ..Decoded::default() };
    for (index, (&slot, &operand)) in form.slots.iter().zip(operands).enumerate() {
        if slot != Slot::Field {
            text.push(if index == 0 { ' ' } else { ',' });
        }
        let written = match (slot, operand) {
            (Slot::Branch | Slot::ShortBranch, Operand::AbsoluteLong(target)) => format!("${target:x}"),
            (_, Operand::Immediate(value)) if would_be_shortened(instruction) => {
                format!("#{}.l", number(value))
            }
            _ => operand_text(operand),
        };
        match target(form.op, operand, address) {
            Some(target) => (decoded.target, decoded.target_text) = (Some(target), Some(written)),
            None => text += &written,
        }
    }
    Decoded { text, ..decoded }
}

fn shows_size(sizing: Sizing, op: Op) -> bool {
    !matches!(sizing, Sizing::Only(_)) || matches!(op, Op::Movea | Op::ShiftMemory | Op::Branch | Op::Bsr)
}

/// Where an operand jumps to, if a label in its place would give the same bytes.
fn target(op: Op, operand: Operand, address: u32) -> Option<u32> {
    // The assembler takes the short mode only for a label that it has seen.
    let is_made_short = |target: i64| (0..=i64::from(address).min(0x7fff)).contains(&target);
    match (op, operand) {
        (Op::Branch | Op::Bsr | Op::Dbcc, Operand::AbsoluteLong(target)) => Some(target as u32),
        (Op::Jmp | Op::Jsr, Operand::AbsoluteShort(target)) if is_made_short(target) => Some(target as u32),
        (Op::Jmp | Op::Jsr, Operand::AbsoluteLong(target)) if !is_made_short(target) => Some(target as u32),
        _ => None,
    }
}

/// Whether the assembler would choose a quick instruction, unless the number has `.l` after it.
fn would_be_shortened(instruction: &Instruction) -> bool {
    match (instruction.form.op, &instruction.operands[..]) {
        (Op::Addi | Op::Subi | Op::Adda | Op::Suba, [Operand::Immediate(value), _]) => {
            (1..=8).contains(value)
        }
        (Op::Move, [Operand::Immediate(value), Operand::Data(_)]) => {
            instruction.size == Some(Size::Long) && i8::try_from(*value as i32).is_ok()
        }
        _ => false,
    }
}

fn operand_text(operand: Operand) -> String {
    // EASy68K knows `sp` everywhere but as an index and in a list.
    let base = |number: u8| if number == 7 { "sp".to_owned() } else { register(number + 8) };
    let indexed =
        |index: Index| format!("{}.{}", register(index.register), if index.is_long { 'l' } else { 'w' });
    let part = |part: FieldPart| match part {
        FieldPart::Constant(value) => value.to_string(),
        FieldPart::Data(number) => register(number),
    };
    match operand {
        Operand::Data(number) => register(number),
        Operand::Address(an) => base(an),
        Operand::Indirect(an) => format!("({})", base(an)),
        Operand::PostIncrement(an) => format!("({})+", base(an)),
        Operand::PreDecrement(an) => format!("-({})", base(an)),
        Operand::Displaced(an, offset) => format!("{offset}({})", base(an)),
        Operand::Indexed(an, index, offset) => format!("{offset}({},{})", base(an), indexed(index)),
        Operand::AbsoluteShort(address) => format!("${:x}.w", address as u32),
        Operand::AbsoluteLong(address) => format!("${address:x}.l"),
        Operand::PcDisplaced(address) => format!("${address:x}(pc)"),
        Operand::PcIndexed(index, address) => format!("${address:x}(pc,{})", indexed(index)),
        Operand::Immediate(value) => format!("#{}", number(value)),
        Operand::Registers(list) => register_list(list),
        Operand::Field { offset, width } => format!("{{{}:{}}}", part(offset), part(width)),
        Operand::Ccr => "ccr".into(),
        Operand::Sr => "sr".into(),
        Operand::Usp => "usp".into(),
    }
}

/// Small numbers are mostly counts and task numbers; large ones, addresses and masks.
fn number(value: i64) -> String {
    if value < 128 { value.to_string() } else { format!("${value:x}") }
}

fn register(number: u8) -> String {
    format!("{}{}", if number < 8 { 'd' } else { 'a' }, number % 8)
}

fn register_list(list: u16) -> String {
    let numbers: Vec<u8> = (0..16).filter(|number| list >> number & 1 != 0).collect();
    let run_text = |run: &[u8]| match *run {
        [first, .., last] => format!("{}-{}", register(first), register(last)),
        _ => register(run[0]),
    };
    let runs: Vec<String> =
        numbers.chunk_by(|&one, &next| next == one + 1 && next != 8).map(run_text).collect();
    if runs.is_empty() { "(no registers)".into() } else { runs.join("/") }
}

fn as_data(bytes: &[u8], meaning: Option<String>) -> Decoded {
    let text = format!("dc.{} ${}", if bytes.len() < 2 { 'b' } else { 'w' }, words(bytes).join(",$"));
    Decoded { text, meaning, size: bytes.len(), ..Decoded::default() }
}

fn words(bytes: &[u8]) -> Vec<String> {
    bytes.chunks(2).map(|word| word.iter().map(|byte| format!("{byte:02x}")).collect()).collect()
}
