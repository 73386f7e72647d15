//! The rules: everything about a game but the programs that choose the moves.

use super::{Direction, Map, Position, Square};

/// A moment of a game.
pub type Tick = u32;

/// The usual ticks between two of Lambda-Man's moves.
pub const MOVE_TICKS: Tick = 127;
const EATING_TICKS: Tick = 137;
const FRIGHT_TICKS: Tick = 20 * MOVE_TICKS;
/// When each fruit appears and vanishes.
const FRUITS: [[Tick; 2]; 2] = [[200 * MOVE_TICKS, 280 * MOVE_TICKS], [400 * MOVE_TICKS, 480 * MOVE_TICKS]];
/// A fruit's points by the map's level, from 1 on.
const FRUIT_POINTS: [i32; 13] = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000];

/// Lambda-Man or a ghost.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub start: Position,
    pub position: Position,
    pub direction: Direction,
    /// Whether it is a ghost that has been eaten in this fright.
    pub is_invisible: bool,
    /// The tick in which it moves next.
    pub next_move: Tick,
}

/// A ghost's state. The order is the contest's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vitality {
    Standard,
    Frightened,
    Invisible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No ordinary pill is left.
    Win,
    /// No life is left.
    Lose,
    /// No time is left.
    Timeout,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        ["win", "lose", "timeout"][self as usize]
    }
}

/// The state of a game after a tick.
#[derive(Clone, Debug)]
pub struct Board {
    /// The maze, without the pills that have been eaten.
    pub map: Map,
    pub lambda_man: Actor,
    /// The ghosts, in the reading order of their starts.
    pub ghosts: Vec<Actor>,
    /// The last tick played.
    pub tick: Tick,
    /// The points, which wrap at 32 bits as the contest's simulator's do.
    pub score: i32,
    pub lives: u8,
    /// The ordinary pills left.
    pub pills: usize,
    /// The tick at which fright ends.
    pub fright_end: Option<Tick>,
    /// The tick at which the present fruit vanishes.
    pub fruit_end: Option<Tick>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// What the last ghost eaten in this fright was worth, or half of what the first will be.
    ghost_points: i32,
}

impl Actor {
    fn new(start: Position, next_move: Tick) -> Self {
        Self { start, position: start, direction: Direction::Down, is_invisible: false, next_move }
    }

    fn go_home(&mut self) {
        (self.position, self.direction) = (self.start, Direction::Down);
    }
}

fn ghost_ticks(number: usize, is_frightened: bool) -> Tick {
    (65 + number as Tick % 4) * if is_frightened { 3 } else { 2 }
}

impl Board {
    pub(crate) fn new(map: &Map) -> Self {
        let start = map.places_of(Square::LambdaManStart).next().unwrap_or(Position { x: 0, y: 0 });
        let ghosts = map.places_of(Square::GhostStart).enumerate();
        Self {
            lambda_man: Actor::new(start, MOVE_TICKS),
            ghosts: ghosts.map(|(number, start)| Actor::new(start, ghost_ticks(number, false))).collect(),
            tick: 0,
            score: 0,
            lives: 3,
            pills: map.places_of(Square::Pill).count(),
            fright_end: None,
            fruit_end: None,
            outcome: None,
            ghost_points: 0,
            map: map.clone(),
        }
    }

    /// The tick in which time runs out.
    pub fn last_tick(&self) -> Tick {
        16 * MOVE_TICKS * self.map.squares.len() as Tick
    }

    pub fn vitality(&self, ghost: &Actor) -> Vitality {
        match self.fright_end {
            _ if ghost.is_invisible => Vitality::Invisible,
            Some(_) => Vitality::Frightened,
            None => Vitality::Standard,
        }
    }

    /// What a ghost or a spectator sees at a place: the fruit's square is empty while there is no fruit.
    pub fn visible_square(&self, position: Position) -> Square {
        match self.map.at(position) {
            Square::Fruit if self.fruit_end.is_none() => Square::Empty,
            square => square,
        }
    }

    /// Whether one can step from `position` that way.
    pub fn is_open(&self, position: Position, direction: Direction) -> bool {
        self.map.at(position.step(direction)) != Square::Wall
    }

    /// The next tick in which something is due.
    pub fn next_tick(&self) -> Tick {
        let moves = self.ghosts.iter().chain([&self.lambda_man]).map(|actor| actor.next_move);
        let fruit = FRUITS.into_iter().flatten().find(|&tick| tick > self.tick);
        moves.chain(fruit).chain(self.fright_end).fold(self.last_tick(), Tick::min)
    }

    pub(super) fn move_lambda_man(&mut self, direction: Direction) {
        if self.is_open(self.lambda_man.position, direction) {
            self.lambda_man.position = self.lambda_man.position.step(direction);
        }
        let square = self.visible_square(self.lambda_man.position);
        let eats = matches!(square, Square::Pill | Square::PowerPill | Square::Fruit);
        self.lambda_man.direction = direction;
        self.lambda_man.next_move += if eats { EATING_TICKS } else { MOVE_TICKS };
    }

    pub(crate) fn move_ghost(&mut self, number: usize, wish: Option<Direction>) {
        let Actor { position, direction, .. } = self.ghosts[number];
        let onward = wish.into_iter().chain([direction]).chain(Direction::ALL);
        let mut choices = onward.filter(|&way| way != direction.reverse()).chain([direction.reverse()]);
        let way = choices.find(|&way| self.is_open(position, way));
        let ghost = &mut self.ghosts[number];
        if let Some(way) = way {
            (ghost.position, ghost.direction) = (position.step(way), way);
        }
        ghost.next_move += ghost_ticks(number, self.fright_end.is_some());
    }

    /// The part of a tick after the moves.
    pub(super) fn settle(&mut self) {
        self.run_timers();
        self.eat();
        self.collide();
        if self.pills == 0 {
            self.score = self.score.wrapping_mul(i32::from(self.lives) + 1);
            self.outcome = Some(Outcome::Win);
        } else if self.lives == 0 {
            self.outcome = Some(Outcome::Lose);
        } else if self.tick == self.last_tick() {
            self.outcome = Some(Outcome::Timeout);
        }
    }

    fn run_timers(&mut self) {
        if self.fright_end.take_if(|end| *end == self.tick).is_some() {
            self.ghosts.iter_mut().for_each(|ghost| ghost.is_invisible = false);
        }
        self.fruit_end.take_if(|end| *end == self.tick);
        if let Some(&[_, end]) = FRUITS.iter().find(|&&[start, _]| start == self.tick) {
            self.fruit_end = Some(end);
        }
    }

    fn eat(&mut self) {
        let position = self.lambda_man.position;
        let points = match self.visible_square(position) {
            Square::Pill => {
                self.map.set(position, Square::Empty);
                self.pills -= 1;
                10
            }
            Square::PowerPill => {
                self.map.set(position, Square::Empty);
                (self.fright_end, self.ghost_points) = (Some(self.tick + FRIGHT_TICKS), 100);
                self.ghosts.iter_mut().for_each(|ghost| ghost.direction = ghost.direction.reverse());
                50
            }
            Square::Fruit => {
                self.fruit_end = None;
                FRUIT_POINTS[self.map.squares.len().div_ceil(100).min(FRUIT_POINTS.len()) - 1]
            }
            _ => 0,
        };
        self.score = self.score.wrapping_add(points);
    }

    fn collide(&mut self) {
        let position = self.lambda_man.position;
        let mut met =
            self.ghosts.iter_mut().filter(|ghost| ghost.position == position && !ghost.is_invisible);
        if self.fright_end.is_some() {
            for ghost in met {
                self.ghost_points = self.ghost_points.wrapping_mul(2);
                self.score = self.score.wrapping_add(self.ghost_points);
                ghost.is_invisible = true;
                ghost.go_home();
            }
        } else if met.next().is_some() {
            self.lives -= 1;
            if self.lives > 0 {
                self.ghosts.iter_mut().chain([&mut self.lambda_man]).for_each(Actor::go_home);
            }
        }
    }
}
