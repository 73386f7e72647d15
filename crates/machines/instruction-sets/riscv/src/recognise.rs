//! Telling RISC-V from other machines, and RV64 from RV32.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Likeness, Sources, Span};
use rustc_hash::FxHashSet;

use crate::asm::is_rv64_only;
use crate::isa::{Instruction, Xlen, instructions, registers, size_of_instruction};

/// RV32 is the default; only an instruction or a compiler's attribute of RV64 makes it RV64.
pub(crate) fn source(xlen: Xlen, text: &str) -> Likeness {
    let signs = signs(text);
    likeness(xlen, signs.family, signs.declares_rv64 || signs.wide_instruction.is_some())
}

/// The message for a program that is taken for RV64 only because of an instruction. `ld` is a common slip for `lw`,
/// and would otherwise change the whole program's machine silently.
pub(crate) fn guessed_rv64(sources: &Sources) -> Option<Diagnostic> {
    let all: Vec<_> = sources.files().map(|(id, file)| (id, file, signs(&file.text))).collect();
    let (id, file, (line, mnemonic)) =
        all.iter().find_map(|(id, file, signs)| Some((*id, file, signs.wide_instruction?)))?;
    let message = format!("{} exists only on RV64, so the machine is taken to be riscv64", quoted(mnemonic));
    let problem = Diagnostic::error(Span::new(id, file.line_range(line)), message);
    all.iter()
        .all(|(_, file, signs)| !signs.declares_rv64 && !asmlab_mars_dialect::is_pasted(&file.text))
        .then(|| problem.with_help("pass `-m riscv64` if that is meant, or use the 32-bit instruction"))
}

#[derive(Default)]
struct Signs<'t> {
    family: bool,
    declares_rv64: bool,
    /// The line and mnemonic of the first instruction that RV32 lacks.
    wide_instruction: Option<(usize, &'t str)>,
}

fn signs(text: &str) -> Signs<'_> {
    let mut signs = Signs::default();
    let mut macros = FxHashSet::default();
    let mut is_in_comment = false;
    for (number, mut code) in (1..).zip(text.lines()) {
        if is_in_comment {
            let Some((_, after)) = code.split_once("*/") else { continue };
            code = after;
        }
        code = code.split('#').next().unwrap_or_default();
        let opened = code.contains('/').then(|| code.split_once("/*")).flatten();
        is_in_comment = opened.is_some_and(|(before, after)| !before.contains('"') && !after.contains("*/"));
        let statement =
            code.split('"').next().and_then(|code| code.rfind(':')).map_or(code, |colon| &code[colon + 1..]);
        let mut words = statement
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')'))
            .filter(|word| !word.is_empty());
        let (Some(first), second) = (words.next(), words.next().unwrap_or_default()) else { continue };
        if first.eq_ignore_ascii_case(".macro") {
            macros.insert(second);
        } else if first == ".attribute" {
            signs.declares_rv64 |= statement.contains("\"rv64");
        } else if !macros.contains(first) {
            let has_register = registers::integer(second).or(registers::float(second)).is_some();
            signs.family |= has_register
                || first.eq_ignore_ascii_case("ecall")
                || registers::machine::number(second).is_some();
            if (has_register || second.starts_with('%')) && is_rv64_only(first) {
                signs.wide_instruction.get_or_insert((number, first));
            }
        }
    }
    signs
}

pub(crate) fn code(xlen: Xlen, bytes: &[u8]) -> Likeness {
    const SAMPLE: usize = 1 << 16;
    let sample = &bytes[..bytes.len().min(4 * SAMPLE)];
    // Nearly any two bytes are a compressed instruction, so only the longer ones are evidence.
    let words = || instructions(sample).filter(|&bits| size_of_instruction(bits) == 4);
    let valid = |xlen| words().filter(|&word| Instruction::decode(word, xlen).is_some()).count();
    let family = valid(Xlen::Rv64) * 10 > words().count() * 9
        && words().count() * 4 >= instructions(sample).filter(|&bits| bits != 0).count();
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
