//! Time, held keys, the mouse and interrupts.

use super::{Ran, Setup, run};

fn play(keys: &str, statements: &str) -> Ran {
    Setup { keys, ..Setup::default() }.run(statements)
}

#[test]
fn time_and_cycles_are_counted() {
    let ran = run("task 23,150 / task 8 / move.l d1,d5 / task 30 / nop / task 31");
    assert_eq!(ran.registers(["d5", "d1"]), [1234 + 150, 4 + 4]);
}

#[test]
fn keys_are_held_for_as_long_as_the_script_says() {
    let look = "task 23,10 / task 19,$41251020";
    let ran = play(
        "a@50+100,left@50+200,shift@150+100,space@290",
        &format!("{look} / move.l d1,d5 / {look} / move.l d1,d6 / {look} / move.l d1,d7 / task 19,0"),
    );
    assert_eq!(ran.registers(["d5", "d6", "d7", "d1"]), [0xffff_0000, 0x00ff_ff00, 0xff, 0x0010_0020]);
}

#[test]
fn keys_that_steered_do_not_pile_up() {
    let ran = play("a@1,b@2,c@3", "task 23,1 / task 19,0 / task 5 / move.b d1,d5 / task 7,0");
    assert_eq!(ran.registers(["d5", "d1"]), [b'c'.into(), 0]);
}

#[test]
fn the_mouse_remembers_its_last_press_and_release() {
    let ran = play(
        "ctrl@0+15,rightclick:3:4@10+20,mouse:5:6@20,mouse:7:8@40",
        "task 23,5 / task 61,2 / move.l d0,d4 / move.l d1,d5 / task 61,1 / move.l d1,d6 / task 61,0",
    );
    assert_eq!(ran.registers(["d4", "d5", "d6", "d0", "d1"]), [0x42, 0x4_0003, 0x6_0005, 0, 0x8_0007]);
}

#[test]
fn a_timer_interrupts_a_delay_which_then_goes_on() {
    let ran = run("move.l #h,$68 / task 32,6,$82,30 / task 23,10 / simhalt / h: addq #1,d7 / rte");
    assert_eq!((ran.registers(["d7"]), ran.session.machine.now().as_millis()), ([3], 100));
}

#[test]
fn keys_and_clicks_wake_a_stopped_processor_until_there_are_no_more() {
    let ran = play(
        "a@10,b@500+5,click:1:2@900",
        "move.l #k,$64 / move.l #m,$68 / task 62,$0103 / task 60,$0201 / w: stop #$2000 / bra w / \
         k: addq #1,d6 / rte / m: task 61,2 / move.l d1,d7 / rte",
    );
    assert_eq!(ran.registers(["d6", "d7"]), [4, 0x2_0001]);
}

#[test]
fn exceptions_use_their_vectors_once_they_are_enabled() {
    let ran = run(
        "move.l #h,$14 / move.l #h,$bc / task 32,5 / divu d7,d0 / task 99 / simhalt / h: addq #1,d7 / rte",
    );
    assert_eq!(ran.registers(["d7"]), [2]);
}
