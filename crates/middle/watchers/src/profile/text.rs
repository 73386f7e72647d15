//! A profile as tables.

use asmlab_core::text::{counted, printable};

use super::Profile;

/// The rows of each table in [`Profile::text`].
const MOST_ROWS: usize = 20;
const LONGEST_SOURCE: usize = 48;

impl Profile {
    /// The costliest subroutines and lines as two tables, which are safe for a terminal.
    pub fn text(&self) -> String {
        let share = |cost: u64| format!("{:.1}%", 100.0 * cost as f64 / self.total.max(1) as f64);
        let heading = |names: [&str; 5]| names.map(str::to_owned);
        let subroutines = self.subroutines.iter().map(|it| {
            [it.own.to_string(), share(it.own), it.total.to_string(), it.calls.to_string(), it.name.clone()]
        });
        let place_width =
            self.lines.iter().take(MOST_ROWS).map(|it| it.place.chars().count()).max().unwrap_or(0);
        let lines = self.lines.iter().map(|it| {
            let words: Vec<_> = it.text.split_whitespace().collect();
            let source = format!("{:place_width$}  {:.LONGEST_SOURCE$}", it.place, words.join(" "));
            [it.cost.to_string(), share(it.cost), String::new(), it.runs.to_string(), source]
        });
        let units = format!("{}s", self.unit);
        let tables = [
            table(heading([&units, "share", "with callees", "calls", "subroutine"]), subroutines),
            table(heading([&units, "share", "", "runs", "line"]), lines),
        ];
        printable(&format!("profile: {}\n\n{}", counted(self.total, self.unit), tables.join("\n")))
            .into_owned()
    }
}

fn table(heading: [String; 5], rows: impl ExactSizeIterator<Item = [String; 5]>) -> String {
    let more = rows.len().saturating_sub(MOST_ROWS);
    let rows: Vec<_> = [heading].into_iter().chain(rows.take(MOST_ROWS)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &[String; 5]| {
        let numbers = (0..4)
            .filter(|&column| width(column) > 0)
            .map(|column| format!("  {:>1$}", row[column], width(column)));
        format!("{}  {}", numbers.collect::<String>(), row[4]).trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).chain((more > 0).then(|| format!("  and {more} more\n"))).collect()
}
