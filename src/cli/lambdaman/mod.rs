//! `asmlab lambdaman`.

mod maze;
mod play;
mod tournament;

use anyhow::Result;
use asmlab_lambdaman::game::Board;
use serde_json::{Value, json};

pub use self::play::play_example;
use super::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch a game, play one, or print its result
    Play(play::Arguments),
    /// Play entries against each other on many maps
    Tournament(tournament::Arguments),
    /// Make a maze
    Maze(maze::Arguments),
}

pub fn main(command: &Command) -> Result<Status> {
    match command {
        Command::Play(arguments) => play::main(arguments),
        Command::Tournament(arguments) => tournament::main(arguments),
        Command::Maze(arguments) => maze::main(arguments),
    }
}

/// The ticks as the contest's simulator shows them: the last one played, plus one.
fn ticks(board: &Board) -> u32 {
    board.tick + 1
}

fn outcome(board: &Board) -> &'static str {
    board.outcome.map_or("stopped", |outcome| outcome.name())
}

fn result_json(board: &Board) -> Value {
    json!({ "score": board.score, "lives": board.lives, "ticks": ticks(board), "outcome": outcome(board) })
}
