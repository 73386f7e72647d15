//! Seeded mazes that keep the contest's promises: a wall all round, no open room, and every pill in reach.

use asmlab_core::Random;

use super::map::MOST_GHOSTS;
use super::{Direction, LARGEST_SIDE, Map, Position, Square};

const SMALLEST_SIDE: usize = 5;

/// The kind of maze to make. The same fields always give the same maze.
#[derive(Clone, Copy, Debug)]
pub struct Maze {
    /// The squares in a row, from 5 to 256.
    pub width: usize,
    /// The rows, from 5 to 256.
    pub height: usize,
    pub ghosts: usize,
    pub power_pills: usize,
    /// The share of dead ends that are opened into loops, in percent.
    pub loops: u8,
    /// Chooses among the mazes of this kind.
    pub seed: u64,
}

impl Maze {
    /// A maze with few dead ends, and as many ghosts and power pills as suit its size.
    pub fn new(width: usize, height: usize, seed: u64) -> Self {
        let ghosts = (width.saturating_mul(height).isqrt() / 5).min(MOST_GHOSTS);
        Self { width, height, ghosts, power_pills: ghosts, loops: 90, seed }
    }

    /// The map. The error is a cause, for a message.
    pub fn generate(&self) -> Result<Map, String> {
        if [self.width, self.height].iter().any(|side| !(SMALLEST_SIDE..=LARGEST_SIDE).contains(side)) {
            return Err(format!("a maze's sides go from {SMALLEST_SIDE} to {LARGEST_SIDE}"));
        } else if self.ghosts > MOST_GHOSTS {
            return Err(format!("a maze has at most {MOST_GHOSTS} ghosts"));
        }
        let mut random = Random::new(self.seed);
        let mut digger = Digger {
            map: Map { width: self.width, squares: vec![Square::Wall; self.width * self.height] },
            columns: lanes(self.width, &mut random),
            rows: lanes(self.height, &mut random),
            random,
        };
        digger.dig_tree();
        digger.open_loops(self.loops);
        digger.furnish(self)
    }
}

/// Where corridors run along one side. Walls between them rule out open rooms.
fn lanes(side: usize, random: &mut Random) -> Vec<usize> {
    let (mut lanes, mut lane) = (vec![1], 1);
    while lane < side - 2 {
        lane += match side - 2 - lane {
            left @ ..=3 => left,
            4 => 2,
            _ => 2 + random.below(2),
        };
        lanes.push(lane);
    }
    lanes
}

/// Digs between crossings. A crossing's position counts lanes, not squares.
struct Digger {
    map: Map,
    columns: Vec<usize>,
    rows: Vec<usize>,
    random: Random,
}

impl Digger {
    fn square(&self, crossing: Position) -> Option<Position> {
        Some(Position { x: *self.columns.get(crossing.x)?, y: *self.rows.get(crossing.y)? })
    }

    fn is_wall(&self, square: Position) -> bool {
        self.map.at(square) == Square::Wall
    }

    /// Digs to a random neighbour among those that `suits`, given the first square on the way and the last.
    fn dig(&mut self, from: Position, suits: impl Fn(&Self, Position, Position) -> bool) -> Option<Position> {
        let mut square = self.square(from)?;
        let goal = |way| self.square(from.step(way)).filter(|&goal| suits(self, square.step(way), goal));
        let ways: Vec<_> = Direction::ALL.into_iter().filter_map(|way| Some((way, goal(way)?))).collect();
        let (way, goal) = (!ways.is_empty()).then(|| ways[self.random.below(ways.len())])?;
        self.map.set(square, Square::Pill);
        while square != goal {
            square = square.step(way);
            self.map.set(square, Square::Pill);
        }
        Some(from.step(way))
    }

    fn dig_tree(&mut self) {
        let mut path = vec![Position { x: 0, y: 0 }];
        while let Some(&crossing) = path.last() {
            match self.dig(crossing, |digger, _, goal| digger.is_wall(goal)) {
                Some(next) => path.push(next),
                None => _ = path.pop(),
            }
        }
    }

    /// Opens dead ends, and a quarter as many other walls, so that there are ways around a ghost.
    fn open_loops(&mut self, percent: u8) {
        for y in 0..self.rows.len() {
            for x in 0..self.columns.len() {
                let square = Position { x: self.columns[x], y: self.rows[y] };
                let exits = Direction::ALL.into_iter().filter(|&way| !self.is_wall(square.step(way))).count();
                if self.random.below(if exits == 1 { 100 } else { 400 }) < percent.into() {
                    self.dig(Position { x, y }, |digger, first, _| digger.is_wall(first));
                }
            }
        }
    }

    fn furnish(mut self, maze: &Maze) -> Result<Map, String> {
        let mut free: Vec<Position> = self.map.places_of(Square::Pill).collect();
        // Lambda-Man, the fruit and one pill need squares too.
        if maze.ghosts.saturating_add(maze.power_pills) > free.len() - 3 {
            return Err(format!("this maze has room for only {} ghosts and power pills", free.len() - 3));
        }
        let start = free.swap_remove(self.random.below(free.len()));
        self.map.set(start, Square::LambdaManStart);
        // The ghosts start in the half that is furthest from Lambda-Man.
        free.sort_by_key(|place| (place.x.abs_diff(start.x) + place.y.abs_diff(start.y), place.y, place.x));
        for (square, count) in
            [(Square::GhostStart, maze.ghosts), (Square::PowerPill, maze.power_pills), (Square::Fruit, 1)]
        {
            for _ in 0..count {
                let nearest = if square == Square::GhostStart { free.len() / 2 } else { 0 };
                let place = free.remove(nearest + self.random.below(free.len() - nearest));
                self.map.set(place, square);
            }
        }
        Ok(self.map)
    }
}
