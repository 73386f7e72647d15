//! What the models have found in a run: the pipeline's diagram, and the figures.

use asmlab_core::text::printable;
use asmlab_models::{Choice, Diagram, DiagramRow, Models, Table};
use asmlab_session::Session;

use super::escaped;
use super::result::text;

/// So many cycles fit across a page. A longer diagram is shown in parts.
const MOST_COLUMNS: usize = 18;

pub(super) fn models(choice: &Choice, session: &Session) -> String {
    let Some(models) = Models::of(session) else { return String::new() };
    let figures = models.figures(session);
    let mut html = String::new();
    if let Some(diagram) = choice.diagram.as_ref().and_then(|_| models.diagram(session)) {
        html.extend(diagram.parts(MOST_COLUMNS).iter().map(part));
        if html.is_empty() {
            html += "<p class=\"ending\">The run never came to the start of the diagram.</p>";
        }
    }
    html += &text("figures", figures.summary().trim_end());
    // A diagram has the pipeline's reasons already.
    if choice.diagram.is_none() || figures.caches().next().is_some() || figures.predictor.is_some() {
        html.extend(figures.tables().map(costs));
    }
    html
}

fn costs(Table { rows, numbers, more }: Table) -> String {
    let mut html = "<table class=\"costs\" tabindex=\"0\">".to_owned();
    for (index, row) in rows.iter().enumerate() {
        html += "<tr>";
        for (column, cell) in row.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let class = ["count", "place", "source", "reason"][(column + 1).saturating_sub(numbers).min(3)];
            html += &format!("<{tag} class=\"{class}\">{}</{tag}>", escaped(&printable(cell)));
        }
        html += "</tr>";
    }
    if more > 0 {
        html += &format!("<tr><td colspan=\"{}\">and {more} more</td></tr>", numbers + 1);
    }
    html + "</table>"
}

fn part(diagram: &Diagram) -> String {
    let mut html = "<table class=\"diagram\" tabindex=\"0\"><tr><th>line</th><th>cycle</th>".to_owned();
    let mut cycles = Vec::new();
    for (first, last) in diagram.columns().into_iter().map(|it| it.into_inner()) {
        html += &if first == last { format!("<th>{first}</th>") } else { "<th>…</th>".to_owned() };
        cycles.push(first);
    }
    html += "<td></td></tr>";
    diagram.rows.iter().for_each(|it| html += &row(it, &cycles));
    html + "</table>"
}

fn row(row: &DiagramRow, cycles: &[u64]) -> String {
    let before = cycles.iter().take_while(|&&cycle| row.stage_at(cycle).is_none()).count();
    let (mut cells, mut after) = (String::new(), cycles.len() + 1 - before);
    for (cycle, stage) in cycles.iter().filter_map(|&cycle| Some((cycle, row.stage_at(cycle)?))) {
        let fed = if row.forwards.iter().any(|it| it.cycle == cycle) { " fed" } else { "" };
        let held = if row.is_held_at(cycle) { " held" } else { "" };
        cells += &format!("<td><div class=\"stage {0}{held}{fed}\">{0}</div></td>", stage.name());
        after -= 1;
    }
    let reasons = row.reasons.iter().map(|(_, reason)| format!("<b>{}</b>", escaped(&printable(reason))));
    let forwards =
        row.forwards.iter().map(|it| format!("{}&nbsp;from&nbsp;{}", escaped(it.register), it.from.name()));
    let words = Vec::from_iter(reasons.chain(forwards)).join("; ");
    // The words go to the side that has more room.
    let (left, right) = if before > after + 2 { (&words[..], "") } else { ("", &words[..]) };
    let left = if before > 0 {
        format!("<td colspan=\"{before}\" class=\"before\">{left}</td>")
    } else {
        String::new()
    };
    format!(
        "<tr{}><td>{}</td><th scope=\"row\">{}</th>{left}{cells}<td colspan=\"{after}\" class=\"after\">{right}</td></tr>",
        if row.number.is_none() { " class=\"discarded\"" } else { "" },
        row.line.map(|it| it.number.to_string()).unwrap_or_default(),
        escaped(&printable(&row.text)),
    )
}
