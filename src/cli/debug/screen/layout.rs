//! Sharing the window between the panes, the answer, the prompt and the keys.

use asmlab_debug::Debugger;

use super::panes::{self, Pane, Rows};
use super::prompt::Prompt;
use super::sheet::{Sheet, Style, Text};
use super::{View, keys};
use crate::cli::tty::picture;
use crate::cli::tty::window::Size;

const PROMPT: &str = "(asmlab) ";
const LEAST_MESSAGES: usize = 2;
/// The status, the prompt and the keys.
const FIXED_ROWS: usize = 3;
const NARROWEST_SOURCE: usize = 40;
/// What the source gives up of that for a machine's own pane.
const CRAMPING: usize = 13;
const DATA_WIDTH: usize = 36;

/// A column of panes.
struct Column {
    left: usize,
    width: usize,
    /// Each with its title.
    panes: Vec<(String, Rows)>,
    spare_rows: usize,
}

pub(super) fn most_messages(window: Size) -> usize {
    (window.rows.saturating_sub(FIXED_ROWS) * 2 / 3).max(LEAST_MESSAGES)
}

/// The prompt is shown unless there is an activity to tell of.
pub(super) fn compose(sheet: &mut Sheet, debugger: &Debugger, view: &View, activity: Result<&str, &Prompt>) {
    let Size { columns, rows } = sheet.size;
    // Log points must not push a running game out of the window.
    let most = if activity.is_ok() { LEAST_MESSAGES } else { most_messages(sheet.size) };
    let skipped = if activity.is_ok() { view.messages.len().saturating_sub(most) } else { view.scrolled };
    let messages = &view.messages[skipped.min(view.messages.len())..];
    let status_row = rows.saturating_sub(FIXED_ROWS + messages.len().clamp(LEAST_MESSAGES, most));
    for column in arrange(sheet, debugger, view, status_row) {
        draw_column(sheet, &column);
    }
    let more = if messages.len() > most { " · PgDn for more" } else { "" };
    sheet.put(
        status_row,
        0,
        columns,
        &Text::of(Style::Inverse, format!(" {:columns$}", status(debugger) + more)),
    );
    for (row, message) in (status_row + 1..).zip(messages.iter().take(most)) {
        sheet.put(row, 0, columns, &Text::of(Style::Plain, message));
    }
    draw_bottom(sheet, activity);
}

fn status(debugger: &Debugger) -> String {
    let [_, now, latest] = debugger.moments();
    let future = if now < latest { format!(" of {latest}") } else { String::new() };
    let cycles =
        debugger.machine().cycles().map(|cycles| format!(" · {cycles} {}s", debugger.target().cycle_name()));
    let time = debugger.machine().now().as_secs_f64();
    format!("{} · step {now}{future}{} · {time:.3} s", debugger.whereabouts(), cycles.unwrap_or_default())
}

fn draw_bottom(sheet: &mut Sheet, activity: Result<&str, &Prompt>) {
    let (columns, row) = (sheet.size.columns, sheet.size.rows.saturating_sub(2));
    let prompt = match activity {
        Ok(activity) => {
            sheet.put(row, 0, columns, &Text::of(Style::Strong, activity));
            return;
        }
        Err(prompt) => prompt,
    };
    let hidden =
        prompt.before_cursor.chars().count().saturating_sub(columns.saturating_sub(PROMPT.len() + 1));
    let typed: String = prompt.before_cursor.chars().skip(hidden).collect();
    let caret = sheet.put(row, 0, columns, &Text::of(Style::Strong, PROMPT).and(Style::Plain, typed));
    sheet.put(row, caret, columns, &Text::of(Style::Plain, &prompt.after_cursor));
    sheet.caret = Some((row, caret));
    let mut left = 0;
    for (key, caption) in keys::captions() {
        if left + key.chars().count() + 1 + caption.len() > columns {
            break;
        }
        left += 2 + sheet.put(
            row + 1,
            left,
            columns,
            &Text::of(Style::Strong, key).and(Style::Faint, format!(" {caption}")),
        );
    }
}

/// The source is in the first column, and takes what the others leave of it.
fn arrange(sheet: &Sheet, debugger: &Debugger, view: &View, height: usize) -> Vec<Column> {
    let (all, has_cells) = (panes::all(debugger, view), debugger.target().decimal_cells().is_some());
    let add = |column: &mut Column, pane: &Pane, most: usize| {
        let size = Size { columns: column.width, rows: most.min(column.spare_rows).saturating_sub(1) };
        if size.rows > 0 {
            let rows = pane.rows(debugger, view, size, sheet.palette);
            column.spare_rows = column.spare_rows.saturating_sub(1 + rows.len());
            column.panes.push((pane.title(debugger, view), rows));
        }
    };
    let enlarged = view.enlarged.and_then(|place| all.get(place));
    let mut columns =
        columns(if enlarged.is_some() { &[] } else { &all }, has_cells, sheet.size.columns, height);
    if let Some(pane) = enlarged {
        add(&mut columns[0], pane, height);
        return columns;
    }
    let kept_for_source = height * 2 / 5;
    columns[0].spare_rows -= kept_for_source;
    for pane in &all[1..] {
        let roomiest = (0..columns.len()).rev().find(|&index| columns[index].spare_rows >= 4);
        let (index, most) = match pane {
            Pane::Screen(_) => (1.min(columns.len() - 1), height),
            Pane::Console => (0, (height / 3).max(3)),
            Pane::Memory => {
                (roomiest.unwrap_or(0), if roomiest.unwrap_or(0) == 0 { height / 4 } else { height })
            }
            Pane::Registers => (roomiest.unwrap_or(0), (height * 3 / 5).max(4)),
            // A machine's only pane is its whole state.
            Pane::Lines(..) if has_cells => (roomiest.unwrap_or(0), height),
            _ => (roomiest.unwrap_or(0), (height / 3).max(4)),
        };
        add(&mut columns[index], pane, most);
    }
    columns[0].spare_rows += kept_for_source;
    let source = &mut columns[0];
    let (others, height) = (std::mem::take(&mut source.panes), source.spare_rows);
    add(source, &Pane::Source, height);
    if let Some((_, Rows::Text(rows))) = source.panes.first_mut() {
        rows.resize(height - 1, Text::default());
    }
    source.panes.extend(others);
    columns
}

/// One for the source, one for any screen, and one for the data if there is room.
fn columns(panes: &[Pane], has_cells: bool, width: usize, height: usize) -> Vec<Column> {
    let mut spare = width.saturating_sub(NARROWEST_SOURCE);
    let screen = panes.iter().find_map(|pane| match pane {
        Pane::Screen(frame) => {
            Some(picture::fit(frame, spare.saturating_sub(1).min(width / 2), height.saturating_sub(1)).0)
        }
        _ => None,
    });
    let longest = panes
        .iter()
        .flat_map(|pane| if let Pane::Lines(_, lines) = pane { &lines[..] } else { &[] })
        .map(String::len)
        .max();
    // Cells cannot be cut short, as a long value can.
    let widest = if has_cells { width } else { width / 2 };
    let data = (width * 2 / 5).max(longest.unwrap_or(0).min(widest)).max(DATA_WIDTH);
    let mut widths = Vec::from_iter(screen.filter(|&screen| screen < spare));
    spare -= widths.first().map_or(0, |screen| screen + 1);
    if !panes.is_empty() && spare > DATA_WIDTH {
        widths.push(if widths.is_empty() {
            data.min(spare + CRAMPING - 1)
        } else {
            DATA_WIDTH.max(spare / 2)
        });
    }
    widths.insert(0, width - widths.iter().map(|width| width + 1).sum::<usize>());
    let places =
        widths.into_iter().scan(0, |left, width| Some((std::mem::replace(left, *left + width + 1), width)));
    places.map(|(left, width)| Column { left, width, panes: Vec::new(), spare_rows: height }).collect()
}

fn draw_column(sheet: &mut Sheet, Column { left, width, panes, .. }: &Column) {
    let mut row = 0;
    for (title, rows) in panes {
        let heading = Text::of(Style::Faint, "─ ")
            .and(Style::Strong, title)
            .and(Style::Faint, format!(" {}", "─".repeat(*width)));
        sheet.put(row, *left, *width, &heading);
        match rows {
            Rows::Text(rows) => {
                (row + 1..).zip(rows).for_each(|(row, text)| _ = sheet.put(row, *left, *width, text))
            }
            Rows::Rendered(rows) => {
                (row + 1..).zip(rows).for_each(|(row, text)| sheet.put_rendered(row, *left, text))
            }
        }
        row += 1 + rows.len();
    }
}
