//! Telling RISC-V from other machines, and RV64 from RV32.

use asmlab_core::Likeness;
use rustc_hash::FxHashSet;

use crate::asm::is_rv64_only;
use crate::isa::{Instruction, Xlen, registers};

/// RV32 is the default; only an instruction or a compiler's attribute of RV64 makes it RV64.
pub(crate) fn source(xlen: Xlen, text: &str) -> Likeness {
    let (mut family, mut wide) = (false, false);
    let mut macros = FxHashSet::default();
    for line in text.lines() {
        let code = line.split('#').next().unwrap_or_default();
        let statement =
            code.split('"').next().and_then(|code| code.rfind(':')).map_or(code, |colon| &code[colon + 1..]);
        let mut words = statement
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')'))
            .filter(|word| !word.is_empty());
        let (Some(first), second) = (words.next(), words.next().unwrap_or_default()) else { continue };
        if first.eq_ignore_ascii_case(".macro") {
            macros.insert(second);
        } else if first == ".attribute" {
            wide |= statement.contains("\"rv64");
        } else if !macros.contains(first) {
            let has_register = registers::integer(second).or(registers::float(second)).is_some();
            family |= has_register || first.eq_ignore_ascii_case("ecall");
            wide |= xlen == Xlen::Rv64 && (has_register || second.starts_with('%')) && is_rv64_only(first);
        }
    }
    likeness(xlen, family, wide)
}

pub(crate) fn code(xlen: Xlen, bytes: &[u8]) -> Likeness {
    const SAMPLE: usize = 1 << 16;
    let words = || bytes.as_chunks().0.iter().take(SAMPLE).map(|&word| u32::from_le_bytes(word));
    let valid = |xlen| words().filter(|&word| Instruction::decode(word, xlen).is_some()).count();
    let family = valid(Xlen::Rv64) * 10 > words().count() * 9;
    likeness(xlen, family, family && valid(Xlen::Rv64) > valid(Xlen::Rv32))
}

fn likeness(xlen: Xlen, family: bool, wide: bool) -> Likeness {
    match xlen {
        Xlen::Rv32 if family => Likeness::Family,
        Xlen::Rv32 => Likeness::Possible,
        Xlen::Rv64 if wide => Likeness::Certain,
        Xlen::Rv64 => Likeness::None,
    }
}
