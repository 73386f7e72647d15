//! A picture as text: each character cell shows two dots, one above the other.

use std::collections::HashMap;
use std::fmt::Write;

use asmlab_core::Frame;

use super::captions::Overlay;
use crate::cli::tty::palette::Palette;

/// The rows of text for `frame` at `width` by `height` dots.
pub(super) fn rows(
    frame: &Frame,
    overlay: &Overlay,
    (width, height): (usize, usize),
    palette: Palette,
) -> Vec<String> {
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
            match palette {
                Palette::Monochrome => cells.map(|(letter, ..)| letter).collect(),
                _ => coloured(cells, palette),
            }
        })
        .collect()
}

fn coloured(cells: impl Iterator<Item = (char, u32, Option<u32>)>, palette: Palette) -> String {
    let (mut text, mut pen) = (String::new(), None);
    for (letter, upper, lower) in cells {
        if pen.replace((upper, lower)) != Some((upper, lower)) {
            let paper = lower.map_or("49".to_owned(), |lower| format!("48;{}", palette.code(lower)));
            let _ = write!(text, "\x1b[38;{}m\x1b[{paper}m", palette.code(upper));
        }
        text.push(letter);
    }
    text + "\x1b[0m"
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
    use super::*;

    fn frame(columns: usize, cells: &[u32]) -> Frame {
        Frame { columns, rows: cells.len() / columns, cell_width: 1, cell_height: 1, cells: cells.to_vec() }
    }

    #[test]
    fn shrinking_averages_and_an_odd_last_row_keeps_the_terminals_background() {
        let picture = frame(2, &[0xff_0000, 0xff_0000, 0x00_00ff, 0x00_00ff]);
        assert_eq!(
            rows(&picture, &Overlay::new(), (1, 1), Palette::Rgb),
            ["\x1b[38;2;180;0;180m\x1b[49m▀\x1b[0m"]
        );
        assert_eq!(
            rows(&picture, &Overlay::new(), (2, 2), Palette::Indexed),
            ["\x1b[38;5;196m\x1b[48;5;21m▀▀\x1b[0m"]
        );
    }

    #[test]
    fn without_colour_whatever_is_not_background_is_lit() {
        assert_eq!(
            rows(&frame(4, &[5, 1, 5, 3, 5, 5, 2, 4]), &Overlay::new(), (4, 2), Palette::Monochrome),
            [" ▀▄█"]
        );
    }
}
