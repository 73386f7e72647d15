//! A guest's screen in the terminal.

use asmlab_core::{Frame, Machine};
use ratatui::text::Line;

use super::palette::Palette;
use super::{captions, half_blocks};

/// The rows of text for the machine's `frame`, at a width and a height in half blocks.
pub fn rows(
    frame: &Frame,
    machine: &dyn Machine,
    dots: (usize, usize),
    palette: Palette,
) -> Vec<Line<'static>> {
    let mut plain = frame.clone();
    let texts = machine.abilities().screen.map(|it| it.captions()).unwrap_or_default();
    let overlay = captions::lift(&mut plain, &texts, dots);
    half_blocks::rows(&plain, &overlay, dots, palette)
}

/// The largest size in dots within this many character cells. It is enlarged by whole numbers only,
/// so that all cells come out alike.
pub fn fit(frame: &Frame, columns: usize, rows: usize) -> (usize, usize) {
    let unit = frame.cell_width.min(frame.cell_height);
    let (width, height) = (frame.width() / unit, frame.height() / unit);
    let (across, down) = (columns, 2 * rows);
    let (width, height) = match (across / width).min(down / height) {
        0 if across * height <= down * width => (across, height * across / width),
        0 => (width * down / height, down),
        scale => (width * scale, height * scale),
    };
    (width.max(1), height.max(1))
}
