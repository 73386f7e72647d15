//! The count, the registers and the memory that are shown when a program stops.

use std::io;

use asmlab_core::{Address, Machine};
use asmlab_mars_dialect::java::{double_text, float_text};
use asmlab_mars_dialect::original::Reserved;

use super::Job;
use crate::console::Console;

const WORDS_IN_A_LINE: usize = 4;
/// A range may cover gigabytes, so its text is passed on in pieces of about this size.
const PIECE: usize = 64 << 10;

#[derive(Clone, Copy, Default)]
pub(super) enum Notation {
    #[default]
    Hexadecimal,
    Decimal,
    Ascii,
}

impl Notation {
    pub(super) fn word(self, word: u32) -> String {
        match self {
            Self::Hexadecimal => format!("{word:#010x}"),
            Self::Decimal => word.cast_signed().to_string(),
            Self::Ascii => word.to_be_bytes().map(character).concat(),
        }
    }

    fn float(self, bits: u32) -> String {
        match self {
            Self::Decimal => float_text(f32::from_bits(bits)),
            _ => self.word(bits),
        }
    }

    fn double(self, bits: u64) -> String {
        match self {
            Self::Hexadecimal => format!("{bits:#018x}"),
            Self::Decimal => double_text(f64::from_bits(bits)),
            Self::Ascii => bits.to_be_bytes().map(character).concat(),
        }
    }
}

fn character(byte: u8) -> String {
    match byte {
        0 => " \\0".to_owned(),
        8..=13 => format!(" \\{}", char::from(b"btnvfr"[usize::from(byte - 8)])),
        b' '..=b'~' => format!("  {}", char::from(byte)),
        _ => "  .".to_owned(),
    }
}

pub(super) fn word_at(machine: &dyn Machine, address: Address) -> Option<u32> {
    (0..4).try_fold(0, |word, index| Some(word | u32::from(machine.peek(address + index)?) << (8 * index)))
}

pub(super) fn all(job: &Job, machine: &dyn Machine, count: u64, console: &mut Console) -> io::Result<()> {
    let words = &job.words;
    // The tools count in a Java `int`.
    let mut text = if words.counts { format!("\n{}\n", count as i32) } else { String::new() };
    text += job.habits.before_registers;
    text.extend(words.registers.iter().map(|name| register(job, machine, name, count)));
    for &(low, high) in &words.ranges {
        for (index, address) in (low..=high).step_by(4).enumerate() {
            if index % WORDS_IN_A_LINE == 0 {
                text += if index > 0 { "\n" } else { "" };
                text += &if words.is_brief { String::new() } else { format!("Mem[{address:#010x}]\t") };
            }
            text += &match word_at(machine, address.cast_unsigned()) {
                Some(word) => words.notation.word(word) + "\t",
                None => format!("Invalid address: {address}\t"),
            };
            if text.len() > PIECE {
                console.say(&std::mem::take(&mut text))?;
            }
        }
        text += "\n";
    }
    console.say(&text)
}

fn register(job: &Job, machine: &dyn Machine, name: &str, count: u64) -> String {
    let (notation, is_brief) = (job.words.notation, job.words.is_brief);
    let (word, double) = job.original.contents(machine, name, count);
    let label = if is_brief { String::new() } else { format!("{name}\t") };
    match job.original.reserved(name) {
        Some(Reserved::Float) => {
            let double = double.map(|bits| format!("\t{}", notation.double(bits))).unwrap_or_default();
            format!("{label}{}{double}\n", notation.float(word))
        }
        Some(Reserved::Control) => format!("{name}\t{}\n", notation.word(word)),
        _ if is_brief && job.habits.brief_hides_integers => String::new(),
        _ => format!("{label}{}\n", notation.word(word)),
    }
}
