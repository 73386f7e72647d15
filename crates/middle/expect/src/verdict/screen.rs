//! Comparing the picture on the screen.

use asmlab_core::text::counted;
use asmlab_core::{Frame, Machine};

use crate::{Expected, Failure};

pub(super) fn wrong_screen(expected: &Expected, machine: &dyn Machine) -> Option<Failure> {
    if !expected.has_screen() {
        return None;
    }
    let Some(frame) = machine.picture() else { return Some("the program has no screen".to_owned().into()) };
    let cells_of = |whole: &Frame| -> Vec<_> {
        (0..)
            .zip(&whole.cells)
            .map(|(index, &colour)| (index % whole.columns, index / whole.columns, colour))
            .collect()
    };
    let references = expected.screen.as_ref().map(cells_of).unwrap_or_default();
    let wrong_cell = |&(column, row, wanted): &(usize, usize, u32)| {
        let cell = format!("the screen's cell in column {column}, row {row}");
        if column >= frame.columns || row >= frame.rows {
            return Some(format!("{cell} is missing: the screen has {} by {}", frame.columns, frame.rows));
        }
        let found = frame.cell(column, row);
        (found != wanted).then(|| format!("{cell} is {found:#08x}, but should be {wanted:#08x}"))
    };
    let wrong_count = |&(colour, wanted): &(u32, usize)| {
        let found = frame.cells.iter().filter(|&&cell| cell == colour).count();
        (found != wanted).then(|| {
            format!(
                "the screen has {} of {colour:#08x}, but should have {wanted}",
                counted(found as u64, "cell")
            )
        })
    };
    let cell = expected.screen_cells.iter().chain(&references).find_map(wrong_cell);
    cell.or_else(|| expected.screen_counts.iter().find_map(wrong_count)).map(Failure::from)
}
