//! Programs made of several files.

use insta::assert_snapshot;

use crate::support::{Run, Setup, error_places, link, messages, program};

fn run_files(first: &str, second: &str) -> Run {
    Setup::default().run_program(program(link(&[("a.s", first), ("b.s", second)], &[])))
}

#[test]
fn global_code_and_data_are_seen_in_both_directions() {
    let run = run_files(
        ".globl mine\n.data\nmine: .word 40\n.text\njal sum\nla s0, theirs\nli a7, 10\necall",
        ".globl sum, theirs\n.data\ntheirs: .word 2\n.text\nsum: lw s1, mine\nlw t0, theirs\nadd s1, s1, t0\nret",
    );
    assert_eq!(run.registers(["s0", "s1"]), [0x1001_0004, 42]);
}

#[test]
fn each_file_has_its_own_private_labels() {
    let run = run_files(
        ".data\nvalue: .word 1\n.text\nlw s0, value\nj other",
        ".globl other\n.data\nvalue: .word 2\n.text\nother: lw s1, value",
    );
    assert_eq!(run.registers(["s0", "s1"]), [1, 2]);
}

#[test]
fn a_private_label_hides_a_global_one() {
    let run = run_files(".data\nvalue: .word 1\n.text\nlw s0, value", ".globl value\n.data\nvalue: .word 2");
    assert_eq!(run.registers(["s0"]), [1]);
}

#[test]
fn each_file_starts_in_the_text_section() {
    let run = run_files("li s0, 1\n.data\n.word 0", "li s1, 2");
    assert_eq!(run.registers(["s0", "s1"]), [1, 2]);
}

#[test]
fn an_extern_declared_in_both_files_is_one_variable() {
    let run = run_files(".extern shared 4\nla s0, shared", ".extern shared 4\nla s1, shared");
    assert_eq!(run.registers(["s0", "s1"]), [0x1000_0000; 2]);
}

#[test]
fn using_another_file_s_private_label_points_to_globl() {
    let assembly = link(&[("a.s", "jal helper"), ("b.s", "nop\nhelper: ret")], &[]);
    assert_eq!(error_places(&assembly), ["a.s:1"]);
    assert_snapshot!(messages(&assembly));
}

#[test]
fn a_global_defined_twice_shows_both_places() {
    let assembly = link(&[("a.s", ".globl twin\ntwin: nop"), ("b.s", ".globl twin\ntwin: ret")], &[]);
    assert_snapshot!(messages(&assembly));
}

#[test]
fn macros_and_eqv_stay_in_their_file() {
    let first = ".eqv SIZE 4\n.macro idle\nnop\n.end_macro";
    let assembly = link(&[("a.s", first), ("b.s", "li t0, SIZE\nidle")], &[]);
    assert_eq!(error_places(&assembly), ["b.s:1", "b.s:2"]);
}
