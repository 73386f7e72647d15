//! What the assembler says about mistakes.

use insta::assert_snapshot;

use crate::support::{assemble, assert_mentions, error_places, link, messages};

/// Each source has one mistake, on its last line.
#[track_caller]
fn assert_explained(cases: &[(&str, &[&str])]) {
    for (source, parts) in cases {
        let assembly = assemble(source);
        let message = messages(&assembly);
        assert_eq!(error_places(&assembly), [format!("main.s:{}", source.lines().count())], "{message}");
        assert_mentions(&message, parts);
    }
}

#[test]
fn typos_get_the_name_that_was_meant() {
    assert_explained(&[
        ("adii t0, t0, 1", &["did you mean `addi`"]),
        ("ecal", &["`ecall`"]),
        ("add t0, zeor, t1", &["`zero`"]),
        ("fadd.s fa0, fa1, faa2", &["`fa2`"]),
        ("finish: nop\nj finsih", &["`finish`"]),
        ("Loop: nop\nj loop", &["`Loop`"]),
        (".macro greet\nnop\n.end_macro\ngreeet", &["`greet`"]),
        ("again addi t0, t0, 1", &["`again:`"]),
    ]);
}

#[test]
fn mips_habits_get_the_risc_v_spelling() {
    assert_explained(&[
        ("syscall", &["`ecall`", "a7"]),
        ("move t0, t1", &["`mv`"]),
        ("addiu t0, t0, 1", &["MIPS", "`addi`"]),
        ("li $t0, 1", &["MIPS", "write `t0`"]),
        ("lw t0, 0($sp)", &["MIPS", "write `sp`"]),
        ("subi t0, t0, 1", &["negative"]),
    ]);
}

#[test]
fn what_the_machine_lacks_is_named() {
    assert_explained(&[
        ("addw t0, t1, t2", &["RV64", "-m riscv64"]),
        ("c.addi t0, 32", &["`c.addi`", "from -32 to 31"]),
        ("c.lw t0, 0(a0)", &["registers 8 to 15", "a multiple of 4 from 0 to 124"]),
        ("c.lwsp a0, 0(a1)", &["`sp`"]),
        ("amoadd.w t0, t1, 4(t2)", &["out of range"]),
        ("sret", &["supervisor"]),
        ("call printf", &["C library"]),
    ]);
}

#[test]
fn wrong_operands_get_the_right_form() {
    assert_explained(&[
        ("mv t0, 5", &["`li`"]),
        ("li t0, t1", &["`mv`"]),
        ("lw t0, t1", &["`0(t1)`"]),
        ("addi t0, t1, t2", &["`add` takes a register"]),
        ("x: beq t0, 5, x", &["two registers"]),
        ("add t0, t1, ft0", &["an integer register", "the float register `ft0`"]),
        ("add t0, t1", &["3 operands, not 2"]),
    ]);
}

#[test]
fn immediates_are_taken_up_to_their_limits_and_no_further() {
    for (statement, least, most) in [
        ("addi t0, t0, N", -2048, 2047),
        ("sltiu t0, t0, N", -2048, 2047),
        ("slli t0, t0, N", 0, 31),
        ("sw t0, N(sp)", -2048, 2047),
        ("jalr ra, t0, N", -2048, 2047),
    ] {
        let with = |number: i32| messages(&assemble(&statement.replace('N', &number.to_string())));
        assert_eq!([with(least), with(most)], ["", ""]);
        for number in [least - 1, most + 1] {
            assert_mentions(
                &with(number),
                &[&format!("{number} is out of range"), &format!("{least} to {most}")],
            );
        }
    }
    assert_eq!(messages(&assemble("lui t0, 0xfffff\nandi t0, t0, 0xffffffff")), "");
    assert_explained(&[
        ("lui t0, 0x100000", &["1048576 is out of range"]),
        ("andi t0, t0, 0xfff", &["sign-extended", "write -1"]),
        ("li t0, 0x100000000", &["32 bits", "-m riscv64"]),
    ]);
}

#[test]
fn a_branch_reaches_4_kib_back() {
    let over = |words| format!("back:\n{}beqz t0, back", "nop\n".repeat(words));
    assert_eq!(messages(&assemble(&over(1024))), "");
    assert_explained(&[(&over(1025), &["-4100 bytes away", "opposite condition"])]);
}

#[test]
fn every_mistake_is_reported_once_and_in_order() {
    let assembly = assemble(
        "main:
    j nowhere
    addi t0, t0, 5000
    nop
    ad t0, t1, t2
main:
    .data
    .asciz \"open",
    );
    assert_eq!(error_places(&assembly), ["main.s:2", "main.s:3", "main.s:5", "main.s:6", "main.s:8"]);
    assert_snapshot!(messages(&assembly));
}

#[test]
fn a_mistake_in_a_macro_shows_every_call_that_led_to_it() {
    let macros =
        ".macro bump(%by)\n    addi t0, t0, %by\n.end_macro\n.macro leap\n    bump(4096)\n.end_macro";
    let assembly = link(&[("main.s", ".include \"macros.s\"\nbump(1)\nleap")], &[("macros.s", macros)]);
    assert_snapshot!(messages(&assembly));
}

#[test]
fn a_mistake_in_an_included_file_shows_every_include_that_led_to_it() {
    let includable = [("outer.s", "nop\n.include \"inner.s\""), ("inner.s", "nop\nnop\nmove t0, t1")];
    let assembly = link(&[("main.s", ".include \"outer.s\"")], &includable);
    assert_eq!(error_places(&assembly), ["inner.s:3"]);
    assert_snapshot!(messages(&assembly));
}

#[test]
fn names_that_lead_nowhere_are_errors() {
    assert_explained(&[
        (".include \"absent.s\"", &["absent.s", "no such file"]),
        ("nop\n.globl absent", &["`absent`"]),
        (".data\n.word absent", &["`absent`"]),
        (".eqv SIZE 1\n.eqv SIZE 2", &["`SIZE`"]),
        (".macro spin\ninside: nop\n.end_macro\nspin\nj inside", &["`inside`"]),
    ]);
}

#[test]
fn nothing_follows_a_conditions_else() {
    for branch in [".else", ".elseif 1"] {
        let assembly = assemble(&format!(".if 0\n.else\nnop\n{branch}\nnop\n.endif"));
        assert_eq!(error_places(&assembly), ["main.s:4"]);
        assert_mentions(&messages(&assembly), &["has had its `else`"]);
    }
}
