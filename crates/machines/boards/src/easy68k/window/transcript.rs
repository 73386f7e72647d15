//! The window's text as a console gets it.
//!
//! A pipe gets plain lines of UTF-8. A terminal also gets the colours and, until there is a picture
//! to show them, the cursor's moves.

use std::fmt::Write;

use super::canvas::Point;
use super::font::{Font, Style};
use super::page::Page;

const CLEAR: &str = "\x1b[H\x1b[2J";

#[derive(Clone)]
pub(super) struct Transcript {
    pub(super) text: String,
    on_terminal: bool,
    pub(super) is_beside_picture: bool,
    /// Whether the terminal's top row is the page's.
    is_aligned: bool,
    has_text: bool,
    line_is_open: bool,
    /// A carriage return is held back, as most are part of a line ending.
    owes_return: bool,
    look: (u32, Style),
}

impl Transcript {
    pub(super) fn new(on_terminal: bool) -> Self {
        let (text, is_beside_picture, is_aligned, has_text, line_is_open, owes_return) = Default::default();
        let look = (Font::USUAL.colour, Style::Plain);
        Self { text, on_terminal, is_beside_picture, is_aligned, has_text, line_is_open, owes_return, look }
    }

    pub(super) fn print(&mut self, character: char, font: Font) {
        match character {
            '\r' => self.owes_return = self.line_is_open,
            '\n' => {
                self.text.push('\n');
                self.note_new_line();
            }
            '\x07' | '\x08' | '\t' | '\x0b' | ' '.. => {
                self.text.extend(std::mem::take(&mut self.owes_return).then_some('\r'));
                self.choose_look(font);
                self.text.push(character);
                (self.has_text, self.line_is_open) = (true, true);
            }
            _ => {}
        }
    }

    pub(super) fn note_new_line(&mut self) {
        (self.line_is_open, self.owes_return) = (false, false);
    }

    fn choose_look(&mut self, font: Font) {
        let look = (font.colour, font.style);
        if !self.on_terminal || std::mem::replace(&mut self.look, look) == look {
            return;
        }
        self.text += match font.style {
            Style::Plain => "\x1b[0",
            Style::Bold => "\x1b[0;1",
            Style::Italic => "\x1b[0;3",
            Style::Underlined => "\x1b[0;4",
            Style::StruckOut => "\x1b[0;9",
        };
        // The terminal's background may be either of white and black.
        if let [_, red, green, blue] = font.colour.to_be_bytes()
            && !matches!(font.colour, 0 | 0xff_ffff)
        {
            let _ = write!(self.text, ";38;2;{red};{green};{blue}");
        }
        self.text.push('m');
    }

    fn end_line(&mut self) {
        if self.line_is_open {
            self.print('\n', Font::USUAL);
        }
    }

    pub(super) fn clear(&mut self) {
        if !self.on_terminal {
            return self.end_line();
        }
        // A game clears in every frame, and one that prints nothing needs no console.
        if std::mem::take(&mut self.has_text) || !self.is_beside_picture {
            self.text += CLEAR;
        }
        self.is_aligned = true;
        self.note_new_line();
    }

    fn follows_cursor(&self) -> bool {
        self.on_terminal && !self.is_beside_picture
    }

    pub(super) fn move_cursor(&mut self, (column, row): Point, page: &Page) {
        match (self.follows_cursor(), self.is_aligned) {
            (true, true) => self.go_to(page.cursor),
            (true, false) => self.repaint(page),
            _ if page.cursor.1 != row || page.cursor.0 < column => self.end_line(),
            _ => self.text.extend((column..page.cursor.0).map(|_| ' ')),
        }
    }

    fn go_to(&mut self, (column, row): Point) {
        let _ = write!(self.text, "\x1b[{};{}H", row + 1, column + 1);
        (self.line_is_open, self.owes_return) = (column > 0, false);
    }

    pub(super) fn repaint(&mut self, page: &Page) {
        if !self.follows_cursor() {
            return;
        }
        self.clear();
        let mut next = (0, 0);
        for (cell, letter) in page.letters() {
            if cell != next {
                self.go_to(cell);
            }
            self.print(letter.character, letter.font);
            next = (cell.0 + 1, cell.1);
        }
        self.go_to(page.cursor);
    }
}
