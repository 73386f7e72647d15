//! `asmlab debug` with a script. The engine's own tests have the commands one by one.

use crate::support::{EXIT, Folder, Ran};

fn debug(name: &str, source: &str, flags: &str, commands: &str) -> Ran {
    let folder = Folder::new();
    folder.write(name, source);
    folder.write("script", commands.replace(';', "\n"));
    folder.asmlab_with_input(&format!("debug {name} --script script {flags}"), b"20\n")
}

#[test]
fn a_script_goes_back_through_input_and_output_without_repeating_them() {
    let source = format!("li a7, 5\necall\naddi a0, a0, 1\nli a7, 1\necall{EXIT}");
    let ran = debug("p.s", &source, "", "c; who a0; rsi 2; p a0; c").succeeded();
    let transcript = "(asmlab) c\n21\nthe program exited with status 0\n\
                      (asmlab) who a0\np.s:3 changes a0 from 20 (0x14) to 21 (0x15)\nstep 2, p.s:3\n >   3  addi a0, a0, 1\n\
                      (asmlab) rsi 2\nstep 0, p.s:1\n >   1  li a7, 5\n\
                      (asmlab) p a0\na0 = 0\n\
                      (asmlab) c\nthe program exited with status 0\n";
    assert_eq!(ran.stdout, transcript);
}

#[test]
fn a_fault_and_a_finding_stop_at_their_lines() {
    let ran = debug("p.s", "li t0, 1\nadd t1, t0, t2\nlw a0, (t1)", "--check", "c; c; who t1");
    assert!(ran.stdout.contains("check: `t2` is used, but was never set\nstep 2"), "{ran:?}");
    assert!(ran.stdout.contains("just before a fault") && ran.stdout.contains("p.s:2 changes t1"), "{ran:?}");
}

#[test]
fn a_wrong_command_names_its_line_and_ends_the_script() {
    let ran =
        debug("p.s", "li a0, 1", "", "s; frobnicate; s").ended(2, "script:2: `frobnicate` is no command");
    assert_eq!(ran.stdout.matches("(asmlab)").count(), 2);
}

#[test]
fn who_finds_the_writer_on_every_kind_of_machine() {
    for (name, source, what, answer) in [
        ("p.mips", "li $t0, 6\nmult $t0, $t0\nnop", "lo", "p.mips:2 changes lo from 0 to 36"),
        ("p.z80", " ld hl, 100h\n ld (hl), 5\n ld de, 200h\n ldi\n halt", "0x200", "p.z80:4 changes"),
        ("p.z80", " ld de, 7\n ex de, hl\n nop\n halt", "hl", "p.z80:2 changes hl from 0 to 7"),
        (
            "p.x68",
            " org $1000\ns moveq #3,d2\n movem.l d2,-(sp)\n movem.l (sp)+,d5\n simhalt\n end s",
            "d5",
            "p.x68:4 changes d5 from 0 to 3",
        ),
        (
            "p.cardiac",
            "cla one\nsto x\nhrs 0\none: data 4\nx: data 0",
            "x",
            "p.cardiac:2 changes x from 0 to 4",
        ),
        ("p.ghc", "mov a, 9\nmov [a], 2\nint 3\nhlt", "9", "p.ghc:2 changes"),
    ] {
        let ran = debug(name, source, "", &format!("c; who {what}"));
        assert!(ran.stdout.contains(answer), "{ran:?}");
    }
}

#[test]
fn lisp_shows_its_source_its_calls_and_its_variables_by_name() {
    let source = "(define (count n)\n  (if (= n 0)\n      (/ 1 n)\n      (+ 1 (count (- n 1)))))\n(define (main) (count 2))";
    let ran = debug("p.lisp", source, "", "c; bt; info environment; reverse-finish; info environment");
    for part in ["(/ 1 n)", "#1  count at p.lisp:4", "  n = 0\n", "  n = 1\n"] {
        assert!(ran.stdout.contains(part), "{part}: {ran:?}");
    }
}

/// Checks that the transcript has each of `parts`, in order.
#[track_caller]
fn assert_answers(name: &str, source: &str, commands: &str, parts: &[&str]) {
    let folder = Folder::new();
    folder.write(name, source);
    let ran =
        folder.asmlab_with_input(&format!("debug {name} --script -"), commands.replace(';', "\n").as_bytes());
    parts.iter().fold([&*ran.stdout, &ran.stderr].concat().as_str(), |rest, part| {
        rest.split_once(part)
            .unwrap_or_else(|| panic!("{part:?} is missing from:\n{}{}", ran.stdout, ran.stderr))
            .1
    });
}

#[test]
fn forget_and_run_take_back_the_input_of_that_very_step() {
    let source = format!("li a7, 5\necall\nmv s0, a0{EXIT}");
    assert_answers(
        "p.s",
        &source,
        "c; input abc; c; forget; input 5; c; p s0",
        &["fault", "status 0", "s0 = 5"],
    );
    assert_answers("p.s", &source, "c; input 5; c; who a0; forget; input 7; c; p s0", &["s0 = 7"]);
    assert_answers(
        "p.cardiac",
        "10 050\n11 550\n12 900\n",
        "c; input 5; c; run; input 6; c",
        &["005", "006"],
    );
}

#[test]
fn variables_mean_what_they_hold_and_arrays_have_their_items() {
    let source = ".data\nv: .word 0\nlist: .half 1, 2, 3\n.text\nla t0, list\nli t1, 9\nsh t1, 4(t0)\nsw t1, v, t2\nlast: nop\nnop";
    assert_answers(
        "p.s",
        source,
        "watch v if v == 2; log last v is {v}; watch list; c; c; set list = 7; x/3dh list; watch [list, 4]",
        &["v is 9", "list = 7", "watchpoint"],
    );
    assert_answers(
        "p.s",
        source,
        "c; who list; set list = 7; p u16[list + 2]; p v == 2",
        &["p.s:7 changes list", "= 2", "`[v]` is what it holds"],
    );
    assert_answers(
        "p.z80",
        "w: dw 1000, 2000\n halt",
        "p w; set a = $ff; p $ca",
        &["holds 1000", "a = 255", "= 202"],
    );
}

#[test]
fn floats_and_control_registers_are_shown_and_set_as_such() {
    let source = "li t0, 3\nfcvt.s.w fa0, t0\nfsqrt.s fa1, fa0\nnop";
    assert_answers(
        "p.s",
        source,
        "watch fa0; c; set fa0 = 2; p/x fa0; watch fcsr; c; set utvec = 4",
        &["to 3.0", "fa0 = 2.0", "0xffffffff40000000", "p.s:3 changes fcsr", "utvec = 4"],
    );
}

#[test]
fn a_move_that_does_not_move_writes_nothing() {
    assert_answers("p.mips", "li $t0, 5\nli $t1, 1\nmovz $t0, $t2, $t1", "c; who $t0", &["p.mips:1 changes"]);
}

#[test]
fn both_ends_of_a_run_are_heeded() {
    let source = format!("li a0, 1 # ASSERTION a0 == 99{EXIT}");
    assert_answers(
        "p.s",
        &source,
        "c; c; goto 0; goto end",
        &["assertion", "status 0", "goto end", "status 0"],
    );
}

#[test]
fn a_lisp_has_its_variables_and_its_last_call() {
    let source = "(define (count n sum)\n  (if (= n 0) sum\n    (count (- n 1) (+ sum n))))\n(define (main) (count 100 0))";
    assert_answers("p.lisp", source, "break 3 if n == 98; c; p sum; bt", &["sum = 199", "count"]);
}

#[test]
fn a_saved_register_may_be_kept_in_a_temporary() {
    let source = format!("jal f{EXIT}f: mv t0, s0\nli s0, 4\nmv s0, t0\nret");
    assert_eq!(Folder::with(&source).asmlab("run p.s --check").succeeded().stderr, "");
    Folder::with(source.replace("li s0, 4", "addi s0, t0, 4"))
        .asmlab("run p.s --check")
        .ended(0, "never set");
}

#[test]
fn going_back_many_lines_at_once_ends_where_one_at_a_time_does() {
    let source = format!(
        "li s0, 40\nagain: li a0, 0x12345\njal f\naddi s0, s0, -1\nbnez s0, again{EXIT}f: mv s1, ra\njal g\njr s1\ng: la t0, f\nret\n"
    );
    for setting in ["", "break 2 if s0 == 20", "watch s1", "stepi 4"] {
        for motion in ["back", "reverse-next", "reverse-nexti"] {
            for count in [2, 7, 60, 130] {
                let last_step = |commands: String| {
                    let ran =
                        debug("p.s", &source, "", &format!("stepi 400; {setting}; {commands}")).succeeded();
                    let stops = ran
                        .stdout
                        .split("(asmlab) ")
                        .filter(|answer| answer.starts_with(motion))
                        .collect::<Vec<_>>();
                    let mut stops = stops.into_iter().map(|answer| {
                        (answer.contains("point "), answer.rsplit("step ").next().unwrap().to_owned())
                    });
                    stops.clone().find(|(is_at_a_point, _)| *is_at_a_point).or(stops.next_back()).unwrap()
                };
                assert_eq!(
                    last_step(format!("{motion} {count}")),
                    last_step(format!("{motion};").repeat(count)),
                    "{setting}; {motion} {count}"
                );
            }
        }
    }
}
