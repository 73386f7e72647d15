//! sjasmplus's fake instructions, such as `ld de,(hl)`, each of which stands for a few real ones.

use asmlab_asm::Assembler;

use super::encoding::Operand;
use super::operands::Shape::{self, Pointer, Register, Value};

/// A pair's high and low halves.
fn halves(pair: &str) -> Option<(&'static str, &'static str)> {
    let all =
        [("bc", "b", "c"), ("de", "d", "e"), ("hl", "h", "l"), ("ix", "ixh", "ixl"), ("iy", "iyh", "iyl")];
    all.into_iter().find(|&(name, ..)| name == pair).map(|(_, high, low)| (high, low))
}

/// `None` unless the operands make it a fake.
pub(super) fn instructions(asm: &Assembler, mnemonic: &str, operands: &[Operand]) -> Option<Vec<String>> {
    let text = match (mnemonic, operands) {
        (_, [Operand { shape: Register(pair @ ("bc" | "de" | "hl")), .. }]) => shift(mnemonic, pair)?,
        ("ld" | "ldi" | "ldd", [to, from]) => load(asm, mnemonic, to, from)?,
        (_, [Operand { shape: Register(to), .. }, Operand { shape: Register(from), .. }]) => {
            sum(mnemonic, to, from)?
        }
        _ => return None,
    };
    Some(text.lines().map(str::to_owned).collect())
}

fn shift(mnemonic: &str, pair: &str) -> Option<String> {
    let (high, low) = halves(pair)?;
    Some(match mnemonic {
        "sla" if pair == "hl" => "add hl,hl".to_owned(),
        "rl" | "sla" | "sll" => format!("{mnemonic} {low}\nrl {high}"),
        "rr" | "sra" | "srl" => format!("{mnemonic} {high}\nrr {low}"),
        _ => return None,
    })
}

fn sum(mnemonic: &str, to: &str, from: &str) -> Option<String> {
    let swapped = [("bc", "bc"), ("de", "hl"), ("hl", "de"), ("sp", "sp")]
        .into_iter()
        .find(|&(name, _)| name == from)?
        .1;
    Some(match (mnemonic, to) {
        ("sub", "hl" | "de") => format!("or a\nsbc {to},{from}"),
        ("add" | "adc" | "sbc", "de") => format!("ex de,hl\n{mnemonic} hl,{swapped}\nex de,hl"),
        _ => return None,
    })
}

fn load(asm: &Assembler, mnemonic: &str, to: &Operand, from: &Operand) -> Option<String> {
    if let ("ld", Register(to), Register(from)) = (mnemonic, to.shape, from.shape) {
        let ((to_high, to_low), (from_high, from_low)) = (halves(to)?, halves(from)?);
        let shares_prefix = |pair| matches!(pair, "hl" | "ix" | "iy");
        return Some(match to != from && shares_prefix(to) && shares_prefix(from) {
            true => format!("push {from}\npop {to}"),
            false => format!("ld {to_high},{from_high}\nld {to_low},{from_low}"),
        });
    }
    let is_store = matches!(to.shape, Pointer(..));
    let (memory, other) = if is_store { (to, from) } else { (from, to) };
    let Pointer(pointer, displacement) = memory.shape else { return None };
    let displacement = asm.spell(displacement);
    let transfer = |value: &str, more: &str| match format!("({pointer}{displacement}{more})") {
        place if is_store => format!("ld {place},{value}"),
        place => format!("ld {value},{place}"),
    };
    let pair = match other.shape {
        Register(pair @ ("bc" | "de" | "hl")) if pair != pointer && matches!(pointer, "hl" | "ix" | "iy") => {
            halves(pair)
        }
        Register(_) | Value | Shape::Memory(_) => None,
        Pointer(..) => return None,
    };
    Some(match (mnemonic, pair) {
        ("ld", Some((high, low))) if pointer != "hl" => {
            format!("{}\n{}", transfer(low, ""), transfer(high, "+1"))
        }
        ("ld" | "ldi", Some((high, low))) => {
            let last = if mnemonic == "ld" { "dec" } else { "inc" };
            format!("{}\ninc {pointer}\n{}\n{last} {pointer}", transfer(low, ""), transfer(high, ""))
        }
        ("ldi", None) => format!("{}\ninc {pointer}", transfer(&asm.spell(other.tokens), "")),
        ("ldd", None) => format!("{}\ndec {pointer}", transfer(&asm.spell(other.tokens), "")),
        _ => return None,
    })
}
