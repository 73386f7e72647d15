//! Listings as people save them, and the inference of their start.

use crate::support::{cells, load_as, problems, program};

#[test]
fn loose_text_is_read() {
    let source = b"\xef\xbb\xbfAddress\tContents\r\n\r\n  MAIN \xe9\r\n20 \t900\r\n5 -4 4 to go\r\n 19\t+105\r\n00 001";
    let assembly = load_as("P.CARDIAC", source);
    assert_eq!(assembly.diagnostics, []);
    assert_eq!(cells(&assembly.program), [(0, 1), (5, -4), (19, 105), (20, 900)]);
    assert_eq!(assembly.program.sources.line_of(assembly.program.placed_at(19).unwrap().span), 6);
}

#[test]
fn reserved_cells_are_listed_and_blank() {
    let source = "10 900|11 8--|12 8__|13 ---|14 Reserve for JMP|15";
    assert_eq!((cells(&program(source)), program(source).placed.len()), (vec![(10, 900)], 6));
    assert_eq!(problems(source), [""; 0]);
}

#[test]
fn tables_may_stand_side_by_side_under_their_own_heading() {
    let source = "ADDRESS CONTENTS ADDRESS CONTENTS|01 005 03 007|02 006|ADDRESS CONTENTS|10 900 20 500";
    assert_eq!(cells(&program(source)), [(1, 5), (2, 6), (3, 7), (10, 900)]);
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    assert_eq!(
        problems("10 100|1O 134|11 1234|10 200|12 1O4|13: 900|100 900|@start x"),
        [
            "2 Error: `1O` is not an address",
            "3 Error: `1234` has more than three digits",
            "4 Error: cell 10 is listed twice",
            "5 Error: `1O4` is not a number",
            "6 Error: `13:` is not an address",
            "7 Error: `100` is not an address",
            "8 Error: this names no cell",
        ]
    );
    assert_eq!(problems("10 900|00 002"), ["2 Error: cell 00 always holds 001, so it cannot hold 002"]);
    assert_eq!(problems("10 900|99 123"), ["2 Error: cell 99 always begins with 8, so it cannot hold 123"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    assert!((100..=101).contains(&problems(&"1O 134|".repeat(100_000)).len()));
}

#[test]
fn a_starter_file_has_no_program_yet() {
    for source in ["", "ADDRESS\tCONTENTS\tCOMMENTS|", "00 001|10"] {
        assert_eq!(problems(source), ["1 Error: there is no program yet"]);
    }
}

#[test]
fn only_the_six_column_form_has_labels() {
    let labelled = program("04 009 n DATA 009|10 104 again CLA n|11 504 OUT n Print it|12 900 HRS 00");
    assert_eq!(
        (labelled.symbol("n"), labelled.symbol("again"), labelled.symbols.len()),
        (Some(4), Some(10), 2)
    );
    assert!(program("10 100 One|11 200 Then add one|12 900 Stop").symbols.is_empty());
}

#[test]
fn the_start_is_inferred() {
    for (source, start) in [
        // Data lies apart, or runs straight into the code.
        ("01 005|10 101|11 900", 10),
        ("07 001|08 002|09 004|10 050|11 109|12 900", 10),
        // A variable that is only written.
        ("09 000|10 009|11 900", 10),
        // The subroutine comes first, and its exit lies just before the caller.
        ("10 199|11 613|12 500|13 8--|14 810|15 900", 14),
        // Every cell of a loop reaches all the others.
        ("30 050|31 550|32 830", 30),
    ] {
        assert_eq!(program(source).entry, start, "{source}");
        assert!(program(source).start_note.unwrap().contains(&format!("cell {start}")));
    }
    let stated = program("10 500|11 900|; @start 11");
    assert_eq!((stated.entry, stated.start_note), (11, None));
}
