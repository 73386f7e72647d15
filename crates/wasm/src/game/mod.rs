//! Lambda-Man's game: its built-in parts, the files that make one, and its play.

mod line_up;
mod play;

use asmlab_core::highlight::Piece;
use asmlab_lambdaman::game::palette;
use asmlab_registry::contest::Part;
use asmlab_registry::{EXAMPLES, ExampleFile};
use serde_json::{Value, json};

pub(crate) use self::line_up::LineUp;
pub(crate) use self::play::Match;
use crate::editing::{file, needed_files};
use crate::reading::Pieces;

/// What a project that is a game has in place of a machine's name.
pub(crate) const NAME: &str = "lambdaman";

pub(crate) fn built_in() -> Value {
    let choices = |part: Part| part.built_in().into_iter().map(choice).collect::<Value>();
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

fn choice(source: &ExampleFile) -> Value {
    let (summary, files): (String, Value) = match EXAMPLES.iter().find(|it| it.source.path == source.path) {
        Some(example) => (example.summary().to_owned(), needed_files(example).map(file).collect()),
        None => {
            let (rows, columns) = (source.text.lines().count(), source.text.find('\n').unwrap_or(0));
            (format!("{columns} by {rows}"), json!([file(source)]))
        }
    };
    json!({ "name": source.stem(), "summary": summary, "files": files })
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
