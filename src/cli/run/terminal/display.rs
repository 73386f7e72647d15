//! The whole window: the guest's picture, its console, and a status line.

use std::fmt::Write as _;
use std::io;
use std::time::{Duration, Instant};

use asmlab_core::text::printable;
use asmlab_core::{Frame, Machine};

use super::layout::{GAP, Layout};
use crate::cli::tty::console::{self, extent};
use crate::cli::tty::modes::FullScreen;
use crate::cli::tty::palette::Palette;
use crate::cli::tty::picture;
use crate::cli::tty::window::{window_size, write_now};

const REDRAW_INTERVAL: Duration = Duration::from_millis(33);
/// The console lines that are kept after they scroll away, to be printed at the end.
const SCROLLBACK: usize = 2000;

pub(super) struct Display {
    full_screen: FullScreen,
    title: String,
    palette: Palette,
    layout: Layout,
    console: vt100::Parser,
    has_text: bool,
    picture: Option<(Frame, Vec<String>)>,
    /// The rows now in the window.
    shown: Vec<String>,
    shown_cursor: Option<(usize, usize)>,
    last_drawn: Instant,
    pub(super) shows_cursor: bool,
}

impl Display {
    pub(super) fn open(frame: &Frame, title: String) -> io::Result<Self> {
        let layout = Layout::new(window_size(), frame, false);
        let console = layout.console;
        Ok(Self {
            full_screen: FullScreen::enter()?,
            title,
            palette: Palette::of_terminal(),
            layout,
            console: vt100::Parser::new(extent(console.rows), extent(console.columns), SCROLLBACK),
            has_text: false,
            picture: None,
            shown: Vec::new(),
            shown_cursor: None,
            last_drawn: Instant::now(),
            shows_cursor: false,
        })
    }

    pub(super) fn print(&mut self, bytes: &[u8]) {
        self.has_text |= !bytes.is_empty();
        self.console.process(bytes);
    }

    /// The pixel of the picture in the middle of a character cell.
    pub(super) fn pixel_at(&self, column: usize, row: usize) -> Option<(i16, i16)> {
        let ((frame, _), (across, down)) = (self.picture.as_ref()?, self.layout.dots);
        let x = (2 * column + 1) * frame.width() / (2 * across);
        let y = ((2 * row + 1) * frame.height() / down).min(frame.height() - 1);
        (column < across && 2 * row < down).then_some((x as i16, y as i16))
    }

    pub(super) fn is_due(&self) -> bool {
        self.last_drawn.elapsed() >= REDRAW_INTERVAL
    }

    /// Draws the rows that have changed.
    pub(super) fn draw(&mut self, machine: &dyn Machine) -> io::Result<()> {
        let mut rows = self.compose(machine);
        rows.resize(self.layout.window.rows.saturating_sub(1), String::new());
        let status: String = format!("Ctrl-C quits · {}", printable(&self.title))
            .chars()
            .take(self.layout.window.columns - 1)
            .collect();
        rows.push(if self.palette == Palette::Monochrome {
            status
        } else {
            format!("\x1b[2m{status}\x1b[0m")
        });

        let mut text = String::new();
        for (index, row) in rows.iter().enumerate().filter(|&(index, row)| self.shown.get(index) != Some(row))
        {
            // Erasing after a row that fills the window's width would take its last cell away.
            let erase_first = if index < self.layout.dots.1.div_ceil(2)
                && self.layout.dots.0 < self.layout.window.columns
            {
                format!("\x1b[{};{}H\x1b[K", index + 1, self.layout.dots.0 + 1)
            } else {
                format!("\x1b[{};1H\x1b[K", index + 1)
            };
            let _ = write!(text, "{erase_first}\x1b[{};1H{row}", index + 1);
        }
        let (corner, (row, column)) = (self.layout.console_corner(), self.console.screen().cursor_position());
        let cursor = (self.shows_cursor && (self.has_text || self.layout.has_console))
            .then_some((corner.1 + usize::from(row), corner.0 + usize::from(column)));
        if !text.is_empty() || cursor != self.shown_cursor {
            text += &cursor.map_or("\x1b[?25l".to_owned(), |(row, column)| {
                format!("\x1b[{};{}H\x1b[?25h", row + 1, column + 1)
            });
            write_now(&text)?;
        }
        (self.shown, self.shown_cursor, self.last_drawn) = (rows, cursor, Instant::now());
        Ok(())
    }

    /// Leaves the alternate screen, and prints the last picture and the console where they stay.
    pub(super) fn close(mut self, machine: &dyn Machine) -> io::Result<()> {
        let mut rows = self.compose(machine);
        while rows.pop_if(|row| row.trim().is_empty()).is_some() {}
        let screen = self.console.screen_mut();
        screen.set_scrollback(SCROLLBACK);
        let scrolled_away = (1..=screen.scrollback()).rev().map(|distance| {
            screen.set_scrollback(distance);
            let line = screen.rows(0, u16::MAX).next().unwrap_or_default();
            if screen.row_wrapped(0) && distance > 1 { line } else { line + "\n" }
        });
        let text: String = scrolled_away.chain(rows.into_iter().map(|row| row + "\n")).collect();
        drop(self.full_screen);
        write_now(&text)
    }

    /// The picture and the console as rows of text, for the window's present size.
    fn compose(&mut self, machine: &dyn Machine) -> Vec<String> {
        if let Some(frame) = machine.screen() {
            let layout = Layout::new(window_size(), &frame, self.has_text);
            if layout != self.layout {
                self.console
                    .screen_mut()
                    .set_size(extent(layout.console.rows), extent(layout.console.columns));
                (self.layout, self.picture) = (layout, None);
                self.shown.clear();
            }
            if self.picture.as_ref().is_none_or(|(old, _)| *old != frame) {
                let rows = picture::rows(&frame, machine, layout.dots, self.palette);
                self.picture = Some((frame, rows));
            }
        }
        let mut rows = self.picture.as_ref().map(|(_, rows)| rows.clone()).unwrap_or_default();
        let (left, top) = self.layout.console_corner();
        for line in (0..self.layout.console.rows).filter(|_| self.has_text) {
            let text = console::row(self.console.screen(), line as u16);
            match rows.get_mut(top + line) {
                Some(_) if text.is_empty() => {}
                Some(row) => *row += &format!("{:GAP$}{text}", ""),
                None => rows.push(format!("{:left$}{text}", "")),
            }
        }
        rows
    }
}
