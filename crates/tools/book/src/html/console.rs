//! A guest's output, as a terminal would show it.

use std::num::NonZeroU16;

use vt100::{Cell, Color};

use super::escaped;

const MOST_BYTES: usize = 32 << 10;
const MOST_ROWS: usize = 1000;
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();
/// A terminal's first sixteen colours, for a dark background.
const PALETTE: [u32; 16] = [
    0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xe5e5e5, 0x666666, 0xf14c4c,
    0x23d18b, 0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff,
];

pub(super) fn console(output: &[u8]) -> String {
    let (shown, rest) = output.split_at(output.len().min(MOST_BYTES));
    let text = String::from_utf8_lossy(shown).replace("\r\n", "\n");
    let is_plain = !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t');
    let html = if is_plain { escaped(text.trim_end_matches('\n')) } else { through_a_terminal(&text) };
    if rest.is_empty() { html } else { html + "\n… and more" }
}

fn through_a_terminal(text: &str) -> String {
    let rows =
        NonZeroU16::MIN.saturating_add((text.lines().count() + text.len() / 80 + 24).min(MOST_ROWS) as u16);
    let mut terminal = vt100::Parser::new(rows, COLUMNS, 0);
    terminal.process(text.replace('\n', "\r\n").as_bytes());
    let row = |row: u16| {
        let mut cells: Vec<&Cell> = (0..).map_while(|column| terminal.screen().cell(row, column)).collect();
        cells.retain(|cell| !cell.is_wide_continuation());
        while cells.pop_if(|cell| !cell.has_contents()).is_some() {}
        let run = |cells: &[&Cell]| {
            let contents = cells.iter().map(|cell| if cell.has_contents() { cell.contents() } else { " " });
            let text = escaped(&contents.collect::<String>());
            match style(cells[0]) {
                style if style.is_empty() => text,
                style => format!("<span style=\"{style}\">{text}</span>"),
            }
        };
        cells.chunk_by(|a, b| style(a) == style(b)).map(run).collect::<String>()
    };
    (0..rows.get()).map(row).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

fn style(cell: &Cell) -> String {
    let (mut ink, mut paper) = (rgb(cell.fgcolor()), rgb(cell.bgcolor()));
    if cell.inverse() {
        (ink, paper) = (paper.or(Some(PALETTE[0])), ink.or(Some(PALETTE[7])));
    }
    let colour =
        |property: &str, colour: Option<u32>| colour.map(|colour| format!("{property}:#{colour:06x};"));
    let flags = [(cell.bold(), "font-weight:bold;"), (cell.underline(), "text-decoration:underline;")];
    let flags = flags.into_iter().filter(|(on, _)| *on).map(|(_, rule)| rule.to_owned());
    colour("color", ink).into_iter().chain(colour("background", paper)).chain(flags).collect()
}

fn rgb(colour: Color) -> Option<u32> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Default => return None,
        Color::Idx(index @ ..16) => return Some(PALETTE[usize::from(index)]),
        Color::Idx(index @ ..232) => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
        Color::Idx(index) => [8 + 10 * (index - 232); 3],
        Color::Rgb(red, green, blue) => [red, green, blue],
    };
    Some(u32::from_be_bytes([0, red, green, blue]))
}
