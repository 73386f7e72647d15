//! Maps, and the places and directions on them.

use std::fmt;

use asmlab_core::text::{counted, quoted};
use asmlab_core::{Diagnostic, FileId, RawFile, Sources, Span};

/// The most squares along a side, and the most ghosts: a ghost counts in bytes.
pub const LARGEST_SIDE: usize = 256;
pub(super) const MOST_GHOSTS: usize = 256;

const PRACTICE: &str = "\
#########
#o..=...#
#.##.##.#
#...%...#
#.##.##.#
#...\\..o#
#########
";

/// What is on a square. The order is the contest's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Wall,
    Empty,
    Pill,
    PowerPill,
    Fruit,
    LambdaManStart,
    GhostStart,
}

impl Square {
    const ALL: [Self; 7] = [
        Self::Wall,
        Self::Empty,
        Self::Pill,
        Self::PowerPill,
        Self::Fruit,
        Self::LambdaManStart,
        Self::GhostStart,
    ];

    /// Its character in a map's file.
    pub fn character(self) -> char {
        ['#', ' ', '.', 'o', '%', '\\', '='][self as usize]
    }
}

/// A way to face. The order is the contest's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All four, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn numbered(number: i32) -> Option<Self> {
        Self::ALL.get(usize::try_from(number).ok()?).copied()
    }

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    pub(super) fn reverse(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

/// A square's place, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: usize,
    pub y: usize,
}

impl Position {
    /// The next square that way, which may be off the map.
    pub(super) fn step(self, direction: Direction) -> Self {
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][direction as usize];
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }
}

/// A maze, with one start for Lambda-Man and one square for the fruit. It displays as its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) width: usize,
    pub(super) squares: Vec<Square>,
}

impl Map {
    /// Reads the map in `file`, and adds the file to `sources` for the errors' sake.
    pub fn read(file: &RawFile, sources: &mut Sources) -> Result<Self, Vec<Diagnostic>> {
        let id = sources.add(file);
        let mut reader = Reader { file: id, map: Self { width: 0, squares: Vec::new() }, errors: Vec::new() };
        reader.read(&sources.file(id).text);
        if reader.errors.is_empty() { Ok(reader.map) } else { Err(reader.errors) }
    }

    /// The small maze in which a program runs outside a game.
    pub(crate) fn practice() -> Self {
        let width = PRACTICE.lines().next().map_or(0, str::len);
        Self { width, squares: PRACTICE.chars().filter_map(square_written).collect() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    /// What is at a place. Outside the map there is wall.
    pub fn at(&self, Position { x, y }: Position) -> Square {
        let index = y.checked_mul(self.width).filter(|_| x < self.width).and_then(|row| row.checked_add(x));
        index.and_then(|index| self.squares.get(index)).copied().unwrap_or(Square::Wall)
    }

    pub(super) fn set(&mut self, Position { x, y }: Position, square: Square) {
        self.squares[y * self.width + x] = square;
    }

    /// The places that hold `wanted`, in reading order.
    pub fn places_of(&self, wanted: Square) -> impl Iterator<Item = Position> {
        let found = self.squares.iter().enumerate().filter(move |&(_, &square)| square == wanted);
        found.map(|(index, _)| Position { x: index % self.width, y: index / self.width })
    }
}

impl fmt::Display for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.squares.chunks(self.width).try_for_each(|row| {
            writeln!(formatter, "{}", row.iter().map(|square| square.character()).collect::<String>())
        })
    }
}

/// A no-break space comes along when a map is copied from a web page.
fn square_written(character: char) -> Option<Square> {
    let character = if character == '\u{a0}' { ' ' } else { character };
    Square::ALL.into_iter().find(|square| square.character() == character)
}

struct Reader {
    file: FileId,
    map: Map,
    errors: Vec<Diagnostic>,
}

impl Reader {
    const MOST_ERRORS: usize = 10;

    fn error(&mut self, range: std::ops::Range<usize>, message: impl Into<String>, help: &str) {
        if self.errors.len() < Self::MOST_ERRORS {
            self.errors.push(Diagnostic::error(Span::new(self.file, range), message).with_help(help));
        }
    }

    fn read(&mut self, text: &str) {
        let mut rows: Vec<&str> = text.split('\n').skip_while(|line| line.is_empty()).collect();
        while rows.pop_if(|line| line.trim().is_empty()).is_some() {}
        let mut start = text.len() - text.trim_start_matches('\n').len();
        self.map.width = rows.first().map_or(0, |row| row.chars().count());
        if self.map.width.max(rows.len()) > LARGEST_SIDE {
            let message = format!("this map is {} by {} squares", self.map.width, rows.len());
            return self.error(0..0, message, &format!("a side has at most {LARGEST_SIDE}"));
        }
        let mut counts = [0; Square::ALL.len()];
        for row in rows {
            self.read_row(row, start, &mut counts);
            start += row.len() + 1;
        }
        for (square, what) in [(Square::LambdaManStart, "start for Lambda-Man"), (Square::Fruit, "fruit")] {
            if counts[square as usize] == 0 {
                let help = format!("put `{}` on one square", square.character());
                self.error(0..0, format!("the map has no {what}"), &help);
            }
        }
    }

    fn read_row(&mut self, row: &str, start: usize, counts: &mut [usize]) {
        for (offset, character) in row.char_indices() {
            let place = start + offset..start + offset + character.len_utf8();
            let Some(square) = square_written(character) else {
                let help = "a map is made of `#` wall, space, `.` pill, `o` power pill, `%` fruit, \
                            `\\` Lambda-Man and `=` ghost";
                return self.error(place, format!("{} is no square", quoted(&character.to_string())), help);
            };
            counts[square as usize] += 1;
            let most = match square {
                Square::Fruit | Square::LambdaManStart => 1,
                Square::GhostStart => MOST_GHOSTS,
                _ => usize::MAX,
            };
            if counts[square as usize] - 1 == most {
                let help = format!("a map has at most {most}");
                self.error(place, format!("this `{character}` is one too many"), &help);
            }
            self.map.squares.push(square);
        }
        let length = row.chars().count();
        if length != self.map.width {
            let squares = counted(length as u64, "square");
            let message = format!("this row has {squares}, but the first has {}", self.map.width);
            self.error(start..start + row.len(), message, "make all rows equally long; spaces count");
        }
    }
}
