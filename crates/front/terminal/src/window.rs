//! The terminal's window.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::StyledContent;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::prelude::{
    Backend, Buffer, Color, CrosstermBackend, IntoCrossterm, Line, Position, Rect, Style, Text, Widget,
};

use crate::modes::FullScreen;
use crate::palette::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

pub fn window_size() -> Size {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => Size { columns: columns.into(), rows: rows.into() },
        _ => Size { columns: 80, rows: 24 },
    }
}

/// The whole window, of which only the cells that have changed are drawn.
pub struct Window {
    pub palette: Palette,
    shown: Buffer,
    caret: Option<Position>,
    _full_screen: FullScreen,
}

impl Window {
    pub fn open() -> io::Result<Self> {
        let _full_screen = FullScreen::enter()?;
        Ok(Self { palette: Palette::of_terminal(), shown: Buffer::default(), caret: None, _full_screen })
    }

    /// Nothing, at the window's present size.
    pub fn blank(&self) -> Buffer {
        let Size { columns, rows } = window_size();
        Buffer::empty(Rect::new(0, 0, columns as u16, rows as u16))
    }

    pub fn shown(&self) -> &Buffer {
        &self.shown
    }

    pub fn show_lines(&mut self, lines: Vec<Line>, caret: Option<Position>) -> io::Result<()> {
        let mut buffer = self.blank();
        Text::from(lines).render(buffer.area, &mut buffer);
        self.show(buffer, caret)
    }

    /// ratatui's own `Terminal` is not used, as it asks where the cursor is, and some terminals never answer.
    pub fn show(&mut self, mut buffer: Buffer, caret: Option<Position>) -> io::Result<()> {
        if self.palette == Palette::Monochrome {
            buffer.set_style(buffer.area, Style::new().fg(Color::Reset).bg(Color::Reset));
        }
        if (&buffer, caret) == (&self.shown, self.caret) {
            return Ok(());
        }
        let mut text = Vec::new();
        queue!(text, BeginSynchronizedUpdate, Hide)?;
        if buffer.area != self.shown.area {
            self.shown = Buffer::empty(buffer.area);
            queue!(text, Clear(ClearType::All))?;
        }
        CrosstermBackend::new(&mut text).draw(self.shown.diff_iter(&buffer))?;
        caret.map_or(Ok(()), |Position { x, y }| queue!(text, MoveTo(x, y), Show))?;
        queue!(text, EndSynchronizedUpdate)?;
        (self.shown, self.caret) = (buffer, caret);
        write_now(&text)
    }
}

/// A line as text that may be printed anywhere.
pub fn with_sequences(line: &Line) -> String {
    line.iter()
        .map(|span| StyledContent::new(span.style.into_crossterm(), &span.content).to_string())
        .collect()
}

pub fn write_now(text: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text)?;
    stdout.flush()
}
