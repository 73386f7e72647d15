//! The figures as text.

use asmlab_core::text::{counted, counted_with_es, printable};

use crate::{CacheCounts, Cause, Figures, LineFigures, Miss};

const MOST_ROWS: usize = 10;
const LONGEST_SOURCE: usize = 36;

/// A heading, whether it is shown, and its figure.
type Column = (&'static str, bool, fn(&LineFigures) -> u64);

/// What has cost most.
pub struct Table {
    /// The headings come first.
    pub rows: Vec<Vec<String>>,
    /// How many columns hold numbers. Words follow them.
    pub numbers: usize,
    /// The rows that are left out.
    pub more: usize,
}

impl Figures {
    /// The summary, and tables of what has cost most. It is safe for a terminal.
    pub fn text(&self) -> String {
        let parts = [self.summary()].into_iter().chain(self.tables().map(|table| table.text()));
        printable(&Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n")).into_owned()
    }

    /// Those of lines, of data and of branches, if they have a row.
    pub fn tables(&self) -> impl Iterator<Item = Table> {
        let all = [self.table_of_lines(), self.table_of_regions(), self.table_of_branches()];
        all.into_iter().filter(|table| table.rows.len() > 1)
    }

    /// Two lines or three for each model.
    pub fn summary(&self) -> String {
        let mut text = String::new();
        if let Some((choice, counts)) = self.pipeline {
            let (cycles, instructions) =
                (counted(counts.cycles, "cycle"), counted(counts.instructions, "instruction"));
            let each = counts.cycles as f64 / counts.instructions.max(1) as f64;
            let causes =
                Cause::STALLS.map(|cause| (counts.lost[cause as usize], format!("for {}", cause.name())));
            text += &format!("pipeline ({choice})\n  {cycles} for {instructions} (CPI {each:.2})\n");
            text += &format!(
                "  {}{}, {} flushed, {} to fill the pipeline\n",
                counted(counts.stalls(), "stall"),
                parts(causes),
                counts.flushed(),
                counts.cycles.saturating_sub(counts.instructions + counts.stalls() + counts.flushed())
            );
        }
        for (name, choice, counts) in self.caches() {
            let (hits, rate) = (counted(counts.hits(), "hit"), share(counts.hits(), counts.accesses));
            let kinds = parts(Miss::ALL.map(|miss| (counts.misses[miss as usize], miss.name().to_owned())));
            text += &format!(
                "{name} ({choice})\n  {}, {hits} ({rate})\n",
                counted_with_es(counts.accesses, "access")
            );
            let writebacks = match name {
                "icache" => String::new(),
                _ => format!(", {}", counted(counts.writebacks, "writeback")),
            };
            text += &format!("  {}{kinds}{writebacks}\n", counted_with_es(counts.all_misses(), "miss"));
        }
        if let Some((choice, counts)) = self.predictor {
            let (branches, rate) =
                (counted_with_es(counts.branches, "branch"), share(counts.right(), counts.branches));
            text += &format!(
                "predictor ({choice})\n  {branches}, {} right ({rate}), {} wrong\n",
                counts.right(),
                counts.wrong
            );
        }
        text
    }

    fn table_of_lines(&self) -> Table {
        let columns: [Column; 6] = [
            ("stalls", self.pipeline.is_some(), |it| it.stalls),
            ("flushed", self.pipeline.is_some(), |it| it.flushed),
            ("data misses", self.dcache.is_some(), |it| it.data.all_misses()),
            ("code misses", self.icache.is_some(), |it| it.code_misses),
            ("wrong", self.predictor.is_some(), |it| it.wrong),
            ("runs", true, |it| it.runs),
        ];
        let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);
        let rows = self.lines.iter().map(|line| {
            let words = [
                line.place.clone(),
                format!("{:.LONGEST_SOURCE$}", line.text),
                line.reason.clone().unwrap_or_default(),
            ];
            (shown().map(|(_, _, figure)| figure(line).to_string()).collect(), words.to_vec())
        });
        table(shown().map(|&(heading, ..)| heading).collect(), "line", rows)
    }

    fn table_of_regions(&self) -> Table {
        let rows = self.regions.iter().map(|region| {
            let CacheCounts { accesses, misses, .. } = region.counts;
            let counts = [region.counts.all_misses()]
                .into_iter()
                .chain(misses)
                .chain([accesses])
                .map(|it| it.to_string());
            (counts.chain([share(region.counts.hits(), accesses)]).collect(), vec![region.name.clone()])
        });
        table([&["misses"], &Miss::ALL.map(Miss::name)[..], &["accesses", "hits"]].concat(), "data", rows)
    }

    fn table_of_branches(&self) -> Table {
        let rows = self.branches.iter().map(|it| {
            let counts =
                [it.counts.wrong, it.counts.branches, it.counts.taken].map(|count| count.to_string());
            let rate = share(it.counts.right(), it.counts.branches);
            (counts.into_iter().chain([rate]).collect(), vec![it.place.clone(), it.text.clone()])
        });
        table(vec!["wrong", "runs", "taken", "right"], "branch", rows)
    }
}

/// A percentage, which is never rounded up to 100%.
fn share(part: u64, whole: u64) -> String {
    let most = if part < whole { 99.9 } else { 100.0 };
    format!("{:.1}%", (100.0 * part as f64 / whole.max(1) as f64).min(most))
}

/// Those that are not 0, in brackets.
fn parts(parts: impl IntoIterator<Item = (u64, String)>) -> String {
    let parts = Vec::from_iter(
        parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}")),
    );
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

/// Each row has numbers, and then words.
fn table(
    headings: Vec<&str>,
    subject: &str,
    rows: impl ExactSizeIterator<Item = (Vec<String>, Vec<String>)>,
) -> Table {
    let more = rows.len().saturating_sub(MOST_ROWS);
    let heading = (headings.iter().map(|&it| it.to_owned()).collect(), vec![subject.to_owned()]);
    let rows: Vec<_> = [heading]
        .into_iter()
        .chain(rows.take(MOST_ROWS))
        .map(|(numbers, words)| [numbers, words].concat())
        .collect();
    Table { rows, numbers: headings.len(), more }
}

impl Table {
    /// Each reason after the first has a line of its own.
    fn lines_of(&self, row: &[String]) -> Vec<Vec<String>> {
        let Some(reasons) = row.get(self.numbers + 2) else { return vec![row.to_vec()] };
        let line = |(index, reason): (usize, &str)| {
            let before = row[..self.numbers + 2].iter().map(|cell| if index == 0 { cell } else { "" });
            before.chain([reason]).map(str::to_owned).collect()
        };
        reasons.split("; ").enumerate().map(line).collect()
    }

    fn text(&self) -> String {
        let (rows, more) = (Vec::from_iter(self.rows.iter().flat_map(|row| self.lines_of(row))), self.more);
        let width = |column| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max()
        };
        let cell = |(column, cell): (usize, &String)| match width(column).unwrap_or(0) {
            width if column < self.numbers => format!("  {cell:>width$}"),
            width => format!("  {cell:width$}"),
        };
        let lines = rows
            .iter()
            .map(|row| String::from_iter(row.iter().enumerate().map(cell)).trim_end().to_owned() + "\n");
        lines.chain((more > 0).then(|| format!("  and {more} more\n"))).collect()
    }
}
