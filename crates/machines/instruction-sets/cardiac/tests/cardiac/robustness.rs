//! Seeded random programs and text.

use asmlab_cardiac::{Cardiac, Contents};
use asmlab_core::{Colour, OwnFormats, listing};
use asmlab_session::Ending;
use fastrand::Rng;

use crate::support::{cells, finish, load_as, program, session};

#[test]
fn every_form_holds_the_same_program() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let mut source = "50 900|".to_owned();
        for cell in (1..90).filter(|&cell| cell != 50) {
            if random.u8(..4) > 0 {
                source += &format!("{cell} {}|", random.i16(-50..999));
            }
        }
        let original = program(&source);
        let assembly = Cardiac.source(&original);
        for text in [assembly, Cardiac.write(&original, "listing").unwrap()] {
            let copy = program(&text);
            assert_eq!((cells(&copy), copy.entry), (cells(&original), original.entry), "{text}");
        }
        if let Ok(deck) = Cardiac.write(&original, "deck") {
            let mut delivered = cells(&program(&deck));
            // A deck may clear the loader's cells.
            delivered.retain(|(cell, word)| *word != 0 || Contents::of(&original).cells.contains_key(cell));
            assert_eq!(delivered, cells(&original), "{source}");
            let (direct, loaded) =
                (finish(session(original, "1|2|3")), finish(session(program(&deck), "1|2|3")));
            // A blank cell, and cell 99 before the first jump, are where the two differ.
            if direct.ending == Ending::Halt && direct.warnings.is_empty() && !source.contains("99|") {
                assert_eq!(direct.cards, loaded.cards, "{source}");
            }
        }
    }
}

#[test]
fn any_text_gives_a_program_or_errors_with_places() {
    let words: Vec<&str> =
        "002 800 001 10 99 00 -1 899 8-- 1O 99999999999999999999 CLA jmp SFT DATA BLANK ORG EQU \
        START GLOBAL INCLUDE x x: $ , + / ( ' \" ; é − @start ADDRESS CONTENTS \0"
            .split(' ')
            .collect();
    let mut random = Rng::with_seed(2);
    for _ in 0..20_000 {
        let mut text = if random.u8(..8) == 0 { "002\n800\n" } else { "" }.to_owned();
        for _ in 0..random.u8(..12) {
            text.extend([words[random.usize(..words.len())], [" ", "\t", "\n", "\r\n"][random.usize(..4)]]);
        }
        let assembly = load_as(if random.u8(..4) == 0 { "p.deck" } else { "p.cardiac" }, &text);
        for diagnostic in &assembly.diagnostics {
            assert!(diagnostic.render(&assembly.program.sources, Colour::Off).contains("--> p."), "{text:?}");
        }
        if !assembly.has_errors() {
            assert!(listing::listing(&Cardiac, &assembly.program).starts_with("p."));
            let again = load_as("p.cardiac", Cardiac.source(&assembly.program));
            assert_eq!(cells(&again.program), cells(&assembly.program), "{text:?}");
            for written in
                ["listing", "deck"].iter().flat_map(|format| Cardiac.write(&assembly.program, format))
            {
                assert!(written.ends_with('\n'), "{text:?}");
            }
            assert!(finish(session(assembly.program, "1|2")).session.machine.pc() < 100, "{text:?}");
        }
    }
}
