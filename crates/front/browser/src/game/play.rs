//! A game in the browser, played up to the page's clock in slices short enough that Stop always answers.

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::Program;
use asmlab_debug::Player;
use asmlab_lambdaman::game::{Actor, Board, Direction, Game, Map, Outcome, Position, Tick, Vitality};

use crate::protocol::{self, Diagnostic, Scene};
use crate::reading::diagnostic;

pub(crate) struct Match {
    game: Game,
    player: Option<Arc<Program>>,
    /// Runs on between the ticks in which something is due.
    clock: Tick,
    /// Each actor's last move, with Lambda-Man's first.
    moves: Vec<Move>,
    /// What the page has been given.
    shown_map: Option<Map>,
    shown_failures: usize,
    wall_clock: fn() -> Duration,
}

/// A move takes no time, but the page spreads it over the ticks until the next.
struct Move {
    from: Position,
    to: Position,
    tick: Tick,
    next_tick: Tick,
}

fn actors(board: &Board) -> impl Iterator<Item = &Actor> {
    std::iter::once(&board.lambda_man).chain(&board.ghosts)
}

impl Match {
    pub(super) fn new(game: Game, player: Option<Arc<Program>>, wall_clock: fn() -> Duration) -> Self {
        let at_rest =
            |it: &Actor| Move { from: it.position, to: it.position, tick: 0, next_tick: it.next_move };
        let moves = actors(game.board()).map(at_rest).collect();
        Self { game, player, clock: 0, moves, shown_map: None, shown_failures: 0, wall_clock }
    }

    pub(crate) fn steer(&mut self, direction: i32) {
        if let Some(direction) = Direction::numbered(direction) {
            self.game.steer(direction);
        }
    }

    /// Plays towards the tick `until`, or without one through Lambda-Man's next move.
    pub(crate) fn play(&mut self, until: Option<Tick>) -> Scene {
        let (start, mut printed) = ((self.wall_clock)(), self.game.log.take_printed());
        let goal = until.unwrap_or(self.game.board().lambda_man.next_move);
        while self.game.board().outcome.is_none() {
            if self.game.board().next_tick() > goal {
                self.clock = self.clock.max(goal);
                break;
            }
            self.advance();
            printed += &self.game.log.take_printed();
            if until.is_some()
                && (printed.len() > Player::MOST_OUTPUT as usize
                    || (self.wall_clock)() - start > Player::LONGEST_CALL)
            {
                break;
            }
        }
        self.scene(printed)
    }

    fn advance(&mut self) {
        self.game.advance();
        self.clock = self.game.board().tick;
        for (last, actor) in self.moves.iter_mut().zip(actors(self.game.board())) {
            let (to, next_tick) = (actor.position, actor.next_move);
            if to != last.to || next_tick != last.next_tick {
                // Being sent home is a jump.
                let is_step = last.to.x.abs_diff(to.x) + last.to.y.abs_diff(to.y) == 1;
                *last = Move { from: if is_step { last.to } else { to }, to, tick: self.clock, next_tick };
            }
        }
    }

    fn scene(&mut self, printed: String) -> Scene {
        let failures = self.new_failures();
        let board = self.game.board();
        let map = (self.shown_map.as_ref() != Some(&board.map))
            .then(|| self.shown_map.insert(board.map.clone()).to_string());
        let sprites = actors(board).zip(&self.moves).map(|(actor, last)| protocol::Actor {
            from: [last.from.x, last.from.y],
            to: [last.to.x, last.to.y],
            progress: f64::from(self.clock - last.tick) / f64::from(last.next_tick - last.tick),
            direction: actor.direction as u8,
            is_eaten: board.vitality(actor) == Vitality::Invisible,
        });
        let mut ghosts: Vec<_> = sprites.collect();
        Scene {
            // The contest counts the tick in which a game ends as well.
            ticks: self.clock + u32::from(board.outcome.is_some()),
            score: board.score,
            lives: board.lives,
            pills: board.pills,
            fright_left: board.fright_end.map_or(0, |end| end - self.clock),
            has_fruit: board.fruit_end.is_some(),
            outcome: board.outcome.map(Outcome::name),
            map,
            lambda_man: ghosts.remove(0),
            ghosts,
            printed,
            failures,
            failed_calls: self.game.log.failure_count(),
        }
    }

    fn new_failures(&mut self) -> Vec<Diagnostic> {
        let all = self.game.log.failures();
        let new = &all[std::mem::replace(&mut self.shown_failures, all.len())..];
        let explained = new.iter().filter_map(|(tick, fault)| {
            let player = self.player.as_ref()?;
            let note = match tick {
                0 => "`main` failed, so Lambda-Man gets no moves from his program".to_owned(),
                tick => format!("first in tick {tick}; Lambda-Man keeps his direction"),
            };
            Some(diagnostic(&fault.diagnostic(player).with_note(note), &player.sources, 0))
        });
        explained.collect()
    }
}
