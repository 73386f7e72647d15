//! Compiled players in real games.

use std::sync::Arc;

use asmlab_core::{AssembleOptions, MemoryLoader, RawFile, Sources, Target};
use asmlab_lambdaman::GHC;
use asmlab_lambdaman::game::{Direction, Game, Log, Map, Maze, Outcome};

use crate::support::compiled;

const NEAREST: &str = include_str!("../../../../../examples/lambdaman/nearest.lisp");

fn map(rows: &[&str]) -> Map {
    Map::read(&RawFile::new("map.txt", rows.join("\n")), &mut Sources::default()).unwrap()
}

fn game(player: &str, map: &Map, ghost: &str) -> Game {
    let files = [RawFile::new("ghost.ghc", ghost)];
    let ghost = GHC.assemble(&files, &MemoryLoader::default(), &AssembleOptions::default()).program;
    Game::new(map, Some(Arc::new(compiled(player))), &[&ghost], Log::with_printing())
}

#[test]
fn the_world_and_the_ghosts_programs_have_the_librarys_types() {
    let player = "(define (main world programs)
        (print world)
        (print programs)
        (let ((moves (ref 0)))
          (pair () (lambda (state world)
                     (update-ref! moves (lambda (n) (+ n 1)))
                     (print (pair (deref moves) (man-position (world-man world))))
                     (pair state Right)))))";
    let map = map(&["########", "#\\ .o%=#", "########"]);
    let mut game = game(player, &map, "mov a, [b]\njeq 0, [7], 9\nint 3\nhlt");
    assert_eq!(game.finish(), Outcome::Win);
    let walls = format!("(list{})", " Wall".repeat(8));
    let expected = [
        &format!(
            "(World (list {walls} (list Wall ManStart Empty Pill PowerPill Fruit GhostStart Wall) {walls}) \
             (Man 0 (pair 1 1) Down 3 0) (list (Ghost Normal (pair 6 1) Down)) 0)"
        ),
        "(list (list (Mov (Register 0) (Indirect 1) ()) (Jeq 0 (Address 7) (Constant 9) ()) (Interrupt 3 ()) (Hlt ())))",
        "(tuple 1 1 1)",
        "(tuple 2 2 1)",
    ];
    let printed = game.log.take_printed();
    assert_eq!(Vec::from_iter(printed.lines().map(|line| line.split_once(": ").unwrap().1)), expected);
}

#[test]
fn nearest_takes_the_shorter_of_two_paths() {
    // From the start both corridors end at the junction beside the pill. Up is tried first, and is longer.
    let rows = ["#########", "#     ###", "# ### ###", "# ### ###", "#\\     .#", "#%#######", "#########"];
    let mut game = game(NEAREST, &map(&rows), "hlt");
    game.advance();
    assert_eq!(game.board().lambda_man.direction, Direction::Right);
    assert_eq!((game.finish(), game.board().tick), (Outcome::Win, 6 * 127));
}

#[test]
fn nearest_clears_generated_mazes() {
    for seed in 0..3 {
        let maze = Maze { width: 15, height: 13, ghosts: 0, power_pills: 2, loops: 50, seed };
        let mut game = game(NEAREST, &maze.generate().unwrap(), "hlt");
        assert_eq!((game.finish(), game.log.failure_count()), (Outcome::Win, 0));
    }
}
