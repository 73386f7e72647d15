//! The 68000 in the tools that all machines share.

use crate::support::Folder;

const DOUBLER: &str = "start moveq #4,d0\n trap #15\n bsr twice\n moveq #3,d0\n trap #15\n simhalt\n\
    twice add.l d1,d1\n rts\n end start\n";
/// Waits, draws a red pixel where the mouse was pressed, and makes the window wider.
const PAINTER: &str = "start moveq #23,d0\n moveq #10,d1\n trap #15\n moveq #80,d0\n move.l #$ff,d1\n trap #15\n \
    moveq #61,d0\n moveq #2,d1\n trap #15\n move.l d1,d5\n moveq #23,d0\n moveq #10,d1\n trap #15\n \
    moveq #33,d0\n move.l #$032001e0,d1\n trap #15\n \
    move.l d5,d1\n move.l d5,d2\n swap d2\n moveq #82,d0\n trap #15\n simhalt\n end start\n";

#[test]
fn sources_and_s_records_run_as_console_programs() {
    let folder = Folder::new();
    folder.write("P.X68", DOUBLER);
    folder.asmlab("asm P.X68 -o p.S68").succeeded();
    for file in ["P.X68", "p.S68"] {
        let ran = folder.asmlab_with_input(&format!("run {file}"), b"21\n").succeeded();
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("42", ""));
    }
    assert!(folder.asmlab("run P.X68").stderr.contains("P.X68:2:2"));
}

#[test]
fn a_screen_that_opens_late_and_grows_is_saved_and_filmed() {
    let folder = Folder::new();
    folder.write("p.x68", PAINTER);
    let ran = folder.asmlab("run p.x68 --keys click:700:2@50 --screenshot p.png --record p.gif").succeeded();
    let (width, pixels) = folder.picture("p.png");
    assert_eq!((width, pixels[2 * 800 + 700], ran.stderr.as_str()), (800, 0xff_0000, ""));
    assert!(folder.read("p.gif").starts_with(b"GIF89a\x80\x02\xe0\x01"));
}

#[test]
fn a_class_is_graded() {
    let folder = Folder::new();
    let spec = "version = 1\nprogram = 'twice.x68'\n[[test]]\ninput = 4\noutput = 8\n\
        [[test]]\ncall = 'twice'\nset = { D1 = 2 }\nregisters = { d1 = 4, sp = 'sp' }\nmax_cycles = 24\n";
    folder.write("twice.test.toml", spec);
    folder.write("class/right.X68", DOUBLER);
    folder.write("class/slow.x68", DOUBLER.replace("add.l d1,d1", "mulu #2,d1"));
    folder.asmlab("grade twice.test.toml class").succeeded();
    let gradebook = String::from_utf8(folder.read("grades/gradebook.csv")).unwrap();
    assert!(gradebook.contains("right,2,") && gradebook.contains("slow,1,"), "{gradebook}");
}

#[test]
fn a_book_shows_what_its_blocks_print_and_draw() {
    let folder = Folder::new();
    let page =
        format!("# Title\n\n```m68k run input=\"617\"\n{DOUBLER}```\n\n```m68k standalone\n{PAINTER}```\n");
    folder.write("book/index.md", page);
    folder.asmlab("book build book -o site").succeeded();
    let html = String::from_utf8(folder.read("site/index.html")).unwrap();
    assert!(html.contains("1234") && html.matches("class=\"picture\"").count() == 1, "{html}");
}

#[test]
fn a_name_that_two_files_define_differently_is_shown_in_both() {
    let folder = Folder::new();
    folder.write("a.x68", "start nop\nloop dbra d0,loop\n");
    folder.write("b.x68", "loop dbra d1,loop\n end start\n");
    let ran = folder.asmlab("asm a.x68 b.x68").ended(65, "in two files");
    assert!(ran.stderr.contains("a.x68:2") && ran.stderr.contains("b.x68:1"), "{}", ran.stderr);
}

#[test]
fn a_stack_that_grows_over_the_program_is_named() {
    let folder = Folder::new();
    folder.write("p.x68", " org $1000\nstart bsr start\n end start\n");
    folder.asmlab("run p.x68").ended(0, "a recursion that never ends");
}
