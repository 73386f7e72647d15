//! The command processor.

use asmlab_boards::cpm::Start;
use asmlab_session::Ending;

use crate::support::Computer;

/// Prints its command tail in brackets.
const ECHO: &str = "bdos 2, '[' | ld hl,80h | more: inc hl | ld a,(hl) | or a | jr z,done | push hl | call putc | pop hl | jr more | done: bdos 2, ']'";

#[test]
fn a_program_gets_its_tail_and_two_fcbs() {
    let computer = Computer::new();
    computer.install("Show.Com", "ld hl,5ch | ld b,80 | more: ld a,(hl) | push hl | push bc | call putc | pop bc | pop hl | inc hl | djnz more");
    let output = computer.start(Start::Command("show"), "b:_ab*.c toolongname.text -x=\"y\"", "").succeeded();
    let tail = " B:_AB*.C TOOLONGNAME.TEXT -X=\"Y\"";
    let expected =
        format!("\x02_AB?????C  \0\0\0\0\0TOOLONGNTEX\0\0\0\0\0\0\0\0{}{tail}\0", tail.len() as u8 as char);
    assert!(output.starts_with(&expected), "{output:?}");
}

#[test]
fn programs_are_found_on_any_drive_and_in_user_0() {
    let computer = Computer::new();
    computer.install("b/echo.com", ECHO);
    let expected =
        ["A>echo a", "[ A]", "A>a:echo", "A:ECHO?", "A>user 2", "2A>b:", "2B>echo.com", "[]", "2B>"];
    assert_eq!(computer.session("echo a\na:echo\nuser 2\nb:\necho.com\n"), expected);
}

#[test]
fn the_built_in_commands_list_show_rename_save_and_erase() {
    let computer = Computer::with(&[
        ("a.txt", b"hello\r\n\x1ajunk"),
        ("B.TXT", b""),
        ("c", b""),
        ("d.x", b""),
        ("e.x", b""),
    ]);
    let input = "dir\ntype a.txt\nren c=a.txt\nren f.txt=a.txt\nera *.x\nera *.x\nsave 2 b:m.com\ndir b:\nuser 16\np:\nexit\ndir\n";
    let expected = [
        "A>dir",
        "A: A        TXT : B        TXT : C            : D        X",
        "A: E        X",
        "A>type a.txt",
        "hello",
        "A>ren c=a.txt",
        "FILE EXISTS",
        "A>ren f.txt=a.txt",
        "A>era *.x",
        "A>era *.x",
        "NO FILE",
        "A>save 2 b:m.com",
        "A>dir b:",
        "B: M        COM",
        "A>user 16",
        "16?",
        "A>p:",
        "Bdos Err On P: Select",
        "A>exit",
    ];
    assert_eq!(computer.session(input), expected);
    assert_eq!(computer.names(), ["B.TXT", "b/m.com", "c", "f.txt"]);
    assert_eq!(computer.file("b/m.com").len(), 512);
}

#[test]
fn erasing_everything_must_be_confirmed() {
    let computer = Computer::with(&[("a", b""), ("not for cp-m", b"")]);
    assert_eq!(computer.session("era *.*\nn\n"), ["A>era *.*", "ALL (Y/N)?n", "A>"]);
    computer.start(Start::Command("era"), "*.*", "n\n").succeeded();
    assert_eq!(computer.names().len(), 2);
    computer.session("era *.*\nY\n");
    assert_eq!(computer.names(), ["not for cp-m"]);
}

#[test]
fn save_keeps_what_the_last_program_left_in_memory() {
    let computer = Computer::new();
    computer.install("p.com", "poke 1ffh, 42 | poke 5, 0 | poke 0fc06h, 0");
    computer.session("p\nsave 1 image\nimage\n");
    assert_eq!(computer.file("image")[255], 42);
    computer.install("echo.com", ECHO);
    assert_eq!(computer.session("p\necho\n")[2], "[]", "a warm boot mends the system");
}

#[test]
fn submit_files_take_arguments_nest_and_feed_programs() {
    let computer = Computer::with(&[
        ("outer.sub", b"; a comment\r\necho $2$$ $3\r\nsubmit inner $1\r\nline\r\n<fed\r\nxsub\r\nline\r\ntoo\r\n\x1ajunk"),
        ("inner.sub", b"echo $1"),
    ]);
    computer.install("echo.com", ECHO);
    computer.install("line.com", "poke 2000h, 9 | bdos 10, 2000h | peek 2002h");
    let output = computer.start(Start::Command("outer"), "x y", "").succeeded();
    let results: Vec<&str> =
        output.lines().filter(|line| !line.is_empty() && !line.starts_with("A>")).collect();
    assert_eq!(results, ["[ Y$ ]", "[ X]", "fed\r66 ", "too\r74 "]);
}

#[test]
fn a_batch_stops_at_a_failure() {
    for (first, status) in [("bdos 108, 0ff05h", 5), ("bdos 19, fcb", 1)] {
        let computer = Computer::with(&[("go.sub", b"first $$$$$$.sub\nsave 1 after\n")]);
        computer.install("first.com", first);
        assert_eq!(computer.start(Start::Command("go.sub"), "", "").ending, Ending::Exit(status));
        assert_eq!(computer.names(), ["first.com", "go.sub"]);
    }
    let computer = Computer::with(&[("go.sub", b"nosuch\nsave 1 after\n"), ("self.sub", b"self\nself\n")]);
    for (command, cause) in
        [("go", "error: there is no program NOSUCH"), ("self", "longer than 100000 lines")]
    {
        let run = computer.start(Start::Command(command), "", "");
        assert!(run.ending == Ending::Exit(2) && run.output.contains(cause), "{command}");
    }
}

#[test]
fn a_batch_that_lacks_input_fails_and_ctrl_c_in_one_ends_a_program() {
    let computer = Computer::with(&[
        ("starved.sub", b"lines\ndir"),
        ("fed.sub", b"a:xsub\nlines\none\n^C\nsave 0 done"),
    ]);
    computer.install("lines.com", "more: poke 2000h, 9 | bdos 10, 2000h | jr more");
    let run = computer.start(Start::Command("starved"), "", "");
    assert!(run.ending == Ending::Exit(2) && run.output.contains("error: the input ended"));
    computer.start(Start::Command("fed"), "", "").succeeded();
    assert_eq!(computer.file("done"), b"");
}

#[test]
fn a_program_can_leave_commands_for_the_system() {
    let computer = Computer::new();
    computer.install("echo.com", ECHO);
    let chain = "
        bdos 22, fcb | bdos 26, second | bdos 21, fcb | bdos 26, first | bdos 21, fcb | bdos 16, fcb | ret
        first: db 6,\"ECHO 1\" | second: db 6,\"ECHO 2\"";
    assert_eq!(computer.run(chain, "$$$.sub", ""), "\r\nA>ECHO 1\r\n[ 1]\r\nA>ECHO 2\r\n[ 2]");
    assert_eq!(computer.names(), ["echo.com"]);
}

#[test]
fn a_program_that_does_not_fit_is_not_loaded() {
    let computer = Computer::with(&[("big.com", &[0; 0xfb01])]);
    assert_eq!(computer.session("big\n"), ["A>big", "BAD LOAD", "A>"]);
}
