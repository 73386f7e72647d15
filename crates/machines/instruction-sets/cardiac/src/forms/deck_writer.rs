//! Writing decks that load themselves.

use asmlab_core::{Address, Program};

use super::deck::{BOOTSTRAP, LAST_LOADER_CELL, second_stage};
use crate::isa::{Operation, RETURN_CELL, Word};
use crate::load::instructions;
use crate::{Contents, decimal};

/// The error is a cause, for a message.
pub(super) fn write(program: &Program, start: Address) -> Result<String, String> {
    let contents = Contents::of(program);
    if contents.cells.get(&RETURN_CELL).is_some_and(|&word| word != Operation::Jmp.on(0)) {
        return Err("a deck cannot load cell 99, because the loader's own jumps overwrite it".to_owned());
    }
    let mut cards = BOOTSTRAP.to_vec();
    let mut load = |address, word| cards.extend([Operation::Inp.on(address), word]);
    contents.cells.range(LAST_LOADER_CELL + 1..RETURN_CELL).for_each(|(&cell, &word)| load(cell, word));

    let loader_cells = [1, LAST_LOADER_CELL];
    let is_in_the_way =
        start <= LAST_LOADER_CELL || loader_cells.iter().any(|cell| contents.cells.contains_key(cell));
    // A blank cell reads as 000, but one that the loader has used does not.
    let is_worth_clearing = loader_cells.iter().any(|&cell| is_operand(program, cell));
    match room_for_second_stage(program).filter(|_| is_in_the_way || is_worth_clearing) {
        Some(stage) => {
            (stage..).zip(second_stage(start)).for_each(|(address, word)| load(address, word));
            load(LAST_LOADER_CELL, Operation::Jmp.on(stage));
            cards.extend(loader_cells.map(|cell| contents.cells.get(&cell).copied().unwrap_or(0)));
        }
        None if is_in_the_way => {
            return Err(
                "the program uses cells 01 and 02, where a deck's loader runs, and has no three free \
                 cells in a row from which to fill them last: move those cells, or write a listing"
                    .to_owned(),
            );
        }
        None => load(LAST_LOADER_CELL, Operation::Jmp.on(start)),
    }

    let line = |card: Option<Word>| decimal::card_text(card) + "\n";
    Ok(cards.into_iter().map(Some).chain(contents.input().iter().copied()).map(line).collect())
}

/// The highest three cells in a row that the program neither lists nor names.
fn room_for_second_stage(program: &Program) -> Option<Address> {
    let is_free = |cell| program.placed_at(cell).is_none() && !is_operand(program, cell);
    (LAST_LOADER_CELL + 1..RETURN_CELL - 2).rev().find(|&first| (first..first + 3).all(is_free))
}

fn is_operand(program: &Program, cell: Address) -> bool {
    instructions(program).any(|(operation, operand)| operand == cell && operation != Operation::Sft)
}
