//! A guest's console as a terminal of its own, so that its escape sequences stay inside it.

use std::fmt::Write;
use std::num::NonZeroU16;

/// A row with its colours, as text for the real terminal.
pub fn row(screen: &vt100::Screen, row: u16) -> String {
    let mut cells: Vec<&vt100::Cell> = (0..).map_while(|column| screen.cell(row, column)).collect();
    while cells.pop_if(|cell| !cell.has_contents()).is_some() {}
    let (mut text, mut pen) = (String::new(), String::new());
    for cell in cells.into_iter().filter(|cell| !cell.is_wide_continuation()) {
        let style = style(cell);
        if style != pen {
            let _ = write!(text, "\x1b[0{style}m");
            pen = style;
        }
        text += if cell.has_contents() { cell.contents() } else { " " };
    }
    if pen.is_empty() { text } else { text + "\x1b[0m" }
}

/// A console cell's attributes as parameters of the sequence that selects them.
fn style(cell: &vt100::Cell) -> String {
    let colour = |layer: u8, colour| match colour {
        vt100::Color::Default => String::new(),
        vt100::Color::Idx(index) => format!(";{layer};5;{index}"),
        vt100::Color::Rgb(red, green, blue) => format!(";{layer};2;{red};{green};{blue}"),
    };
    let flags = [(cell.bold(), ";1"), (cell.underline(), ";4"), (cell.inverse(), ";7")];
    let flags: String = flags.into_iter().filter_map(|(on, code)| on.then_some(code)).collect();
    flags + &colour(38, cell.fgcolor()) + &colour(48, cell.bgcolor())
}

/// A count of rows or columns, as the console takes it.
pub fn extent(cells: usize) -> NonZeroU16 {
    NonZeroU16::new(cells as u16).unwrap_or(NonZeroU16::MIN)
}

/// What a terminal does to line feeds, for the console that we draw ourselves.
pub fn with_carriage_returns(bytes: &[u8]) -> Vec<u8> {
    bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}
