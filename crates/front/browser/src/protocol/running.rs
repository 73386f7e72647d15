//! Runs, and the debugger.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Instruction, SourceLine};

crossing! {
    (Deserialize)

    pub(crate) enum Action {
        /// A line that was typed.
        Command(String),
        Move(Move),
        /// So many cycles of the pipeline, backwards if negative.
        Cycles(i32),
        Until(SourceLine),
        GoTo(u64),
        /// Goes back to the last write to what an expression names.
        Who(String),
        AddPoint(PointSpec),
        /// The same with the number that it had in an earlier run.
        RestorePoint(u32, PointSpec),
        /// Shows an expression at each stop.
        Display(String),
        /// Whether the run looks out for beginners' mistakes.
        Checks(bool),
        RemovePoint(u32),
    }

    pub(crate) enum Move {
        RunBack,
        BackOver,
        Back,
        Into,
        Over,
        Out,
        Continue,
    }
}

crossing! {
    (Deserialize, Serialize)

    /// All that makes a point again in another run.
    pub(crate) struct PointSpec {
        pub kind: PointKind,
        /// Where it is, or what it watches.
        pub name: String,
        pub line: Option<SourceLine>,
        /// Of one that has no line.
        pub address: Option<u32>,
        pub condition: Option<String>,
        /// What a log point shows.
        pub text: String,
        pub is_enabled: bool,
    }

    /// Each is named after the command that sets it.
    pub(crate) enum PointKind {
        Break,
        Tbreak,
        Assertion,
        Log,
        Watch,
        Rwatch,
        Awatch,
    }
}

crossing! {
    (Serialize)

    pub(crate) struct Started {
        /// Null if the program has errors.
        pub session: Option<u32>,
        pub diagnostics: Vec<Diagnostic>,
    }

    /// What happened in one short stretch of a run.
    pub(crate) struct Slice {
        /// For a terminal that turns a line feed into CR LF, with the echo of typed text. The worker fills it in.
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub output: (),
        /// The screen, if it has changed.
        pub frame: Option<Frame>,
        /// The run has gone back to before it had a screen.
        pub has_lost_screen: bool,
        /// The output takes the place of all that came before.
        pub is_rewound: bool,
        /// The debugger is replaying the past to find a moment.
        pub is_seeking: bool,
        /// How much of that is done, from 0 to 1, if that is known.
        pub progress: Option<f64>,
        /// What came after this moment has been dropped.
        pub has_forgotten: bool,
        /// The guest looks for keys.
        pub reads_keys: bool,
        /// The settings of a screen for a picture that the guest has drawn with none.
        pub likely_screen: Option<String>,
        /// How long to wait before the next slice, so that the guest keeps to the clock.
        pub wait_ms: f64,
        /// Nothing more happens until `type` or `deal` is called.
        pub needs_input: bool,
        /// The guest has read the mouse, so the right button and touches are its own.
        pub reads_mouse: bool,
        /// Why the machine would not take the next card, which it still needs.
        pub refusal: Option<String>,
        /// Mistakes that the guest made and went on from.
        pub warnings: Vec<Diagnostic>,
        /// The texts of log points.
        pub notes: Vec<String>,
        /// The answer to `debug`.
        pub reply: Option<Reply>,
        /// Null while the request is under way.
        pub stop: Option<Stop>,
        pub ending: Option<Ending>,
    }

    pub(crate) struct Frame {
        pub columns: usize,
        pub rows: usize,
        pub cell_width: usize,
        pub cell_height: usize,
        /// Four bytes for each cell, as `ImageData` takes them. The worker fills it in.
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub rgba: (),
    }

    pub(crate) struct Reply {
        pub kind: ReplyKind,
        pub text: String,
    }

    pub(crate) enum ReplyKind {
        Text,
        Error,
        Moving,
        Screenshot,
        Quit,
    }

    /// Why a request is over.
    pub(crate) struct Stop {
        /// It has done as it was asked, or was paused.
        pub is_asked: bool,
        /// The reason in a line, unless it goes without saying.
        pub summary: Option<String>,
    }

    pub(crate) struct Ending {
        pub is_failure: bool,
        /// One line for a status bar.
        pub summary: String,
        pub fault: Option<Diagnostic>,
        /// `resume` lets the run go on.
        pub resumable: bool,
    }

    pub(crate) struct Snapshot {
        pub steps: u64,
        pub cycles: Option<u64>,
        /// The earliest moment that is kept, this one and the latest, in steps.
        pub moments: [u64; 3],
        pub registers: Vec<Register>,
        /// The statement that runs next, its address and what it was assembled to.
        pub next: Option<SourceLine>,
        pub pc: String,
        pub instructions: Vec<Instruction>,
        /// The call stack, from the inside out.
        pub frames: Vec<StackFrame>,
        /// What the machine has besides registers and memory.
        pub panes: Vec<Pane>,
        /// Each expression, and its value.
        pub displays: Vec<(String, String)>,
        pub points: Vec<Point>,
        pub address_digits: usize,
        /// The base in which addresses and bytes are written.
        pub radix: u8,
        pub has_memory: bool,
        pub card_machine: Option<CardMachine>,
    }

    /// `value` is as the machine's manual writes it, and `meaning` a decimal number, a float or a label.
    pub(crate) struct Register {
        pub name: &'static str,
        /// The register whose flags it spells out, if it is no register itself.
        pub flags_of: Option<&'static str>,
        pub value: String,
        pub meaning: String,
        /// In hexadecimal, in decimal, as a float and as a character.
        pub texts: [String; 4],
        pub bits: u8,
        pub has_changed: bool,
    }

    pub(crate) struct AssembledLine {
        pub line: SourceLine,
        pub instructions: Vec<Instruction>,
    }

    pub(crate) struct StackFrame {
        pub name: String,
        pub place: String,
        pub line: Option<SourceLine>,
    }

    pub(crate) struct Pane {
        pub title: &'static str,
        pub lines: Vec<String>,
    }

    pub(crate) struct Point {
        pub number: u32,
        pub is_from_comment: bool,
        pub spec: PointSpec,
    }

    /// A machine that reads cards, with each number written as its manual does.
    pub(crate) struct CardMachine {
        /// Null where a cell is blank.
        pub cells: Vec<Option<String>>,
        /// The cell that runs next.
        pub bug: u32,
        pub accumulator: String,
        /// How many cards of the input pile are used up.
        pub cards_read: usize,
        /// How many cards of a program that is a deck are yet to be read. They come before the pile.
        pub deck_cards: usize,
    }

    pub(crate) struct MemoryView {
        pub address: u32,
        /// Null where the machine has no memory.
        pub bytes: Vec<Option<u8>>,
    }

    pub(crate) struct MemoryPage {
        pub rows: Vec<MemoryRow>,
        /// Where the page before it starts, and the one after it.
        pub neighbours: [u32; 2],
    }

    pub(crate) struct MemoryRow {
        /// The cells that its items take up together.
        pub size: u32,
        pub address: u32,
        pub label: Option<String>,
        pub items: Vec<String>,
    }
}
