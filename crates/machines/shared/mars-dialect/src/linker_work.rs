//! What a compiler's output leaves to a linker, or has lost on a web page, and our assembler makes up for.

use std::collections::BTreeMap;

use asmlab_asm::{Assembler, Kind, Token};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, FileId, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sections::{DATA_SECTION, USUAL_ALIGNMENT};

/// The room for a variable whose size is not shown.
const GUESSED_SIZE: u64 = 64 << 10;

/// The static variables of pasted files that start as zeros, whose `.comm` the page has left out.
#[derive(Default)]
pub(super) struct LostVariables {
    /// Where each file first uses a name other than as the target of a jump.
    uses: FxHashMap<(FileId, String), Span>,
    lost: BTreeMap<Span, String>,
}

impl LostVariables {
    pub(super) fn note_uses(&mut self, tokens: &[Token]) {
        if let [first, operands @ ..] = tokens
            && !matches!(first.text, "call" | "tail" | "j" | "jal")
        {
            for name in operands.iter().filter(|it| {
                it.kind == Kind::Name && (!it.text.starts_with(".L") || it.text.starts_with(".LANCHOR"))
            }) {
                self.uses.entry((name.span.file, name.text.to_owned())).or_insert(name.span);
            }
        }
    }

    /// Takes in a name that neither the program nor the library defines.
    pub(super) fn note_missing(&mut self, file: FileId, name: &str) {
        self.lost.extend(self.uses.get(&(file, name.to_owned())).map(|&span| (span, name.to_owned())));
    }

    /// Makes room for those of a file, after its other data.
    pub(super) fn define(&self, asm: &mut Assembler, file: FileId) {
        for (&span, name) in self.lost.iter().filter(|(span, _)| span.file == file) {
            asm.switch_to(DATA_SECTION);
            asm.align(USUAL_ALIGNMENT);
            asm.set_statement_span(span);
            asm.label(Token::made_up(asm.keep(name), span));
            let message = format!(
                "{} is not shown, so it is taken for {} KiB of zeros",
                quoted(name),
                GUESSED_SIZE >> 10
            );
            let help =
                "the page hides some static variables: switch its filters of directives and of labels off";
            let outcome = asm.reserve(GUESSED_SIZE, span);
            asm.report(
                outcome.map_or_else(|error| *error, |()| Diagnostic::warning(span, message).with_help(help)),
            );
        }
    }
}

/// There is no table of addresses, so a load from it becomes the sum that gives the address.
#[derive(Default)]
pub(super) struct AddressTable {
    last_label: String,
    /// The labels of the instructions with `%got_pcrel_hi`.
    users: FxHashSet<String>,
}

impl AddressTable {
    pub(super) fn rewritten<'a>(&mut self, tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
        if let [label, Token { text: ":", .. }, ..] = tokens {
            label.text.clone_into(&mut self.last_label);
        }
        let at = tokens.iter().position(|token| token.text == "%")? + 1;
        let mut changed = tokens.to_vec();
        match tokens[at..] {
            [Token { text: "got_pcrel_hi", .. }, ..] => {
                self.users.insert(self.last_label.clone());
                changed[at].text = "pcrel_hi";
            }
            [Token { text: "pcrel_lo", .. }, _, label, _, _, base, _]
                if at >= 4
                    && matches!(tokens[at - 4].text, "lw" | "ld")
                    && self.users.contains(label.text) =>
            {
                changed[at - 4].text = "addi";
                changed.truncate(at + 4);
                changed.splice(at - 1..at - 1, [base, tokens[at - 2]]);
            }
            _ => return None,
        }
        Some(changed)
    }
}
