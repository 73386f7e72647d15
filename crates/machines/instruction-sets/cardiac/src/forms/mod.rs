//! The two forms in which cells are written as numbers.

pub(crate) mod deck;
mod deck_writer;
pub(crate) mod listing;
mod listing_writer;

use asmlab_core::{Address, Program};

use crate::Contents;
use crate::flow::Listed;
use crate::isa::CELLS;

/// A program as a `listing` or a `deck`. The error is a cause, for a message.
pub(crate) fn write(program: &Program, format: &str) -> Result<String, String> {
    check_start(program)?;
    let start =
        start_of(program).ok_or("the deck does not use the usual loader, so its cells are unknown")?;
    match format {
        "listing" => Ok(listing_writer::write(program, start)),
        "deck" => deck_writer::write(program, start),
        _ => Err(format!("cardiac has no format `{format}`")),
    }
}

/// The error is a cause, for a message.
pub(crate) fn check_start(program: &Program) -> Result<(), String> {
    if program.entry >= CELLS {
        return Err(format!("there is no cell {} to start at: cells go from 00 to 99", program.entry));
    }
    Ok(())
}

/// The program's own first instruction, which for a deck comes after the loader.
pub(crate) fn start_of(program: &Program) -> Option<Address> {
    if !Contents::of(program).loads_itself || program.entry != 0 {
        return Some(program.entry);
    }
    deck::Loading::of(&Contents::of(program).cards).start.or_else(|| Listed::of(program).likely_start())
}
