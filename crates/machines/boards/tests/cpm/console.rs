//! Keys, lines, and telling a program that waits from one that works.

use asmlab_boards::cpm::Start;
use asmlab_core::Budget;
use asmlab_session::{Ending, Progress};

use crate::support::{Computer, program};

const ECHO_IN_HEX: &str = "more: bdos 6, 0fdh | call hex | jr more";
/// More instructions than a waiting loop has, which also change the memory.
const WORK: &str = "ld hl,(2000h) | inc hl | ld (2000h),hl | ld b,100 | djnz $";

#[test]
fn piped_lines_end_with_one_return_however_they_were_saved() {
    for input in ["a\nb\n", "a\r\nb\r\n", "\u{feff}a\rb", "a\nb"] {
        assert_eq!(Computer::new().run(ECHO_IN_HEX, "", input), "61 0D 62 0D ", "{input:?}");
    }
}

#[test]
fn a_line_can_be_edited_and_ends_when_the_buffer_is_full() {
    let read = "poke 2000h, 4 | bdos 10, 2000h | ld hl,2001h | ld e,(hl) | ld d,0 | add hl,de | inc hl | ld (hl),'$' | bdos 9, 2002h";
    for (input, line) in
        [("abx\x08c\n", "abc"), ("\x7fxy\x15ab\n", "ab"), ("a\x05\x12b\n", "ab"), ("abcdef\n", "abcd")]
    {
        let output = Computer::new().run(read, "", input);
        assert_eq!(output.rsplit('\r').next(), Some(line), "{input:?}");
    }
    assert_eq!(Computer::new().run(read, "", "\x03more\n"), "^C");
}

#[test]
fn a_working_program_that_throws_keys_away_does_not_get_the_script() {
    let source = format!("more: bdos 6, 0ffh | {WORK} | bit 6,h | jr z,more | report 1, 0");
    assert_eq!(Computer::new().run(&source, "", "k"), "k6B ");
}

#[test]
fn every_kind_of_waiting_loop_gets_its_key() {
    for waiting_loop in [
        "inc ix | bdos 6, 0ffh".to_owned(),
        "ld b,0 | djnz $ | bdos 6, 0ffh".to_owned(),
        format!("bdos 11, 0 | {WORK} | bdos 6, 0ffh"),
        format!("{WORK} | bdos 6, 0ffh"),
    ] {
        let source = format!("more: {waiting_loop} | or a | jr z,more | call hex");
        assert_eq!(Computer::new().run(&source, "", "k"), "6B ", "{waiting_loop}");
    }
}

#[test]
fn the_end_of_the_input_ends_a_waiting_loop_but_not_one_with_a_time_out() {
    assert_eq!(Computer::new().run("more: bdos 11, 0 | jr more", "", ""), "");
    assert_eq!(
        Computer::new().run("more: inc ix | jr nz,same | inc iy | same: bdos 11, 0 | jr more", "", ""),
        ""
    );
    let timed =
        "ld hl,0 | more: push hl | bdos 11, 0 | pop hl | dec hl | ld a,h | or l | jr nz,more | bdos 2, '.'";
    assert_eq!(Computer::new().run(timed, "", ""), ".");
}

#[test]
fn a_pause_that_a_key_may_cut_short_does_not_wait_for_a_silent_pipe() {
    let source = "ld b,200 | more: push bc | bdos 11, 0 | pop bc | djnz more";
    let mut session = Computer::new().boot(Start::Program(&program(source)), "", u64::MAX);
    assert_eq!(session.advance(Budget::steps(500_000)), Progress::Ended(Ending::Exit(0)));
}

#[test]
fn only_a_waiting_program_claims_the_keyboard_and_is_paced() {
    for (source, waits) in
        [(format!("more: bdos 11, 0 | {WORK} | jr more"), false), ("more: bdos 11, 0 | jr more".into(), true)]
    {
        let mut session = Computer::new().boot(Start::Program(&program(&source)), "", u64::MAX);
        session.host.connect_keyboard();
        assert_eq!(session.advance(Budget::steps(500_000)), Progress::Running);
        assert_eq!((session.host.used_keyboard(), session.host.take_watched_the_world()), (waits, waits));
    }
}

#[test]
fn scripted_keys_come_before_the_pipe() {
    let computer = Computer { keys: "a@5,enter@9,up@9", ..Computer::new() };
    assert_eq!(computer.run(ECHO_IN_HEX, "", "z\n"), "61 0D 1B 5B 41 7A 0D ");
}

#[test]
fn the_return_code_becomes_the_exit_status() {
    for (code, status) in [(0, 0), (3, 3), (0x1200, 0), (0xff00, 1), (0xff07, 7), (0xfffe, 254)] {
        for ending in ["ret", "bdos 0, 0", "bdos 1, 0"] {
            let source = format!("bdos 108, {code} | report 108, 0ffffh | {ending}");
            let run = Computer::new().start(Start::Program(&program(&source)), "", "");
            assert_eq!((run.ending, run.output), (Ending::Exit(status), format!("{:02X} ", code & 0xff)));
        }
    }
}

#[test]
fn a_string_with_no_end_is_a_fault_at_the_call() {
    let mut program = program("");
    program.segments[0].bytes = vec![0x0e, 9, 0xcd, 5, 0];
    program.segments.truncate(1);
    let Ending::Fault(fault) = Computer::new().start(Start::Program(&program), "", "").ending else {
        panic!("no fault")
    };
    assert_eq!((fault.address, fault.message.as_str()), (0x102, "the string at 0x0000 never ends"));
}
