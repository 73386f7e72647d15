//! z80asm's synthetic instructions. It also takes Intel's mnemonics among Zilog's.

use asmlab_asm::{Assembler, Parsed, Token};

use crate::asm::Language;
use crate::asm::compounds::Compound;
use crate::asm::operands::{self, Shape};
use crate::isa::{Forms, Mnemonics};

#[rustfmt::skip]
pub(in crate::asm) const SYNTHETICS: &[Compound] = &[
    ("ld", "hl|ii,hl|ii", "push %2; pop %1"),
    ("ld", "bc|de|hl|ii,bc|de|hl|ii", "ld %1h,%2h; ld %1l,%2l"),
    ("ld", "hl,sp", "ld hl,0; add hl,sp"), ("ld", "hl,sp+", "ld hl,0%2d; add hl,sp"),
    ("ld", "de,sp", "ex de,hl; ld hl,sp; ex de,hl"), ("ld", "de,sp+", "ex de,hl; ld hl,%2; ex de,hl"),
    ("ld", "de,hl+", "push hl; ld de,0%2d; add hl,de; ex de,hl; pop hl"),
    ("ld", "bc|de,(hl)", "ld %1l,%2; inc hl; ld %1h,%2; dec hl"), ("ld", "(hl),bc|de", "ld %1,%2l; inc hl; ld %1,%2h; dec hl"),
    ("ld", "hl,(hl)", "push af; ld a,(hl); inc hl; ld h,(hl); ld l,a; pop af"),
    ("ld", "(hl),hl", "push af; ld a,h; ld (hl),l; inc hl; ld (hl),a; pop af; dec hl"),
    ("ld", "bc|de|hl,(ii)", "ld %1l,%2; ld %1h,%2n"), ("ld", "(ii),bc|de|hl", "ld %1,%2l; ld %1n,%2h"),
    ("ld", "r|hl,(de)", "ex de,hl; ld %1x,(hl); ex de,hl"), ("ld", "(de),r|hl|n", "ex de,hl; ld (hl),%2x; ex de,hl"),
    ("ld", "bc|de,(hl+)", "ld %1l,%2; ld %1h,%2"), ("ld", "(hl+),bc|de", "ld %1,%2l; ld %1,%2h"),
    ("ld", "r,(bc+)|(de+)|(hl+)", "ld %1,(%2p); %2s"), ("ld", "(bc+)|(de+)|(hl+),r|n", "ld (%1p),%2; %1s"),
    ("ldi", "r|bc|de,(bc)|(de)|(hl)", "ld %1,(%2p+)"), ("ldi", "(bc)|(de)|(hl),r|bc|de|n", "ld (%1p+),%2"),
    ("ldd", "r,(bc)|(de)|(hl)", "ld %1,(%2p-)"), ("ldd", "(bc)|(de)|(hl),r|n", "ld (%1p-),%2"),
    ("add adc sbc sub and xor or cp inc dec", "(hl+)", "%0 (hl); %1s"), ("add adc sbc sub and xor or cp", "a,(hl+)", "%0 (hl); %2s"),
    ("add", "hl,n", "push de; ld de,%2; add hl,de; pop de"),
    ("add", "bc|de,n", "push hl; ld hl,%2; add hl,%1; ld %1,hl; pop hl"),
    ("and or xor", "hl|ii,bc|de", "push af; ld a,%1h; %0 %2h; ld %1h,a; ld a,%1l; %0 %2l; ld %1l,a; pop af"),
    ("neg cpl", "a", "%0"), ("neg", "r", "push af; ld a,%1; cpl; ld %1,a; inc %1; pop af"),
    ("neg", "bc|de|hl|ii", "push af; ld a,%1h; cpl; ld %1h,a; ld a,%1l; cpl; ld %1l,a; inc %1; pop af"),
    ("sra", "bc|de|hl", "sra %1h; rr %1l"), ("rl", "bc|de|hl", "rl %1l; rl %1h"), ("rr", "bc|de|hl", "rr %1h; rr %1l"),
    ("clr", "r|bc|de|hl|ii|ixh|ixl|iyh|iyl|(hl)|(ii)", "ld %1,0"),
    ("ex", "af',af", "ex af,af'"), ("ex", "bc,hl", "push hl; push bc; pop hl; pop bc"), ("ex", "hl,bc", "ex bc,hl"),
    ("jp call", "gtu,n", "jr z,$+5; %0 nc,%2"), ("jp jr", "leu,n", "%0 z,%2; %0 c,%2"), ("jr", "gtu,n", "jr z,$+4; jr nc,%2"),
    ("call", "leu,n", "jr z,$+4; jr nc,$+5; call %2"),
    ("jp", "(bc)|(de)", "push %1p; ret"), ("djnz", "b,n", "djnz %2"),
    ("in", "(bc)", "in f,(c)"), ("in", "r|f,(bc)", "in %1,(c)"), ("out", "(bc),r|n", "out (c),%2"),
    ("in", "n", "in a,(%1)"), ("out", "n", "out (%1),a"), ("cpi", "n", "cp %1"), ("rlc", "", "rlca"), ("rrc", "", "rrca"),
    ("push pop", "b", "%0 bc"), ("push pop", "d", "%0 de"), ("push pop", "h", "%0 hl"), ("push pop", "psw", "%0 af"),
    ("arhl rrhl", "", "sra hl"), ("rdel rlde", "", "rl de"), ("lhlx lhlde", "", "ld hl,(de)"), ("shlx shlde", "", "ld (de),hl"),
    ("ldhi", "n", "ld de,hl+%1"), ("ldsi", "n", "ld de,sp+%1"),
];

/// Other names for the conditions.
#[rustfmt::skip]
const CONDITIONS: [(&str, &str); 14] = [
    ("eq", "z"), ("ne", "nz"), ("ltu", "c"), ("geu", "nc"), ("v", "pe"), ("nv", "po"),
    ("z", "z"), ("nz", "nz"), ("c", "c"), ("nc", "nc"), ("pe", "pe"), ("po", "po"), ("p", "p"), ("m", "m"),
];

fn condition(word: &str) -> Option<&'static str> {
    CONDITIONS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, own)| own)
}

impl Language {
    pub(super) fn z88dk_instruction<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        lower: &str,
        tokens: &[Token<'a>],
    ) -> Parsed {
        let respelt = match (lower, tokens) {
            ("jp" | "jr" | "jmp" | "call", [test, Token { text: ",", .. }, ..]) | ("ret", [test])
                if let Some(own) =
                    condition(test.text).filter(|own| !own.eq_ignore_ascii_case(test.text)) =>
            {
                [&[Token { text: own, ..*test }], &tokens[1..]].concat()
            }
            _ => tokens.to_vec(),
        };
        let tokens = &self.with_steps(asm, respelt)[..];
        let own = match lower {
            "jmp" => "jp",
            "cmp" => "cp",
            _ => {
                operands::alias(lower).filter(|(_, implied)| implied.is_empty()).map_or(lower, |(own, _)| own)
            }
        };
        // `jz` and `j_z` are `jp z`, and so for calls and returns.
        let families = [("j", "jp"), ("c", "call"), ("r", "ret")]
            .into_iter()
            .filter(|_| Forms::of(Mnemonics::Zilog).named(own).is_empty());
        if let Some((own, test)) = { families }.find_map(|(letter, own)| {
            Some((own, condition(lower.strip_prefix(letter)?.trim_start_matches('_'))?))
        }) {
            let head = asm.tokens_of(&[test, if tokens.is_empty() { "" } else { "," }].concat(), word);
            return self.instruction(asm, Token { text: own, ..word }, &[&head, tokens].concat());
        }
        let is_intel = Forms::of(Mnemonics::Zilog).named(own).is_empty()
            && !Forms::of(Mnemonics::Intel).named(own).is_empty();
        if !is_intel {
            let is_memory =
                |token: &Token| token.text.eq_ignore_ascii_case("m") && tokens.len() == 1 && own != "ret";
            let tokens =
                if tokens.iter().any(is_memory) { &asm.tokens_of("(hl)", tokens[0]) } else { tokens };
            return self.instruction(asm, Token { text: asm.keep(own), ..word }, tokens);
        }
        let short = |token: &Token<'a>| match operands::shape(&[*token]) {
            Shape::Register(pair @ ("bc" | "de" | "hl")) => Token { text: &pair[..1], ..*token },
            _ => *token,
        };
        let tokens = Vec::from_iter(tokens.iter().map(short));
        self.file.mnemonics = Mnemonics::Intel;
        let outcome = self.instruction(asm, word, &tokens);
        self.file.mnemonics = Mnemonics::Zilog;
        outcome
    }

    /// The operands with `(hli)` and `(hld)` as `(hl+)` and `(hl-)`.
    fn with_steps<'a>(&self, asm: &Assembler<'a>, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
        let spelt = |token: Token<'a>| match token.text {
            "hli" | "HLI" => asm.tokens_of("hl+", token),
            "hld" | "HLD" => asm.tokens_of("hl-", token),
            _ => vec![token],
        };
        tokens.into_iter().flat_map(spelt).collect()
    }
}
