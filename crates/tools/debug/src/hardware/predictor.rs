//! A branch predictor as a table.

use asmlab_core::{Address, Line};
use asmlab_models::{Prediction, Predictor, PredictorChoice, PredictorCounts};
use asmlab_session::Session;

use super::window;

const MOST_ENTRIES: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PredictorView {
    pub choice: PredictorChoice,
    pub counts: PredictorCounts,
    /// Whether each of the branches that it remembers together was taken, the oldest first.
    pub history: Vec<bool>,
    /// The latest conditional branch that has been decided. The table has learned from it, unless that takes longer.
    pub last: Option<PredictionView>,
    /// Whether that is decided in this cycle. True with no pipeline.
    pub is_lit: bool,
    /// A part of the table, which holds the entry of the latest branch. A static predictor has none.
    pub entries: Vec<EntryView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryView {
    pub index: u32,
    pub says_taken: bool,
    /// Such as "weakly taken".
    pub state: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PredictionView {
    pub address: Address,
    pub line: Option<Line>,
    /// The index of the entry that was asked.
    pub entry: Option<u32>,
    pub was_guessed_taken: bool,
    pub is_taken: bool,
}

impl PredictorView {
    /// The figures so far, in a few words.
    pub fn summary(&self) -> String {
        format!("{} right, {} wrong", self.counts.right(), self.counts.wrong)
    }

    pub(super) fn new(predictor: &Predictor, session: &Session) -> Self {
        let choice = predictor.choice;
        let last =
            predictor.last.map(|Prediction { address, entry, was_guessed_taken, is_taken, .. }| {
                let (line, entry) = (Line::at(&session.program, address), entry.map(|entry| entry as u32));
                PredictionView { address, line, entry, was_guessed_taken, is_taken }
            });
        let asked = last.as_ref().and_then(|it| it.entry).unwrap_or(0);
        let entries = window(asked, MOST_ENTRIES, choice.table_size() as u32).map(|index| {
            let (says_taken, state) = predictor.entry(index as usize);
            EntryView { index, says_taken, state }
        });
        let remembered = if choice.kind == asmlab_models::PredictorKind::Rars { 0 } else { choice.history };
        Self {
            choice,
            counts: predictor.counts,
            history: (0..remembered).rev().map(|bit| predictor.history >> bit & 1 != 0).collect(),
            is_lit: last.is_some(),
            last,
            entries: entries.collect(),
        }
    }
}
