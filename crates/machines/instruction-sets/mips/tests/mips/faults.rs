//! What a programmer is told when a run goes wrong.

use asmlab_core::BootOptions;

use crate::support::{assert_mentions, run, run_with};

#[test]
fn each_fault_says_what_happened_where_and_what_to_try() {
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        ("lw $t0, 4($t1)", &["load of 4 bytes from 0x00000004", "$t1 is 0: it was never given", "main.s:1"]),
        ("lw $t0, 5", &["from 0x00000005", "`li` loads a number"]),
        (".data\na: .word 1\n.text\nli $t1, 1\nlw $t0, a($t1)", &["not a multiple of 4", "$t1 is 1", "multiply an index by 4"]),
        (".data\na: .word 1\n.text\nla $t1, a\nsw $t0, a($t1)", &["store of 4 bytes to 0x20020000", "$t1 is added"]),
        ("ldc1 $f0, 0($sp)", &["not a multiple of 8", "move $sp in steps of 8"]),
        ("f: addiu $sp, $sp, -64\nsw $ra, 0($sp)\njal f", &["the stack has overflowed"]),
        ("li $t0, 0x7fffffff\naddi $t0, $t0, 1", &["overflow: 2147483647 + 1", "`addiu`", "main.s:2"]),
        ("li $t0, 0x80000000\nneg $t1, $t0", &["overflow: 0 - -2147483648", "`subu`"]),
        ("li $t0, 7\nrem $t2, $t0, $t1", &["division by zero", "$t0 is 7", "test $t1"]),
        ("# @delay-slots\ndiv $t2, $t0, $t1", &["division by zero"]),
        ("li $t0, 65536\nmulo $t1, $t0, $t0", &["the product does not fit"]),
        ("li $t0, 0x80000000\nble $t0, 5, x\nx: nop", &["`ble` with a number subtracts 1"]),
        ("lw $t0, h\n.ktext 0x80000000\nh: nop", &["which holds code"]),
        ("break 3\ndiv $t0, $t1", &["`break` was executed, with code 3"]),
        ("li $t0, 2\ntgei $t0, 1", &["trap", "$t0 is 2"]),
        ("add.d $f0, $f2, $f5", &["$f5 is odd"]),
        ("main: jr $ra", &["returned from main: end with syscall 10", "li $v0, 10", "main.s:1"]),
        ("# @delay-slots\njr $ra\nli $ra, 4", &["returned from main", "main.s:2"]),
        (".data\nd: .word 0\n.text\nla $t0, d\njalr $t0", &["jumped to 0x10010000 (d), which holds data"]),
        ("eret", &["epc does not hold the address of an instruction"]),
        ("syscall", &["there is no system call 0", "put the call's number in $v0"]),
        ("li $v0, 93\nsyscall", &["17 exits"]),
        ("li $v0, 4\nli $a0, 65\nsyscall", &["$a0 holds the number 65", "in system call 4"]),
        ("li $v0, 42\nsyscall", &["$a1 holds the number of possible results"]),
        ("break\n.ktext\neret", &["no code at 0x80000180"]),
        (".insn 0xffffffff", &["0xffffffff is no instruction"]),
    ];
    for (source, parts) in cases {
        assert_mentions(&run(source), parts);
    }
}

#[test]
fn an_exception_in_a_delay_slot_is_blamed_on_its_branch() {
    let source = "# @delay-slots\nnop\nb over\nbreak\nover: nop\n\
                  .ktext 0x80000180\nli $v0, 34\nmfc0 $a0, $13\nsyscall\nmfc0 $a0, $14\nsyscall";
    assert_eq!(run(source), "0x800000240x00400004");
}

#[test]
fn code_is_written_only_on_request_and_then_gains_a_delay_slot() {
    // The `nop` becomes a branch over two instructions, of which the first is in its slot.
    let source = "# @delay-slots\nli $t0, 0x10000002\nsw $t0, there\nthere: nop\nli $a0, 1\nli $a0, 2\nli $v0, 1\nsyscall";
    assert_mentions(&run(source), &["which holds code"]);
    assert_eq!(run_with(source, "", &BootOptions { self_modifying: true, ..BootOptions::default() }), "1");
}

#[test]
fn arguments_arrive_in_a0_and_a1() {
    let options = BootOptions { arguments: vec!["one".into(), "two".into()], ..BootOptions::default() };
    assert_eq!(run_with("li $v0, 1\nsyscall\nlw $a0, 4($a1)\nli $v0, 4\nsyscall", "", &options), "2two");
}
