//! Programs that were written for other simulators than RARS and MARS.

mod boards;
mod screens;
mod spim;
mod venus;

use crate::support::Folder;

/// What a source prints with these flags.
#[track_caller]
fn printed(source: &str, flags: &str) -> String {
    Folder::with(source).asmlab(&format!("run p.s {flags}")).succeeded().stdout
}

#[test]
fn a_run_that_another_simulator_explains_names_its_dialect() {
    let cases = [
        ("main: li $t0, 1\njr $ra", 70, "--dialect spim"),
        ("twice: jr $ra\nmain: jal twice", 70, "--dialect spim"),
        ("main: li.s $f0, 1.5", 65, "--dialect spim"),
        ("li a0, 1\nli a1, 7\necall", 70, "--dialect venus"),
        (".globl main\nmain: li a0, 1\nret", 70, "--dialect venus"),
        ("seq a0, a1, a2", 65, "--dialect venus"),
        ("li t0, 0xf0000000\nsw t0, 0(t0)", 70, "--dialect ripes"),
        (".org 0x400\nli a0, 1", 65, "--dialect qtrvsim"),
    ];
    for (source, status, message) in cases {
        Folder::with(source).asmlab("run p.s").ended(status, message);
    }
}

#[test]
fn only_clear_evidence_picks_another_dialect() {
    // Here the code starts at 0x400000, and on Ripes and QtRvSim it does not.
    let place = "\nhere: la a0, here\nli a7, 1\necall\n";
    for no_evidence in [
        "# .import x.s LED_MATRIX_0_BASE",
        ".eqv LED_MATRIX_0_BASE 5\n.eqv B LED_MATRIX_0_BASE",
        "# #pragma qtrvsim",
    ] {
        assert_eq!(printed(&format!("{no_evidence}{place}"), ""), "4194304");
    }
    assert_eq!(printed(&format!("{place}li t0, LED_MATRIX_0_WIDTH"), ""), "0");
    Folder::with("li t0, LED_MATRIX_0_BASE").asmlab("run p.s --dialect rars").ended(65, "is not defined");
}

#[test]
fn an_image_is_refused_unless_the_dialect_is_named() {
    let folder = Folder::with("li a0, LED_MATRIX_0_WIDTH\nli a7, 1\necall");
    folder.asmlab("asm p.s -o p.hex").ended(2, "--dialect ripes");
    folder.asmlab("asm p.s -o p.hex --dialect ripes").succeeded();
    assert_eq!(folder.asmlab("run p.hex --dialect ripes").succeeded().stdout, "35");
    folder.asmlab("run p.s --dialect ripes --strict").ended(65, "`--strict` is for RARS");
}

#[test]
fn specs_books_and_the_debugger_take_a_dialect() {
    let folder =
        Folder::with(".globl main\ntwice: add a0, a0, a0\nret\nmain: li a1, 7\nli a0, 1\necall\nret");
    folder.write("p.test.toml", "version=1\ndialect='venus'\n[[test]]\noutput=7\ncheck=true\n[[test]]\ncall='twice'\nset={a0=4}\nregisters={a0=8}");
    folder.write("book/index.md", "```mips standalone dialect=spim expect=\"3\"\nf: jr $ra\nmain: li $a0, 3\nli $v0, 1\nsyscall\njr $ra\n```\n");
    assert!(folder.asmlab("test").succeeded().stdout.contains("3 passed"));
    let told = folder
        .asmlab_with_input("debug p.s --dialect venus", b"continue\ngoto 1\nprint a1\n")
        .succeeded()
        .stdout;
    assert!(told.contains("a1 = 7"), "{told}");
}

#[test]
fn a_call_gets_its_key_while_the_keyboard_interrupts() {
    let source = "lui $t0, 0xffff\nli $t1, 2\nsw $t1, ($t0)\nli $v0, 12\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\n\
        .ktext 0x80000180\nlui $k0, 0xffff\nlw $k1, 4($k0)\neret";
    assert_eq!(printed(source, "--keys A@10"), "65");
}

#[test]
fn a_trace_shows_reads_and_writes() {
    let trace = Folder::with("li t0, 0x1234\nsh t0, -4(sp)\nlb t1, -3(sp)")
        .asmlab("run p.s --trace")
        .succeeded()
        .stderr;
    assert!(
        trace.contains(" write[7fffeff8]=0x1234\n") && trace.contains("t1=0x00000012 read[7fffeff9]=0x12\n"),
        "{trace}"
    );
}
