//! Text in a picture, written in the terminal's own letters where shrinking would make it unreadable.

use std::collections::BTreeMap;

use asmlab_core::{Caption, Frame};

/// A character that is this many dots wide can be read from its pixels.
const LEGIBLE_WIDTH: usize = 6;
/// How many rows a caption may be pushed down by others.
const GREATEST_PUSH: usize = 3;

/// Characters with their colour and background, by row and column.
pub(super) type Overlay = BTreeMap<(usize, usize), (char, u32, u32)>;

/// Finds room for the captions in a picture of `dots`, and rubs those that have it out of the frame.
pub(super) fn lift(frame: &mut Frame, captions: &[Caption], dots: (usize, usize)) -> Overlay {
    let (mut overlay, (width, height)) = (Overlay::new(), (frame.width(), frame.height()));
    let (columns, rows) = (dots.0, dots.1.div_ceil(2));
    let mut last: Option<(&Caption, usize, usize)> = None;
    for caption in captions {
        let length = caption.text.chars().count();
        if caption.x.len() * columns >= LEGIBLE_WIDTH * length * width {
            continue;
        }
        let mut column = caption.x.start * columns / width;
        let mut row = ((caption.y.start + caption.y.end) * dots.1 / (4 * height)).min(rows - 1);
        if let Some((before, its_row, its_end)) = last.filter(|(before, ..)| before.y == caption.y) {
            (row, column) = (its_row, column.max(its_end + usize::from(caption.x.start > before.x.end)));
        }
        let length = length.min(columns);
        let column = column.min(columns - length);
        let is_free = |&row: &usize| overlay.range((row, column)..(row, column + length)).next().is_none();
        let Some(row) = (row..rows).take(GREATEST_PUSH + 1).find(is_free) else { continue };
        for (column, letter) in (column..columns).zip(caption.text.chars()) {
            let letter = if letter.is_control() { ' ' } else { letter };
            overlay.insert((row, column), (letter, caption.colour, caption.background));
        }
        last = Some((caption, row, column + length));
        rub_out(frame, caption);
    }
    overlay
}

fn rub_out(frame: &mut Frame, caption: &Caption) {
    let columns = caption.x.start / frame.cell_width..(caption.x.end / frame.cell_width).min(frame.columns);
    for row in caption.y.start / frame.cell_height..(caption.y.end / frame.cell_height).min(frame.rows) {
        frame.cells[row * frame.columns..][columns.clone()].fill(caption.background);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captions_stay_inside_and_make_way_for_each_other() {
        let cells = vec![7; 640 * 480];
        let mut frame = Frame { columns: 640, rows: 480, cell_width: 1, cell_height: 1, cells };
        let captions = [(0, 0, "ab"), (24, 0, "c"), (0, 15, "d"), (616, 465, "end")].map(|(x, y, text)| {
            Caption { x: x..x + 8 * text.len(), y: y..y + 15, text: text.into(), colour: 1, background: 0 }
        });
        let overlay = lift(&mut frame, &captions, (40, 30));
        let letters: Vec<_> = overlay.iter().map(|(&(row, column), cell)| (row, column, cell.0)).collect();
        let corner = [(14, 37, 'e'), (14, 38, 'n'), (14, 39, 'd')];
        assert_eq!(letters, [&[(0, 0, 'a'), (0, 1, 'b'), (0, 3, 'c'), (1, 0, 'd')], &corner[..]].concat());
        assert_eq!((frame.cell(15, 14), frame.cell(16, 14)), (0, 7));
    }
}
