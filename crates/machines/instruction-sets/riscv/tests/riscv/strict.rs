//! `--strict`. RARS 1.6 takes each plain spelling here, and refuses each extension but `.rept`, which it ignores.

use asmlab_boards::RISCV32;
use asmlab_core::{AssembleOptions, Assembly};

use crate::support::{assemble, assemble_for, assert_mentions, messages, program};

/// An extension, and the same code as RARS spells it.
const EXTENSIONS: &[(&str, &str)] = &[
    ("li t0, 2 * (3 + 4)", "li t0, 14"),
    (".data\n.word 1 << 4", ".data\n.word 16"),
    (".data\nx: .word 0\ny: .word 0\n.text\nlw t0, x+4", ".data\nx: .word 0\ny: .word 0\n.text\nlw t0, y"),
    ("1: j 1f\n1: j 1b", "x: j y\ny: j y"),
    ("x: y: j x", "x:\ny: j x"),
    ("nop // a comment", "nop # a comment"),
    ("/* a comment */\nnop", "nop"),
    ("fcvt.w.s a0, f0, RTZ", "fcvt.w.s a0, f0, rtz"),
    ("li t0, 0b101", "li t0, 5"),
    ("li t0, 4294967295", "li t0, -1"),
    ("li T0, 1", "LI t0, 1"),
    ("add t0, t1, 1", "addi t0, t1, 1"),
    ("x: lla t0, x", "x: la t0, x"),
    ("x: call x@plt", "x: call x"),
    ("csrw utvec, t0", "csrw t0, utvec"),
    ("fence", "fence 15, 15"),
    ("fence rw, rw", "fence 3, 3"),
    ("beq t0, t1, . + 4\nnop", "beq t0, t1, x\nx: nop"),
    ("j 0x400000", "x: j x"),
    ("time: j time", "x: j x"),
    ("x: auipc t0, %pcrel_hi(x)", "auipc t0, 0"),
    ("lui t0, %hi(0x12345678)", "lui t0, 0x12345"),
    (".data\nx: .word 0\n.text\nsw t0, %lo(x)(t1)", ".data\nx: .word 0\n.text\nsw t0, 0(t1)"),
    (".equ SIZE, 4\nli t0, SIZE", ".eqv SIZE 4\nli t0, SIZE"),
    ("SIZE = 4\nli t0, SIZE", ".eqv SIZE 4\nli t0, SIZE"),
    (".rept 2\nnop\n.endr", "nop\nnop"),
    (".macro idle\nnop\n.endm\nidle", ".macro idle\nnop\n.end_macro\nidle"),
    (".macro get(%at)\nlw t0, %at\n.end_macro\nget(4(sp))", "lw t0, 4(sp)"),
    (".section .data\n.word 1", ".data\n.word 1"),
    (".data\n.space 2, 7", ".data\n.byte 7:2"),
];

fn assemble_strictly(source: &str) -> Assembly {
    assemble_for(
        &RISCV32,
        source,
        &AssembleOptions { strict: true, dialect: None, ..AssembleOptions::default() },
    )
}

fn contents(assembly: Assembly) -> Vec<(u32, Vec<u8>)> {
    program(assembly).segments.iter().map(|segment| (segment.address, segment.bytes.clone())).collect()
}

#[test]
fn each_extension_is_refused_with_the_reason() {
    for (extension, _) in EXTENSIONS {
        let assembly = assemble_strictly(extension);
        assert!(assembly.has_errors(), "{extension}");
        assert_mentions(&messages(&assembly), &["RARS", "without `--strict`"]);
    }
}

#[test]
fn each_extension_otherwise_means_its_plain_spelling() {
    for (extension, plain) in EXTENSIONS {
        assert_eq!(contents(assemble(extension)), contents(assemble_strictly(plain)), "{extension}");
    }
}
