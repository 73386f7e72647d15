//! What must come of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::Frame;

use crate::{Block, Bound, Printed, Quantity, Tolerance};

/// What must come of a run. Whatever it says, the run must not fault or reach a limit by accident.
#[derive(Clone, Default)]
pub struct Expected {
    pub output: Option<Printed>,
    /// Whether that is compared in its [`crate::plain`] form.
    pub output_is_plain: bool,
    /// The same, with every run of white space alike.
    pub output_words: Option<Printed>,
    /// Whether those two are compared by their numbers alone, if they have any.
    pub only_numbers: bool,
    /// Something that the output must hold.
    pub output_pattern: Option<Pattern>,
    pub status: Option<i32>,
    /// Whether it must fault.
    pub faults: bool,
    /// What registers hold at the end.
    pub registers: BTreeMap<String, Quantity>,
    /// What memory holds at the end.
    pub memory: Vec<Block>,
    /// The files that it leaves.
    pub files: Vec<(String, Vec<u8>)>,
    pub screen: Option<Frame>,
    /// Some cells of that, each as column, row and colour.
    pub screen_cells: Vec<(usize, usize, u32)>,
    /// Some colours, each with the number of cells that have it.
    pub screen_counts: Vec<(u32, usize)>,
    /// What it may cost.
    pub bounds: Vec<Bound>,
    /// For the numbers in `output_words`, and for floats in registers and memory.
    pub tolerance: Option<Tolerance>,
}

/// A test of the output. Its maker brings the engine, which would be too large for a book's runtime.
#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    pub matches: Arc<dyn Fn(&str) -> bool + Send + Sync>,
}

impl Expected {
    /// Whether it says anything about what the program computes, besides its status.
    pub fn has_results(&self) -> bool {
        self.output.is_some()
            || self.output_words.is_some()
            || self.output_pattern.is_some()
            || self.faults
            || self.has_screen()
            || !(self.registers.is_empty() && self.memory.is_empty() && self.files.is_empty())
    }

    pub(crate) fn has_screen(&self) -> bool {
        self.screen.is_some() || !(self.screen_cells.is_empty() && self.screen_counts.is_empty())
    }

    pub fn most_output(&self) -> usize {
        const SPARE: usize = 1 << 20;
        SPARE + 2 * self.output.iter().chain(&self.output_words).map(|text| text.exact.len()).sum::<usize>()
    }
}
