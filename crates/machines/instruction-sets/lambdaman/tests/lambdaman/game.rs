use asmlab_lambdaman::GHC;
use asmlab_lambdaman::game::{Direction, Game, Log, Outcome};

use crate::support::{GCC, program, read_map};

fn game(map: &str, player: Option<&str>, ghosts: &[&str]) -> Game {
    let ghosts: Vec<_> = ghosts.iter().map(|source| program(&GHC, source)).collect();
    let ghosts: Vec<_> = ghosts.iter().map(AsRef::as_ref).collect();
    Game::new(&read_map(map).unwrap(), player.map(|it| program(&GCC, it)), &ghosts, Log::with_printing())
}

#[test]
fn a_failed_step_is_undone_even_across_collections() {
    // Each step prints a counter, replaces it, and makes 200,000 pairs. Those that find it odd then fail.
    let player = "LDC 0 LDC 0 CONS LDF main AP 1 RTN
        main: LDC 0 LDF step CONS RTN
        step: LD 1 0 DBUG  LD 1 0 CAR LDC 1 ADD LDC 7 CONS ST 1 0  LDC 200000 ST 0 1
        churn: LD 0 1 LD 0 1 CONS CAR LDC 1 SUB ST 0 1 LD 0 1 TSEL churn end
        end: LD 1 0 CAR LD 1 0 CDR CONS ST 1 0  LD 1 0 CAR LDC 2 CEQ TSEL fail go
        fail: LDC 1 CAR
        go: LDC 0 LDC 1 CONS RTN";
    let mut game = game("########\n#\\%   .#\n########", Some(player), &[]);
    assert_eq!(game.finish(), Outcome::Win);
    let expected = format!("trace lambdaman: (0, 0)\n{}", "trace lambdaman: (1, 7)\n".repeat(4));
    assert_eq!(game.log.take_printed(), expected);
    assert_eq!((game.log.failure_count(), game.log.failures().len(), game.log.failures()[0].0), (4, 1, 254));
}

#[test]
fn main_gets_each_ghosts_program_and_an_empty_file_is_dropped() {
    let mut game = game("\\%===", Some("LD 0 1 DBUG"), &["", "jlt 7,[b],pc", "; none"]);
    let jump = "((10, (7, ((1, 1), ((0, 8), 0)))), 0)";
    assert_eq!(game.log.take_printed(), format!("trace lambdaman: ({jump}, (0, ({jump}, 0)))\n"));
    assert_eq!(game.finish(), Outcome::Win, "a map with no walls is still played");
}

#[test]
fn a_person_turns_at_the_first_opening() {
    let mut game = game("#####\n#\\ %#\n###.#\n#####", None, &[]);
    game.steer(Direction::Right);
    game.advance();
    game.steer(Direction::Down);
    assert_eq!((game.finish(), game.board().tick, game.board().score), (Outcome::Win, 3 * 127, 40));
}

#[test]
fn the_score_wraps_as_on_the_contests_simulator() {
    let row = format!("#%.#{}o\\        #", "=".repeat(30));
    let wall = "#".repeat(row.len());
    let left = "LDC 0 LDF 4 CONS RTN LDC 0 LDC 3 CONS RTN";
    let mut game = game(&format!("{wall}\n{row}\n{wall}"), Some(left), &["hlt"]);
    assert_eq!((game.finish(), game.board().tick, game.board().score), (Outcome::Lose, 2838, -150));
}
