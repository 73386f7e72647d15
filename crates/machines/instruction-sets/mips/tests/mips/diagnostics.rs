//! Mistakes in the source, and what `--strict` refuses.

use asmlab_boards::MIPS;
use asmlab_core::Vocabulary;

use crate::support::{assemble, assert_mentions, messages, program, run};

#[test]
fn each_mistake_gets_one_error_that_says_what_to_try() {
    #[rustfmt::skip]
    let cases = [
        ("adi $t0, $t0, 1", "did you mean `add"),
        ("ecall", "write `syscall`"),
        ("loop add $t0, $t0, $t0", "write `loop:`"),
        ("li.s $f0, 1.5", "`.float`"),
        ("li t0, 1", "write `$t0`"),
        ("li $t10, 1", "$t0 to $t9"),
        ("add $t0, $t1, $s9", "$s0 to $s7"),
        ("lw $t0, 0(sp)", "write `$sp`"),
        ("lw $t0, $t1", "write `0($t1)`"),
        ("lw $t0, $t1($t2)", "`addu` the two registers"),
        ("move $t0, 5", "`li` loads a number"),
        ("li $t0, $t1", "`move` copies"),
        ("addi $t0, $t0, $t1", "`add` takes a register"),
        ("sll $t0, $t0, $t1", "`sllv`"),
        ("sll $t0, $t0, 32", "takes 0 to 31"),
        ("l: lui $t0, l", "with `la`"),
        ("bc1t 8, l\nl:", "takes 0 to 7"),
        ("add $f0, $f1, $f2", "`add.s` or `add.d`"),
        ("j $ra", "`jr`"),
        ("div $t0", "takes 2 or 3 operands, not 1"),
        ("ld $ra, ($sp)", "this is the last"),
        ("j nowhere", "nowhere"),
        ("j k\n.ktext\nk: eret", "use `la` and `jr`"),
        ("j d\n.data\nd: .word 0", "put `.text` before the code"),
        (".ktext\n.word 1", "cannot stand in the text section"),
        (".data\n.word \"a\"", "`.asciiz`"),
        ("$t0: nop", "is a register"),
    ];
    for (source, advice) in cases {
        let assembly = assemble(source, false);
        assert_eq!(
            assembly.diagnostics.iter().filter(|it| it.is_error()).count(),
            1,
            "{}",
            messages(&assembly)
        );
        assert_mentions(&messages(&assembly), &[advice, "main.s:"]);
    }
}

#[test]
fn additions_mean_the_plain_form_and_strict_refuses_them() {
    for (addition, plain) in [
        ("li $t0, 2 * 3", "li $t0, 6"),
        ("li $t0, here", "la $t0, here"),
        ("lw $t0, here-4", "lw $t0, here+-4"),
        ("addi $T0, $s8, 1", "addi $t0, $fp, 1"),
        ("addi $t0, 1", "addi $t0, $t0, 1"),
        ("slt $t0, $t1, -5", "slti $t0, $t1, -5"),
        ("and $t0, $t1, -5", "andi $t0, $t1, -5"),
        ("lui $at, %hi(here)\nlw $t0, %lo(here)($at)", "lw $t0, here"),
        ("1: b 1b", "b here"),
        ("nop\n.align 3", "nop\nnop"),
    ] {
        let [addition, plain] = [addition, plain].map(|code| format!("here:\n{code}"));
        assert_eq!(program(&addition).segments, program(&plain).segments, "{addition}");
        assert_mentions(&messages(&assemble(addition, true)), &["MARS does not accept"]);
        assert_eq!(messages(&assemble(plain, true)), "");
    }
}

#[test]
fn strict_passes_over_other_assemblers_directives_as_mars_does() {
    let source = ".data\n.asciz \"abc\"\nafter: .byte 1";
    assert_eq!(program(source).symbol("after"), Some(0x1001_0004));
    let strict = assemble(source, true);
    assert_eq!(strict.program.symbol("after"), Some(0x1001_0000));
    assert_mentions(&messages(&strict), &["warning", "`.asciiz`"]);
}

#[test]
fn a_doubleword_is_the_number_that_was_written() {
    assert_eq!(program(".data\n.quad 0x80000000").segments[0].bytes, [0, 0, 0, 0x80, 0, 0, 0, 0]);
}

#[test]
fn a_branch_beyond_its_reach_runs_as_on_mars_with_a_warning() {
    let source = "b far\n.text 0x00500000\nfar: li $v0, 1\nsyscall";
    assert_mentions(&messages(&assemble(source, true)), &["warning", "128 KiB"]);
    assert_eq!(run(source), "0");
}

#[test]
fn help_lists_basic_and_pseudo_forms() {
    let usages: Vec<String> = MIPS.instruction_help("DIV").into_iter().map(|(usage, _)| usage).collect();
    assert_eq!(usages, ["div rs, rt", "div rd, rs, rt or number"]);
    assert!(MIPS.instruction_help("ecall").is_empty());
}

#[test]
fn a_bit_field_must_lie_within_its_register() {
    for (line, cause) in
        [("ext $t0, $t1, 30, 3", "only 2 bits from position 30"), ("ins $t0, $t1, 4, 0", "takes 1 to 32")]
    {
        assert_mentions(&messages(&assemble(line, false)), &[cause]);
    }
}
