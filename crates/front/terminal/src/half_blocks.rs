//! A picture as text: each character cell shows two dots, one above the other.

use std::collections::HashMap;

use asmlab_core::Frame;
use ratatui::prelude::{Line, Span, Style};

use super::captions::Overlay;
use crate::palette::Palette;

/// The rows of text for `frame` at `width` by `height` dots.
pub(super) fn rows(
    frame: &Frame,
    overlay: &Overlay,
    (width, height): (usize, usize),
    palette: Palette,
) -> Vec<Line<'static>> {
    let background = (palette == Palette::Monochrome).then(|| commonest_colour(frame));
    let dot = |x: usize, y: usize| {
        let part = |index: usize, of: usize, cells: usize| {
            index * cells / of..((index + 1) * cells / of).max(index * cells / of + 1)
        };
        let cells = part(y, height, frame.rows)
            .flat_map(move |row| part(x, width, frame.columns).map(move |column| frame.cell(column, row)));
        (y < height).then(|| match background {
            Some(background) => u32::from(cells.clone().any(|cell| cell != background)),
            None => mean(cells),
        })
    };
    (0..height.div_ceil(2))
        .map(|row| {
            let cells = (0..width).map(|x| {
                if let Some(&(letter, colour, background)) = overlay.get(&(row, x)) {
                    return (letter, colour, Some(background));
                }
                let (upper, lower) = (dot(x, 2 * row).unwrap_or(0), dot(x, 2 * row + 1));
                let lit = || [' ', '▀', '▄', '█'][(upper + 2 * lower.unwrap_or(0)) as usize];
                (if background.is_some() { lit() } else { '▀' }, upper, lower)
            });
            coloured(&cells.collect::<Vec<_>>(), palette)
        })
        .collect()
}

fn coloured(cells: &[(char, u32, Option<u32>)], palette: Palette) -> Line<'static> {
    let span = |run: &[(char, u32, Option<u32>)]| {
        let [fg, bg] = [Some(run[0].1), run[0].2]
            .map(|colour| colour.filter(|_| palette != Palette::Monochrome).map(|it| palette.colour(it)));
        Span::styled(run.iter().map(|cell| cell.0).collect::<String>(), Style { fg, bg, ..Style::new() })
    };
    cells.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)).map(span).collect()
}

/// Light adds as the square of a channel, roughly. A plain mean would let thin lines fade away.
fn mean(colours: impl Iterator<Item = u32>) -> u32 {
    let square = |channel: u32| u64::from(channel & 0xff).pow(2);
    let (red, green, blue, count) = colours.fold((0, 0, 0, 0), |(red, green, blue, count), colour| {
        (red + square(colour >> 16), green + square(colour >> 8), blue + square(colour), count + 1)
    });
    u32::from_be_bytes([0, red, green, blue].map(|sum| (sum / count).isqrt() as u8))
}

fn commonest_colour(frame: &Frame) -> u32 {
    let mut counts = HashMap::new();
    for run in frame.cells.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_insert(0) += run.len();
    }
    counts.into_iter().max_by_key(|&(colour, count)| (count, colour)).map_or(0, |(colour, _)| colour)
}

#[cfg(test)]
mod tests {
    use ratatui::style::{Color, Stylize};

    use super::*;

    fn frame(columns: usize, cells: &[u32]) -> Frame {
        Frame { columns, rows: cells.len() / columns, cell_width: 1, cell_height: 1, cells: cells.to_vec() }
    }

    #[test]
    fn shrinking_averages_and_an_odd_last_row_keeps_the_terminals_background() {
        let picture = frame(2, &[0xff_0000, 0xff_0000, 0x00_00ff, 0x00_00ff]);
        assert_eq!(
            rows(&picture, &Overlay::new(), (1, 1), Palette::Rgb),
            [Line::from("▀".fg(Color::Rgb(180, 0, 180)))]
        );
        assert_eq!(
            rows(&picture, &Overlay::new(), (2, 2), Palette::Indexed),
            [Line::from("▀▀".fg(Color::Indexed(196)).bg(Color::Indexed(21)))]
        );
    }

    #[test]
    fn without_colour_whatever_is_not_background_is_lit() {
        assert_eq!(
            rows(&frame(4, &[5, 1, 5, 3, 5, 5, 2, 4]), &Overlay::new(), (4, 2), Palette::Monochrome)[0]
                .to_string(),
            " ▀▄█"
        );
    }
}
