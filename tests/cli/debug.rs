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
    let transcript = "(asmlab) c\n21\nthe program has exited with status 0\n\
                      (asmlab) who a0\np.s:3 changes a0 from 20 (0x14) to 21 (0x15)\nstep 2, p.s:3\n >   3  addi a0, a0, 1\n\
                      (asmlab) rsi 2\nstep 0, p.s:1\n >   1  li a7, 5\n\
                      (asmlab) p a0\na0 = 0\n\
                      (asmlab) c\nthe program has exited with status 0\n";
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
    let ran = debug("p.s", "nop", "", "s; frobnicate; s").ended(2, "script:2: `frobnicate` is no command");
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
