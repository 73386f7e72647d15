//! Telling MIPS from other machines.

use asmlab_core::Likeness;

use crate::asm::is_mnemonic;
use crate::cpu::Kind;
use crate::isa::{Instruction, registers};

/// A register with a `$` decides, unless more lines have RISC-V's registers, as after a slip of habit.
pub(crate) fn source(text: &str) -> Likeness {
    let (mut own, mut foreign, mut has_hint) = (0, 0, false);
    for line in text.lines() {
        let code = line.split(['#', ';', '"']).next().unwrap_or_default();
        let words: Vec<&str> = (code.rsplit(':').next().unwrap_or_default())
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')'))
            .filter(|word| !word.is_empty())
            .collect();
        let [first, operands @ ..] = &words[..] else { continue };
        own += usize::from(!first.starts_with(['*', '/']) && names_registers(first, operands));
        foreign +=
            usize::from(*first == "ecall" || operands.first().is_some_and(|word| is_bare_register(word)));
        has_hint |= matches!(*first, "syscall" | "break" | "eret" | ".asciiz" | ".ktext" | ".kdata");
    }
    if own > foreign {
        Likeness::Unmistakable
    } else if has_hint && foreign == 0 {
        Likeness::Family
    } else {
        Likeness::None
    }
}

/// `$a0` and `$10` are also hexadecimal numbers, to the Z80 and the 68000.
fn names_registers(mnemonic: &str, operands: &[&str]) -> bool {
    let is_register = |word: &&str| registers::usual_name(word).is_some();
    let is_no_number = |word: &str| !word[1..].bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_ours_alone = ["li", "la", "lw", "sw", "lb", "sb", "lui", "addiu", "l.s", "l.d", "li.s", "li.d"]
        .contains(&mnemonic);
    operands.iter().any(|word| is_register(word) && is_no_number(word))
        || match operands {
            [first, _, ..] if is_ours_alone => is_register(first),
            [first, second, ..] => is_register(first) && is_register(second) && is_mnemonic(mnemonic),
            _ => false,
        }
}

fn is_bare_register(word: &str) -> bool {
    matches!(word.as_bytes(), b"sp" | b"ra" | [b'a' | b's' | b't' | b'x', b'0'..=b'9', ..]) && word.len() <= 3
}

pub(crate) fn code(bytes: &[u8]) -> Likeness {
    const SAMPLE: usize = 1 << 16;
    /// Half of all words are instructions, so fewer than this say little.
    const ENOUGH: usize = 24;
    let sample = bytes.as_chunks().0.iter().take(SAMPLE);
    let words = || sample.clone().map(|&word| u32::from_le_bytes(word)).filter(|&word| word != 0);
    let valid = || words().filter_map(Instruction::decode_as_mars);
    let is_telling =
        valid().count() >= ENOUGH || valid().any(|found| matches!(found.kind, Kind::Syscall | Kind::Jr));
    match valid().count() * 10 > words().count() * 9 {
        true if is_telling => Likeness::Certain,
        true => Likeness::Possible,
        false => Likeness::None,
    }
}
