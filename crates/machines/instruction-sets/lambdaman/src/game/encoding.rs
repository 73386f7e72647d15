//! The world and the ghosts' programs as the GCC's values.

use super::{Actor, Board, Map, Position, Tick};
use crate::gcc::{Heap, Value};
use crate::ghc::{Instruction, Opcode};

fn number(number: usize) -> Value {
    Value::integer(number as i32)
}

/// One row of the map.
pub(super) fn row(heap: &mut Heap, map: &Map, y: usize) -> Value {
    let squares = &map.squares[y * map.width..][..map.width];
    heap.chain(squares.iter().map(|&square| number(square as usize)), Value::NIL)
}

pub(super) fn rows(heap: &mut Heap, map: &Map) -> Vec<Value> {
    (0..map.height()).map(|y| row(heap, map, y)).collect()
}

/// The world, around the rows of its map.
pub(super) fn world(heap: &mut Heap, board: &Board, rows: &[Value]) -> Value {
    let countdown = |end: Option<Tick>| number(end.map_or(0, |end| end - board.tick) as usize);
    let place = |heap: &mut Heap, Position { x, y }| heap.pair(number(x), number(y));
    let mut ghost = |ghost: &Actor| {
        let fields = [number(board.vitality(ghost) as usize), place(heap, ghost.position)];
        heap.chain(fields.into_iter(), number(ghost.direction as usize))
    };
    let ghosts: Vec<Value> = board.ghosts.iter().map(&mut ghost).collect();
    let Actor { position, direction, .. } = board.lambda_man;
    let fright = countdown(board.fright_end);
    let fields = [fright, place(heap, position), number(direction as usize), number(board.lives.into())];
    let man = heap.chain(fields.into_iter(), Value::integer(board.score));
    let parts = [heap.list(rows), man, heap.list(&ghosts)];
    heap.chain(parts.into_iter(), countdown(board.fruit_end))
}

/// The program of each of `ghosts`, who take `programs` in turn.
pub(super) fn ghost_programs(heap: &mut Heap, programs: &[Vec<Instruction>], ghosts: usize) -> Value {
    let mut program = |program: &Vec<Instruction>| {
        let instructions: Vec<Value> = program.iter().map(|it| instruction(heap, it)).collect();
        heap.list(&instructions)
    };
    let programs: Vec<Value> = programs.iter().map(&mut program).collect();
    heap.list(&programs.into_iter().cycle().take(ghosts).collect::<Vec<_>>())
}

fn instruction(heap: &mut Heap, instruction: &Instruction) -> Value {
    let starts_bare = matches!(instruction.opcode, Opcode::Jlt | Opcode::Jeq | Opcode::Jgt | Opcode::Int);
    let mut parts = vec![number(instruction.opcode as usize)];
    for (index, operand) in instruction.operands().iter().enumerate() {
        let [kind, value] = operand.encoding().map(|byte| number(byte.into()));
        parts.push(if index == 0 && starts_bare { value } else { heap.pair(kind, value) });
    }
    heap.list(&parts)
}

/// What a player's `main` gets outside a game: a small maze, whose ghost has no instructions.
pub(crate) fn practice_arguments(heap: &mut Heap) -> [Value; 2] {
    let board = Board::new(&Map::practice());
    let rows = rows(heap, &board.map);
    [world(heap, &board, &rows), ghost_programs(heap, &[Vec::new()], board.ghosts.len())]
}
