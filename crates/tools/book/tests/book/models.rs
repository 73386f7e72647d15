//! Diagrams and figures of the models, and bounds on them.

use crate::support::{assert_has, failures, fence, html, messages, read};

/// One stall with forwarding, and two without. So it takes 2 + 4 + 1 cycles, or one more.
const LOAD_USE: &str = "lw t0, 0(sp)|addi t1, t0, 1";

#[test]
fn a_figure_is_held_to_a_limit_or_to_an_exact_count() {
    for (attributes, told) in [
        ("pipeline stalls=1 cycles=7 max_stalls=1 max-cycles=9", ""),
        ("pipeline=forwarding=off stalls=2", ""),
        ("pipeline stalls=2", "it has 1 stall, but should have 2"),
        ("diagram max_stalls=0", "1 stall at p.md:3, `addi t1, t0, 1`: waits for t0, which line 2 loads"),
        ("dcache max_dcache_misses=0", "1 miss of 1 access in `(stack)`"),
        ("diagram=9", "never comes to the start of its `diagram`"),
        ("exercise pipeline max_stalls=0", ""),
        ("exercise pipeline max_stalls=1", "passes its checks as it is given"),
    ] {
        let found = &failures(&fence(&format!("riscv32 {attributes}"), LOAD_USE))[0];
        assert!(found.contains(told) && found.is_empty() == told.is_empty(), "{attributes}: {found}");
    }
    assert_eq!(failures(&fence("z80 cycles=7", "nop|halt")), ["it takes 8 T-states, but should take 7"]);
}

#[test]
fn two_runs_of_one_program_have_models_of_their_own() {
    let run = |attributes| fence(&format!("riscv32 {attributes}"), &format!("li a7, 10|{LOAD_USE}|ecall"));
    let page = run("pipeline=forwarding=off stalls=2") + &run("pipeline stalls=1") + &run("run");
    assert_eq!(failures(&page), ["", "", ""]);
    assert_eq!(html(&page).matches("class=\"figures\"").count(), 2);
}

#[test]
fn what_cannot_be_counted_is_an_error() {
    for (info, message) in [
        ("riscv32 max_stalls=0", "`max_stalls` has nothing to count without a model: set `pipeline`"),
        ("riscv32 exercise pipeline icache_misses=0", "set `icache`"),
        ("riscv32 cycles=5", "set a `pipeline` for `cycles`"),
        ("riscv32 pipeline stalls", "`stalls` needs a value"),
        ("riscv32 pipeline max_stals=1", "`max_stalls`"),
        ("riscv32 dcache=line=3", "in `dcache`, `line` is a power of two"),
        ("riscv32 diagram=nowhere", "no code at `nowhere`"),
        ("z80 diagram", "is for RISC-V and MIPS"),
        ("risc5 stalls=1", "cannot be checked"),
    ] {
        assert_has(&messages(&read(&[("p.md", &fence(info, "nop"))])), &[message, "p.md:1"]);
    }
}

#[test]
fn a_page_has_the_diagram_with_its_reasons_and_the_costly_lines() {
    let page = html(&fence("riscv32 diagram", &format!("{LOAD_USE}|j end|nop|nop|end: nop")));
    assert_has(&page, &["data-line=\"2\"", "<b>waits for t0, which line 2 loads</b>", "line 4 jumps"]);
    let count = |part| page.matches(part).count();
    assert_eq!(
        [count("stage WB"), count("stage ID held"), count("stage EX fed"), count("discarded")],
        [4, 1, 1, 2]
    );

    let page = html(&fence("riscv32 pipeline", "lw t0, 0(sp)|addi t1, t0, 1 # <i>"));
    assert_has(
        &page,
        &["7 cycles for 2 instructions", "<td class=\"source\">addi t1, t0, 1 # &lt;i&gt;</td>"],
    );
    assert!(!page.contains("class=\"diagram\""));
}
