//! A decimal machine as a page shows it: cells, a bug, an accumulator and a pile of input cards.

use std::sync::Arc;

use asmlab_core::{BootOptions, Budget, Machine, Progress, Runner, Target, decimal, text};
use serde_json::{Value, json};

/// The register that the bug stands for.
pub(crate) const BUG: &str = "pc";

/// Null unless the machine is a decimal one.
pub(crate) fn describe(target: &dyn Target, machine: &dyn Machine, pile: &Pile) -> Value {
    let Some(count) = target.decimal_cells() else { return Value::Null };
    let word = |address| machine.cell(address).filter(|_| !machine.is_blank(address)).map(decimal::text);
    let accumulator = machine.registers().into_iter().find(|register| register.name != BUG);
    json!({
        "cells": (0..count).map(word).collect::<Vec<_>>(),
        "bug": machine.pc(),
        "accumulator": accumulator.map(|register| decimal::text(register.signed())),
        "cardsRead": pile.read,
        "deckCards": machine.queued_input().len(),
    })
}

/// The same for a machine with no program in it.
pub(crate) fn describe_empty(target: &dyn Target) -> Value {
    let machine =
        target.decimal_cells().and_then(|_| target.boot(Arc::default(), &BootOptions::default()).ok());
    machine.map_or(Value::Null, |machine| describe(target, machine.as_ref(), &Pile::default()))
}

/// The input cards. The host gets each only when it is wanted, so that the rest can still be edited.
#[derive(Default)]
pub(crate) struct Pile {
    cards: Vec<String>,
    read: usize,
    /// Why the machine would not take the next card.
    pub(crate) refusal: Option<String>,
}

impl Pile {
    pub(crate) fn replace(&mut self, cards: Vec<String>) {
        (self.cards, self.refusal) = (cards, None);
    }

    /// Has a waiting machine read the next card, if there is one. A refused card stays on the pile, to be mended.
    pub(crate) fn feed(&mut self, runner: &mut Runner) -> Option<Progress> {
        runner.host.feed(format!("{}\n", self.cards.get(self.read)?).as_bytes());
        let progress = runner.advance(Budget::steps(1));
        if matches!(progress, Progress::Waiting(_)) {
            let complaint: Vec<u8> =
                runner.host.take_output().into_iter().flat_map(|(_, bytes)| bytes).collect();
            self.refusal = Some(format!("Card {}: {}", self.read + 1, text::decode(&complaint).trim_end()));
        } else {
            self.read += 1;
        }
        Some(progress)
    }
}
