//! Lambda-Man's game: its built-in parts, the files that make one, and its play.

mod line_up;
mod play;

use asmlab_ide::Piece;
use asmlab_lambdaman::game::palette;
use asmlab_registry::contest::Part;

use crate::catalogue::Catalogue;
use crate::protocol::{Contest, Palette};
use crate::reading::Pieces;

pub(crate) use self::line_up::LineUp;
pub(crate) use self::play::Match;

/// What a project that is a game has in place of a machine's name.
pub(crate) const NAME: &str = "lambdaman";

pub(crate) fn built_in(catalogue: &Catalogue) -> Contest {
    let choices = |part: Part| part.built_in().into_iter().map(|source| catalogue.choice(source)).collect();
    let colour = |rgb: u32| format!("#{rgb:06x}");
    let palette = Palette {
        ground: colour(palette::GROUND),
        wall: colour(palette::WALL),
        pill: colour(palette::PILL),
        fruit: colour(palette::FRUIT),
        lambda_man: colour(palette::LAMBDA_MAN),
        ghosts: palette::GHOSTS.map(colour).into(),
        frightened: colour(palette::FRIGHTENED),
        eyes: colour(palette::EYES),
    };
    Contest { player: choices(Part::Player), ghost: choices(Part::Ghost), maze: choices(Part::Maze), palette }
}

/// A row of a map, with a colour for each kind of square.
pub(crate) fn map_pieces(row: &str) -> Pieces {
    let mut pieces = Pieces::new();
    for (start, square) in row.char_indices() {
        let piece = match square {
            '#' => Piece::Instruction,
            '.' => Piece::Comment,
            'o' => Piece::Number,
            '%' => Piece::String,
            '=' | '\\' => Piece::Directive,
            _ => continue,
        };
        match pieces.last_mut() {
            Some((range, last)) if *last == piece && range.end == start => range.end += 1,
            _ => pieces.push((start..start + 1, piece)),
        }
    }
    pieces
}
