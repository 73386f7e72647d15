//! Cycles of the pipeline, and the pictures of the models.

use asmlab_debug::{Debugger, Input};

use crate::support::{Guest, answers};

/// Patterson and Hennessy's load-use hazard, and their forwarding into the next two instructions.
const HAZARDS: &str = "lw x2, 0(sp)\nand x4, x2, x5\nor x8, x2, x6\nadd x9, x4, x2\nsub x1, x6, x7\n";

const SUM: &str = "        .data
table:  .word 1, 2, 3, 4, 5, 6, 7, 8
        .text
main:   li a7, 5
        ecall
        mv t0, a0
        la a1, table
again:  lw t1, 0(a1)
        mul t1, t1, t0
        add s0, s0, t1
        sw s0, 32(a1)
        addi a1, a1, 4
        addi t0, t0, -1
        bnez t0, again
        mv a0, s0
        li a7, 1
        ecall
";

const MIPS_SUM: &str = "        .data
table:  .word 1, 2, 3, 4
        .text
main:   la $a1, table
        li $t0, 4
again:  lw $t1, 0($a1)
        addu $s0, $s0, $t1
        addiu $t0, $t0, -1
        bnez $t0, again
        addiu $a1, $a1, 4
        li $v0, 10
        syscall
";

const ALL_MODELS: &str = "model dcache sets=2 line=8 penalty=3; model icache sets=2 line=16 penalty=2; \
                          model predictor";

fn with(machine: &str, source: &str, models: &str) -> Debugger {
    let mut debugger = Guest::new(machine, "p.s", source).debugger();
    let answer = answers(&mut debugger, models);
    assert!(!answer.contains("error"), "{answer}");
    debugger
}

#[track_caller]
fn assert_has(answer: &str, parts: &[&str]) {
    let squeezed = Vec::from_iter(answer.split(' ').filter(|word| !word.is_empty())).join(" ");
    assert!(parts.iter().all(|part| squeezed.contains(part)), "{parts:?} in:\n{answer}");
}

#[test]
fn a_load_and_its_use_go_as_in_the_textbook() {
    let debugger = &mut with("riscv32", HAZARDS, "model pipeline textbook");
    assert_has(
        &answers(debugger, "cycle 4"),
        &["ID 2 and tp, sp, t0 held: waits for sp, which line 1 loads", "EX (bubble)", "MEM 1 lw"],
    );
    assert_has(&answers(debugger, "cycle"), &["EX 2 and", "WB 1 lw", "sp is forwarded from WB to EX"]);
    assert_has(&answers(debugger, "cycle 2; pipeline"), &["tp is forwarded from WB to EX", "▲─", "─ tp ─"]);
    assert_has(&answers(debugger, "diagram"), &["IF ID -- EX MEM WB waits for sp", "IF -- ID EX MEM"]);
    assert_has(&answers(debugger, "c; figures"), &["10 cycles for 5 instructions"]);
}

#[test]
fn a_cycle_looks_the_same_however_it_is_reached() {
    for (machine, source, pipeline) in [
        ("riscv32", SUM, "textbook"),
        ("riscv32", SUM, "ripes forwarding=off"),
        ("riscv32", SUM, "qtrvsim"),
        ("mips", MIPS_SUM, "textbook"),
    ] {
        let debugger = &mut with(machine, source, &format!("model pipeline {pipeline}; {ALL_MODELS}"));
        debugger.give(Input::Text(b"3\n".to_vec()));
        let look = |debugger: &mut Debugger| (debugger.cycle(), debugger.moments()[1], debugger.hardware());
        let mut seen = vec![look(debugger)];
        while debugger.ending().is_none() {
            answers(debugger, "cycle");
            seen.push(look(debugger));
        }
        // The try at a further cycle may be what finds the end.
        seen.dedup_by_key(|it| it.0);
        assert!(seen.iter().zip(0..).all(|(it, cycle)| it.0 == Some(cycle)), "{pipeline}");

        let mut random = fastrand::Rng::with_seed(1);
        let mut present = seen.len() - 1;
        for _ in 0..60 {
            let wanted = random.usize(1..seen.len() - 1);
            let command = if wanted < present { "reverse-cycle" } else { "cycle" };
            if wanted != present {
                answers(debugger, &format!("{command} {}", wanted.abs_diff(present)));
            }
            assert_eq!(look(debugger), seen[wanted], "{pipeline}: from cycle {present} to {wanted}");
            present = wanted;
        }
    }
}

#[test]
fn looking_ahead_neither_prints_nor_takes_input() {
    let debugger = &mut with("riscv32", SUM, "model pipeline textbook");
    assert_has(&answers(debugger, "cycle 4"), &["a guess until that has its input"]);
    answers(debugger, "input 2; until 17; pipeline; diagram");
    assert_eq!(answers(debugger, "info console"), "2");
    answers(debugger, "c");
    assert_eq!(answers(debugger, "info console"), "2\n4");
}

#[test]
fn a_breakpoint_stops_cycles_in_both_directions() {
    let debugger = &mut with("mips", MIPS_SUM, "model pipeline textbook; break 7");
    assert_has(&answers(debugger, "cycle 100"), &["step 4, p.s:7"]);
    assert_has(&answers(debugger, "delete; c; break 7; reverse-cycle 100"), &["step 16, p.s:7"]);
}

#[test]
fn a_cache_shows_the_parts_of_an_address_and_its_victim() {
    let source = "li t0, 0x10010000\nsw zero, 12(t0)\nlw a0, 44(t0)\nlw a0, 40(t0)\nnop\n";
    let debugger = &mut with("riscv32", source, "model dcache sets=4 ways=1 line=8");
    assert_has(
        &answers(debugger, "until 3; cache"),
        &["compulsory miss, write", "tag 800800 set 1 offset 4"],
    );
    assert_has(
        &answers(debugger, "step; cache"),
        &["writes back tag 800800, at 0x10010008", "[1 0 0800801]"],
    );
    assert_has(&answers(debugger, "step; cache"), &["1 hit, 2 misses", "hit, read 0x10010028"]);
    assert_has(&answers(debugger, "back 2; cache"), &["0 hits, 1 miss", "[1 1 0800800]"]);
}

#[test]
fn a_predictor_shows_its_guess_and_its_table() {
    let debugger = &mut with("mips", MIPS_SUM, "model predictor kind=2-bit entries=4");
    // The branch is word 6, counted from 0.
    assert_has(
        &answers(debugger, "s 6; predictor"),
        &["wrong, line 9 guessed not taken", "> 2 weakly taken"],
    );
    assert_has(&answers(debugger, "s 4; predictor"), &["1 right, 1 wrong", "> 2 strongly taken"]);
}

#[test]
fn fields_are_those_of_the_encoding() {
    let riscv = answers(&mut with("riscv32", "add x9, x20, x21", ""), "fields");
    assert_has(&riscv, &["funct7 rs2 rs1 funct3 rd opcode", "0000000 10101 10100 000 01001 0110011"]);
    let mips = answers(&mut with("mips", "add $t0, $s1, $s2", ""), "fields");
    assert_has(&mips, &["000000 10001 10010 01000 00000 100000"]);
}

#[test]
fn what_is_missing_is_named() {
    let debugger = &mut with("riscv32", HAZARDS, "");
    assert_eq!(answers(debugger, "cycle"), "error: there is no pipeline: `model pipeline` adds one");
    assert_has(&answers(debugger, "model dcache sets=x"), &["error", "`sets`"]);
    assert_has(&answers(debugger, "model tlb"), &["`tlb` is no model"]);
    let z80 = &mut with("z80", " ld a,1\n halt", "");
    assert_has(&answers(z80, "cycle"), &["error", "RISC-V"]);
    assert_has(&answers(z80, "fields"), &["not for z80"]);
}
