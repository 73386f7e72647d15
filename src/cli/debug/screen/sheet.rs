//! Text at places in the window, of which only the rows that have changed are drawn.

use std::fmt::Write;
use std::io;

use asmlab_core::text::printable;
use unicode_width::UnicodeWidthChar;

use crate::cli::tty::modes::FullScreen;
use crate::cli::tty::palette::Palette;
use crate::cli::tty::window::{Size, window_size, write_now};

const TAB: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Faint,
    Strong,
    Inverse,
    /// One of the terminal's own eight, which suit its background.
    Colour(u8),
}

/// A row of a pane.
#[derive(Clone, Default)]
pub(super) struct Text(Vec<(Style, String)>);

impl Text {
    pub(super) fn of(style: Style, text: impl Into<String>) -> Self {
        Self(vec![(style, text.into())])
    }

    pub(super) fn and(mut self, style: Style, text: impl Into<String>) -> Self {
        self.0.push((style, text.into()));
        self
    }

    pub(super) fn followed_by(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The text for a terminal, cut to `width`, and the columns that it takes. Users' text stays text.
    fn rendered(&self, width: usize, palette: Palette) -> (String, usize) {
        let (mut output, mut column) = (String::new(), 0);
        for (style, text) in &self.0 {
            let code = match style {
                Style::Faint => 2,
                Style::Strong => 1,
                Style::Inverse => 7,
                Style::Colour(colour) if palette != Palette::Monochrome => 30 + colour,
                Style::Plain | Style::Colour(_) => 0,
            };
            let _ = write!(output, "\x1b[0;{code}m");
            for character in printable(text).chars() {
                let size =
                    if character == '\t' { TAB - column % TAB } else { character.width().unwrap_or(0) };
                if column + size > width {
                    return (output + "\x1b[0m", column);
                }
                output.extend(if character.is_control() { vec![' '; size] } else { vec![character] });
                column += size;
            }
        }
        (output + "\x1b[0m", column)
    }
}

/// What the window is to show.
pub(super) struct Sheet {
    pub(super) size: Size,
    pub(super) palette: Palette,
    rows: Vec<String>,
    /// Where the terminal's cursor is shown, as a row and a column.
    pub(super) caret: Option<(usize, usize)>,
}

impl Sheet {
    /// Returns the columns that the text has taken.
    pub(super) fn put(&mut self, row: usize, column: usize, width: usize, text: &Text) -> usize {
        let (rendered, taken) =
            text.rendered(width.min(self.size.columns.saturating_sub(column)), self.palette);
        self.put_rendered(row, column, &rendered);
        taken
    }

    /// The text must fit, and may hold sequences for colours.
    pub(super) fn put_rendered(&mut self, row: usize, column: usize, text: &str) {
        if let Some(row) = self.rows.get_mut(row) {
            let _ = write!(row, "\x1b[{}G{text}", column + 1);
        }
    }
}

pub(super) struct Window {
    _full_screen: FullScreen,
    shown: Sheet,
}

impl Window {
    pub(super) fn open() -> io::Result<Self> {
        let shown =
            Sheet { size: window_size(), palette: Palette::of_terminal(), rows: Vec::new(), caret: None };
        Ok(Self { _full_screen: FullScreen::enter()?, shown })
    }

    pub(super) fn size(&self) -> Size {
        self.shown.size
    }

    pub(super) fn blank_sheet(&self) -> Sheet {
        let size = window_size();
        Sheet { size, rows: vec![String::new(); size.rows], caret: None, ..self.shown }
    }

    pub(super) fn show(&mut self, sheet: Sheet) -> io::Result<()> {
        // The first and the last sequence ask the terminal to show all of it at once.
        let mut text = "\x1b[?2026h\x1b[?25l".to_owned();
        for (index, row) in sheet.rows.iter().enumerate() {
            if sheet.size != self.shown.size || self.shown.rows.get(index) != Some(row) {
                let _ = write!(text, "\x1b[{};1H\x1b[K{row}", index + 1);
            }
        }
        text.extend(sheet.caret.map(|(row, column)| format!("\x1b[{};{}H\x1b[?25h", row + 1, column + 1)));
        self.shown = sheet;
        write_now(&(text + "\x1b[?2026l"))
    }

    /// Puts a line in the place of the prompt, and leaves the rest as it is.
    pub(super) fn announce(&mut self, activity: &str) -> io::Result<()> {
        let mut sheet = Sheet { rows: self.shown.rows.clone(), caret: None, ..self.shown };
        let row = sheet.size.rows.saturating_sub(2);
        sheet.rows.get_mut(row).into_iter().for_each(String::clear);
        sheet.put(row, 0, usize::MAX, &Text::of(Style::Strong, activity));
        self.show(sheet)
    }
}
