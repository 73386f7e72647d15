//! The keyboard, the terminal and the clock, polled.

use crate::support::{run, run_with_keys};

const SCREEN: &str = "# @screen unit=16 width=512 height=512\n";

/// Lets 10 ms of keys arrive, then prints keys for as long as one is ready.
const ECHO_LATE: &str = "
        li s0, 0xffff0000
        li a0, 10
        li a7, 32
        ecall
        li a7, 11
next:   lw t0, 0(s0)
        beqz t0, done
        lw a0, 4(s0)
        ecall
        j next
done:   nop";

#[test]
fn a_new_key_replaces_an_unread_one() {
    assert_eq!(run_with_keys(ECHO_LATE, "a@1,b@2,c@3").output, "c");
}

#[test]
fn keys_wait_their_turn_in_a_playground_program() {
    assert_eq!(run_with_keys(&format!("{SCREEN}{ECHO_LATE}"), "a@1,b@2,c@3").output, "abc");
}

#[test]
fn only_reading_the_data_clears_ready() {
    let source = "li t0, 0xffff0000\nlw s0, (t0)\nlw s1, (t0)\nlw s2, 4(t0)\nlw s3, (t0)\nlw s4, 4(t0)";
    assert_eq!(run_with_keys(source, "a@0").registers(["s0", "s1", "s2", "s3", "s4"]), [1, 1, 97, 0, 97]);
}

#[test]
fn a_polling_loop_sees_a_key_at_its_time() {
    let source = "li t0, 0xffff0000\npoll: lw t1, (t0)\nbeqz t1, poll\nlw s0, 4(t0)\nlw s1, 0x18(t0)";
    assert_eq!(run_with_keys(source, "enter@7").registers(["s0", "s1"]), [10, 7]);
}

/// Reads the terminal's control register before a write, and in each of the six instructions after it.
const WATCH_TERMINAL: &str = "
        li t0, 0xffff0000
        li t1, 'x'
        lw s0, 8(t0)
        sw t1, 12(t0)
        lw s1, 8(t0)
        lw s2, 8(t0)
        lw s3, 8(t0)
        lw s4, 8(t0)
        lw s5, 8(t0)
        lw s6, 8(t0)";
const WATCHED: [&str; 7] = ["s0", "s1", "s2", "s3", "s4", "s5", "s6"];

#[test]
fn the_terminal_is_busy_for_five_instructions() {
    let run = run(WATCH_TERMINAL);
    assert_eq!(run.registers(WATCHED), [1, 0, 0, 0, 0, 0, 1]);
    assert_eq!(run.output, "x");
}

#[test]
fn the_terminal_is_always_ready_in_a_playground_program() {
    assert_eq!(run(&format!("{SCREEN}{WATCH_TERMINAL}")).registers(WATCHED), [1; 7]);
}

#[test]
fn the_terminal_clears_and_moves_its_cursor() {
    let send = |word: u32| run(&format!("li t0, 0xffff0000\nli t1, {word}\nsw t1, 12(t0)")).output;
    assert_eq!(send(12), "\x1b[2J\x1b[H");
    // ANSI counts from 1, and puts the row first.
    assert_eq!(send(20 << 20 | 3 << 8 | 7), "\x1b[4;21H");
}

#[test]
fn the_clock_counts_milliseconds_in_64_bits() {
    let source = "li a0, 0x7fffffff\nli a7, 32\necall\necall\necall\nli t0, 0xffff0000\nlw s0, 0x18(t0)\nlw s1, 0x1c(t0)";
    assert_eq!(run(source).registers(["s0", "s1"]), [0x7fff_fffd, 1]);
}
