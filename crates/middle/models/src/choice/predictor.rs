//! The settings of a branch predictor.

use std::fmt;

use super::words::Words;

const MOST_ENTRIES: u32 = 1 << 20;
const LONGEST_HISTORY: u32 = 20;
const GSHARE_HISTORY: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PredictorChoice {
    pub kind: PredictorKind,
    /// Those of its table that an address can choose among.
    pub entries: u32,
    /// How many outcomes it remembers: in each entry for [`PredictorKind::Rars`], and else of all branches together.
    pub history: u32,
    /// Whether an entry says "taken" at first.
    pub starts_taken: bool,
    /// Whether a counter starts at one of its ends.
    pub starts_strongly: bool,
    /// The entries of a buffer of targets, without a hit in which nothing is predicted. With none, every target is known.
    pub buffer: u32,
    /// Whether `fence` makes it forget all.
    pub(crate) heeds_fences: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PredictorKind {
    NotTaken,
    Taken,
    /// A branch backwards is taken, and one forwards is not.
    Backward,
    OneBit,
    /// A saturating counter.
    TwoBits,
    /// The same, but a miss in a weak state leads to the opposite strong one.
    Hysteresis,
    /// An entry changes its mind when all the outcomes that it remembers say so.
    Rars,
    /// Two bits, chosen by the address and the history with an exclusive or.
    Gshare,
}

impl PredictorKind {
    pub const NAMES: [(&str, Self); 8] = [
        ("not-taken", Self::NotTaken),
        ("taken", Self::Taken),
        ("backward", Self::Backward),
        ("1-bit", Self::OneBit),
        ("2-bit", Self::TwoBits),
        ("hysteresis", Self::Hysteresis),
        ("rars", Self::Rars),
        ("gshare", Self::Gshare),
    ];

    pub fn has_table(self) -> bool {
        !matches!(self, Self::NotTaken | Self::Taken | Self::Backward)
    }
}

impl PredictorChoice {
    pub const DEFAULT: Self = Self {
        kind: PredictorKind::TwoBits,
        entries: 256,
        history: 0,
        starts_taken: false,
        starts_strongly: false,
        buffer: 0,
        heeds_fences: false,
    };

    pub const PRESETS: [(&str, Self); 3] = [
        ("default", Self::DEFAULT),
        ("rars", Self { kind: PredictorKind::Rars, entries: 16, history: 1, ..Self::DEFAULT }),
        (
            "qtrvsim",
            Self { kind: PredictorKind::OneBit, entries: 4, buffer: 4, heeds_fences: true, ..Self::DEFAULT },
        ),
    ];

    /// The name of a kind is a preset too.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let kinds = PredictorKind::NAMES.into_iter().filter(|&(_, kind)| kind != PredictorKind::Rars);
        let presets: Vec<_> = Self::PRESETS
            .into_iter()
            .chain(kinds.map(|(name, kind)| (name, Self { kind, ..Self::DEFAULT })))
            .collect();
        let (preset, words) =
            Words::read(text, &presets, &["kind", "entries", "history", "start", "buffer"])?;
        let kind = words.choice("kind", &PredictorKind::NAMES)?.unwrap_or(preset.kind);
        let (shortest, usual) = match kind {
            PredictorKind::Rars => (1, 1),
            PredictorKind::Gshare => (0, GSHARE_HISTORY),
            _ => (0, 0),
        };
        let starts = [
            ("not-taken", (false, false)),
            ("taken", (true, false)),
            ("strongly-not-taken", (false, true)),
            ("weakly-not-taken", (false, false)),
            ("weakly-taken", (true, false)),
            ("strongly-taken", (true, true)),
        ];
        let (starts_taken, starts_strongly) = words.choice("start", &starts)?.unwrap_or_default();
        let choice = Self {
            kind,
            entries: words.number("entries", 1..=MOST_ENTRIES)?.unwrap_or(preset.entries),
            history: words.number("history", shortest..=LONGEST_HISTORY)?.unwrap_or(usual),
            starts_taken,
            starts_strongly,
            buffer: words.number("buffer", 0..=MOST_ENTRIES)?.unwrap_or(preset.buffer),
            ..preset
        };
        if choice.table_size() > MOST_ENTRIES.into() {
            return Err(format!("`entries` and `history` make a table of more than {MOST_ENTRIES} entries"));
        }
        Ok(choice)
    }

    /// Apart from gshare, each history has entries of its own.
    pub fn table_size(&self) -> u64 {
        match self.kind {
            kind if !kind.has_table() => 0,
            PredictorKind::Rars | PredictorKind::Gshare => self.entries.into(),
            _ => u64::from(self.entries) << self.history,
        }
    }
}

impl fmt::Display for PredictorChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = PredictorKind::NAMES
            .into_iter()
            .find(|&(_, kind)| kind == self.kind)
            .map_or("", |(name, _)| name);
        match (self.kind.has_table(), self.history) {
            (false, _) => out.write_str(name),
            (true, 0) => write!(out, "{name}, entries={}", self.entries),
            (true, history) => write!(out, "{name}, entries={}, history={history}", self.entries),
        }
    }
}
