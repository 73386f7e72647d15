//! Commands in, text out.

use asmlab_commands::{COMMANDS, execute, report};
use asmlab_debug::{Debugger, Status};

use crate::support::{Guest, answers};

/// Line 5 is `main`. With `la` as two instructions, `square` is first called by step 5 and `add` is step 8.
const SQUARES: &str = "        .eqv total, s1
        .data
last:   .word 7
        .text
main:   li s0, 3
        la s2, last
again:  mv a0, s0
        jal square
        add total, total, a0
        sw a0, 0(s2)
        addi s0, s0, -1
        bnez s0, again
        li a7, 10
        ecall
square: mul a0, a0, a0
        ret
";

fn squares() -> Debugger {
    Guest::new("riscv32", "p.s", SQUARES).debugger()
}

/// The line and the step at which each command leaves the debugger.
fn trail(debugger: &mut Debugger, commands: &str) -> String {
    let stops = commands.split(';').map(|command| {
        answers(debugger, command);
        format!("{}@{}", debugger.line().map_or(0, |line| line.number), debugger.moments()[1])
    });
    stops.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_motion_has_its_reverse() {
    let debugger = &mut squares();
    assert_eq!(trail(debugger, "s; s; s; s; s; s"), "6@1 7@3 8@4 15@5 16@6 9@7");
    assert_eq!(trail(debugger, "rs; rs; rs; rs; rs; rs; rs"), "16@6 15@5 8@4 7@3 6@1 5@0 5@0");
    assert_eq!(trail(debugger, "n 3; n; rn; rn 2; si; rsi"), "8@4 9@7 8@4 6@1 6@2 6@1");
    assert_eq!(trail(debugger, "until square; fin; rsi; rf; ni; rni"), "15@5 9@7 16@6 8@4 9@7 8@4");
    assert_eq!(trail(debugger, "u 13; ru 9; ru p.s:9; rc; c"), "13@27 9@23 9@15 5@0 14@29");
    assert_eq!(trail(debugger, "goto 7; mark here; goto +2; goto start; goto here"), "9@7 9@7 11@9 5@0 9@7");
}

#[test]
fn stepping_over_a_recursive_call_stays_in_its_own_activation() {
    let source = "main: li a0, 3\n jal down\n li a7, 10\n ecall\n\
                  down: beqz a0, done\n addi sp, sp, -4\n sw ra, (sp)\n addi a0, a0, -1\n jal down\n\
                  lw ra, (sp)\n addi sp, sp, 4\ndone: ret\n";
    let debugger = &mut Guest::new("riscv32", "p.s", source).debugger();
    assert_eq!(trail(debugger, "u 9; n; rn; u done"), "9@6 10@25 9@6 12@18");
    let stack =
        "#0  down at p.s:12\n#1  down at p.s:9\n#2  down at p.s:9\n#3  down at p.s:9\n#4  main at p.s:2";
    assert_eq!(answers(debugger, "bt"), stack);
    assert_eq!(trail(debugger, "fin 2; rf; rf"), "10@22 9@6 2@1");
    assert_eq!(answers(debugger, "rf"), "error: no subroutine is running");
}

#[test]
fn breakpoints_stop_both_ways_where_their_conditions_hold() {
    let debugger = &mut squares();
    assert_eq!(answers(debugger, "b 9 if a0 < 5"), "breakpoint 1 at p.s:9 (0x00400014) if a0 < 5");
    assert_eq!(
        answers(debugger, "c"),
        "breakpoint 1\nstep 15, p.s:9 in main\n*>   9          add total, total, a0"
    );
    assert_eq!(trail(debugger, "c; c; rc; rc; rc"), "9@23 14@29 9@23 9@15 5@0");
    assert_eq!(trail(debugger, "condition 1; ignore 1 1; c; disable; rc"), "5@0 5@0 9@15 9@15 5@0");
    assert_eq!(trail(debugger, "tb *0x400028; n 4; c; run"), "5@0 9@7 14@28 14@29");
    assert_eq!(trail(debugger, "d; rc; tb square; n 9; c"), "14@29 5@0 5@0 15@5 14@29");
    assert_eq!(answers(debugger, "b 3"), "breakpoint 4 at p.s:5 (0x00400000)");
}

#[test]
fn a_watchpoint_stops_after_a_change_or_going_back_before_it() {
    let debugger = &mut squares();
    answers(debugger, "watch last");
    assert!(answers(debugger, "c").starts_with("watchpoint 1: p.s:10 changes last from 7 to 9\nstep 9,"));
    assert_eq!(trail(debugger, "c; rc; rc; rc"), "11@17 10@16 10@8 5@0");
    answers(debugger, "d; watch total if total > 10");
    assert!(
        answers(debugger, "c").starts_with("watchpoint 2: p.s:9 changes total from 9 to 13 (0xd)\nstep 16,")
    );
    answers(debugger, "d; rwatch ra");
    assert!(
        answers(debugger, "c").starts_with("watchpoint 3: p.s:16 reads 0x400014 <again+8> from ra\nstep 23,")
    );
}

#[test]
fn who_goes_to_the_last_write() {
    let debugger = &mut squares();
    answers(debugger, "c");
    assert!(answers(debugger, "who last").starts_with("p.s:10 changes last from 4 to 1\nstep 24,"));
    assert!(answers(debugger, "who a0").starts_with("p.s:15 writes 1 to a0\nstep 21,"));
    assert!(
        answers(debugger, "who 0x10010000").starts_with("p.s:10 changes [0x10010000] from 9 to 4\nstep 16,")
    );
    assert!(answers(debugger, "who t6").starts_with("nothing has written to t6 since the start\nstep 16,"));
    assert!(answers(debugger, "set t6 = 1; n; who t6").contains("you set t6 here\nstep 16,"));
}

#[test]
fn an_edit_makes_a_new_future_and_is_part_of_the_past() {
    let debugger = &mut squares();
    answers(debugger, "c; goto 5");
    assert_eq!(answers(debugger, "set a0 = 10"), "a0 = 10 (0xa); dropped 24 later steps");
    assert!(answers(debugger, "c; p total").ends_with("total = 105 (0x69)"));
    assert!(answers(debugger, "rc; c; p total").ends_with("total = 105 (0x69)"));
    assert_eq!(
        answers(debugger, "set zero = 1"),
        "error: zero stays as it is: the machine does not let it have that value"
    );
    assert_eq!(answers(debugger, "set u8[last] = 256"), "error: `256` does not fit the 8 bits of u8[last]");
    assert_eq!(
        answers(debugger, "set fa0 = 1.5f; p fa0").lines().last(),
        Some("fa0 = 1.5 (0xffffffff3fc00000)")
    );
}

#[test]
fn a_fault_leaves_one_just_before_the_instruction_to_blame() {
    let cases = [
        ("riscv32", "li t0, 2\nlw t1, (t0)\n", 2, 1),
        ("riscv32", "li ra, 64\nnop\nret\n", 3, 2),
        ("mips", "li $t0, 0x7fff\nsll $t0, $t0, 16\nadd $t0, $t0, $t0\n", 3, 2),
        ("m68k", " org $1000\ngo moveq #0, d1\n divu d1, d0\n end go\n", 3, 1),
        ("gcc", "LDC 1\nCAR\nRTN\n", 2, 1),
        ("ghc", "mov a, 1\ndiv a, b\nhlt\n", 2, 1),
    ];
    for (machine, source, line, step) in cases {
        let debugger = &mut Guest::new(machine, "p", source).debugger();
        for command in ["c", "c", "rc; c"] {
            assert!(answers(debugger, command).contains("just before a fault: "), "{machine}");
            assert_eq!((debugger.line().unwrap().number, debugger.moments()[1]), (line, step), "{machine}");
        }
    }
    let debugger = &mut Guest::new("riscv32", "p.s", cases[0].1).debugger();
    assert!(answers(debugger, "c; set t0 = sp; c").ends_with("the program halted"));
}

#[test]
fn expressions_read_registers_names_and_memory() {
    let source = ".eqv N, 4\n.data\nv: .word -2, 0x41424344\ns: .asciz \"hi\\n\"\n.text\nli t0, -1\n";
    let debugger = &mut Guest::new("riscv32", "p.s", source).debugger();
    answers(debugger, "s");
    let cases = [
        ("1 + 2 * 3 << 1", 14),
        ("t0 == 0xffffffff && $t0 == -1 && x5 < 0", 1),
        ("[v] + *(v + N) % 256", 0x42),
        ("u8[v] - i8[v] + u16[v + 6]", 0x4242),
        ("u8[s] == 'h' || 1 / 0", 1),
        ("steps", 1),
    ];
    for (expression, number) in cases {
        assert_eq!(debugger.evaluate(expression).map(|value| value.number), Ok(number), "{expression}");
    }
    assert_eq!(
        answers(debugger, "p v; p/x t0; p/s s"),
        "v = 0x10010000, which holds -2\nt0 = 0xffffffff\ns = \"hi\\n\""
    );
    assert_eq!(
        answers(debugger, "x/3d v"),
        "0x10010000 <v>:         -2 1094861636\n0x10010008 <s>:     682344"
    );
    assert_eq!(answers(debugger, "x/2xh v+4"), "0x10010004: 0x4344 0x4142  DCBA");
    assert_eq!(answers(debugger, "regs t0 t1"), "*t0       ffffffff  -1\n t1       00000000  0");

    let z80 = &mut Guest::new("z80", "p.z80", " ld hl, 1234h\n ld a, -1\n halt\n").debugger();
    answers(z80, "si 2; set de = hl + 1");
    assert_eq!(z80.evaluate("e == 35h && D == $12 && a == -1 && a > 0").unwrap().number, 1);
    let m68k = &mut Guest::new("m68k", "p.x68", " org $1000\ngo nop\nv dc.w 1, 2\n end go\n").debugger();
    assert_eq!(m68k.evaluate("u32[V]").unwrap().number, 0x1_0002);
}

#[test]
fn comments_and_log_points_speak_as_the_run_passes() {
    let source = " ld b, 3\nagain: ld a, b ; LOGPOINT b is ${b}\n ld (kept), a ; ASSERTION a != 1\n\
                  \x20djnz again ; ASSERTION nonsense\n halt\nkept: db 0 ; WPMEM,,w\n";
    let debugger = &mut Guest::new("z80", "p.z80", source).debugger();
    let notes = debugger.take_notes();
    assert_eq!(
        notes,
        ["p.z80:4: this ASSERTION is ignored: `nonsense` is no number, register or name of the program"]
    );
    assert!(answers(debugger, "c").starts_with("b is 3\nwatchpoint 3: p.z80:3 changes kept from 0 to 3\n"));
    assert!(answers(debugger, "d 3; c").contains("b is 2\nb is 1\nassertion 2: `a != 1` does not hold\n"));
}

#[test]
fn a_pause_in_a_search_leaves_a_sound_moment() {
    let debugger = &mut Guest::new("riscv32", "p.s", "li t1, 1\nspin: addi t0, t0, 1\nj spin\n").debugger();
    answers(debugger, "goto 300001");
    execute(debugger, "who t1").unwrap();
    for _ in 0..8 {
        assert_eq!(debugger.work(None), Status::Seeking);
    }
    debugger.pause();
    crate::support::finish(debugger);
    let now = debugger.moments()[1];
    assert!((2..300_001).contains(&now) && debugger.summary().unwrap() == "paused");
    assert_eq!(debugger.evaluate("t0").unwrap().number as u64, now / 2);
}

#[test]
fn no_command_panics_on_any_machine() {
    let words = [
        "",
        "0",
        "1",
        "-1",
        "3",
        "99999999999999999999",
        "0xffffffff",
        "pc",
        "sp",
        "a",
        "top",
        "main",
        "*",
        "[",
        "]",
        "(",
        ")",
        "if",
        "=",
        ",",
        "/",
        "/4x",
        "/s",
        "/i",
        "/9f",
        "/2g",
        "é",
        "'",
        "{",
        "}",
        "{1:x}",
        "p:1",
        ":",
        "1s",
        "-9e30s",
        "u64[0]",
        "start",
        "end",
        "<<",
        "%",
        "\u{1b}[2J",
        "time",
        "state",
        "history",
    ];
    let programs = [
        ("riscv64", "main: nop\nnop\n"),
        ("mips", ""),
        ("m68k", " org $1000\nmain nop\n simhalt\n end main\n"),
        ("cpm", " org 100h\nmain: nop\n ret\n"),
        ("cardiac", "main: cla 0\n hrs 0\n"),
        ("gcc", "main: LDC 1\nRTN\n"),
        ("ghc", "main: inc a\nhlt\n"),
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for (machine, source) in programs {
        let debugger = &mut Guest::new(machine, "p", source).debugger();
        for _ in 0..1500 {
            let mut line = random.choice(COMMANDS).unwrap().name().to_owned();
            (0..random.usize(..4)).for_each(|_| line = format!("{line} {}", random.choice(words).unwrap()));
            let said = format!("{:?}", execute(debugger, &line));
            assert!(
                !said.contains("\\u{1b}") || said.contains("\\\\u{1b}") || said.contains("Screenshot"),
                "{line}"
            );
            (0..3).for_each(|_| _ = debugger.work(None));
            report(debugger);
        }
    }
}

#[test]
fn next_passes_all_the_rounds_of_a_block_instruction() {
    let debugger = &mut Guest::new("z80", "p.z80", " ld bc, 500\n ldir\n nop\n halt\n").debugger();
    for (commands, line, step) in
        [("n 2", 3, 501), ("rn", 2, 500), ("rn", 1, 0), ("n; s", 2, 2), ("ni", 3, 501)]
    {
        answers(debugger, commands);
        assert_eq!((debugger.line().unwrap().number, debugger.moments()[1]), (line, step), "{commands}");
    }
}

#[test]
fn a_lisp_variable_can_be_set() {
    let source = "(define (fact n)\n  (if (= n 0) 1\n    (* n (fact (- n 1)))))\n(fact 3)\n";
    let debugger = &mut Guest::new("gcc", "p.lisp", source).debugger();
    assert!(answers(debugger, "b fact if n == 2; c; set n = 4").ends_with("n = 4"));
    assert!(answers(debugger, "watch n").contains("no fixed place"));
    for commands in ["d; c; info console", "rc; c; info console"] {
        assert!(answers(debugger, commands).ends_with("72"), "3 times the factorial of 4");
    }
}

#[test]
fn a_lisp_function_starts_at_its_first_line_and_has_whole_names() {
    let source = "(define (f a b a-b)\n  (print a)\n  (let ((c (if (> a b) a-b (f (+ a 1) b a-b))))\n    (* c c)))\n(f 1 3 2)\n";
    let debugger = &mut Guest::new("gcc", "p.lisp", source).debugger();
    answers(debugger, "b f; c");
    assert_eq!(debugger.line().unwrap().number, 2);
    assert_eq!(["a-b+0", "b-a", "a-b-1"].map(|text| debugger.evaluate(text).unwrap().number), [2, 2, 1]);
}

#[test]
fn a_stop_in_cpm_names_the_call() {
    let source = " org 100h\n ld de, line\n ld c, 10\n call 5\n ret\nline: db 9\n ds 10\n";
    let debugger = &mut Guest::new("cpm", "p.z80", source).debugger();
    let said = answers(debugger, "input a; c; who line+2");
    assert!(said.contains("called from p.z80:4"), "{said}");
}

/// The flags are those that Zilog's, Intel's and Motorola's manuals give for a subtraction.
#[test]
fn flags_are_shown_by_their_letters_and_named_in_expressions() {
    for (machine, source, [equal, lower]) in [
        ("z80", " ld a,1\n cp 1\n cp 2\n halt\n", ["-Z--N-", "S-H-NC"]),
        ("8080", " mvi a,1\n cpi 1\n cpi 2\n hlt\n", ["-ZHP-", "S--PC"]),
        ("m68k", "go moveq #1,d0\n cmp #1,d0\n cmp #2,d0\n simhalt\n end go\n", ["--Z--", "-N--C"]),
    ] {
        let debugger = &mut Guest::new(machine, "p.asm", source).debugger();
        assert!(answers(debugger, "s 2; registers").contains(&format!("*flags    {equal}")), "{machine}");
        assert_eq!(answers(debugger, "p zf; p CF; p zero && !carry"), "zf = 1\nCF = 0\nzero && !carry = 1");
        assert!(answers(debugger, "b 4 if carry && sign; c").contains("\nbreakpoint 1\n"), "{machine}");
        assert_eq!(answers(debugger, "p flags"), format!("flags = {lower}"));
        let cleared = answers(debugger, "set carry = 0; registers flags");
        assert_eq!(cleared, format!("cf = 0\n*flags    {}", lower.replace('C', "-")));
        assert!(answers(debugger, "set cf = 2").contains("0 or 1"));
        assert!(answers(debugger, "watch cf").contains("only a part of a register"));
    }
}

#[test]
fn a_label_hides_the_flag_of_its_name() {
    let debugger = &mut Guest::new("z80", "p.z80", " scf\n nop\ncarry: halt\n").debugger();
    assert!(answers(debugger, "s; p carry; p cf").ends_with("carry = 2\ncf = 1"));
}

#[test]
fn a_pair_is_shown_after_its_halves() {
    let debugger = &mut Guest::new("z80", "p.z80", " ld d,12h\n ld e,34h\n halt\n").debugger();
    answers(debugger, "s; s");
    assert_eq!(answers(debugger, "registers de"), " d        12  18\n*e        34  52\n*de       1234  4660");
}
