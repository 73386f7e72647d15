//! The game, tick for tick as the contest's simulator plays it.

mod board;
mod brain;
mod encoding;
mod generator;
mod log;
mod map;
mod picture;
pub mod tournament;

use std::sync::Arc;

use asmlab_core::Program;

pub use self::board::{Actor, Board, MOVE_TICKS, Outcome, Tick, Vitality};
use self::brain::Brain;
pub(crate) use self::encoding::practice_arguments;
pub use self::generator::Maze;
pub use self::log::Log;
pub use self::map::{Direction, LARGEST_SIDE, Map, Position, Square};
pub use self::picture::{palette, picture};
use crate::InstructionSet;
use crate::ghc::{Cpu, Event, Instruction};

/// The first line of a trace, whose other lines are each [`Game::trace_row`].
pub const TRACE_HEADER: &str = "tick\tscore\tlives\tfright_end\tfruit_end\tcycles\tlambdaman\tghosts";

pub struct Game {
    board: Board,
    /// `None` if a person steers.
    brain: Option<Brain>,
    steering: Option<Direction>,
    ghost_programs: Vec<Vec<Instruction>>,
    /// Where each of those stood among the programs given.
    ghost_origins: Vec<usize>,
    ghost_cpus: Vec<Cpu>,
    cycles: Option<u64>,
    /// What the programs have printed, and how Lambda-Man's has failed.
    pub log: Log,
}

impl Game {
    /// Sets a game up, and runs the `main` of `lambda_man`, a program for the GCC. Without one a person steers.
    ///
    /// The ghosts take the programs in `ghosts` in turn, leaving out any whose file is empty.
    pub fn new(map: &Map, lambda_man: Option<Arc<Program>>, ghosts: &[&Program], mut log: Log) -> Self {
        let board = Board::new(map);
        let has_text = |&index: &usize| ghosts[index].sources.files().any(|(_, file)| !file.text.is_empty());
        let ghost_origins: Vec<usize> = (0..ghosts.len()).filter(has_text).collect();
        let mut ghost_programs: Vec<_> =
            ghost_origins.iter().map(|&index| Instruction::all_in(ghosts[index])).collect();
        if ghost_programs.is_empty() {
            ghost_programs.push(Vec::new());
        }
        let brain = lambda_man.map(|program| Brain::new(program, &board, &ghost_programs, &mut log));
        Self {
            ghost_cpus: vec![Cpu::default(); board.ghosts.len()],
            cycles: brain.as_ref().map(Brain::cycles),
            board,
            brain,
            steering: None,
            ghost_programs,
            ghost_origins,
            log,
        }
    }

    /// The state after the last tick.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The instructions that Lambda-Man's program began in the last tick, if it ran.
    pub fn cycles(&self) -> Option<u64> {
        self.cycles
    }

    /// Makes a Lambda-Man who has no program turn this way at the first opening.
    pub fn steer(&mut self, direction: Direction) {
        self.steering = Some(direction);
    }

    /// Plays the next tick in which something is due, unless the game is over.
    pub fn advance(&mut self) {
        if self.board.outcome.is_some() {
            return;
        }
        let tick = self.board.next_tick();
        (self.board.tick, self.log.tick, self.cycles) = (tick, tick, None);
        // Everybody chooses before anybody moves.
        let direction = (self.board.lambda_man.next_move == tick).then(|| self.lambda_man_choice());
        let is_due = |&number: &usize| self.board.ghosts[number].next_move == tick;
        let due: Vec<usize> = (0..self.ghost_cpus.len()).filter(is_due).collect();
        let wishes: Vec<_> = due.iter().map(|&number| self.ghost_choice(number)).collect();
        due.into_iter().zip(wishes).for_each(|(number, wish)| self.board.move_ghost(number, wish));
        if let Some(direction) = direction {
            self.board.move_lambda_man(direction);
        }
        let position = self.board.lambda_man.position;
        let square = self.board.map.at(position);
        self.board.settle();
        if let Some(brain) = self.brain.as_mut().filter(|_| self.board.map.at(position) != square) {
            brain.update_row(&self.board, position.y);
        }
    }

    pub fn finish(&mut self) -> Outcome {
        loop {
            match self.board.outcome {
                Some(outcome) => return outcome,
                None => self.advance(),
            }
        }
    }

    fn lambda_man_choice(&mut self) -> Direction {
        let Actor { position, direction, .. } = self.board.lambda_man;
        let choice = match &mut self.brain {
            Some(brain) if brain.is_alive() => {
                let choice = brain.choose(&self.board, &mut self.log);
                self.cycles = Some(brain.cycles());
                choice
            }
            Some(_) => None,
            None => self.steering.take_if(|&mut way| self.board.is_open(position, way)),
        };
        choice.unwrap_or(direction)
    }

    fn ghost_choice(&mut self, number: usize) -> Option<Direction> {
        let program = number % self.ghost_programs.len();
        let (code, cpu) = (&self.ghost_programs[program], &mut self.ghost_cpus[number]);
        let (mut turn, mut last) = (cpu.begin_turn(number), 0);
        loop {
            let pc = cpu.pc();
            if usize::from(pc) < code.len() {
                last = pc;
            }
            match cpu.step(code, &self.board, &mut turn) {
                Ok(()) => {}
                Err(Event::Printed(address)) => self.log.print(|| cpu.printed(&turn, address)),
                Err(event) => {
                    if let Some(&origin) = self.ghost_origins.get(program) {
                        self.log.fail_ghost(origin, || event.fault(last, pc, code.len()));
                    }
                    return turn.wish;
                }
            }
        }
    }

    /// The state after the last tick, in the columns of [`TRACE_HEADER`].
    pub fn trace_row(&self) -> String {
        let Board { tick, score, lives, fright_end, fruit_end, lambda_man, ghosts, .. } = &self.board;
        let place =
            |actor: &Actor| format!("{},{},{}", actor.position.x, actor.position.y, actor.direction as u8);
        let ghost = |ghost: &Actor| format!("{},{}", place(ghost), u8::from(ghost.is_invisible));
        let ghosts = ghosts.iter().map(ghost).collect::<Vec<_>>().join(" ");
        let [fright_end, fruit_end] = [fright_end, fruit_end].map(|end| end.unwrap_or(0));
        let cycles = self.cycles.map_or("-".to_owned(), |cycles| cycles.to_string());
        format!(
            "{tick}\t{score}\t{lives}\t{fright_end}\t{fruit_end}\t{cycles}\t{}\t{ghosts}",
            place(lambda_man)
        )
    }
}
