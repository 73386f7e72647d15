//! Sharing the window between the panes, the answer, the prompt and the keys.

use asmlab_core::text::printable;
use asmlab_debug::Debugger;
use ratatui::prelude::{Buffer, Line, Position, Rect, Span, Style, Stylize, Text, Widget};
use ratatui::widgets::{Block, Borders, Clear, Paragraph};

use super::hardware::Model;
use super::panes::{self, Pane};
use super::prompt::Prompt;
use super::{View, keys};
use crate::palette::Palette;
use crate::picture;
use crate::window::Size;

const PROMPT: &str = "(asmlab) ";
const LEAST_MESSAGES: usize = 2;
/// The status, the prompt and the keys.
const FIXED_ROWS: usize = 3;
const NARROWEST_SOURCE: usize = 40;
/// What the source gives up of that for a machine's own pane.
const CRAMPING: usize = 13;
const DATA_WIDTH: usize = 36;
const MODELS_WIDTH: usize = 44;
/// With its title. It has more where there is room for more reasons.
const DATAPATH_ROWS: usize = 8;
/// What a cache or a predictor needs to be of use, with its title.
const LEAST_MODEL_ROWS: usize = 6;
/// Where the source's column has this many rows, the diagram and the fields go under the source.
const TALL: usize = 18;

struct Column {
    left: usize,
    top: usize,
    width: usize,
    /// Each with its title.
    panes: Vec<(String, Vec<Line<'static>>)>,
    spare_rows: usize,
}

pub(super) fn most_messages(window: Size) -> usize {
    (window.rows.saturating_sub(FIXED_ROWS) * 2 / 3).max(LEAST_MESSAGES)
}

/// The prompt is shown unless there is an activity to tell of. Gives the place of its caret.
pub(super) fn compose(
    buffer: &mut Buffer,
    palette: Palette,
    debugger: &Debugger,
    view: &View,
    activity: Result<&str, &Prompt>,
) -> Option<Position> {
    let window = Size { columns: buffer.area.width.into(), rows: buffer.area.height.into() };
    // Log points must not push a running game out of the window.
    let most = if activity.is_ok() { LEAST_MESSAGES } else { most_messages(window) };
    let skipped = if activity.is_ok() { view.messages.len().saturating_sub(most) } else { view.scrolled };
    let messages = &view.messages[skipped.min(view.messages.len())..];
    let status_row = window.rows.saturating_sub(FIXED_ROWS + messages.len().clamp(LEAST_MESSAGES, most));
    for column in arrange(Size { rows: status_row, ..window }, palette, debugger, view) {
        draw_column(buffer, column);
    }
    let more = if messages.len() > most { " · PgDn for more" } else { "" };
    let status = Line::from(format!(" {}{more}", status(debugger))).reversed();
    let lines: Text = [status].into_iter().chain(messages.iter().take(most).map(Line::raw)).collect();
    lines.render(rows_of(buffer, status_row, 1 + most), buffer);
    draw_bottom(buffer, activity, debugger.cycle().is_some())
}

fn rows_of(buffer: &Buffer, first: usize, count: usize) -> Rect {
    Rect::new(0, first as u16, buffer.area.width, count as u16).intersection(buffer.area)
}

fn status(debugger: &Debugger) -> String {
    let [_, now, latest] = debugger.moments();
    let future = if now < latest { format!(" of {latest}") } else { String::new() };
    let unit = debugger.target().facts().cycle_name;
    let cycles = debugger.machine().cycles().map(|cycles| format!(" · {cycles} {unit}s"));
    let time = debugger.machine().now().as_secs_f64();
    let cycles = debugger.cycle().map(|cycle| format!(" · cycle {cycle}")).or(cycles);
    format!("{} · step {now}{future}{} · {time:.3} s", debugger.whereabouts(), cycles.unwrap_or_default())
}

pub(super) fn draw_bottom(
    buffer: &mut Buffer,
    activity: Result<&str, &Prompt>,
    has_pipeline: bool,
) -> Option<Position> {
    let area = rows_of(buffer, usize::from(buffer.area.height).saturating_sub(2), 2);
    Clear.render(area, buffer);
    let prompt = activity.map(|activity| activity.bold().render(area, buffer)).err()?;
    let (width, typed) =
        (usize::from(area.width), Line::from(vec![PROMPT.bold(), prompt.before_cursor.as_str().into()]));
    let (caret, hidden) = (typed.width(), (typed.width() + 1).saturating_sub(width));
    Paragraph::new(typed + Span::raw(&prompt.after_cursor)).scroll((0, hidden as u16)).render(area, buffer);
    let mut keys = Line::default();
    for (key, caption) in keys::captions(has_pipeline) {
        if keys.width() + key.chars().count() + 1 + caption.len() > width {
            break;
        }
        keys.extend([key.bold(), format!(" {caption}  ").dim()]);
    }
    keys.render(rows_of(buffer, usize::from(area.y) + 1, 1), buffer);
    Some(Position::new((caret - hidden) as u16, area.y))
}

/// Any datapath goes across the top. The source is in the first column, and takes what the others leave of it.
fn arrange(room: Size, palette: Palette, debugger: &Debugger, view: &View) -> Vec<Column> {
    let all = panes::all(debugger, view);
    let add = |column: &mut Column, pane: &Pane, most: usize| {
        let size = Size { columns: column.width, rows: most.min(column.spare_rows).saturating_sub(1) };
        if size.rows > 0 {
            let rows = pane.rows(debugger, view, size, palette);
            column.spare_rows = column.spare_rows.saturating_sub(1 + rows.len());
            column.panes.push((pane.title(debugger, view), rows));
        }
    };
    let mut across =
        Column { left: 0, top: 0, width: room.columns, panes: Vec::new(), spare_rows: room.rows };
    if let Some(pane) = view.enlarged.and_then(|place| all.get(place)) {
        add(&mut across, pane, room.rows);
        return vec![across];
    }
    if let Some(datapath @ Pane::Model(Model::Datapath(_))) =
        all.get(1).filter(|_| room.rows > DATAPATH_ROWS + 4)
    {
        add(&mut across, datapath, DATAPATH_ROWS + usize::from(room.rows > 30));
    }
    let height = across.spare_rows;
    let is_table = |pane: &&Pane| matches!(pane, Pane::Model(Model::Cache(_) | Model::Predictor(_)));
    let tables = Vec::from_iter(all.iter().filter(is_table));
    let has_screen = all.iter().any(|pane| matches!(pane, Pane::Screen(_)));
    let are_apart =
        !tables.is_empty() && !has_screen && room.columns > NARROWEST_SOURCE + DATA_WIDTH + MODELS_WIDTH + 2;
    let width = room.columns - if are_apart { MODELS_WIDTH + 1 } else { 0 };
    let mut columns = columns(&all, width, height, debugger.has_c());
    let kept_for_source = height * if debugger.has_c() { 3 } else { 2 } / 5;
    columns[0].spare_rows -= kept_for_source;

    // The tables have a column of their own, or else the upper part of the last.
    let mut own =
        Column { left: width + 1, top: 0, width: MODELS_WIDTH, panes: Vec::new(), spare_rows: height };
    let last = columns.len() - 1;
    let (column, kept) = if are_apart { (&mut own, 0) } else { (&mut columns[last], height * 2 / 5) };
    for (place, pane) in tables.iter().enumerate() {
        let rows = column.spare_rows.saturating_sub(kept);
        if let sharers @ 1.. = (tables.len() - place).min(rows / LEAST_MODEL_ROWS) {
            add(column, pane, rows / sharers);
        }
    }
    let has_diagram = debugger.cycle().is_some() && height >= TALL;
    for pane in &all[1..] {
        let roomiest = (0..columns.len()).rev().find(|&index| columns[index].spare_rows >= 4).unwrap_or(0);
        let (index, most) = match pane {
            Pane::Model(Model::Diagram(_)) if has_diagram => (0, height * 2 / 5),
            Pane::Model(Model::Fields(_)) if height >= TALL + 10 => (0, height),
            Pane::Model(_) => continue,
            Pane::Screen(_) => (1.min(columns.len() - 1), height),
            Pane::Console if has_diagram => (roomiest, height / 4),
            Pane::Console => (0, (height / 3).max(3)),
            Pane::Memory => (roomiest, if roomiest == 0 { height / 4 } else { height }),
            Pane::Registers => (roomiest, (height * 3 / 5).max(4)),
            _ if pane.is_whole_memory() => (roomiest, height),
            _ => (roomiest, (height / 3).max(4)),
        };
        add(&mut columns[index], pane, most);
    }
    columns[0].spare_rows += kept_for_source;
    let source = &mut columns[0];
    let (others, height) = (std::mem::take(&mut source.panes), source.spare_rows);
    add(source, &Pane::Source, height);
    if let Some((_, rows)) = source.panes.first_mut() {
        rows.resize(height - 1, Line::default());
    }
    source.panes.extend(others);
    columns.extend(are_apart.then_some(own));
    let top = room.rows - across.spare_rows;
    columns.into_iter().map(|column| Column { top, ..column }).chain([across]).collect()
}

/// One for the source, one for any screen, and one for the data if there is room.
fn columns(panes: &[Pane], width: usize, height: usize, is_steady: bool) -> Vec<Column> {
    let mut spare = width.saturating_sub(NARROWEST_SOURCE);
    let screen = panes.iter().find_map(|pane| match pane {
        Pane::Screen(frame) => {
            Some(picture::fit(frame, spare.saturating_sub(1).min(width / 2), height.saturating_sub(1)).0)
        }
        _ => None,
    });
    let lines = panes.iter().flat_map(|pane| if let Pane::Lines(own) = pane { &own.lines[..] } else { &[] });
    // The values of a program in C change at each step, and the columns must not change with them.
    let longest = lines.map(String::len).max().filter(|_| !is_steady);
    // Cells cannot be cut short, as a long value can.
    let widest = if panes.iter().any(Pane::is_whole_memory) { width } else { width / 2 };
    let data = (width * 2 / 5).max(longest.unwrap_or(0).min(widest)).max(DATA_WIDTH);
    let mut widths = Vec::from_iter(screen.filter(|&screen| screen < spare));
    spare -= widths.first().map_or(0, |screen| screen + 1);
    if spare > DATA_WIDTH {
        let own = if widths.is_empty() { data.min(spare + CRAMPING - 1) } else { DATA_WIDTH.max(spare / 2) };
        widths.push(own);
    }
    widths.insert(0, width - widths.iter().map(|width| width + 1).sum::<usize>());
    let places =
        widths.into_iter().scan(0, |left, width| Some((std::mem::replace(left, *left + width + 1), width)));
    places
        .map(|(left, width)| Column { left, top: 0, width, panes: Vec::new(), spare_rows: height })
        .collect()
}

fn draw_column(buffer: &mut Buffer, Column { left, top, width, panes, .. }: Column) {
    let mut area = Rect::new(left as u16, top as u16, width as u16, 0);
    for (title, rows) in panes {
        (area.y, area.height) = (area.bottom(), 1 + rows.len() as u16);
        let title = vec!["─ ".dim(), printable(&title).into_owned().not_dim().bold(), " ".into()];
        let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim()).title(title);
        Paragraph::new(rows).block(block).render(area.intersection(buffer.area), buffer);
    }
}
