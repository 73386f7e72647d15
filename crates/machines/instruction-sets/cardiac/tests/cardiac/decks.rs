//! Reading and writing decks.

use asmlab_cardiac::Cardiac;
use asmlab_core::{AssembleOptions, MemoryLoader, OwnFormats, RawFile, Target};

use crate::support::{cells, finish, problems, program, run, session};

const ECHO: &str = "002|800|010|050|011|550|012|810";

#[test]
fn a_deck_loads_itself_and_its_own_input_comes_first() {
    let ran = run(&format!("{ECHO}|002|810 ; start|; input|5|||"), "6");
    assert_eq!((ran.cards.as_str(), ran.shortage()), ("005 006", Some("no-card")));
}

#[test]
fn input_may_be_in_a_second_file() {
    for first in [
        RawFile::new("p.deck", format!("{ECHO}|002|810").replace('|', "\n")),
        RawFile::new("p.cardiac", "10 050\n11 550\n12 810"),
    ] {
        let files = [first, RawFile::new("input.deck", "4\n5\n")];
        let assembly = Cardiac.assemble(&files, &MemoryLoader::default(), &AssembleOptions::default());
        assert_eq!(finish(session(assembly.program, "6")).cards, "004 005 006");
    }
}

#[test]
fn a_deck_without_a_jump_needs_the_operator() {
    for source in [format!("{ECHO}||5"), ECHO.to_owned()] {
        let mut deck = program(&source);
        assert!(deck.start_note.as_ref().unwrap().contains("--start 10"));
        deck.entry = 10;
        assert_eq!(finish(session(deck, "6")).cards, if source == ECHO { "006" } else { "005 006" });
    }
    assert_eq!(run(&format!("{ECHO}||5"), "").shortage(), Some("blank-card"));
}

#[test]
fn a_decks_blank_cells_are_zeros() {
    let ran = run("002|800|011|560|012|900|002|810|7", "");
    assert_eq!((ran.cards.as_str(), ran.warnings.len(), ran.shortage()), ("000", 0, None));
    assert!(ran.session.machine.abilities().cards.unwrap().cards_to_come().is_empty());
}

#[test]
fn a_bad_card_is_an_error_at_its_line() {
    assert_eq!(
        problems("002|800|1000|x"),
        ["3 Error: `1000` has more than three digits", "4 Error: `x` is not a number"]
    );
}

#[test]
fn the_loaders_own_cells_are_filled_last() {
    let listing = program("01 007|02 -008|10 501|11 502|12 050|13 550|14 900");
    let deck = Cardiac.write(&listing, "deck").unwrap();
    assert_eq!(run(&deck, "9").cards, "007 -008 009");
    assert_eq!(cells(&program(&deck)), cells(&listing));
    for (source, cards) in [("01 500|02 900", "001"), ("10 502|11 900", "000")] {
        assert_eq!(run(&Cardiac.write(&program(source), "deck").unwrap(), "").cards, cards);
    }
}

#[test]
fn a_program_that_no_deck_can_load_is_refused() {
    let full: String = (1..99).map(|cell| format!("{cell} 500|")).collect();
    assert!(Cardiac.write(&program(&full), "deck").unwrap_err().contains("no three free cells"));
    assert!(Cardiac.write(&program("10 900|99 810"), "deck").unwrap_err().contains("cell 99"));
}
