//! Instructions that the processor lacks, such as `ld de,(hl)`, for which an assembler writes a few real ones.

use asmlab_asm::Assembler;

use super::encoding::Operand;
use super::operands::Shape::{Memory, Pointer, Register, Value};

/// Some mnemonics, the patterns of their operands, and the instructions that they stand for. The first row that fits counts.
///
/// A pattern is a choice of words, or of `r` for a register of one byte, `n` for a value, `ii` for an index register,
/// `(ii)` for its place in memory, and `(hl+)` or `sp+` for what a register starts. In the instructions, `%0` is the
/// mnemonic, and `%1` and `%2` are the operands. A letter after those takes a part: `h` and `l` the halves of a
/// pair, `p` the register in brackets, `n` the next byte in memory, `d` what follows the register, `s` the `inc` or
/// the `dec` that its sign asks for, and `x` the name that a register has after `ex de,hl`.
pub(super) type Compound = (&'static str, &'static str, &'static str);

fn fits(operand: &Operand, pattern: &str) -> bool {
    let is_index = |name| matches!(name, "ix" | "iy");
    match (pattern, operand.shape) {
        ("r", Register(name)) => name.len() == 1 && !"ir".contains(name),
        ("n", Value | Memory(_)) => true,
        ("ii", Register(name)) => is_index(name),
        ("(ii)", Pointer(name, _)) => is_index(name),
        (_, Register(name)) => pattern == name,
        (_, Pointer(name, rest)) => {
            let after = pattern.strip_prefix('(').and_then(|inner| inner.strip_prefix(name));
            matches!((after, rest), (Some(")"), [])) || matches!((after, rest), (Some("+)"), [_]))
        }
        _ => match (pattern.strip_suffix('+'), operand.tokens) {
            (Some(name), [first, _, ..]) => first.text.eq_ignore_ascii_case(name),
            _ => operand.is_word(pattern),
        },
    }
}

fn part(asm: &Assembler, operand: &Operand, letter: char) -> Option<String> {
    Some(match (letter, operand.shape) {
        ('h' | 'l', Register(pair @ ("ix" | "iy"))) => format!("{pair}{letter}"),
        ('h', Register(pair)) => pair[..1].to_owned(),
        ('l', Register(pair)) => pair[1..].to_owned(),
        ('p', Pointer(name, _)) => name.to_owned(),
        ('n', Pointer(name, [])) => format!("({name}+1)"),
        ('n', Pointer(name, rest)) => format!("({name}+(0{})+1)", asm.spell(rest)),
        ('d', _) => asm.spell(&operand.tokens[1..]),
        ('s', Pointer(name, [sign])) => format!("{} {name}", if sign.text == "+" { "inc" } else { "dec" }),
        ('x', Register(name)) => {
            let swaps =
                [("d", "h"), ("e", "l"), ("de", "hl")].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
            { swaps }.find(|&(from, _)| from == name).map_or(name, |(_, to)| to).to_owned()
        }
        ('x', _) => asm.spell(operand.tokens),
        _ => return None,
    })
}

/// The real instructions, if a row of `table` fits.
pub(super) fn instructions(
    asm: &Assembler,
    table: &[Compound],
    mnemonic: &str,
    operands: &[Operand],
) -> Option<Vec<String>> {
    let is_its = |(mnemonics, patterns, _): &&Compound| {
        let patterns = || patterns.split_terminator(',');
        mnemonics.split(' ').any(|own| own == mnemonic)
            && patterns().count() == operands.len()
            && patterns().zip(operands).all(|(choice, operand)| choice.split('|').any(|it| fits(operand, it)))
    };
    let filled = |template: &str| {
        let mut pieces = template.split('%');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (number, rest) in pieces.map(|piece| piece.split_at(1)) {
            let operand = number.parse::<usize>().ok()?.checked_sub(1).map(|index| &operands[index]);
            match (operand, rest.chars().next().filter(char::is_ascii_lowercase)) {
                (None, _) => text.extend([mnemonic, rest]),
                (Some(operand), None) => text.extend([&asm.spell(operand.tokens), rest]),
                (Some(operand), Some(letter)) => text.extend([&part(asm, operand, letter)?, &rest[1..]]),
            }
        }
        Some(text)
    };
    table.iter().find(is_its)?.2.split("; ").map(filled).collect()
}
