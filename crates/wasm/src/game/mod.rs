//! Lambda-Man's game: its built-in parts, the files that make one, and its play.

mod line_up;
mod play;

use asmlab_core::highlight::Piece;
use asmlab_lambdaman::game::palette;
use asmlab_registry::contest::Part;
use serde_json::{Value, json};

pub(crate) use self::line_up::LineUp;
pub(crate) use self::play::Match;
use crate::catalogue::Catalogue;
use crate::reading::Pieces;

/// What a project that is a game has in place of a machine's name.
pub(crate) const NAME: &str = "lambdaman";

pub(crate) fn built_in(catalogue: &Catalogue) -> Value {
    let choices =
        |part: Part| part.built_in().into_iter().map(|source| catalogue.choice(source)).collect::<Value>();
    let colour = |rgb: u32| format!("#{rgb:06x}");
    json!({
        "player": choices(Part::Player),
        "ghost": choices(Part::Ghost),
        "maze": choices(Part::Maze),
        "palette": {
            "ground": colour(palette::GROUND),
            "wall": colour(palette::WALL),
            "pill": colour(palette::PILL),
            "fruit": colour(palette::FRUIT),
            "lambdaMan": colour(palette::LAMBDA_MAN),
            "ghosts": palette::GHOSTS.into_iter().map(colour).collect::<Value>(),
            "frightened": colour(palette::FRIGHTENED),
            "eyes": colour(palette::EYES),
        },
    })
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
