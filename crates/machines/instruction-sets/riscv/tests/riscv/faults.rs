//! What a run-time fault says: the line, the address, the values and the likely cause.

use insta::assert_snapshot;

use crate::support::{assert_mentions, run, run_with_input};

#[test]
fn returning_from_main() {
    assert_snapshot!(run("main:\n    li a0, 0\n    ret").fault());
}

#[test]
fn null_pointer() {
    assert_snapshot!(run("main:\n    nop\n    lw t0, 8(s1)").fault());
}

#[test]
fn misaligned_store() {
    assert_snapshot!(run(".data\narray: .space 8\n.text\nla t0, array\naddi t0, t0, 2\nsw t1, (t0)").fault());
}

#[test]
fn stack_overflow() {
    assert_snapshot!(run("deeper:\n    addi sp, sp, -16\n    sw ra, 0(sp)\n    jal deeper").fault());
}

#[test]
fn unknown_call_number() {
    assert_snapshot!(run("li a0, 3\nli a7, 99\necall").fault());
}

#[test]
fn a_word_where_an_integer_is_read() {
    assert_snapshot!(run_with_input("li a7, 5\necall", "twelve\n").fault());
}

#[test]
fn other_input_that_is_no_integer() {
    for (input, found) in [
        ("", "the input has ended"),
        ("\n", "an empty line"),
        ("1 2\n", "`1 2`"),
        ("0x10\n", "`0x10`"),
        ("2147483648\n", "`2147483648`"),
    ] {
        assert_mentions(&run_with_input("li a7, 5\necall", input).fault(), &["main.s:2:", found]);
    }
}

/// Each source faults on its last line.
#[track_caller]
fn assert_explained(cases: &[(&str, &[&str])]) {
    for (source, parts) in cases {
        let fault = run(source).fault();
        assert_mentions(&fault, &[&format!("main.s:{}:", source.lines().count())]);
        assert_mentions(&fault, parts);
    }
}

#[test]
fn each_bad_address_has_its_own_cause() {
    assert_explained(&[
        ("li t0, 42\nlb t1, (t0)", &["0x0000002a", "the number 42", "`la`"]),
        ("addi sp, sp, -2\nsw ra, (sp)", &["0x7fffeffa", "move sp in steps of 4"]),
        ("li sp, 0x80000000\nlw ra, (sp)", &["0x80000000", "more was popped"]),
        ("li t0, 0x103ffffc\nsw t1, (t0)\nsw t1, 4(t0)", &["0x10400000", "end of its array"]),
        ("li t0, 0x50000000\nlh t1, (t0)", &["2 bytes", "t0 is 0x50000000", "does not hold an address"]),
        ("li a0, 65\nli a7, 4\necall", &["a0 holds the number 65", "in system call 4"]),
    ]);
}

#[test]
fn a_bad_jump_is_blamed_on_the_jump() {
    assert_explained(&[
        ("li ra, 64\nret", &["returned to 0x00000040", "restore it"]),
        (".data\ntable: .word 0\n.text\nla t0, table\njr t0", &["0x10010000 (table)", "holds data"]),
        ("li t0, 0x400002\njr t0", &["0x00400002", "not a multiple of 4"]),
        ("uret", &["uepc is 0x00000000"]),
    ]);
}

#[test]
fn other_simulators_call_numbers_are_recognised() {
    assert_explained(&[("li a0, 10\necall", &["Venus", "a7"]), ("li a7, 13\necall", &["MARS", "1024"])]);
}

#[test]
fn a_fault_says_why_no_handler_ran() {
    assert_explained(&[
        ("csrsi ustatus, 1\nlw t0, (zero)", &["no code at utvec"]),
        ("x: la t0, x\ncsrw t0, utvec\nlw t0, (zero)", &["bit 0 of ustatus is clear"]),
    ]);
}

#[test]
fn a_fault_in_a_macro_shows_the_call_that_ran() {
    let source = ".macro follow\n    lw gp, (gp)\n.end_macro\nfollow\nfollow";
    assert_snapshot!(run(source).fault());
}
