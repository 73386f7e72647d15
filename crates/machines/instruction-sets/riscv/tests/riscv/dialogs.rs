//! The dialog calls, which use the console.

use asmlab_core::{Budget, Wanted};
use asmlab_session::{Ending, Progress};

use crate::support::{Setup, assemble, program, run, run_with_input};

const BUFFER: u32 = 0x1001_0000;

/// Makes a call with the text `Well?` in `a0`, after `setup`.
fn dialog(number: u32, setup: &str) -> String {
    format!(
        ".data\nbuffer: .byte '.':8\ntext: .asciz \"Well?\"\n.text\nla a0, text\n{setup}\nli a7, {number}\necall"
    )
}

#[test]
fn confirm_gives_yes_no_or_cancel() {
    for (input, answer) in [("y\n", 0), (" YES \n", 0), ("n\n", 1), ("c\n", 2), ("", 2)] {
        assert_eq!(run_with_input(&dialog(50, ""), input).registers(["a0"]), [answer], "{input:?}");
    }
}

#[test]
fn asking_for_an_integer_gives_a_value_and_a_status() {
    for (input, value, status) in [("-7\n", -7, 0), ("x\n", 0, -1), ("", 0, -2), ("\n", 0, -3)] {
        let run = run_with_input(&dialog(51, ""), input);
        assert_eq!(run.registers(["a0", "a1"]), [value as u32, status as u32], "{input:?}");
        assert_eq!(run.output, "Well?\n");
    }
}

#[test]
fn asking_for_a_float_or_a_double_fills_fa0() {
    for (ask, print) in [(52, 2), (53, 3)] {
        let source = format!("{}\nli a7, {print}\necall", dialog(ask, "li a1, 9"));
        let run = run_with_input(&source, "2.5\n");
        assert_eq!((run.output.as_str(), run.registers(["a1"])), ("Well?\n2.5", [0]));
        assert_eq!(run_with_input(&source, "x\n").registers(["a1"]), [-1_i32 as u32]);
    }
}

#[test]
fn asking_for_a_string_stays_within_the_buffer() {
    for (input, stored, status) in [
        ("ab\n", b"ab\n\0.", 0),
        ("abc\n", b"abc\0.", 0),
        ("abcd\n", b"abc\0.", -4),
        ("\n", b".....", -3),
        ("", b".....", -2),
    ] {
        let run = run_with_input(&dialog(54, "la a1, buffer\nli a2, 4"), input);
        assert_eq!(run.bytes(BUFFER, 5), stored, "{input:?}");
        assert_eq!(run.registers(["a1"]), [status as u32], "{input:?}");
    }
}

#[test]
fn a_message_is_printed_with_its_value() {
    for (number, setup, value) in [
        (55, "li a1, 1", ""),
        (56, "li a1, -3", "-3"),
        (58, "li t0, 4\nfcvt.d.w fa0, t0", "4.0"),
        (59, "la a1, text", "Well?"),
        (60, "li t0, 5\nfcvt.s.w fa1, t0", "5.0"),
    ] {
        assert_eq!(run(&dialog(number, setup)).output, format!("Well?{value}\n"));
    }
}

#[test]
fn a_question_is_asked_once_however_long_the_answer_takes() {
    let mut session = Setup::default().start(program(assemble(&dialog(51, ""))));
    for typed in ["4", "2", "\n"] {
        assert_eq!(session.advance(Budget::steps(100)), Progress::Waiting(Wanted::Line));
        session.host.feed(typed.as_bytes());
    }
    assert_eq!(session.finished(), (Ending::Halt, b"Well?\n".to_vec()));
}
