//! The window's rows and columns of text, and its cursor.

use std::collections::VecDeque;
use std::ops::Range;

use super::Window;
use super::canvas::{Canvas, Point, SINGLE};
use super::font::Font;
use super::lettering::Letter;

const MOST_ROWS: i32 = 128;
const MOST_COLUMNS: i32 = 256;
const TAB: i32 = 5;
const VERTICAL_TAB: i32 = 4;

#[derive(Clone, Default)]
pub(super) struct Page {
    rows: VecDeque<Vec<Option<Letter>>>,
    /// The column and the row.
    pub(super) cursor: Point,
}

impl Page {
    fn get(&self, (column, row): Point) -> Option<Letter> {
        *self.rows.get(row as usize)?.get(column as usize)?
    }

    fn set(&mut self, (column, row): Point, letter: Option<Letter>) {
        let (column, row) = (column as usize, row as usize);
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), None);
        row[column] = letter;
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = (Point, Letter)> {
        (0..).zip(&self.rows).flat_map(|(row, letters)| {
            (0..).zip(letters).filter_map(move |(column, &letter)| Some(((column, row), letter?)))
        })
    }

    /// The picture of a window in which there has been nothing but text.
    pub(super) fn paint(&self, size: Point) -> Canvas {
        let mut canvas = Canvas::new(size);
        self.letters().for_each(|(cell, letter)| canvas.letter(corner(cell, letter.font), letter));
        canvas
    }
}

fn corner((column, row): Point, font: Font) -> Point {
    (column * i32::from(font.width), row * i32::from(font.height))
}

impl Window {
    pub(crate) fn print(&mut self, bytes: &[u8]) {
        for character in self.characters.printed(bytes).chars() {
            self.put(character);
            self.transcript.print(character, self.font);
        }
    }

    /// Prints to the window alone, as the console shows what is typed by itself.
    pub(crate) fn echo(&mut self, bytes: &[u8]) {
        self.characters.text(bytes).chars().for_each(|character| self.put(character));
    }

    fn put(&mut self, character: char) {
        let (column, row) = self.page.cursor;
        let next = match character {
            '\x08' => (column - 1, row),
            '\t' => (column + TAB, row),
            '\n' => (column, row + 1),
            '\x0b' => (column, row + VERTICAL_TAB),
            '\x0c' => return self.clear(),
            '\r' => (0, row),
            ..' ' => return,
            _ => {
                let letter = Letter { character, font: self.font, paper: self.fill };
                self.page.set((column, row), Some(letter));
                if let Some(canvas) = &mut self.hidden {
                    canvas.letter(corner((column, row), letter.font), letter);
                }
                (column + 1, row)
            }
        };
        self.place_cursor(next);
    }

    pub(crate) fn cursor(&self) -> Point {
        self.page.cursor
    }

    pub(crate) fn move_cursor(&mut self, cell: Point) {
        let before = self.page.cursor;
        self.place_cursor(cell);
        self.transcript.move_cursor(before, &self.page);
    }

    /// A row below the last one scrolls the window by one. Text does not wrap.
    pub(super) fn place_cursor(&mut self, (column, mut row): Point) {
        let line = i32::from(self.font.height);
        let rows = (self.size.1 / line).clamp(1, MOST_ROWS);
        if row >= rows {
            row = rows - 1;
            self.page.rows.pop_front();
            if let Some(canvas) = &mut self.hidden {
                canvas.shift(0..self.size.0, 0..self.size.1, (0, -line));
            }
        }
        self.page.cursor = (column.clamp(0, MOST_COLUMNS - 1), row.max(0));
    }

    pub(crate) fn character_at(&self, cell: Point) -> u8 {
        self.page.get(cell).map_or(b' ', |letter| self.characters.bytes_of(letter.character)[0])
    }

    /// Moves the text of a rectangle of cells by one cell. One that is too large is ignored.
    pub(crate) fn scroll(&mut self, columns: Range<i32>, rows: Range<i32>, (right, down): Point) {
        if columns.end >= MOST_COLUMNS || rows.end >= MOST_ROWS {
            return;
        }
        let old = self.page.clone();
        let cells =
            old.rows.iter().map(|row| row.len() + 1).sum::<usize>() + rows.len() * (columns.len() + 1);
        self.overhead += SINGLE * cells as u64;
        for cell in rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let source = (cell.0 - right, cell.1 - down);
            let is_within = columns.contains(&source.0) && rows.contains(&source.1);
            self.page.set(cell, old.get(source).filter(|_| is_within));
        }
        if let Some(canvas) = &mut self.hidden {
            let [from, to, by] = [(columns.start, rows.start), (columns.end, rows.end), (right, down)]
                .map(|cell| corner(cell, self.font));
            canvas.shift(from.0..to.0, from.1..to.1, by);
        }
        self.transcript.repaint(&self.page);
    }
}
