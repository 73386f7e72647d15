//! Where a figure of the models comes from, for someone who must lower it.

use std::cmp::Reverse;

use asmlab_core::text::{counted, counted_with_es, quoted};
use asmlab_core::{FileId, Line, Sorting, has_tools};
use asmlab_models::{CacheCounts, Figures, LineFigures, Miss, Models};
use asmlab_session::Session;

use crate::Measure;

const MOST_SHOWN: usize = 5;

/// The arrays and the lines that have a part in a figure.
pub struct Costs {
    measure: Measure,
    /// The model, and its sums.
    headings: Vec<String>,
    /// The costliest first.
    lines: Vec<LineFigures>,
}

impl Costs {
    /// `None` unless a model counts that.
    pub(crate) fn of(measure: Measure, session: &Session) -> Option<Self> {
        let figures = has_tools().then(|| Models::of(session))??.figures(session);
        let headings = headings(measure, &figures)?;
        let mut lines = figures.lines;
        lines.retain(|line| share(measure, line) > 0);
        lines.order_by_key(|line| Reverse(share(measure, line)));
        Some(Self { measure, headings, lines })
    }

    /// The costliest line that is in no `secret` file.
    pub fn worst_line(&self, secret: &[FileId]) -> Option<Line> {
        self.lines.iter().filter_map(|it| it.line).find(|line| !secret.contains(&line.file))
    }

    /// A sentence for each. The lines of `secret` files are only summed up.
    pub fn explanation(&self, secret: &[FileId]) -> Vec<String> {
        let is_secret = |it: &&LineFigures| it.line.is_some_and(|line| secret.contains(&line.file));
        let (secret, open): (Vec<_>, Vec<_>) = self.lines.iter().partition(is_secret);
        let (shown, rest) = open.split_at(open.len().min(MOST_SHOWN));
        let mut sentences = self.headings.clone();
        sentences.extend(shown.iter().map(|line| self.sentence(line)));
        for (lines, place) in [(rest, "on other lines"), (&secret, "in the teacher's files")] {
            let sum: u64 = lines.iter().map(|line| share(self.measure, line)).sum();
            sentences.extend((sum > 0).then(|| format!("{} {place}", self.amount(sum))));
        }
        sentences
    }

    fn amount(&self, count: u64) -> String {
        match self.measure {
            Measure::DataMisses | Measure::CodeMisses => misses(count),
            measure => measure.counted(count, "lost cycle"),
        }
    }

    fn sentence(&self, line: &LineFigures) -> String {
        let mut text = self.amount(share(self.measure, line));
        if self.measure == Measure::DataMisses {
            text += &format!(" of {}", accesses(&line.data));
        }
        if line.line.is_none() {
            return format!("{text} in {}, which has no source", quoted(&line.place));
        }
        let flush = (line.flushed > 0).then(|| "what was fetched after it is thrown away".to_owned());
        let reasons = match self.measure {
            Measure::Cycles => [line.stall_reason.clone(), flush],
            Measure::Stalls => [line.stall_reason.clone(), None],
            Measure::Flushed => [flush, None],
            Measure::DataMisses => [None, None],
            _ => [Some(format!("it runs {}", counted(line.runs, "time"))), None],
        };
        let reasons = Vec::from_iter(reasons.into_iter().flatten()).join("; ");
        let colon = if reasons.is_empty() { "" } else { ": " };
        format!("{text} at {}, {}{colon}{reasons}", line.place, quoted(&line.text))
    }
}

/// A line's part in a figure. Of the cycles, it is those that are lost.
fn share(measure: Measure, line: &LineFigures) -> u64 {
    match measure {
        Measure::Cycles => line.stalls + line.flushed,
        Measure::Stalls => line.stalls,
        Measure::Flushed => line.flushed,
        Measure::DataMisses => line.data.all_misses(),
        Measure::CodeMisses => line.code_misses,
        Measure::SecondLevelMisses => 0,
        Measure::WrongPredictions => line.wrong,
    }
}

fn headings(measure: Measure, figures: &Figures) -> Option<Vec<String>> {
    let (name, (choice, counts)) = match measure {
        Measure::Cycles | Measure::Stalls | Measure::Flushed => {
            let (choice, counts) = figures.pipeline?;
            let (instructions, stalls) =
                (counted(counts.instructions, "instruction"), counted(counts.stalls(), "stall"));
            let sums = format!("{instructions}, {stalls}, {} flushed", counts.flushed());
            return Some(vec![format!("pipeline ({choice}): {sums}")]);
        }
        Measure::WrongPredictions => {
            let (choice, counts) = figures.predictor?;
            return Some(vec![format!(
                "predictor ({choice}): {} of {} right",
                counts.right(),
                counts.branches
            )]);
        }
        Measure::DataMisses => ("dcache", figures.dcache?),
        Measure::CodeMisses => ("icache", figures.icache?),
        Measure::SecondLevelMisses => ("l2cache", figures.l2cache?),
    };
    let mut headings = vec![format!("{name} ({choice}): {}", accesses(&counts))];
    let kinds = Miss::ALL.into_iter().zip(counts.misses).filter(|&(_, count)| count > 0);
    headings.extend(kinds.map(|(kind, count)| format!("{count} {}: {}", kind.name(), meaning(kind))));
    let regions =
        figures.regions.iter().filter(|it| measure == Measure::DataMisses && it.counts.all_misses() > 0);
    headings.extend(regions.take(MOST_SHOWN).map(|it| {
        format!("{} of {} in {}", misses(it.counts.all_misses()), accesses(&it.counts), quoted(&it.name))
    }));
    Some(headings)
}

fn meaning(kind: Miss) -> &'static str {
    match kind {
        Miss::Compulsory => "the cache had never held that line",
        Miss::Capacity => "more lines than the cache holds were used since that line last was",
        Miss::Conflict => "the cache had room, but other lines of the same set put that line out",
    }
}

fn misses(count: u64) -> String {
    counted_with_es(count, "miss")
}

fn accesses(counts: &CacheCounts) -> String {
    counted_with_es(counts.accesses, "access")
}
