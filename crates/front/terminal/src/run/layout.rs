//! Sharing the window between the picture, the console and the status line.

use asmlab_core::Frame;

use crate::picture::fit;
use crate::window::Size;

const NARROWEST_CONSOLE: usize = 24;
const LOWEST_CONSOLE: usize = 4;
/// The columns between the picture and a console beside it.
pub(super) const GAP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) window: Size,
    /// The picture's width and height in half blocks, which are about square.
    pub(super) dots: (usize, usize),
    pub(super) console: Size,
    pub(super) console_is_beside: bool,
    /// If not, the picture covers the console's place.
    pub(super) has_console: bool,
}

impl Layout {
    /// The layout with the largest picture. One that has to shrink takes the place of a console with no text.
    pub(super) fn new(window: Size, frame: &Frame, has_text: bool) -> Self {
        let rows = window.rows.saturating_sub(1);
        let beside = fit(frame, window.columns.saturating_sub(NARROWEST_CONSOLE + GAP), rows);
        let above = fit(frame, window.columns, rows.saturating_sub(LOWEST_CONSOLE));
        let console_is_beside = beside.0 >= above.0;
        let (dots, columns, rows) = if console_is_beside {
            (beside, window.columns.saturating_sub(beside.0 + GAP), rows)
        } else {
            (above, window.columns, rows.saturating_sub(above.1.div_ceil(2)))
        };
        let console = Size { columns: columns.max(2), rows: rows.max(2) };
        let has_console = has_text || dots.0 >= frame.columns;
        let dots = if has_console { dots } else { fit(frame, window.columns, window.rows.saturating_sub(1)) };
        Self { window, dots, console, console_is_beside, has_console }
    }

    /// The column and row of the console's top left corner.
    pub(super) fn console_corner(&self) -> (usize, usize) {
        if self.console_is_beside { (self.dots.0 + GAP, 0) } else { (0, self.dots.1.div_ceil(2)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(columns: usize, rows: usize, cells: (usize, usize)) -> ((usize, usize), bool) {
        let frame =
            Frame { columns: cells.0, rows: cells.1, cell_width: 4, cell_height: 4, cells: Vec::new() };
        let layout = Layout::new(Size { columns, rows }, &frame, true);
        (layout.dots, layout.console_is_beside)
    }

    #[test]
    fn the_picture_is_as_large_as_fits() {
        assert_eq!(layout(80, 24, (32, 32)), ((32, 32), true));
        assert_eq!(layout(120, 40, (32, 32)), ((64, 64), true));
        assert_eq!(layout(40, 40, (32, 32)), ((32, 32), false));
        assert_eq!(layout(80, 24, (512, 256)), ((76, 38), false));
        assert_eq!(layout(1, 1, (32, 32)), ((1, 1), true));
    }
}
