//! Symbolic assembly.

use asmlab_cardiac::Cardiac;
use asmlab_core::{Likeness, OwnFormats, Target};

use crate::support::{cells, problems, program, run};

const COUNTDOWN: &str = "\
limit   EQU 2
n       DATA limit + 1      ; Data comes first
start   cla N               // Any letter case
        SUB 00
        STO n
        TAC done
        JMP show
        JMP start
done:   halt
show
        CLA 99
        STO exit
        OUT n
exit:   BLANK";

#[test]
fn labels_name_cells_and_the_first_instruction_starts() {
    let assembled = program(COUNTDOWN);
    assert_eq!((assembled.symbol("n"), assembled.entry, assembled.symbol("exit")), (Some(3), 4, Some(14)));
    assert_eq!(assembled.sources.line_of(assembled.placed_at(7).unwrap().span), 6);
    assert_eq!(run(COUNTDOWN, "").cards, "002 001 000");
}

#[test]
fn operands_and_directives() {
    let assembled =
        program("START go|ORG 20|SFT 1, 3|SFT 02|go: JMP $+2|BLANK 2|data DATA -5, 100+go|CLA data|HRS go");
    let expected = [(20, 413), (21, 402), (22, 824), (25, -5), (26, 122), (27, 125), (28, 922)];
    assert_eq!((cells(&assembled), assembled.entry), (expected.to_vec(), 22));
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    assert_eq!(
        problems("CLA 100|DATA -1000|SFT 10, 0|JMP nowhere|  CLS 5|OUT 5 print it|STO|ORG 99|HRS|HRS|BLANK"),
        [
            "1 Error: a cell's address goes from 0 to 99, but this is 100",
            "2 Error: a word goes from -999 to 999, but this is -1000",
            "3 Error: a shift goes from 0 to 9, but this is 10",
            "4 Error: `nowhere` is not defined",
            "5 Error: there is no instruction `CLS`",
            "6 Error: expected the end of the line, found `print`",
            "7 Error: expected a number or a label, but the line ends",
            "10 Error: this does not fit in the memory section",
            "11 Error: these cells go past cell 99",
        ]
    );
}

#[test]
fn a_written_listing_keeps_the_labels_and_a_start_that_cannot_be_inferred() {
    let mut assembled = program(COUNTDOWN);
    assembled.entry = 10;
    let listing = program(&Cardiac.write(&assembled, "listing").unwrap());
    assert_eq!((cells(&listing), listing.entry, listing.symbol("show")), (cells(&assembled), 10, Some(11)));
}

#[test]
fn other_machines_sources_are_not_claimed() {
    assert!(Cardiac.recognise_source(COUNTDOWN) >= Likeness::Certain);
    for source in ["add a0, a0, a1\nsub a0, a0, a1", "add b\nout 1\njmp inp\ncall inp\nhalt", ""] {
        assert_eq!(Cardiac.recognise_source(source), Likeness::None, "{source}");
    }
}
