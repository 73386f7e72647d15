//! A machine that reads cards, as a page shows it: cells, a bug, an accumulator and a pile of input cards.

use std::sync::Arc;

use asmlab_core::{Address, BootOptions, Machine, RegisterKind, Target, text};

use crate::protocol::CardMachine;

/// `None` unless the machine reads cards.
pub(crate) fn describe(target: &dyn Target, machine: &dyn Machine, cards_read: usize) -> Option<CardMachine> {
    let (abilities, space) = (machine.abilities(), target.facts().space);
    let deck_cards = abilities.cards?.cards_to_come().len();
    let is_filled = |address| !abilities.inspect.is_some_and(|it| it.is_blank(address));
    let word =
        |address| machine.cell(address).filter(|_| is_filled(address)).map(|word| space.cell.text(word));
    let accumulator =
        machine.registers().into_iter().find(|register| register.kind != RegisterKind::Counter)?;
    let (cells, accumulator) =
        ((0..space.size as Address).map(word).collect(), space.cell.text(accumulator.signed()));
    Some(CardMachine { cells, bug: machine.pc(), accumulator, cards_read, deck_cards })
}

/// The same for a machine with no program in it.
pub(crate) fn describe_empty(target: &dyn Target) -> Option<CardMachine> {
    describe(target, target.boot(Arc::default(), &BootOptions::default()).ok()?.as_ref(), 0)
}

/// Adds the cards in `output` to `cards`, without the machine's complaints about those that it could not read.
pub(crate) fn keep_cards(output: &[u8], cards: &mut Vec<u8>) {
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        if !line.contains(&b' ') {
            cards.extend_from_slice(line);
        }
    }
}

/// The input cards. The machine gets each only when it is wanted, so that the rest can still be edited.
#[derive(Default)]
pub(crate) struct Pile {
    cards: Vec<String>,
    /// The moment at which each card was given.
    given: Vec<u64>,
    /// Why the machine would not take the next card.
    pub(crate) refusal: Option<String>,
}

impl Pile {
    pub(crate) fn replace(&mut self, cards: Vec<String>) {
        (self.cards, self.refusal) = (cards, None);
    }

    /// The next card as a line of input, if there is one.
    pub(crate) fn take_next(&mut self, moment: u64) -> Option<Vec<u8>> {
        let card = self.cards.get(self.given.len()).filter(|_| self.refusal.is_none())?;
        self.given.push(moment);
        Some(format!("{card}\n").into_bytes())
    }

    /// A refused card goes back on the pile, to be mended.
    pub(crate) fn refuse_last(&mut self, complaint: &[u8]) {
        if self.given.pop().is_some() {
            self.refusal =
                Some(format!("Card {}: {}", self.given.len() + 1, text::decode(complaint).trim_end()));
        }
    }

    pub(crate) fn read_before(&self, moment: u64) -> usize {
        self.given.partition_point(|&given| given < moment)
    }

    pub(crate) fn forget_after(&mut self, moment: u64) {
        self.given.truncate(self.read_before(moment + 1));
        self.refusal = None;
    }
}
