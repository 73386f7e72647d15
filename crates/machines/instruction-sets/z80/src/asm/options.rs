//! sjasmplus's `opt`.

use asmlab_asm::{Assembler, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

/// The letters of `--syntax` that only choose what sjasmplus complains of, or that let it take more.
const HARMLESS_LETTERS: &str = "bBfFilLmw";

#[derive(Clone, Copy, Default)]
pub(super) struct Chosen {
    /// `--syntax=a`: `sub a,b` is one instruction.
    pub(super) has_single_arguments: bool,
    /// `--reversepop`: `pop` takes its registers from the last.
    pub(super) reverses_pop: bool,
}

#[derive(Default)]
pub(super) struct Options {
    pub(super) chosen: Chosen,
    pushed: Vec<Chosen>,
}

impl Options {
    pub(super) fn set(&mut self, asm: &Assembler, operands: &[Token]) -> Parsed {
        for word in asm.spell(operands).split_whitespace() {
            let refusal =
                |cause: &str| Diagnostic::error(span_of(operands), format!("{} {cause}", quoted(word)));
            match (word.to_ascii_lowercase().as_str(), word.strip_prefix("--syntax=")) {
                ("push", _) => self.pushed.push(self.chosen),
                ("pop", _) => {
                    self.chosen = self.pushed.pop().ok_or_else(|| refusal("has no `opt push` before it"))?
                }
                ("reset", _) => self.chosen = Chosen::default(),
                ("--reversepop", _) => self.chosen.reverses_pop = true,
                ("liston" | "listoff" | "listall" | "listact" | "listmc" | "--nofakes", _) => {}
                (lower, _) if lower.starts_with("-w") => {}
                (_, Some(letters))
                    if letters.chars().all(|it| it == 'a' || HARMLESS_LETTERS.contains(it)) =>
                {
                    self.chosen.has_single_arguments |= letters.contains('a');
                }
                _ => return Err(refusal("is an option that asmlab does not have").into()),
            }
        }
        Ok(())
    }
}
