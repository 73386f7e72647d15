//! A game as text: two columns for a square, with a status line above and the keys below.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use asmlab_core::text::printable;
use asmlab_lambdaman::game::{Board, Game, Outcome, Position, Square, Vitality, palette};
use asmlab_terminal::window::{Size, Window, window_size};
use ratatui::prelude::{Line, Stylize};

const PRINTED_LINES: usize = 6;

pub(super) struct View {
    window: Window,
    /// The last lines that the programs printed.
    printed: VecDeque<String>,
}

impl View {
    pub(super) fn open() -> io::Result<Self> {
        Ok(Self { window: Window::open()?, printed: VecDeque::new() })
    }

    pub(super) fn print(&mut self, text: &str) {
        let last: Vec<_> = text.lines().rev().take(PRINTED_LINES).collect();
        self.printed.extend(last.into_iter().rev().map(|line| printable(line).into_owned()));
        self.printed.drain(..self.printed.len().saturating_sub(PRINTED_LINES));
    }

    pub(super) fn draw(&mut self, game: &Game, hint: &str) -> io::Result<()> {
        let Size { columns: width, rows: height } = window_size();
        let board = game.board();
        let Position { x, y } = board.lambda_man.position;
        let columns = window(board.map.width(), width / 2, x);
        let rows = window(board.map.height(), height.saturating_sub(2), y);

        let mut lines = vec![status(game).into()];
        lines.extend(rows.map(|y| self.row(board, y, columns.clone())));
        lines.push(hint.into());
        let spare = height.saturating_sub(lines.len()).min(self.printed.len());
        lines.extend(self.printed.range(self.printed.len() - spare..).map(Line::raw));

        self.window.show_lines(lines, None)
    }

    fn row(&self, board: &Board, y: usize, columns: Range<usize>) -> Line<'static> {
        let colour = |colour| self.window.palette.colour(colour);
        let glyphs = columns.map(|x| glyph(board, Position { x, y }));
        glyphs.map(|(text, ink)| text.bold().fg(colour(ink)).bg(colour(palette::GROUND))).collect()
    }
}

/// The part of a side that fits in `room`. It moves in jumps, to keep `focus` away from its ends.
fn window(side: usize, room: usize, focus: usize) -> Range<usize> {
    let (length, jump) = (side.min(room), (room / 3).max(1));
    let start = (focus / jump * jump + jump / 2).saturating_sub(length / 2).min(side - length);
    start..start + length
}

/// Each thing has a shape of its own, so that the game can be read without colour.
fn glyph(board: &Board, position: Position) -> (&'static str, u32) {
    let here = board.ghosts.iter().enumerate().filter(|(_, ghost)| ghost.position == position);
    let ghost =
        here.min_by_key(|(_, ghost)| ghost.is_invisible).map(|(number, it)| (number, board.vitality(it)));
    match (ghost, board.visible_square(position)) {
        (Some((number, Vitality::Standard)), _) => ("▟▙", palette::GHOSTS[number % palette::GHOSTS.len()]),
        _ if board.lambda_man.position == position => ("λ ", palette::LAMBDA_MAN),
        (Some((_, Vitality::Frightened)), _) => ("▞▚", palette::FRIGHTENED),
        (Some((_, Vitality::Invisible)), _) => ("°°", palette::EYES),
        (None, Square::Wall) => ("██", palette::WALL),
        (None, Square::Pill) => ("· ", palette::PILL),
        (None, Square::PowerPill) => ("● ", palette::PILL),
        (None, Square::Fruit) => ("% ", palette::FRUIT),
        (None, _) => ("  ", palette::WALL),
    }
}

fn status(game: &Game) -> String {
    let Board { score, lives, pills, tick, outcome, fright_end, .. } = game.board();
    let state = match (outcome, fright_end) {
        (Some(Outcome::Win), _) => "  WON".to_owned(),
        (Some(Outcome::Lose), _) => "  LOST".to_owned(),
        (Some(Outcome::Timeout), _) => "  OUT OF TIME".to_owned(),
        (None, Some(end)) => format!("  fright {}", end - tick),
        (None, None) => String::new(),
    };
    let failures = match game.log.failure_count() {
        0 => String::new(),
        count => format!("  failed calls {count}"),
    };
    format!("score {score}  lives {lives}  pills {pills}  tick {tick}{state}{failures}")
}
