//! What the instructions do.

use asmlab_cardiac::Cardiac;
use asmlab_core::{Machine, Target};
use asmlab_session::Ending;

use crate::support::{finish, problems, program, run, session};

const ECHO: &str = "10 050|11 550|12 810";

#[test]
fn the_accumulator_has_four_digits_and_a_store_keeps_three() {
    let ran = run("05 999|10 105|11 205|12 650|13 550|14 900", "");
    assert_eq!((ran.cards.as_str(), ran.accumulator()), ("998", 1998));
    assert!(ran.warnings.is_empty());
    for (operation, expected) in [("205", 989), ("705", -989)] {
        let steps: String = (10..21).map(|cell| format!("{cell} {operation}|")).collect();
        assert_eq!(run(&format!("05 999|{steps}21 900"), "").accumulator(), expected);
    }
}

#[test]
fn a_shift_loses_what_passes_the_fourth_digit_and_keeps_the_sign() {
    for (value, shift, expected) in
        [(876, 422, 76), (876, 411, 876), (876, 410, 8760), (999, 490, 0), (999, 409, 0), (-123, 401, -12)]
    {
        let ran = run(&format!("05 {value}|10 105|11 {shift}|12 900"), "");
        assert_eq!(ran.accumulator(), expected, "{value} under {shift}");
        assert_eq!(ran.warnings.len(), usize::from(value < 0));
    }
}

#[test]
fn there_is_no_minus_zero_and_a_test_leaves_cell_99_alone() {
    assert_eq!(run("05 -5|10 105|11 401|12 315|13 650|14 550|15 900", "").cards, "000");
    assert_eq!(run("05 -5|10 105|11 313|12 500|13 599|14 900", "").cards, "800");
}

#[test]
fn cell_00_always_holds_one() {
    let source = "@start 10|10 000|11 100|12 200|13 600|14 500|15 050|16 550|17 900";
    let ran = run(source, "7|8");
    assert_eq!((ran.cards.as_str(), ran.warnings.len()), ("001 008", 0));
    assert_eq!(problems(source), ["5 Warning: `600` stores nothing"]);
}

#[test]
fn cell_99_keeps_its_eight() {
    assert_eq!(run("10 820|20 599|21 099|22 599|23 100|24 699|25 599|26 900", "-345").cards, "811 845 801");
}

#[test]
fn the_counter_wraps_from_99_to_00() {
    assert_eq!(run("02 900|98 500|@start 98", "599").cards, "001 800");
}

#[test]
fn a_jump_to_99_is_no_return() {
    let source = "10 820|11 900|20 899|21 500|22 900";
    assert_eq!(run(source, "").cards, "001");
    assert_eq!(problems(source), ["3 Warning: `899` does not return from a subroutine"]);
    assert_eq!(run("10 012|11 100|12|13 900", "899").warnings, ["`899` does not return from a subroutine"]);
    assert_eq!(problems("05 899|06 600|10 505|11 506|12 900"), [""; 0]);
}

#[test]
fn a_word_copied_from_99_returns() {
    let ran = run("10 820|11 500|20 199|21 622|22 Reserve for JMP", "");
    assert_eq!(ran.cards, "001");
    assert_eq!(ran.fault(), "cell 12 is blank, so there is no instruction to execute");
}

#[test]
fn a_halt_keeps_everything_for_a_resumed_run() {
    let mut ran = run("10 100|11 920|20 200|21 650|22 550|23 900|@start 10", "");
    assert_eq!((&ran.ending, ran.session.machine.pc(), ran.shortage()), (&Ending::Halt, 20, None));
    ran.session.resume().unwrap();
    assert_eq!(finish(ran.session).cards, "002");
}

#[test]
fn cards_are_read_loosely_and_printed_with_three_digits() {
    let mut ran = run(ECHO, "\u{feff}7|007\r| +007\t|-1|-0|-45");
    assert_eq!((ran.cards.as_str(), ran.shortage()), ("007 007 007 -001 000 -045", Some("no-card")));
    ran.session.resumes = true;
    assert_eq!(finish(ran.session).shortage(), Some("no-card"));
}

#[test]
fn a_blank_card_stops_the_machine_and_is_used_up() {
    let mut ran = run(ECHO, "1||2");
    assert_eq!((ran.cards.as_str(), ran.shortage()), ("001", Some("blank-card")));
    ran.session.machine.set_register("pc", 10).unwrap();
    assert_eq!(finish(ran.session).cards, "002");
}

#[test]
fn a_bad_card_is_a_fault() {
    for (card, cause) in
        [("1000", "more than three digits"), ("x", "not a number"), ("1 2", "not one number")]
    {
        assert!(run(ECHO, card).fault().ends_with(cause), "{card}");
    }
}

#[test]
fn blank_reads_and_negative_words_are_warned_of_once() {
    let ran = run("10 051|11 550|12 -900|13 810", "1|2|3");
    assert_eq!(ran.cards, "000 000 000");
    assert_eq!(
        ran.warnings,
        ["cell 50 is read while it is still blank", "cell 12 holds -900, which is no instruction"]
    );
}

#[test]
fn tools_can_read_and_write_cells_and_registers() {
    let mut machine = session(program("10 900"), "").machine;
    let is_blank = |machine: &dyn Machine| machine.abilities().inspect.unwrap().is_blank(50);
    assert!(is_blank(&*machine) && machine.set_cell(50, -123).is_some() && !is_blank(&*machine));
    assert_eq!([50, 51, 99, 100].map(|cell| machine.cell(cell)), [Some(-123), Some(0), Some(800), None]);
    assert_eq!([(50, 1000), (100, 1), (0, 5)].map(|(cell, word)| machine.set_cell(cell, word)), [None; 3]);
    for bits in [(-9999_i64).cast_unsigned(), (-9999_i16).cast_unsigned().into()] {
        machine.set_register("acc", bits).unwrap();
        assert_eq!(machine.registers()[0].signed(), -9999);
    }
    assert_eq!((machine.set_register("acc", 10_000), machine.set_register("pc", 100)), (None, None));
    for (digit, mnemonic) in (0..).zip("INP CLA ADD TAC SFT OUT STO SUB JMP HRS".split(' ')) {
        machine.set_cell(20, digit * 100 + 7);
        assert_eq!(
            Cardiac.disassemble(&machine.code_at(20), 20).text_with(|_| None),
            format!("{mnemonic} 07")
        );
    }
}
