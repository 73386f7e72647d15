//! sjasmplus's fake instructions, and its several instructions under one mnemonic.

use asmlab_asm::{Assembler, Parsed, Token};

use crate::asm::compounds::Compound;
use crate::asm::encoding::Operand;
use crate::asm::operands::Shape::{Memory, Pointer, Register, Value};
use crate::asm::operands::{self, index_half, zilog_register};
use crate::asm::{Language, Tool};

#[rustfmt::skip]
pub(in crate::asm) const FAKES: &[Compound] = &[
    ("sla", "hl", "add hl,hl"),
    ("rl sla sll", "bc|de|hl", "%0 %1l; rl %1h"),
    ("rr sra srl", "bc|de|hl", "%0 %1h; rr %1l"),
    ("sub", "hl|de,bc|de|hl|sp", "or a; sbc %1,%2"),
    ("add adc sbc", "de,bc|de|hl|sp", "ex de,hl; %0 hl,%2x; ex de,hl"),
    ("ld", "hl,ii", "push %2; pop %1"), ("ld", "ix,hl|iy", "push %2; pop %1"), ("ld", "iy,hl|ix", "push %2; pop %1"),
    ("ld", "bc|de|hl|ii,bc|de|hl|ii", "ld %1h,%2h; ld %1l,%2l"),
    ("ld", "bc|de,(hl)", "ld %1l,%2; inc hl; ld %1h,%2; dec hl"),
    ("ld", "(hl),bc|de", "ld %1,%2l; inc hl; ld %1,%2h; dec hl"),
    ("ld", "bc|de|hl,(ii)", "ld %1l,%2; ld %1h,%2n"),
    ("ld", "(ii),bc|de|hl", "ld %1,%2l; ld %1n,%2h"),
    ("ldi", "bc|de|hl,(ii)", "ld %1l,%2; inc %2p; ld %1h,%2; inc %2p"),
    ("ldi", "bc|de,(hl)", "ld %1l,%2; inc %2p; ld %1h,%2; inc %2p"),
    ("ldi", "(ii),bc|de|hl", "ld %1,%2l; inc %1p; ld %1,%2h; inc %1p"),
    ("ldi", "(hl),bc|de", "ld %1,%2l; inc %1p; ld %1,%2h; inc %1p"),
    ("ldi", "r,(bc)|(de)|(hl)|(ii)", "ld %1,%2; inc %2p"), ("ldi", "(bc)|(de)|(hl)|(ii),r|n", "ld %1,%2; inc %1p"),
    ("ldd", "r,(bc)|(de)|(hl)|(ii)", "ld %1,%2; dec %2p"), ("ldd", "(bc)|(de)|(hl)|(ii),r|n", "ld %1,%2; dec %1p"),
    ("ex", "af", "ex af,af'"),
    ("jp call ret", "s,n", "%0 m,%2"), ("jp call ret", "ns,n", "%0 p,%2"), ("ret", "s", "ret m"), ("ret", "ns", "ret p"),
];

fn is_condition(operand: &Operand) -> bool {
    ["z", "nz", "c", "nc", "po", "pe", "p", "m", "s", "ns"].iter().any(|name| operand.is_word(name))
}

impl Language {
    pub(in crate::asm) fn sjasmplus_instruction<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        mnemonic: &str,
        tokens: &[Token<'a>],
    ) -> Parsed {
        // Two commas always part instructions.
        let cut = tokens.array_windows().position(|[one, next]| one.text == "," && next.text == ",");
        if let Some(cut) = cut {
            let mut parts = [&tokens[..cut], &tokens[cut + 2..]];
            if mnemonic == "pop" && self.sjasmplus.options.chosen.reverses_pop {
                parts.reverse();
            }
            return self.nested(word.span, |it| {
                parts.into_iter().try_for_each(|part| it.sjasmplus_instruction(asm, word, mnemonic, part))
            });
        } else if tokens.is_empty() {
            return self.zilog_instruction(asm, word, mnemonic, &[]);
        }
        let list = operands::list(word, tokens, "an operand")?;
        let mut operands =
            Vec::from_iter(list.into_iter().map(|tokens| self.sjasmplus_operand(asm, mnemonic, tokens)));
        if mnemonic == "pop" && self.sjasmplus.options.chosen.reverses_pop {
            operands.reverse();
        }
        let mut rest = &operands[..];
        while !rest.is_empty() {
            let (own, others) = rest.split_at(self.operands_of_first(mnemonic, rest).min(rest.len()));
            self.zilog_instruction(asm, word, mnemonic, own)?;
            rest = others;
        }
        Ok(())
    }

    fn sjasmplus_operand<'t, 'a>(
        &self,
        asm: &mut Assembler<'a>,
        mnemonic: &str,
        tokens: &'t [Token<'a>],
    ) -> Operand<'t, 'a> {
        let (operand, chosen) = (self.zilog_operand(asm, tokens), self.sjasmplus.options.chosen);
        let shape = match (operand.shape, tokens) {
            (Memory(_), [open, ..])
                if open.text == "(" && chosen.needs_square_brackets && !matches!(mnemonic, "in" | "out") =>
            {
                Value
            }
            (Value, [_])
                if chosen.has_m && operand.is_word("m") && !matches!(mnemonic, "jp" | "call" | "ret") =>
            {
                Pointer("hl", &[])
            }
            (Value, [side, pair] | [side, Token { text: "(", .. }, pair, Token { text: ")", .. }]) => {
                half_of(side.text, pair.text).map_or(Value, Register)
            }
            (shape, _) => shape,
        };
        Operand { shape, ..operand }
    }

    /// How many of the operands belong to the first instruction.
    fn operands_of_first(&self, mnemonic: &str, operands: &[Operand]) -> usize {
        let is_copied = |at: usize| match &operands[at.min(operands.len())..] {
            [Operand { shape: Pointer("ix" | "iy", _), .. }, Operand { shape: Register(name), .. }, ..] => {
                name.len() == 1
            }
            _ => false,
        };
        let first = &operands[0];
        let is_pair = matches!(first.shape, Register("bc" | "de" | "hl" | "ix" | "iy"));
        // `cp b,5` is far more often a mistake.
        let is_list =
            self.file.is_surely(Tool::Sjasmplus) && !self.sjasmplus.options.chosen.has_single_arguments;
        match mnemonic {
            "in" => 2 - usize::from(matches!(first.shape, Pointer(..))),
            "add" | "adc" | "sbc" => 1 + usize::from(is_pair || first.is_word("a") || !is_list),
            "sub" | "and" | "xor" | "or" | "cp" => 1 + usize::from(is_pair || !is_list),
            "jp" | "jr" | "call" => 1 + usize::from(is_condition(first) || !is_list),
            "set" | "res" => 2 + usize::from(is_copied(1)),
            "rl" | "rlc" | "rr" | "rrc" | "sla" | "sll" | "sra" | "srl" => 1 + usize::from(is_copied(0)),
            "push" | "pop" | "inc" | "dec" | "djnz" | "rst" | "ret" => 1,
            _ => 2,
        }
    }
}

/// The register that `high bc` or `low bc` means.
fn half_of(side: &str, pair: &str) -> Option<&'static str> {
    let side = ["high", "low"].iter().position(|name| name.eq_ignore_ascii_case(side))?;
    match zilog_register(pair)? {
        index @ ("ix" | "iy") => index_half(&format!("{}{}", &index[1..], ["h", "l"][side])),
        pair @ ("af" | "bc" | "de" | "hl") => zilog_register(&pair[side..=side]),
        _ => None,
    }
}
