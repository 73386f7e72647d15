//! A diagram as text.

use std::ops::RangeInclusive;

use asmlab_core::text::printable;

use super::{Diagram, DiagramRow};

const USUAL_WIDTH: usize = 110;
const CELL_WIDTH: usize = 4;
/// However narrow the page, a part has room for a few instructions.
const FEWEST_COLUMNS: usize = 10;

impl Diagram {
    /// As text that is safe for a terminal. A stage that is held is `--`, and `xx` follows what is thrown away.
    pub fn text(&self) -> String {
        self.text_within(USUAL_WIDTH)
    }

    /// The same, in parts whose lines have about so many characters at most.
    pub fn text_within(&self, width: usize) -> String {
        let margin = self.rows.iter().map(|row| label(row).chars().count()).max().unwrap_or(0);
        // One column is for the last `xx`.
        let columns = (width.saturating_sub(margin + 2) / CELL_WIDTH).max(FEWEST_COLUMNS);
        let parts = Vec::from_iter(self.parts(columns - 1).iter().map(|part| part.part_text(margin, width)));
        printable(&parts.join("\n")).into_owned()
    }

    /// What the signs in its text mean, if it has any.
    pub fn legend(&self) -> Option<String> {
        let stages = || self.rows.iter().flat_map(|row| &row.stages);
        let signs = [
            (stages().any(|cycles| cycles.start() != cycles.end()), "-- stays in its stage"),
            (self.rows.iter().any(|row| row.number.is_none()), "xx is thrown away"),
            (
                self.columns().iter().any(|cycles| cycles.start() != cycles.end()),
                "... cycles in which nothing moves",
            ),
        ];
        let used = Vec::from_iter(signs.into_iter().filter_map(|(is_used, words)| is_used.then_some(words)));
        (!used.is_empty()).then(|| used.join("    "))
    }

    fn part_text(&self, margin: usize, width: usize) -> String {
        let (mut columns, last) = (self.columns(), *self.cycles().end());
        if self.rows.iter().any(|row| is_thrown_away_before(row, last + 1)) {
            columns.push(last + 1..=last + 1);
        }
        let heading = |cycles: &RangeInclusive<u64>| match cycles.start() {
            cycle if cycle != cycles.end() => "... ".to_owned(),
            cycle @ ..1000 => format!("{cycle:<CELL_WIDTH$}"),
            cycle => format!("{:03} ", cycle % 1000),
        };
        let corner = match last {
            ..999 => "line".to_owned(),
            _ => format!("line  from cycle {}", self.cycles().start()),
        };
        let margin = margin.max(corner.len());
        let mut lines = vec![format!("{corner:margin$}  {}", String::from_iter(columns.iter().map(heading)))];
        for (index, row) in self.rows.iter().enumerate() {
            let cells: String =
                columns.iter().map(|it| format!("{:CELL_WIDTH$}", cell(row, *it.start()))).collect();
            let line = format!("{:margin$}  {}", label(row), cells.trim_end());
            let reasons = Vec::from_iter(row.reasons.iter().map(|(_, reason)| reason.as_str())).join("; ");
            let before = self.rows[..index].last().filter(|it| it.number.is_none());
            if reasons.is_empty() || line.chars().count() + 2 + reasons.chars().count() <= width {
                lines.push(format!("{line}  {reasons}"));
            } else if before.is_some_and(|it| it.reasons.last().is_some_and(|(_, it)| *it == reasons)) {
                lines.push(format!("{line}  likewise"));
            } else {
                lines.push(line);
                lines.extend(row.reasons.iter().map(|(_, reason)| format!("        ^ {reason}")));
            }
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

fn label(row: &DiagramRow) -> String {
    format!("{:>4}  {}", row.line.map(|it| it.number.to_string()).unwrap_or_default(), row.text)
}

fn cell(row: &DiagramRow, cycle: u64) -> &'static str {
    match row.stage_at(cycle) {
        Some(_) if row.is_held_at(cycle) => "--",
        Some(stage) => stage.name(),
        None if is_thrown_away_before(row, cycle) => "xx",
        None => "",
    }
}

fn is_thrown_away_before(row: &DiagramRow, cycle: u64) -> bool {
    row.number.is_none() && row.stages.last().is_some_and(|cycles| cycles.end() + 1 == cycle)
}
