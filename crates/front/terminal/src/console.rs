//! A guest's console as a terminal of its own, so that its escape sequences stay inside it.

use std::num::NonZeroU16;

use ratatui::prelude::{Color, Line, Modifier, Span, Style};

pub fn row(screen: &vt100::Screen, row: u16) -> Line<'static> {
    let mut cells: Vec<&vt100::Cell> = (0..).map_while(|column| screen.cell(row, column)).collect();
    while cells.pop_if(|cell| !cell.has_contents()).is_some() {}
    cells.retain(|cell| !cell.is_wide_continuation());
    let span = |cells: &[&vt100::Cell]| {
        let text = cells.iter().map(|cell| if cell.has_contents() { cell.contents() } else { " " });
        Span::styled(text.collect::<String>(), style(cells[0]))
    };
    cells.chunk_by(|a, b| style(a) == style(b)).map(span).collect()
}

fn style(cell: &vt100::Cell) -> Style {
    let colour = |colour| match colour {
        vt100::Color::Default => None,
        vt100::Color::Idx(index) => Some(Color::Indexed(index)),
        vt100::Color::Rgb(red, green, blue) => Some(Color::Rgb(red, green, blue)),
    };
    let flags = [
        (cell.bold(), Modifier::BOLD),
        (cell.underline(), Modifier::UNDERLINED),
        (cell.inverse(), Modifier::REVERSED),
    ];
    let add_modifier = flags.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)).collect();
    Style { fg: colour(cell.fgcolor()), bg: colour(cell.bgcolor()), add_modifier, ..Style::new() }
}

/// A count of rows or columns, as the console takes it.
pub fn extent(cells: usize) -> NonZeroU16 {
    NonZeroU16::new(cells as u16).unwrap_or(NonZeroU16::MIN)
}

/// What a terminal does to line feeds, for the console that we draw ourselves.
pub fn with_carriage_returns(bytes: &[u8]) -> Vec<u8> {
    bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}
