//! The whole window: the guest's picture, its console, and a status line.

use std::io;
use std::time::{Duration, Instant};

use asmlab_core::text::printable;
use asmlab_core::{Frame, Machine};
use ratatui::prelude::{Line, Position, Stylize};

use super::layout::{GAP, Layout};
use crate::console::{self, extent};
use crate::picture;
use crate::window::{Window, window_size, with_sequences, write_now};

const REDRAW_INTERVAL: Duration = Duration::from_millis(33);
/// The console lines that are kept after they scroll away, to be printed at the end.
const SCROLLBACK: usize = 2000;

pub(super) struct Display {
    window: Window,
    title: String,
    layout: Layout,
    console: vt100::Parser,
    has_text: bool,
    picture: Option<(Frame, Vec<Line<'static>>)>,

    last_drawn: Instant,
    pub(super) shows_cursor: bool,
}

impl Display {
    pub(super) fn open(frame: &Frame, title: String) -> io::Result<Self> {
        let layout = Layout::new(window_size(), frame, false);
        let console = layout.console;
        Ok(Self {
            window: Window::open()?,
            title,

            layout,
            console: vt100::Parser::new(extent(console.rows), extent(console.columns), SCROLLBACK),
            has_text: false,
            picture: None,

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

    pub(super) fn draw(&mut self, machine: &dyn Machine) -> io::Result<()> {
        let mut rows = self.compose(machine);
        rows.resize(self.layout.window.rows.saturating_sub(1), Line::default());
        rows.push(format!("Ctrl-C quits · {}", printable(&self.title)).dim().into());
        let ((left, top), (row, column)) =
            (self.layout.console_corner(), self.console.screen().cursor_position());
        let has_caret = self.shows_cursor && (self.has_text || self.layout.has_console);
        self.last_drawn = Instant::now();
        self.window
            .show_lines(rows, has_caret.then_some(Position::new(left as u16 + column, top as u16 + row)))
    }

    /// Leaves the alternate screen, and prints the last picture and the console where they stay.
    pub(super) fn close(mut self, machine: &dyn Machine) -> io::Result<()> {
        let mut rows = self.compose(machine);
        while rows.pop_if(|row| row.to_string().trim().is_empty()).is_some() {}
        let screen = self.console.screen_mut();
        screen.set_scrollback(SCROLLBACK);
        let scrolled_away = (1..=screen.scrollback()).rev().map(|distance| {
            screen.set_scrollback(distance);
            let line = screen.rows(0, u16::MAX).next().unwrap_or_default();
            if screen.row_wrapped(0) && distance > 1 { line } else { line + "\n" }
        });
        let text: String =
            scrolled_away.chain(rows.into_iter().map(|row| with_sequences(&row) + "\n")).collect();
        drop(self.window);
        write_now(text.as_bytes())
    }

    /// The picture and the console as rows of text, for the window's present size.
    fn compose(&mut self, machine: &dyn Machine) -> Vec<Line<'static>> {
        if let Some(frame) = machine.screen() {
            let layout = Layout::new(window_size(), &frame, self.has_text);
            if layout != self.layout {
                let size = layout.console;
                self.console.screen_mut().set_size(extent(size.rows), extent(size.columns));
                (self.layout, self.picture) = (layout, None);
            }
            if self.picture.as_ref().is_none_or(|(old, _)| *old != frame) {
                let rows = picture::rows(&frame, machine, layout.dots, self.window.palette);
                self.picture = Some((frame, rows));
            }
        }
        let mut rows = self.picture.as_ref().map(|(_, rows)| rows.clone()).unwrap_or_default();
        let (left, top) = self.layout.console_corner();
        for line in (0..self.layout.console.rows).filter(|_| self.has_text) {
            let text = console::row(self.console.screen(), line as u16);
            match rows.get_mut(top + line) {
                Some(_) if text.spans.is_empty() => {}
                Some(row) => row.spans.extend([" ".repeat(GAP).into()].into_iter().chain(text)),
                None => rows.push([" ".repeat(left).into()].into_iter().chain(text).collect()),
            }
        }
        rows
    }
}
