//! `opt`.

use asmlab_asm::{Assembler, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

/// The letters of `--syntax`. Most only choose what sjasmplus complains of, or let it take more.
const LETTERS: &str = "aAbBfFilLmMsw";

#[derive(Clone, Copy, Default)]
pub(in crate::asm) struct Chosen {
    /// `--syntax=a`: `sub a,b` is one instruction.
    pub(super) has_single_arguments: bool,
    /// `--syntax=B`: only square brackets mean memory.
    pub(super) needs_square_brackets: bool,
    /// `--syntax=M`: `m` is `(hl)`.
    pub(super) has_m: bool,
    /// `--syntax=s`.
    keeps_names_whole: bool,
    /// `--reversepop`: `pop` takes its registers from the last.
    pub(super) reverses_pop: bool,
    /// `--dirbol`.
    pub(super) has_directives_in_margin: bool,
}

impl Chosen {
    /// Whether a part of a name, between underscores, is replaced as a whole name is.
    pub(in crate::asm) fn splits_names(self) -> bool {
        !self.keeps_names_whole
    }
}

#[derive(Default)]
pub(in crate::asm) struct Options {
    pub(in crate::asm) chosen: Chosen,
    pushed: Vec<Chosen>,
}

impl Options {
    pub(super) fn set(&mut self, asm: &mut Assembler, operands: &[Token]) -> Parsed {
        for word in asm.spell(operands).split_whitespace() {
            let refusal =
                |cause: &str| Diagnostic::error(span_of(operands), format!("{} {cause}", quoted(word)));
            let chosen = &mut self.chosen;
            match (word.to_ascii_lowercase().as_str(), word.strip_prefix("--syntax=")) {
                ("push", _) => self.pushed.push(*chosen),
                ("pop", _) => match self.pushed.pop() {
                    Some(earlier) => *chosen = earlier,
                    None => asm.report(refusal("has no `opt push` before it").into_warning()),
                },
                ("reset", _) => *chosen = Chosen::default(),
                ("--reversepop", _) => chosen.reverses_pop = true,
                ("--dirbol", _) => chosen.has_directives_in_margin = true,
                ("liston" | "listoff" | "listall" | "listact" | "listmc" | "--nofakes", _) => {}
                (lower, _) if lower.starts_with("-w") => {}
                (lower, _) if lower.starts_with("--zxnext") => {
                    asm.report(
                        refusal("asks for the Z80N's instructions, which asmlab does not have")
                            .into_warning(),
                    );
                }
                (_, Some(letters)) if letters.chars().all(|letter| LETTERS.contains(letter)) => {
                    chosen.has_single_arguments |= letters.contains('a');
                    chosen.needs_square_brackets =
                        letters.contains('B') || (chosen.needs_square_brackets && !letters.contains('b'));
                    chosen.has_m |= letters.contains('M');
                    chosen.keeps_names_whole |= letters.contains('s');
                }
                _ => return Err(refusal("is an option that asmlab does not have").into()),
            }
        }
        Ok(())
    }
}
