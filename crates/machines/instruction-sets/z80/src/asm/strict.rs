//! What each tool lacks of the language that asmlab accepts. `--strict` refuses those things, and a file that has one
//! is not taken to be for that tool.

use asmlab_asm::{Assembler, Kind, Token};
use asmlab_core::text::quoted;

use super::literals::number_in;
use super::{Language, Tool};

impl Tool {
    /// Its directives, of those that we have. A dot before one counts, except to sjasmplus.
    fn directives(self) -> &'static str {
        match self {
            Self::Maz => {
                "db .db defb .defb dw .dw defw .defw ds .ds defs .defs equ .equ org .org macro .macro endm .endm \
                 .if .else .endif .include .incbin .align .phase .endphase .dephase .block .endblock"
            }
            Self::Pasmo => {
                "db defb defm dw defw ds defs equ defl org include incbin if ifdef ifndef else endif end macro endm \
                 exitm rept irp local proc endp public .error .warning"
            }
            Self::Sjasmplus => {
                "db defb dm defm byte dz dc dw defw word d24 dd defd dword ds defs block align incbin binary org \
                 phase disp dephase unphase ent end equ defl = define undefine module endmodule endmod include macro \
                 rept dup endm endr edup if ifn ifdef ifndef elseif else endif assert display device page output \
                 outend savebin savesna savetap savehob emptytap sldopt ifused ifnused"
            }
            Self::M80 => {
                "db defb defm dc dw defw ds defs org .phase .dephase end aseg cseg dseg equ defl aset set public \
                 entry global extrn ext external local include $include maclib macro rept irp irpc endm exitm if ift \
                 cond ife iff ifdef ifndef ifb ifnb ifidn ifdif if1 if2 else endif endc .z80 .8080 .radix title \
                 subttl $title name page eject $eject .list .xlist .lall .sall .xall .lfcond .sfcond .tfcond .cref \
                 .xcref .printx .request common"
            }
            Self::Tasm => {
                ".db .byte .text .dw .word .ds .block .org .end .equ .set = #include #if #ifdef #ifndef #else #endif \
                 .title .page .eject .list .nolist"
            }
            // Its lines are read by a module of their own, which takes nothing else.
            Self::Z88dk => "",
            Self::Dri => {
                "db dw ds org end aseg cseg dseg equ set public extrn local maclib macro rept irp irpc endm exitm if \
                 else endif title name page eject"
            }
        }
    }

    pub(super) fn has_directive(self, word: &str) -> bool {
        let word = word.strip_prefix('.').filter(|_| self == Self::Sjasmplus).unwrap_or(word);
        self == Self::Z88dk || is_among(word, self.directives())
    }

    /// The operators that it does not have.
    fn foreign_operators(self) -> &'static str {
        match self {
            Self::Maz => "high low defined exist",
            Self::Pasmo => "== <> ^ exist",
            Self::Sjasmplus => "<> eq ne lt le gt ge defined nul",
            Self::M80 => "= == != <> < <= > >= << >> & | ^ ~ ! && ||",
            Self::Tasm => "<> high low not defined exist nul",
            Self::Z88dk => "",
            Self::Dri => "== != << >> & | ^ ~ && ||",
        }
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|other| other.eq_ignore_ascii_case(word))
}

impl Language {
    /// Marks something that only `tools` have.
    pub(super) fn only_in(&self, asm: &mut Assembler, tools: &[Tool], token: Token, what: &str) {
        if !tools.contains(&self.file.tool) {
            asm.extension(token.span, what);
        }
    }

    pub(super) fn check_directive(&self, asm: &mut Assembler, word: Token) {
        if asm.is_strict() && !self.file.tool.has_directive(word.text) {
            asm.extension(word.span, &quoted(word.text));
        }
    }

    pub(super) fn check_name(&self, asm: &mut Assembler, name: Token) {
        let is_foreign = asm.is_strict()
            && match self.file.tool {
                Tool::Maz => name.text.contains(['.', '$']),
                Tool::Pasmo => self.is_mnemonic(name.text) || Tool::Pasmo.has_directive(name.text),
                Tool::Sjasmplus => name.text.contains('$') || name.text.starts_with('?'),
                Tool::M80 | Tool::Dri | Tool::Tasm | Tool::Z88dk => false,
            };
        if is_foreign {
            asm.extension(name.span, &format!("{} as a name", quoted(name.text)));
        }
    }

    pub(super) fn check_expression<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) {
        if !asm.is_strict() {
            return;
        }
        let tool = self.file.tool;
        let ends_value = |token: &Token| token.kind != Kind::Punctuation || token.text == ")";
        for (index, token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &tokens[before]);
            let next = tokens.get(index + 1);
            let follows_value = before.is_some_and(|before| ends_value(before) && !asm.is_operator(before));
            let touches_word = next.is_some_and(|next| !next.spaced && next.is_word());
            let is_foreign = match token.text {
                "#" if touches_word => !matches!(tool, Tool::Pasmo | Tool::Sjasmplus),
                "&" if !follows_value => tool != Tool::Pasmo,
                "%" if !follows_value => tool.is_vintage(),
                // pasmo reads these as the start of a number.
                "&" | "%" if tool == Tool::Pasmo => {
                    let base = if token.text == "&" { 16 } else { 2 };
                    touches_word && next.is_some_and(|next| number_in(base, next.text).is_ok())
                }
                _ if token.kind == Kind::String => tool == Tool::Dri,
                _ if token.kind == Kind::Name && self.exists(asm, token.text) => false,
                text => is_among(text, tool.foreign_operators()),
            };
            // Where a prefix binds loosely, it cannot follow an operator that binds tightly.
            let is_misplaced = matches!(tool, Tool::Pasmo | Tool::Dri)
                && is_among(token.text, if tool == Tool::Dri { "+ -" } else { "+ - ~ ! not high low" })
                && before.is_some_and(|before| is_among(before.text, "+ - * / mod shl shr << >>"))
                && (token.kind != Kind::Name || !self.exists(asm, token.text));
            if is_foreign || is_misplaced {
                asm.extension(token.span, &format!("{} here", quoted(token.text)));
            }
        }
    }
}
