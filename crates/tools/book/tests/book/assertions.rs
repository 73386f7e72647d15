//! What is checked while a block runs: its assertions, and its end.

use asmlab_book::Audience;

use crate::support::{assert_has, failures, fence, messages, read, sound};

#[test]
fn an_assertion_is_about_the_moment_at_its_place() {
    for (info, code, wrong) in [
        ("z80 execute", "ld bc,0ff00h|; ASSERT BC=0ff00h|inc c ; ASSERT C==1|halt", ""),
        (
            "z80 execute",
            "ld bc,258|; ASSERT BC=0202h|halt",
            "`ASSERT BC=0202h` at p.md:3 is false: the register holds 0x0102 (258)",
        ),
        ("z80 run", "ld b,3|; ASSERT B=3|again: djnz again|; ASSERT B=0|halt", ""),
        ("z80 run", "ld b,2|again:|; ASSERT B=2|djnz again|halt", "holds 0x01"),
        ("z80 run", "call sub|; ASSERT A='x'|halt|sub: ld a,120|ret", ""),
        ("z80 run", "halt|; ASSERT A=1|nop|halt", "the run never comes to `ASSERT A=1`"),
        ("z80 run", "; ASSERT PC=1|halt", "holds 0x0000"),
        ("z80 run", "ld a,1|halt|; ASSERT A=2", "holds 0x01"),
        (
            "z80 run",
            "; ASSERT that this is prose|ld hl,text|; ASSERT HL=text|halt|text: db \"; ASSERT A=9\"",
            "",
        ),
        ("riscv run", "li a0, -1|# ASSERT a0=-1|li a0, 0x12345|# ASSERT a0=5", "holds 0x00012345"),
    ] {
        let told = failures(&fence(info, code)).concat();
        assert!(told.contains(wrong) && told.is_empty() == wrong.is_empty(), "{code}: {told}");
    }
    let routine = fence("z80", "sub:|; ASSERT A=1|ret");
    let told = failures(
        &(routine + &fence("z80 run", "ld a,1|call sub|halt") + &fence("z80 run", "xor a|call sub|halt")),
    );
    assert!(told[0].is_empty() && told[1].contains("p.md:3 is false"), "{told:?}");
}

#[test]
fn an_assertion_that_cannot_be_checked_is_an_error() {
    for (comment, cause) in [
        ("Q=1", "no register `Q`"),
        ("A=256", "does not fit"),
        ("A=what", "neither a number"),
        ("A>=1", "REGISTER=VALUE"),
    ] {
        assert_has(
            &messages(&read(&[("p.md", &fence("z80 run", &format!("nop|; ASSERT {comment}|halt")))])),
            &[cause, "p.md:3"],
        );
    }
}

#[test]
fn a_run_stops_where_it_would_fall_into_the_next_block() {
    let z80 = "next: out (1),a|ret";
    let risc = "next: li a7, 11|ecall|ret";
    for (machine, code, next, output, runs_off) in [
        ("z80", "ld a,65", z80, "", true),
        ("z80", "ld a,65|call next", z80, "A", true),
        ("z80", "ld a,65|call next|halt", z80, "A", false),
        ("z80", "ld a,65|jp next", "next: out (1),a|halt", "A", false),
        ("z80", "ld b,9|again: djnz again", "", "", true),
        ("riscv", "li a0, 65|jal next|li a7, 1|ecall", risc, "A65", true),
        ("riscv", "li a0, 65|jal next", risc, "A", true),
        ("riscv", "li a0, 65|jal next|li a7, 10|ecall", risc, "A", false),
        ("mips", "li $a0, 65|li $v0, 1|syscall", "syscall", "65", true),
        ("m68k", " moveq #7,d1| moveq #3,d0| trap #15", " trap #15", "7", true),
        ("cardiac", "out 0", "out 0|hrs", "001\n", true),
    ] {
        let workbook =
            sound(&[("p.md", &(fence(&format!("{machine} run"), code) + &fence(machine, next)))]).workbook;
        let (ending, printed) =
            workbook.prepare(0).ok().unwrap().start(Audience::Recorder).unwrap().finished();
        let has_run_off = ending.to_string() == "stopped: it ran off the end of its block";
        assert_eq!(
            (String::from_utf8(printed).unwrap().as_str(), has_run_off),
            (output, runs_off),
            "{code}: {ending}"
        );
    }
}

#[test]
fn a_wide_constant_gives_its_low_half_only_beside_its_high_one() {
    let code = "ld bc, -1_000_000|ld de, -1_000_000 >> 16|; ASSERT BC=0bdc0h|; ASSERT DE=0fff0h|halt";
    assert_eq!(failures(&fence("z80 run ztrace", code)), [""]);
    assert_has(&messages(&read(&[("p.md", &fence("z80", "ld bc, 70000"))])), &["does not fit in 16 bits"]);
}

#[test]
fn a_comment_that_is_nearly_an_assertion_gets_a_warning_and_prose_gets_none() {
    let told = |line: &str| messages(&read(&[("p.md", &fence("z80 run", &format!("{line}|halt")))]));
    for comment in [
        "assert A=251",
        "ASSERT: A=251",
        "ten times, ASSERT A=251",
        "Assert A == 251, surely",
        "ASSERT\tA=251",
    ] {
        assert_has(
            &told(&format!("nop ; {comment}")),
            &["warning: this is not checked", "`; ASSERT A=251`", "p.md:2"],
        );
    }
    assert_has(&told("nop ; assert A=260"), &["this is not checked"]);
    for line in [
        "nop ; assert that the list is sorted",
        "nop ; assert that n = 3",
        "nop ; ASSERTION a == 3",
        "nop ; ASSERT A=0",
        "nop|db \"; assert A=1\"",
    ] {
        assert_eq!(told(line), "", "{line}");
    }
}
