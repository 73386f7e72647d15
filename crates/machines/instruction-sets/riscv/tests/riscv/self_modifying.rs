//! Programs that write their code or run their data.

use crate::support::{Run, Setup, assert_mentions, run, self_modifying};

/// `addi s0, s0, 100`.
const ADD_100: u32 = 0x0644_0413;
const RET: u32 = 0x0000_8067;

fn run_permitted(source: &str) -> Run {
    Setup { boot: self_modifying(), ..Setup::default() }.run(source)
}

#[test]
fn touching_code_needs_permission() {
    for access in ["lw", "sw"] {
        let source = format!("x: la t0, x\n{access} s0, (t0)");
        assert_mentions(&run(&source).fault(), &["main.s:2:", "0x00400000", "--self-modifying"]);
    }
}

#[test]
fn code_can_be_read() {
    assert_eq!(run_permitted("x: addi s0, s0, 100\nlw s1, x").registers(["s1"]), [ADD_100]);
}

#[test]
fn a_patch_takes_effect_wherever_it_falls_in_code_that_has_run() {
    // Neighbours share a handler, and every 128th instruction has a handler of another kind.
    for place in 0..140 {
        let source = format!(
            "start:\n{}bnez t1, done\nli t1, {ADD_100}\nla t0, start\nsw t1, {}(t0)\nj start\ndone: nop",
            "addi s0, s0, 1\n".repeat(140),
            4 * place
        );
        assert_eq!(run_permitted(&source).registers(["s0"]), [140 + 139 + 100], "at {place}");
    }
}

#[test]
fn one_byte_of_the_next_instruction_can_be_patched() {
    let source = "la t0, next\nli t1, 0x10\nsb t1, 3(t0)\nnext: li s0, 1";
    assert_eq!(run_permitted(source).registers(["s0"]), [0x101]);
}

#[test]
fn code_can_be_written_to_data_the_stack_and_unused_text() {
    for address in [0x1001_0000, 0x7fff_e000, 0x0040_1000] {
        let source = format!(
            "li t0, {address}\nli t1, {ADD_100}\nsw t1, (t0)\nli t1, {RET}\nsw t1, 4(t0)\njalr t0\njalr t0"
        );
        assert_eq!(run_permitted(&source).registers(["s0"]), [200], "at {address:#x}");
    }
}

#[test]
fn a_patch_that_is_no_instruction_faults() {
    let fault = run_permitted("li t1, -1\nsw t1, next, t0\nnext: nop").fault();
    assert_mentions(&fault, &["main.s:3:", "0xffffffff is no instruction"]);
}
