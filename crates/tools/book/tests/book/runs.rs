//! Inputs, checks and exercises.

use crate::support::{assert_has, failures, fence, html, messages, outputs, read};

const ECHO: &str = "li a0, 0x10010000|li a1, 99|li a7, 8|ecall|li a7, 4|ecall";

#[test]
fn input_comes_from_an_attribute_a_fence_or_a_testcase() {
    let page = [
        fence(r#"riscv standalone input="a \"b\"|\\\n""#, ECHO),
        fence("riscv standalone", ECHO) + "\n" + &fence("input", "fenced"),
        fence("riscv|playground|console|tall", ECHO) + &fence("testcase", r#"{"input": ["listed"]}"#),
        fence("riscv standalone keys=x@5,y@9", "li a7, 12|ecall|ecall|li a7, 11|ecall"),
    ];
    assert_eq!(outputs(&[("p.md", &page.concat())]), ["a \"b\"|\\\n", "fenced\n", "listed\n", "y"]);
}

#[test]
fn a_lesson_of_asm_editor_starts_at_main_and_only_shows_its_plain_fences() {
    let page = [
        fence("riscv", "add rd, rs1, rs2"),
        fence(
            "riscv|playground|screen|no-registers",
            ".globl main|helper: ret|main: li a0, 7|li a7, 1|ecall",
        ),
        fence("x86|playground", "mov rax, 60") + &fence("testcase", "{}"),
    ];
    assert_eq!(outputs(&[("p.md", &page.concat())]), ["7"]);
}

#[test]
fn each_kind_of_failure_is_told() {
    let print = "ld a,'1'|out (1),a|ld a,13|out (1),a|ld a,10|out (1),a|halt";
    let checked = |code: &str, json: &str| fence("z80 standalone", code) + &fence("testcase", json);
    for (page, expected) in [
        (fence("z80 expect=1", print), ""),
        (
            fence("z80 run", print) + &fence("output", "1|2"),
            "line 2 of the output is missing, but should be `2`",
        ),
        (fence("z80 run", print) + "Prose.\n\n" + &fence("output", "only shown"), ""),
        (
            fence("z80 run", "jr $"),
            "it stopped: the limit of 250000000 steps was reached; if it is not meant to end, give it `steps=N`",
        ),
        (fence("z80 steps=10_000", "jr $"), ""),
        (checked("jr $", r#"{"runFor": 5}"#), ""),
        (fence("riscv run", "ret"), "it faulted: returned from main: end with ecall 10"),
        (fence("riscv faults", "ret"), ""),
        (fence("riscv faults", "nop"), "it should fault, but does not"),
        (
            checked(
                "dec hl|halt",
                r#"{"startingRegisters": {"HL": "0x100"}, "expectedRegisters": {"l": -1, "hl": 255}}"#,
            ),
            "",
        ),
        (checked("halt", r#"{"expectedRegisters": {"bc": 16}}"#), "bc is 0, but should be 16 (0x10)"),
        (
            checked(
                "halt|t: dw 1,2",
                r#"{"expectedMemory": [{"type": "number-chunk", "address": "t", "bytes": 2, "expected": [1, "0x103"]}]}"#,
            ),
            "memory at t+2 is `2`, but should be `259`",
        ),
    ] {
        assert_eq!(failures(&page), [expected], "{page}");
    }
}

#[test]
fn starting_values_reach_a_64_bit_machine_whole() {
    let json = r#"{
        "startingRegisters": {"x5": "0x7fffffffffffffff"}, "expectedRegisters": {"t0": "0x8000000000000001"},
        "startingMemory": [{"type": "number", "address": "0x10010000", "bytes": 8, "expected": 2}]}"#;
    assert_eq!(
        failures(
            &(fence("riscv64 run", "li t1, 0x10010000|ld t1, (t1)|add t0, t0, t1")
                + &fence("testcase", json))
        ),
        [""]
    );
}

#[test]
fn an_exercise_must_fail_as_given_and_pass_with_its_solution() {
    let page = |given: &str, solved: &str| {
        let code = |operand: &str| format!("mine: ld a,{operand}|jp say");
        let library = fence("z80", "say: out (1),a|halt|dw mine");
        [fence("z80 exercise expect=k", &code(given)), library, fence("z80 solution", &code(solved))].concat()
    };
    assert_eq!(failures(&page("0", "'k'")), ["", ""]);
    assert_eq!(
        failures(&page("'k'", "'j'")),
        ["this exercise passes its checks as it is given", "line 1 of the output is `j`, but should be `k`"]
    );
    let unfinished = fence("z80 standalone exercise expect=k", "ld a,???")
        + &fence("z80 solution", "ld a,'k'|out (1),a|halt");
    assert_eq!(failures(&unfinished), ["", ""]);
}

#[test]
fn a_verdict_shows_what_it_quotes_as_code() {
    let page = |printed: char| html(&fence("z80 expect=k", &format!("ld a,'{printed}'|out (1),a|halt")));
    assert_has(
        &page('<'),
        &["<li>line 1 of the output is <code>&lt;</code>, but should be <code>k</code></li>"],
    );
    // A backtick in the output must not turn the words after it into code.
    assert_has(&page('`'), &["<li>line 1 of the output is ```, but should be `k`</li>"]);
}

#[test]
fn a_run_block_of_lisp_has_the_definitions_but_not_the_other_runs() {
    let page = [
        fence("gcc run", "(print 1)|(twice 4)"),
        fence("gcc", "(define (twice n) (* 2 n))"),
        fence("gcc run", "(twice 21)"),
    ];
    assert_eq!(outputs(&[("p.md", &page.concat())]), ["trace lambdaman: 1\n8\n", "42\n"]);
}

#[test]
fn standard_error_is_shown_but_is_no_output() {
    let write = |descriptor: u8| format!("li a0,{descriptor}|la a1,m|li a2,4|li a7,64|ecall");
    let page = |expected: &str, code: String| {
        fence(
            &format!("riscv standalone expect={expected}"),
            &format!(".data|m: .string \"oops\"|.text|{code}"),
        )
    };
    assert_eq!(failures(&page("oops", write(2))), ["line 1 of the output is missing, but should be `oops`"]);
    let both = page("oops", format!("{}|{}", write(2), write(1)));
    assert_eq!(failures(&both), [""]);
    assert_has(&html(&both), &["oopsoops"]);
}

#[test]
fn output_is_compared_as_bytes() {
    for (expected, bytes, failure) in [
        ("é", &[0xc3, 0xa9][..], ""),
        ("é", &[0xe9], r"line 1 of the output is `\xe9`, but should be `é`"),
        ("\u{fffd}", &[0xe9], "line 1 of the output is `\\xe9`, but should be `\u{fffd}`"),
        (
            "A",
            &[0x41, 0xc2, 0xa0],
            "line 1 of the output is `A\u{a0}`, but should be `A` (the white space differs)",
        ),
    ] {
        let code: String = bytes.iter().map(|byte| format!("ld a,{byte}|out (1),a|")).collect();
        assert_eq!(failures(&fence(&format!("z80 expect={expected}"), &(code + "halt"))), [failure]);
    }
}

#[test]
fn a_check_that_cannot_be_made_or_cannot_fail_is_a_mistake() {
    let checked = |info: &str, json: &str| fence(info, "halt") + &fence("testcase", json);
    let wants = |value: u32| format!(r#"{{"expectedRegisters": {{"a": {value}}}}}"#);
    for (page, cause) in [
        (checked("z80 run", r#"{"expectedRegisters": {"hi": 0}}"#), "no register `hi`"),
        (checked("z80 exercise", r#"{"expectedRegisters": {"ab": 0}}"#), "no register `ab`"),
        (checked("z80 exercise", &wants(256)), "256 does not fit"),
        (
            checked("z80 exercise", r#"{"expectedMemory": [{"address": 0, "expected": []}]}"#),
            "checks nothing",
        ),
        (checked("z80 run", r#"{"expectedMemory": [{"address": 0, "expected": ""}]}"#), "checks nothing"),
        (checked("z80", &wants(1)), "straight after a run block"),
        (checked("z80 run", &wants(1)) + &fence("testcase", &wants(0)), "another value in `a`"),
        (checked("z80 expect=A", r#"{"expectedOutput": ""}"#), "already expects another output"),
        (fence("z80 expect=A", "halt") + &fence("output", ""), "already expects another output"),
        (fence("z80 exercise expect=A", "halt") + &fence("z80 solution expect=B", "halt"), "already expects"),
        (fence("z-80 expect=A", "halt"), "cannot be checked"),
    ] {
        let book = read(&[("p.md", &page)]);
        assert!(book.has_errors(), "{page}");
        assert_has(&messages(&book), &[cause]);
    }
}

#[test]
fn blocks_are_not_dropped_after_an_end() {
    for (machine, first, second) in
        [("z80", "halt| end", "db 1"), ("m68k", " org $1000|go: simhalt| END go", " dc.b 1")]
    {
        let page = fence(&format!("{machine} run"), first) + &fence(machine, second);
        assert_has(
            &messages(&read(&[("p.md", &page)])),
            &["would leave out the blocks after it", "p.md:1:1"],
        );
    }
    let harmless =
        fence("mips run", "j end|end: nop") + &fence("mips", "nop") + &fence("z80 run", "halt| end");
    assert_eq!(messages(&read(&[("p.md", &harmless)])), "");
}
