//! What each pane shows.

use asmlab_core::Frame;
use asmlab_debug::{Debugger, Format, MemoryRow, RegisterView};

use super::sheet::{Style, Text};
use super::{View, source};
use crate::cli::tty::palette::Palette;
use crate::cli::tty::window::Size;
use crate::cli::tty::{console, picture};

/// As much of the console's end is played to find what it shows.
const CONSOLE_BYTES: usize = 32 << 10;
/// A machine with more registers than this shows those that are zero only where there is room.
const FEW_REGISTERS: usize = 20;
const MEANING_WIDTH: usize = 11;

pub(super) enum Pane {
    Source,
    Screen(Frame),
    Console,
    Registers,
    /// Under this title.
    Lines(&'static str, Vec<String>),
    Memory,
}

pub(super) enum Rows {
    Text(Vec<Text>),
    /// With their own colours, and sure to fit.
    Rendered(Vec<String>),
}

/// Those with something to show, the most important first.
pub(super) fn all(debugger: &Debugger, view: &View) -> Vec<Pane> {
    let (machine, program) = (debugger.machine(), debugger.program());
    let own = machine.panes().into_iter().map(|pane| Pane::Lines(pane.title, pane.lines));
    let displays: Vec<_> =
        debugger.displays().into_iter().map(|(text, value)| format!("{text} = {value}")).collect();
    let calls = debugger.call_stack(200).into_iter().map(|frame| {
        let place = frame
            .line
            .map_or_else(|| program.address_width.literal(frame.address), |line| line.place(program));
        format!("{}{}  {place}", frame.name, if frame.is_handler { " (handler)" } else { "" })
    });
    [
        Some(Pane::Source),
        machine.screen().map(Pane::Screen),
        (debugger.console().1 > 0).then_some(Pane::Console),
    ]
    .into_iter()
    .flatten()
    .chain((!displays.is_empty()).then_some(Pane::Lines("display", displays)))
    .chain(own)
    .chain([Pane::Registers, Pane::Lines("call stack", calls.collect())])
    .chain((view.memory.is_some() && debugger.target().decimal_cells().is_none()).then_some(Pane::Memory))
    .collect()
}

impl Pane {
    pub(super) fn title(&self, debugger: &Debugger, view: &View) -> String {
        match (self, view.cursor) {
            (Self::Source, Some(line)) => debugger.program().sources.file(line.file).name.clone(),
            (Self::Source, None) => "instructions".to_owned(),
            (Self::Screen(_), _) => "screen".to_owned(),
            (Self::Console, _) => "console".to_owned(),
            (Self::Registers, _) => "registers".to_owned(),
            (Self::Lines(title, _), _) => (*title).to_owned(),
            (Self::Memory, _) => "memory".to_owned(),
        }
    }

    /// As many rows as it has use for, up to `size`.
    pub(super) fn rows(&self, debugger: &Debugger, view: &View, size: Size, palette: Palette) -> Rows {
        let plain = |line: &String| Text::of(Style::Plain, line);
        match self {
            Self::Source => Rows::Text(source::rows(debugger, view.cursor, size.columns, size.rows)),
            Self::Screen(frame) => Rows::Rendered(picture::rows(
                frame,
                debugger.machine(),
                picture::fit(frame, size.columns, size.rows),
                palette,
            )),
            Self::Console => Rows::Rendered(console_rows(debugger.console().0, size)),
            Self::Registers => Rows::Text(registers(debugger.registers(), size)),
            Self::Lines(_, lines) => Rows::Text(lines.iter().take(size.rows).map(plain).collect()),
            Self::Memory => Rows::Text(
                view.memory
                    .iter()
                    .flat_map(|(format, start)| memory(debugger, *format, start, size))
                    .collect(),
            ),
        }
    }
}

impl Rows {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Text(rows) => rows.len(),
            Self::Rendered(rows) => rows.len(),
        }
    }
}

fn console_rows(bytes: &[u8], size: Size) -> Vec<String> {
    let mut terminal =
        vt100::Parser::new(console::extent(size.rows.max(2)), console::extent(size.columns.max(2)), 0);
    terminal.process(&console::with_carriage_returns(&bytes[bytes.len().saturating_sub(CONSOLE_BYTES)..]));
    let mut rows: Vec<_> =
        (0..size.rows.max(2)).map(|row| console::row(terminal.screen(), row as u16)).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows.split_off(rows.len().saturating_sub(size.rows))
}

/// In columns. Where not all fit, those that have just changed come first, and those that are zero last.
fn registers(mut all: Vec<RegisterView>, size: Size) -> Vec<Text> {
    let is_crowded = all.len() > FEW_REGISTERS && size.rows * (size.columns / 40).max(1) < all.len();
    all.retain(|it| !(is_crowded && it.is_zero && !it.has_changed));
    let widest = |part: fn(&RegisterView) -> usize| all.iter().map(part).max().unwrap_or(0);
    let (name_width, text_width) = (widest(|it| it.name.len()), widest(|it| it.text.len()));
    let bare = 3 + name_width + text_width;
    let across = |meaning_width: usize| ((size.columns + 1) / (bare + meaning_width)).max(1);
    let meaning_width = Some(1 + widest(|it| it.meaning.len()).min(MEANING_WIDTH))
        .filter(|&width| across(width) * size.rows >= all.len())
        .unwrap_or(0);
    let room = across(meaning_width) * size.rows;
    let mut spare = room.saturating_sub(all.iter().filter(|it| it.has_changed).count());
    all.retain(|it| it.has_changed || spare.checked_sub(1).inspect(|&fewer| spare = fewer).is_some());
    all.truncate(room);

    let height = all.len().div_ceil(across(meaning_width));
    let cell = |row: Text, it: &RegisterView| {
        let (mark, style) = if it.has_changed { ("*", Style::Inverse) } else { (" ", Style::Plain) };
        row.and(Style::Strong, format!("{mark}{:name_width$} ", it.name))
            .and(style, format!("{:>text_width$}", it.text))
            .and(
                Style::Faint,
                format!(" {:meaning_width$}", shortened(&it.meaning, meaning_width.saturating_sub(1))),
            )
    };
    (0..height).map(|row| all.iter().skip(row).step_by(height).fold(Text::default(), cell)).collect()
}

/// With a mark where it is cut, as the start of a number is another number.
fn shortened(text: &str, width: usize) -> String {
    match width.checked_sub(1) {
        Some(kept) if text.chars().count() > width => format!("{text:.kept$}…"),
        _ => format!("{text:.width$}"),
    }
}

fn memory(debugger: &Debugger, format: Format, start: &str, size: Size) -> Vec<Text> {
    let rows = match debugger.memory(start, Format { count: Some(8 * size.rows.max(1)), ..format }) {
        Ok(rows) => rows,
        Err(cause) => return vec![Text::of(Style::Faint, cause)],
    };
    let width = debugger.program().address_width;
    let lines = rows.iter().flat_map(|MemoryRow { address, label, items, size: cells, characters }| {
        let item_width = items.iter().map(|item| item.trim_start_matches("0x").len()).max().unwrap_or(0);
        let fitting = (size.columns.saturating_sub(width.digits(0).len()) / (item_width + 1)).max(1);
        let across = if fitting >= items.len() { items.len().max(1) } else { 1 << fitting.ilog2() };
        let parts = (0..).zip(items.chunks(across)).map(move |(index, part)| {
            let offset = index * across as u32 * cells / items.len() as u32;
            let numbers: String =
                part.iter().map(|item| format!(" {:>item_width$}", item.trim_start_matches("0x"))).collect();
            let text = if part.len() == items.len() { characters.as_str() } else { "" };
            Text::of(Style::Faint, width.digits(address + offset))
                .and(Style::Plain, numbers)
                .and(Style::Faint, format!("  {text}"))
        });
        label.iter().map(|label| Text::of(Style::Strong, format!("{label}:"))).chain(parts)
    });
    lines.take(size.rows).collect()
}
