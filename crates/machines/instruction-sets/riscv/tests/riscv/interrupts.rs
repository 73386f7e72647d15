//! Interrupts from the keyboard, the terminal, the timer and software, and `wfi`.

use crate::support::{Run, assert_mentions, run, run_with_keys};

const SOFTWARE: u32 = 0x8000_0000;
const TIMER: u32 = 0x8000_0004;
const EXTERNAL: u32 = 0x8000_0008;
const LOG: u32 = 0x1001_0000;

/// Runs `body` with every interrupt enabled, `s0` at the devices and `s2` holding 2, their enable bit.
/// The handler logs the cause, the value and the time, and prints any key.
fn with_handler(body: &str, keys: &'static str) -> Run {
    let source = format!(
        "   li s0, 0xffff0000
            li s1, {LOG}
            li s2, 2
            la t0, handler
            csrw t0, utvec
            li t0, 0x111
            csrw t0, uie
            csrsi ustatus, 1
            {body}
            li a7, 10
            ecall
        handler:
            csrr t6, ucause
            sw t6, 0(s1)
            csrr t6, utval
            sw t6, 4(s1)
            lw t5, 0x18(s0)
            sw t5, 8(s1)
            addi s1, s1, 12
            li t5, 0x40
            bne t5, t6, back
            lw a0, 4(s0)
            li a7, 11
            ecall
        back:
            uret"
    );
    run_with_keys(&source, keys)
}

#[track_caller]
fn log(run: &Run) -> Vec<[u32; 3]> {
    let [end] = run.registers(["s1"]);
    let word = |address| u32::from_le_bytes(run.bytes(address, 4).try_into().unwrap());
    (LOG..end).step_by(12).map(|entry| [0, 4, 8].map(|offset| word(entry + offset))).collect()
}

#[test]
fn each_key_ends_a_wfi() {
    let run = with_handler("sw s2, 0(s0)\nwfi\nwfi", "h@5,i@900");
    assert_eq!(log(&run), [[EXTERNAL, 0x40, 5], [EXTERNAL, 0x40, 900]]);
    assert_eq!(run.output, "hi");
    assert!(run.machine.steps() < 100, "waiting executes nothing");
}

#[test]
fn a_key_interrupts_a_busy_loop() {
    assert_eq!(log(&with_handler("sw s2, 0(s0)\nspin: beqz a0, spin", "k@3")), [[EXTERNAL, 0x40, 3]]);
}

#[test]
fn a_key_does_not_interrupt_without_the_enable_bit() {
    assert!(log(&with_handler("poll: lw t0, 0(s0)\nbeqz t0, poll", "k@1")).is_empty());
}

#[test]
fn the_terminal_interrupts_when_it_is_ready_again() {
    let run = with_handler("sw s2, 8(s0)\nli t0, 'x'\nsw t0, 12(s0)\nwfi", "");
    assert_eq!(log(&run), [[EXTERNAL, 0x80, 0]]);
}

#[test]
fn the_timer_interrupts_once_for_each_write() {
    let body = "li t0, 2\nsw t0, 0x20(s0)
        spin: lw t1, 0x18(s0)\nsltiu t1, t1, 5\nbnez t1, spin
        li t0, 60000\nsw t0, 0x20(s0)\nwfi";
    assert_eq!(log(&with_handler(body, "")), [[TIMER, 0x10, 2], [TIMER, 0x10, 60_000]]);
}

#[test]
fn the_timer_interrupts_a_loop_that_touches_no_device() {
    assert_eq!(log(&with_handler("sw s2, 0x20(s0)\nspin: beqz t6, spin", "")), [[TIMER, 0x10, 2]]);
}

#[test]
fn external_comes_before_software_and_software_before_the_timer() {
    let body = "csrci ustatus, 1\nsw zero, 0x20(s0)\ncsrsi uip, 1\nsw s2, 0(s0)
        poll: lw t0, 0(s0)\nandi t0, t0, 1\nbeqz t0, poll
        csrr s3, uip\ncsrsi ustatus, 1";
    let run = with_handler(body, "k@1");
    assert_eq!(run.registers(["s3", "uip"]), [0x111, 0]);
    assert_eq!(log(&run).iter().map(|entry| entry[0]).collect::<Vec<_>>(), [EXTERNAL, SOFTWARE, TIMER]);
}

#[test]
fn a_masked_interrupt_ends_a_wfi_and_stays_pending() {
    let run = with_handler("csrci uie, 0x10\nsw s2, 0x20(s0)\nwfi\nlw s3, 0x18(s0)", "");
    assert!(log(&run).is_empty());
    assert_eq!(run.registers(["s3", "uip"]), [2, 0x10]);
}

#[test]
fn interrupts_are_vectored_when_utvec_ends_in_2() {
    let source = "
        la t0, vectors
        addi t0, t0, 2
        csrw t0, utvec
        csrsi uie, 0x10
        csrsi ustatus, 1
        li t0, 0xffff0000
        sw zero, 0x20(t0)
vectors: li s0, 1
        li s0, 1
        li s0, 1
        li s0, 1
        li s1, 1";
    assert_eq!(run(source).registers(["s0", "s1", "ustatus", "uepc"]), [0, 1, 0x10, 0x0040_0024]);
}

#[test]
fn a_wfi_that_nothing_can_end_is_a_fault() {
    assert_mentions(&run("nop\nwfi\nnop").fault(), &["main.s:2:", "cannot come", "set the timer"]);
    assert_mentions(
        &with_handler("sw s2, 0(s0)\nwfi\nwfi", "k@1").fault(),
        &["main.s:11:", "no key is left"],
    );
}

#[test]
fn an_interrupt_without_a_handler_is_a_fault() {
    let fault = run("csrsi uie, 1\ncsrsi ustatus, 1\ncsrsi uip, 1\nnop").fault();
    assert_mentions(&fault, &["no handler at 0x00000000", "utvec"]);
}
