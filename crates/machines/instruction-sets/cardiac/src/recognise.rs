//! Which of the CARDIAC's three forms a file is in, and whether it is in any.

use asmlab_core::{Likeness, RawFile};

use crate::asm::is_directive;
use crate::card::{self, fields, without_comment};
use crate::forms::deck::BOOTSTRAP;
use crate::isa::Operation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Listing,
    Deck,
    Assembly,
}

impl Form {
    pub(crate) const DIALECTS: [&str; 3] = ["listing", "deck", "assembly"];

    pub(crate) fn named(dialect: &str) -> Option<Self> {
        let mut named = Self::DIALECTS.into_iter().zip([Self::Listing, Self::Deck, Self::Assembly]);
        named.find(|(name, _)| *name == dialect).map(|(_, form)| form)
    }

    pub(crate) fn of(file: &RawFile) -> Self {
        let signs = Signs::of(&file.text());
        if file.extension() == "deck" || signs.has_bootstrap {
            Self::Deck
        } else if signs.statements > signs.cells && !signs.has_heading {
            Self::Assembly
        } else {
            Self::Listing
        }
    }
}

pub(crate) fn likeness(text: &str) -> Likeness {
    let signs = Signs::of(text);
    let is_most = |count: usize| count >= 2 && count * 2 > signs.lines;
    let is_assembly = signs.own_statements >= 2 && is_most(signs.statements);
    let is_ours = signs.has_bootstrap || signs.has_heading || is_most(signs.cells) || is_assembly;
    if is_ours { Likeness::Unmistakable } else { Likeness::None }
}

#[derive(Default)]
struct Signs {
    /// The lines that hold more than a comment or a label.
    lines: usize,
    cells: usize,
    statements: usize,
    /// The statements whose mnemonics no other machine has.
    own_statements: usize,
    has_heading: bool,
    has_bootstrap: bool,
}

impl Signs {
    fn of(text: &str) -> Self {
        let lines = || text.lines().map(without_comment).filter(|line| !line.trim().is_empty());
        let cards = lines().take(BOOTSTRAP.len()).map(|line| card::read(line).ok().flatten());
        let mut signs = Self { has_bootstrap: cards.eq(BOOTSTRAP.map(Some)), ..Self::default() };
        for line in lines() {
            let mut words = fields(line).map(|(_, field)| field);
            let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
            signs.lines += usize::from(!(first.ends_with(':') && second.is_empty()));
            signs.has_heading |=
                first.eq_ignore_ascii_case("ADDRESS") && second.eq_ignore_ascii_case("CONTENTS");
            if card::is_digits(first) {
                signs.cells += usize::from(first.len() <= 2 && card::word(second).is_ok());
                continue;
            }
            let operation = Operation::named(first).or_else(|| Operation::named(second));
            signs.statements +=
                usize::from(operation.is_some() || is_directive(first) || is_directive(second));
            let is_shared = |operation| {
                matches!(operation, Operation::Add | Operation::Sub | Operation::Out | Operation::Jmp)
                    || [first, second].iter().any(|word| word.eq_ignore_ascii_case("HALT"))
            };
            let could_be_operand = Operation::named(first).is_none() && words.next().is_none();
            signs.own_statements +=
                usize::from(operation.is_some_and(|operation| !is_shared(operation)) && !could_be_operand);
        }
        signs
    }
}
