//! What each pane shows.

use asmlab_core::Frame;
use asmlab_debug::{Debugger, Format, MemoryRow, RegisterView, VariableView};
use ratatui::prelude::{Line, Span, Style, Stylize};

use super::hardware::{self, Model};
use super::{View, source};
use crate::palette::Palette;
use crate::window::Size;
use crate::{console, picture};

/// As much of the console's end is played to find what it shows.
const CONSOLE_BYTES: usize = 32 << 10;
/// A machine with more registers than this shows those that are zero only where there is room.
const FEW_REGISTERS: usize = 20;
const MEANING_WIDTH: usize = 11;

pub(super) enum Pane<'v> {
    Source,
    Screen(Frame),
    Console,
    Registers,
    Lines(asmlab_core::Pane),
    Memory,
    Model(Model<'v>),
}

/// Those with something to show, the most important first.
pub(super) fn all<'v>(debugger: &Debugger, view: &'v View) -> Vec<Pane<'v>> {
    let machine = debugger.machine();
    let lines = |title, lines| Pane::Lines(asmlab_core::Pane { title, lines, is_memory: false });
    let own: Vec<_> =
        machine.abilities().inspect.into_iter().flat_map(|it| it.panes()).map(Pane::Lines).collect();
    let shows_memory = view.memory.is_some() && !own.iter().any(Pane::is_whole_memory);
    let displays: Vec<_> =
        debugger.displays().into_iter().map(|(text, value)| format!("{text} = {value}")).collect();
    let calls = debugger.call_stack(200).into_iter().map(|frame| {
        let place = &frame.place;
        format!("{}{}  {place}", frame.name, if frame.is_handler { " (handler)" } else { "" })
    });
    let variables = |title, all: Vec<VariableView>| {
        let all: Vec<_> = all.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
        (!all.is_empty()).then(|| lines(title, all))
    };
    // To a programmer in C, the calls matter more than the registers.
    let mut usual = [Pane::Registers, lines("call stack", calls.collect())];
    usual.rotate_left(debugger.has_c().into());
    std::iter::once(Pane::Source)
        .chain(view.hardware.iter().flat_map(|it| hardware::all(debugger, it)).map(Pane::Model))
        .chain(machine.screen().map(Pane::Screen))
        .chain((debugger.console().1 > 0).then_some(Pane::Console))
        .chain((!displays.is_empty()).then_some(lines("display", displays)))
        .chain(own)
        .chain(variables("locals", debugger.locals()))
        .chain(usual)
        .chain(variables("globals", debugger.globals()))
        .chain(shows_memory.then_some(Pane::Memory))
        .collect()
}

impl Pane<'_> {
    pub(super) fn is_whole_memory(&self) -> bool {
        matches!(self, Self::Lines(own) if own.is_memory)
    }

    pub(super) fn title(&self, debugger: &Debugger, view: &View) -> String {
        match (self, view.cursor) {
            (Self::Source, Some(line)) => debugger.program().sources.file(line.file).name.clone(),
            (Self::Source, None) => "instructions".to_owned(),
            (Self::Screen(_), _) => "screen".to_owned(),
            (Self::Console, _) => "console".to_owned(),
            (Self::Registers, _) => "registers".to_owned(),
            (Self::Lines(own), _) => own.title.to_owned(),
            (Self::Memory, _) => "memory".to_owned(),
            (Self::Model(model), _) => model.title(),
        }
    }

    /// As many rows as it has use for, up to `size`.
    pub(super) fn rows(
        &self,
        debugger: &Debugger,
        view: &View,
        size: Size,
        palette: Palette,
    ) -> Vec<Line<'static>> {
        match self {
            Self::Source => source::rows(debugger, view, size),
            Self::Model(model) => model.rows(debugger, size),
            Self::Screen(frame) => {
                let dots = picture::fit(frame, size.columns, size.rows);
                picture::rows(frame, debugger.machine(), dots, palette)
            }
            Self::Console => console_rows(debugger.console().0, size),
            Self::Registers => registers(debugger.register_table(), size),
            Self::Lines(own) => {
                own.lines.iter().take(size.rows).map(|line| source::shown(line).into()).collect()
            }
            Self::Memory => view.memory.iter().flat_map(|shown| memory(debugger, shown, size)).collect(),
        }
    }
}

fn console_rows(bytes: &[u8], size: Size) -> Vec<Line<'static>> {
    let mut terminal =
        vt100::Parser::new(console::extent(size.rows.max(2)), console::extent(size.columns.max(2)), 0);
    terminal.process(&console::with_carriage_returns(&bytes[bytes.len().saturating_sub(CONSOLE_BYTES)..]));
    let mut rows: Vec<_> =
        (0..size.rows.max(2)).map(|row| console::row(terminal.screen(), row as u16)).collect();
    while rows.pop_if(|row| row.spans.is_empty()).is_some() {}
    rows.split_off(rows.len().saturating_sub(size.rows))
}

/// In columns. Where not all fit, those that have just changed come first, and those that are zero last.
fn registers(mut all: Vec<RegisterView>, size: Size) -> Vec<Line<'static>> {
    all.retain(|it| !it.is_half);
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
    let cell = |it: &RegisterView| {
        let (mark, style) = if it.has_changed { ("*", Style::new().reversed()) } else { (" ", Style::new()) };
        let meaning = shortened(&it.meaning, meaning_width.saturating_sub(1));
        [
            format!("{mark}{:name_width$} ", it.name).bold(),
            Span::styled(format!("{:>text_width$}", it.text), style),
            format!(" {meaning:meaning_width$}").dim(),
        ]
    };
    (0..height).map(|row| all.iter().skip(row).step_by(height).flat_map(cell).collect()).collect()
}

/// With a mark where it is cut, as the start of a number is another number.
fn shortened(text: &str, width: usize) -> String {
    match width.checked_sub(1) {
        Some(kept) if text.chars().count() > width => format!("{text:.kept$}…"),
        _ => format!("{text:.width$}"),
    }
}

fn memory(debugger: &Debugger, (format, start): &(Format, String), size: Size) -> Vec<Line<'static>> {
    let rows = match debugger.memory(start, Format { count: Some(8 * size.rows.max(1)), ..*format }) {
        Ok(rows) => rows,
        Err(cause) => return vec![cause.dim().into()],
    };
    let width = debugger.program().space;
    let lines = rows.iter().flat_map(|MemoryRow { address, label, items, size: cells, characters }| {
        let item_width = items.iter().map(|item| item.trim_start_matches("0x").len()).max().unwrap_or(0);
        let fitting = (size.columns.saturating_sub(width.digits(0).len()) / (item_width + 1)).max(1);
        let across = if fitting >= items.len() { items.len().max(1) } else { 1 << fitting.ilog2() };
        let parts = (0..).zip(items.chunks(across)).map(move |(index, part)| {
            let offset = index * across as u32 * cells / items.len() as u32;
            let numbers: String =
                part.iter().map(|item| format!(" {:>item_width$}", item.trim_start_matches("0x"))).collect();
            let has_room = width.digits + numbers.len() + 2 + characters.chars().count() <= size.columns;
            let text = if part.len() == items.len() && has_room { characters.as_str() } else { "" };
            Line::from(vec![width.digits(address + offset).dim(), numbers.into(), format!("  {text}").dim()])
        });
        label.iter().map(|label| format!("{label}:").bold().into()).chain(parts)
    });
    lines.take(size.rows).collect()
}
