//! Instructions as text that assembles to the same bytes.

use asmlab_core::Decoded;

use crate::isa::table::documented_on_8080;
use crate::isa::{Form, Forms, Model, Page, Slot};

/// A number as both makers write it.
pub(crate) fn hex(value: u16, digits: usize) -> String {
    let text = format!("{value:0digits$x}h");
    if text.starts_with(|c: char| c.is_ascii_digit()) { text } else { format!("0{text}") }
}

/// Decodes the instruction at the start of `bytes`, which is not empty.
pub(crate) fn disassemble(model: Model, bytes: &[u8], address: u16) -> Decoded {
    let mut decoded = decode(model, bytes, address).unwrap_or_else(|| as_data(bytes, "cut short"));
    let encoding: Vec<String> = bytes[..decoded.size].iter().map(|byte| format!("{byte:02x}")).collect();
    decoded.encoding = encoding.join(" ");
    decoded
}

/// `None` if the bytes end too soon.
fn decode(model: Model, bytes: &[u8], address: u16) -> Option<Decoded> {
    let (code, operands_at, opcode_size) = match (model, bytes) {
        (Model::I8080, _) => ((None, Page::Main, documented_on_8080(bytes[0])), 1, 1),
        (_, [0xdd | 0xfd, 0xdd | 0xed | 0xfd, ..]) => return Some(as_data(&bytes[..1], "ignored prefix")),
        (_, [index @ (0xdd | 0xfd), 0xcb, ..]) => ((Some(*index), Page::Bits, *bytes.get(3)?), 2, 3),
        (_, [index @ (0xdd | 0xfd), ..]) => ((Some(*index), Page::Main, *bytes.get(1)?), 2, 2),
        (_, [0xcb, ..]) => ((None, Page::Bits, *bytes.get(1)?), 2, 2),
        (_, [0xed, ..]) => ((None, Page::Extended, *bytes.get(1)?), 2, 2),
        _ => ((None, Page::Main, bytes[0]), 1, 1),
    };
    let in_disguise = |decoded: Decoded, size: usize| as_data(&bytes[..size], &decoded.text_with(|_| None));
    let Some(form) = Forms::of(model.mnemonics()).coded(code) else {
        if code.1 == Page::Extended {
            return Some(as_data(&bytes[..2], "no instruction"));
        }
        let unprefixed = decode(model, &bytes[1..], address.wrapping_add(1))?;
        let size = unprefixed.size + 1;
        return Some(in_disguise(unprefixed, size));
    };
    let size = opcode_size + form.slots.iter().map(Slot::size).sum::<usize>();
    let operands = &bytes.get(..size)?[operands_at..];
    let decoded = Decoded { size, ..spell(form, operands, address.wrapping_add(size as u16)) };
    let is_duplicate = form.is_duplicate || (model == Model::I8080 && code.2 != bytes[0]);
    Some(if is_duplicate { in_disguise(decoded, size) } else { decoded })
}

fn spell(form: &Form, mut bytes: &[u8], next: u16) -> Decoded {
    let mut decoded = Decoded { text: form.mnemonic.clone(), ..Decoded::default() };
    for (index, slot) in form.slots.iter().enumerate() {
        let own;
        (own, bytes) = bytes.split_at(slot.size());
        let value = own.iter().rev().fold(0, |value, &byte| value << 8 | u16::from(byte));
        decoded.text.push(if index == 0 { ' ' } else { ',' });
        decoded.text += &match slot {
            Slot::Fixed(name) => name.clone(),
            Slot::Constant(number @ ..=9) => number.to_string(),
            Slot::Constant(number) => hex((*number).into(), 2),
            Slot::Byte | Slot::Word => hex(value, 2 * own.len()),
            Slot::Port | Slot::Memory => format!("({})", hex(value, 2 * own.len())),
            Slot::Indexed(register) => format!("({register}{:+})", value as i8),
            Slot::Target | Slot::Relative => {
                let target =
                    if *slot == Slot::Target { value } else { next.wrapping_add(value as i8 as u16) };
                (decoded.target, decoded.target_text) = (Some(target.into()), Some(hex(target, 4)));
                String::new()
            }
        };
    }
    decoded
}

fn as_data(bytes: &[u8], meaning: &str) -> Decoded {
    let values: Vec<String> = bytes.iter().map(|&byte| hex(byte.into(), 2)).collect();
    let (text, meaning) = (format!("db {}", values.join(",")), Some(meaning.to_owned()));
    Decoded { text, meaning, size: bytes.len(), ..Decoded::default() }
}
