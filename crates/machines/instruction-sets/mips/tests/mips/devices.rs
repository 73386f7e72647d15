//! The devices and their interrupts.

use asmlab_boards::MIPS;
use asmlab_core::{BootOptions, Budget, Target};

use crate::support::{assert_mentions, host, program, run_with};

/// Waits for two interrupts with this written to a control register. The handler prints the cause and the key.
fn interrupted(prelude: &str, keys: &str) -> String {
    let source = format!(
        "{prelude}\nwait: bne $s0, $s1, wait\nnop\n\
         .ktext 0x80000180\nmfc0 $a0, $13\nli $v0, 34\nsyscall\n\
         lui $k0, 0xffff\nlw $a0, 4($k0)\nli $v0, 1\nsyscall\naddiu $s0, $s0, 1\neret"
    );
    run_with(&source, keys, &BootOptions::default())
}

const ENABLE_KEYS: &str = "li $t0, 2\nsw $t0, 0xffff0000";

#[test]
fn each_key_interrupts_with_or_without_delay_slots() {
    for slots in ["", "# @delay-slots"] {
        let output = interrupted(&format!("{slots}\nli $s1, 2\n{ENABLE_KEYS}"), "a@1,b@2");
        assert_eq!(output, "0x00000100970x0000010098");
    }
}

#[test]
fn a_key_waits_while_interrupts_are_off() {
    let pause = "li $a0, 5\nli $v0, 32\nsyscall\nli $a0, '!'\nli $v0, 11\nsyscall";
    let prelude = format!("li $s1, 1\nmtc0 $zero, $12\n{ENABLE_KEYS}\n{pause}\nmtc0 $s1, $12");
    assert_eq!(interrupted(&prelude, "a@1"), "!0x0000010097");
}

#[test]
fn the_display_interrupts_when_it_is_ready_again() {
    let prelude = "li $s1, 1\nli $t0, 2\nsw $t0, 0xffff0008\nli $t0, 'x'\nsw $t0, 0xffff000c";
    assert_eq!(interrupted(prelude, ""), "x0x000002000");
}

#[test]
fn an_interrupt_needs_a_handler() {
    let output = run_with(&format!("{ENABLE_KEYS}\nwait: b wait"), "a@1", &BootOptions::default());
    assert_mentions(&output, &["the keyboard interrupted, but there is no handler at 0x80000180"]);
}

#[test]
fn the_labs_keypad_interrupts_and_answers_in_the_keys_row() {
    // `b` is the fourth key of the third row. The second press lets go of it.
    let source = "# @digital-lab\nli $t0, 0x80\nsb $t0, 0xffff0012\nli $a0, 5\nli $v0, 32\nsyscall\n\
                  .macro scan(%row)\nli $t0, %row\nsb $t0, 0xffff0012\nlbu $a0, 0xffff0014\nli $v0, 34\nsyscall\n.end_macro\n\
                  scan(2)\nscan(4)\n.ktext 0x80000180\nmfc0 $a0, $13\nli $v0, 34\nsyscall\neret";
    let run = |keys| run_with(source, keys, &BootOptions::default());
    assert_eq!(run("b@1"), "0x000008000x000000000x00000084");
    assert!(run("b@1,b@2").ends_with("0x000000000x00000000"));
}

#[test]
fn the_labs_counter_interrupts_only_when_the_lab_is_connected() {
    let source = "li $t0, 1\nsb $t0, 0xffff0013\n.rept 100\nnop\n.endr\n\
                  .ktext 0x80000180\nmfc0 $a0, $13\nli $v0, 34\nsyscall\neret";
    let run = |source: &str| run_with(source, "", &BootOptions::default());
    assert_eq!(run(&format!("# @digital-lab\n{source}")), "0x00000400".repeat(3));
    assert_eq!(run(source), "");
}

#[test]
fn the_labs_digits_are_the_screen() {
    // A 1 on the left, and a point on the right.
    let source = "# @digital-lab\nli $t0, 0x0680\nsh $t0, 0xffff0010";
    let mut machine = MIPS.boot(program(source), &BootOptions::default()).unwrap();
    machine.run(&mut host(), Budget::steps(9));
    let frame = machine.screen().unwrap();
    let lit = (0..frame.cells.len()).filter(|&index| frame.cells[index] >> 16 == 0xff);
    assert_eq!(lit.map(|index| index % frame.columns).collect::<Vec<_>>(), [5, 5, 5, 5, 5, 5, 14]);
}
