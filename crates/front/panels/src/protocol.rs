//! The types that cross to TypeScript.

use serde::{Deserialize, Serialize};

macro_rules! crossing {
    ($derives:tt $($item:item)*) => {
        $(
            #[derive $derives]
            #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
            #[serde(rename_all = "camelCase")]
            $item
        )*
    };
}

crossing! {
    (Deserialize, Serialize)

    /// Keys and buttons are named as in a key script. A point is a pixel of the screen, as x and y.
    pub enum Control {
        Hold(String),
        Release(String),
        Point(i16, i16),
    }

    pub struct SourceLine {
        pub file: String,
        pub line: usize,
    }
}

crossing! {
    (Serialize)

    pub struct Instruction {
        pub address: String,
        pub encoding: String,
        pub text: String,
    }

    /// The models in the present cycle.
    pub struct Hardware {
        pub pipeline: Option<Pipeline>,
        pub caches: Vec<Cache>,
        pub predictor: Option<Predictor>,
        /// Whether `encodings` has anything to say on this machine.
        pub has_fields: bool,
    }

    pub struct Pipeline {
        pub tally: Tally,
        pub cycle: u64,
        pub has_forwarding: bool,
        pub decides_in: Stage,
        /// From IF to WB.
        pub stages: Vec<StageView>,
        /// The paths that are in use.
        pub forwards: Vec<Forward>,
        /// The first and the last cycle of each column of the diagram. A long pause has only one.
        pub columns: Vec<(u64, u64)>,
        pub rows: Vec<DiagramRow>,
    }

    pub enum Stage {
        #[serde(rename = "IF")]
        Fetch,
        #[serde(rename = "ID")]
        Decode,
        #[serde(rename = "EX")]
        Execute,
        #[serde(rename = "MEM")]
        Memory,
        #[serde(rename = "WB")]
        WriteBack,
    }

    pub struct StageView {
        pub stage: Stage,
        pub state: StageState,
        pub occupant: Option<Occupant>,
        /// Why it waits, will be thrown away, or is a bubble.
        pub reason: Option<String>,
    }

    pub enum StageState {
        Empty,
        Bubble,
        Working,
        Held,
        Discarded,
    }

    pub struct Occupant {
        pub address: String,
        pub line: Option<SourceLine>,
        pub text: String,
        pub work: Work,
        /// The registers at the upper and the lower port of the register file, and those that it writes.
        pub reads: [Option<&'static str>; 2],
        pub writes: Vec<&'static str>,
        pub has_immediate: bool,
    }

    pub enum Work {
        Load,
        Store,
        Branch,
        Jump,
        Other,
    }

    pub struct Forward {
        pub register: &'static str,
        /// 0 for the upper operand, and 1 for the lower.
        pub port: usize,
        pub from: Stage,
        pub to: Stage,
    }

    pub struct DiagramRow {
        pub line: Option<SourceLine>,
        pub text: String,
        pub is_discarded: bool,
        /// One for each column.
        pub cells: Vec<Option<DiagramCell>>,
        pub reasons: Vec<String>,
        /// In words.
        pub forwards: Vec<String>,
    }

    pub struct DiagramCell {
        pub stage: Stage,
        pub is_held: bool,
        pub is_fed: bool,
    }

    /// A part of a cache, which holds the line of the latest access.
    pub struct Cache {
        pub tally: Tally,
        pub set_count: u32,
        pub way_count: u32,
        pub first_set: u32,
        pub first_way: u32,
        pub sets: Vec<Vec<Option<CacheLine>>>,
        pub access: Option<Access>,
        /// Whether that access is made now.
        pub is_lit: bool,
    }

    pub struct CacheLine {
        pub tag: String,
        /// That of its first byte.
        pub address: String,
        pub is_dirty: bool,
    }

    pub struct Access {
        pub address: String,
        pub label: Option<String>,
        pub is_write: bool,
        /// The tag, the set and the offset. They have no bits unless the sets are a power of two.
        pub parts: Vec<BitField>,
        pub set: u32,
        /// Where the line is now. A store that misses may bring none in.
        pub way: Option<u32>,
        /// Its kind, unless it is a hit.
        pub miss: Option<&'static str>,
        pub victim: Option<CacheLine>,
    }

    pub struct Predictor {
        pub tally: Tally,
        /// Whether each of the latest branches was taken, the oldest first.
        pub history: Vec<bool>,
        pub last: Option<Prediction>,
        /// Whether that branch is decided now.
        pub is_lit: bool,
        pub entry_count: u64,
        /// A part of the table, which holds the entry of the latest branch.
        pub entries: Vec<PredictorEntry>,
    }

    pub struct Prediction {
        pub line: Option<SourceLine>,
        pub address: String,
        pub text: String,
        pub entry: Option<u32>,
        pub was_guessed_taken: bool,
        pub is_taken: bool,
    }

    pub struct PredictorEntry {
        pub index: u32,
        pub says_taken: bool,
        pub state: String,
    }

    pub struct Encoding {
        /// The stage that it is in, or why else it is shown.
        pub title: &'static str,
        pub instruction: Instruction,
        pub fields: Vec<BitField>,
    }

    pub struct BitField {
        pub name: String,
        /// Binary digits.
        pub bits: String,
        pub lowest: u32,
        pub meaning: String,
    }

    /// What one model has counted.
    pub struct Tally {
        /// That of its setting.
        pub key: &'static str,
        pub title: &'static str,
        pub description: String,
        /// Each number with what it counts.
        pub figures: Vec<(String, &'static str)>,
        /// A whole in its parts, of which the first is the good one.
        pub shares: Vec<(u64, String)>,
    }

    pub struct Figures {
        pub tallies: Vec<Tally>,
        pub tables: Vec<CostTable>,
    }

    /// What has cost most.
    pub struct CostTable {
        /// The headings come first. Each row is about a line, if that is known.
        pub rows: Vec<(Vec<String>, Option<SourceLine>)>,
        /// How many columns hold numbers. Words follow them.
        pub numbers: usize,
        /// The rows that are left out.
        pub more: usize,
    }
}
