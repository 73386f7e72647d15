//! The console.

use asmlab_core::{Budget, Wanted};
use asmlab_session::{Ending, Progress};

use super::{Setup, run};

const TEXT: &str = "simhalt / t: dc.b 'Hello',0 / b: ds.b 80";

#[test]
fn a_program_that_only_prints_has_no_screen() {
    let ran = run(&format!(
        "lea t,a1 / task 33,$03200258 / task 21,$ff,1 / task 0,2 / task 1,99 / task 13 / task 17,-5 / task 6,$e9 / \
         task 20,42,5 / task 20,7,-3 / task 15,-1,16 / task 15,5,2 / task 15,5,37 / task 9 / {TEXT}"
    ));
    assert_eq!(ran.output, "He\nHelloHello\nHello-5é   427  FFFFFFFF101");
    assert_eq!((ran.ending, ran.session.machine.screen()), (Ending::Exit(0), None));
    let picture = ran.session.machine.picture().unwrap();
    assert!(picture.width() == 800 && picture.cells.contains(&0xff_0000));
}

#[test]
fn line_endings_become_line_feeds_and_utf_8_stays() {
    let ran = run("lea t,a1 / task 14 / simhalt / t: dc.b 'a',13,10,'b',10,13,'c',13,'dé',0");
    assert_eq!(ran.output, "a\nb\nc\rdé");
}

#[test]
fn lines_numbers_and_keys_come_from_a_pipe() {
    let ran = Setup { input: "ab\r\n -12x\nk\r\n", ..Setup::default() }.run(&format!(
        "lea b,a1 / task 2 / move.l d1,d3 / task 14 / task 4 / move.l d1,d4 / task 7,0 / move.l d1,d5 / \
         task 5 / move.l d1,d6 / task 5 / move.l d1,d7 / task 5 / illegal / {TEXT}"
    ));
    assert_eq!(ran.registers(["d3", "d4", "d5", "d6", "d7"]), [2, 0xffff_fff4, 1, b'k'.into(), 13]);
    assert!(ran.output == "ab" && matches!(ran.ending, Ending::Short(_)));
}

#[test]
fn a_prompt_is_printed_once_however_long_the_answer_takes() {
    let mut session = Setup::default().boot(&format!("lea t,a1 / task 18 / task 3 / {TEXT}"));
    for _ in 0..3 {
        assert_eq!(session.advance(Budget::steps(99)), Progress::Waiting(Wanted::Line));
    }
    session.host.feed(b"7\n");
    assert_eq!(session.finished().1, b"Hello7");
}

#[test]
fn the_cursor_moves_and_text_scrolls() {
    let statements = format!(
        "lea t,a1 / task 11,$ff00 / task 11,$0203 / task 14 / task 11,$ff / move.l d1,d5 / \
         task 25,$00020002,$00020003,0 / task 22,$00020003 / move.b d1,d6 / \
         task 11,31 / task 13 / task 22,$001e0004 / {TEXT}"
    );
    let ran = run(&statements);
    assert_eq!(ran.registers(["d5", "d6", "d1"]), [0x0703, b'e'.into(), 0x001e_0000 | u64::from(b'o')]);
    assert_eq!(ran.output, "Hello\nHello\n");
    let output = Setup { on_terminal: true, ..Setup::default() }.run(&statements).output;
    assert!(output.starts_with("\x1b[H\x1b[2J\x1b[4;3HHello"), "{output:?}");
}

#[test]
fn a_new_file_can_be_written_read_back_and_deleted() {
    let ran = run(&format!(
        "lea t,a1 / task 52 / task 54,0,5 / task 55,0,1 / lea b,a1 / task 53,0,9 / move.l d2,d5 / task 1,4 / \
         task 53,0,9 / move.w d0,d6 / task 56,0 / lea t,a1 / task 57 / task 51 / {TEXT}"
    ));
    assert_eq!(ran.registers(["d5", "d6", "d0", "d1"]), [4, 1, 2, 0xffff_ffff]);
    assert_eq!(ran.output, "ello");
}
