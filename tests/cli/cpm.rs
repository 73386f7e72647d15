//! `asmlab cpm`, on real folders.

use std::io::Read;
use std::process::Stdio;

use crate::support::{ASMLAB, Folder};

const ECHO: &str = "ld hl,80h\nld e,(hl)\nld d,0\nadd hl,de\ninc hl\nld (hl),'$'\nld de,81h\nld c,9\njp 5";
/// Makes the file in the default FCB, writes a record and closes it. The results add up in the exit status.
const WRITE: &str = "ld b,0\nld c,22\ncall file\nld c,21\ncall file\nld c,16\ncall file";
const FINISH: &str = "\nld e,b\nld d,0\nld c,108\njp 5\n\
    file: push bc\nld de,5ch\ncall 5\npop bc\nor a\nret z\ninc b\nret";

fn install(folder: &Folder, name: &str, source: &str) {
    folder.write("source.z80", format!("org 100h\n{source}\n"));
    folder.asmlab(&format!("asm source.z80 -o {name}")).succeeded();
}

#[test]
fn everything_after_the_program_is_its_tail() {
    let folder = Folder::new();
    folder.write("tools/keep", "");
    install(&folder, "tools/Echo.COM", ECHO);
    for program in
        ["--drive b=tools echo", "--drive A=tools ECHO.com", "--drive p:=tools p:echo", "tools/echo"]
    {
        let ran = folder.asmlab(&format!("cpm {program} -DCPM --help --cpu -- main.c")).succeeded();
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), (" -DCPM --HELP --CPU -- MAIN.C", ""));
    }
}

#[test]
fn wrong_calls_give_2() {
    let folder = Folder::new();
    folder.write("p.z80", "org 100h\nret\n");
    for (arguments, message) in [
        ("nosuch", "there is no program NOSUCH"),
        ("b:hi there", "there is no drive B:"),
        ("submit b:build", "there is no drive B:"),
        ("b:hi there --drive B=tools", "names its folder; `--drive` goes before the program's name"),
        ("hi --drive=B=tools", ".SUB file; `--drive` goes before the program's name"),
        ("p.z80", "use `asmlab run p.z80`"),
        ("./nosuch", "cannot read ./nosuch.com"),
        ("tools/build.SUB", "must lie on a drive"),
        ("--drive q=. dir", "a letter from A to P"),
        ("--drive b=gone dir", "cannot open the folder gone"),
        (&format!("dir {}", "x".repeat(127)), "room for 127"),
    ] {
        assert_eq!(folder.asmlab(&format!("cpm {arguments}")).ended(2, message).stdout, "");
    }
}

#[test]
fn the_processor_and_the_terminal_can_be_chosen() {
    let folder = Folder::new();
    // The parity of 7Fh + 1 is odd, but the sum overflows.
    install(&folder, "p.com", "ld a,7fh\ninc a\nld e,1ah\njp pe,show\nld e,'I'\nshow: ld c,2\njp 5");
    for (flags, output) in [("", "\x1a"), ("--cpu 8080", "I"), ("--terminal adm3a", "\x1b[H\x1b[2J")] {
        assert_eq!(folder.asmlab(&format!("cpm {flags} p")).succeeded().stdout, output);
    }
}

#[test]
fn a_closed_file_is_whole_even_if_the_run_is_killed() {
    let folder = Folder::new();
    install(&folder, "p.com", &format!("{WRITE}\nld e,'.'\nld c,2\ncall 5\njr ${FINISH}"));
    let mut child = folder.command(ASMLAB, "cpm p OUT.TXT").stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out.txt"), [&b"\x08 OUT.TXT"[..], &[0; 119]].concat());
}

#[test]
fn a_read_only_file_is_neither_replaced_nor_erased() {
    let folder = Folder::new();
    install(&folder, "p.com", &format!("{WRITE}{FINISH}"));
    folder.write("kept", "kept");
    let mut permissions = folder.path("kept").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("kept"), permissions).unwrap();
    folder.asmlab("cpm p kept").ended(2, "cannot make A:KEPT: it is read-only");
    folder.asmlab("cpm era kept").ended(2, "read-only");
    assert_eq!(folder.read("kept"), b"kept");
}

#[cfg(unix)]
#[test]
fn no_link_leads_outside_the_drives() {
    use std::os::unix::fs::symlink;

    let (folder, outside) = (Folder::new(), Folder::new());
    install(&folder, "p.com", &format!("{WRITE}{FINISH}"));
    outside.write("secret", "kept");
    folder.write("real", "inside");
    for (target, link) in [("secret", "out"), ("new", "dangling"), ("", "1")] {
        symlink(outside.path(target), folder.path(link)).unwrap();
    }
    symlink(folder.path("real"), folder.path("in")).unwrap();

    folder.asmlab("cpm p out").ended(3, "--drive");
    folder.asmlab("cpm p dangling").ended(3, "");
    let script = "dir\ntype out\nren moved=out\nera out\nsave 1 out\nuser 1\ndir\ntype secret\nsave 1 x\nera secret\nuser 0\ntype in\nera in\n";
    let shown = folder.asmlab_with_input("cpm", script.as_bytes()).succeeded().stdout;
    assert!(shown.contains("inside") && !shown.contains("kept") && !shown.contains(": OUT  "), "{shown}");
    assert_eq!((outside.path("").read_dir().unwrap().count(), outside.read("secret")), (1, b"kept".to_vec()));
    assert_eq!((folder.read("real"), folder.path("in").exists()), (b"inside".to_vec(), false));
}

#[test]
fn a_typed_command_never_means_another_file() {
    let folder = Folder::new();
    for name in ["longfile.txt", "longfilename.txt", "a.bak", "b.bak"] {
        folder.write(name, "kept");
    }
    folder.asmlab("cpm era longfilename.txt").ended(2, "would mean LONGFILE.TXT");
    folder.asmlab("cpm save 1 longfilename.txt").ended(2, "would mean LONGFILE.TXT");
    folder.asmlab("cpm era a.bak b.bak").ended(2, "takes one name");
    folder.asmlab("cpm era *.*").ended(2, "the input ended");
    assert_eq!((folder.read("longfile.txt"), folder.read("a.bak")), (b"kept".into(), b"kept".into()));
}

#[test]
fn a_batch_that_is_cut_short_fails() {
    let folder = Folder::new();
    install(&folder, "stop.com", "halt");
    install(&folder, "ask.com", "ld c,1\ncall 5\nret");
    install(&folder, "three.com", "ld de,3\nld c,108\ncall 5\nhalt");
    folder.write("halts.sub", "stop\ndir");
    folder.write("asks.sub", "ask");
    folder.asmlab("cpm halts").ended(2, "halted in the middle of a batch");
    folder.asmlab("cpm asks").ended(2, "the input ended");
    folder.asmlab("cpm three").ended(3, "");
}

#[test]
fn a_program_may_name_its_command_line_but_needs_its_origin() {
    let folder = Folder::new();
    folder.write(
        "p.z80",
        " org 100h\n ld a,(length)\n ld e,a\n ld d,0\n ld c,108\n jp 5\n org 80h\nlength: ds 1",
    );
    folder.asmlab("run p.z80 --max-steps 1000 -- ab").ended(3, "");
    folder.write("p.z80", " ld e,'a'\n ld c,2\n call 5\n ret");
    folder.asmlab("asm p.z80").ended(0, "start it with `org 100h`");
}

#[test]
fn a_programs_own_data_wins_over_its_command_line() {
    let folder = Folder::new();
    folder.write("p.z80", " org 80h\ntext: db 'hello$'\n org 100h\n ld de,text\n ld c,9\n jp 5");
    assert_eq!(folder.asmlab("run p.z80 -m cpm --start 0x100 -- words").succeeded().stdout, "hello");
}

fn printing(text: &str) -> String {
    format!("ld de,text\nld c,9\njp 5\ntext: db \"{text}$\"")
}

#[test]
fn a_tool_that_tells_of_errors_fails() {
    for (name, text, status) in [
        ("m80", "2 Fatal error(s)", 1),
        ("m80", "No Fatal error(s)", 0),
        ("bascom", "00000 Fatal Error(s)", 0),
        ("l80", "    1 Undefined Global(s)\\r\\n53299 Bytes Free", 1),
        ("mac", "U0002 C30000    JMP NOWHERE", 1),
        ("mac", "CP/M MACRO ASSEM 2.0\\r\\n0002\\r\\n000H USE FACTOR", 0),
        ("cc", "SIEVE.C: 12: Illegal external statement", 1),
        ("mine", "2 Fatal error(s)", 0),
    ] {
        let folder = Folder::new();
        install(&folder, &format!("{name}.com"), &printing(text));
        let statuses =
            [name, &format!("./{name}.com")].map(|program| folder.asmlab(&format!("cpm {program}")).status);
        assert_eq!(statuses, [status; 2], "{text}");
        assert_eq!(
            folder.asmlab_with_input("cpm", format!("{name}\n").as_bytes()).status,
            0,
            "at the prompt"
        );
    }
}

#[test]
fn a_pattern_or_deleting_the_submit_file_fails_a_batch() {
    let folder = Folder::new();
    install(&folder, "mine.com", &printing("3 oops"));
    install(&folder, "next.com", &printing("went on"));
    install(&folder, "cancel.com", "ld de,fcb\nld c,19\njp 5\nfcb: db 0,'$$$     SUB'\nds 24");
    folder.write("job.sub", "mine\r\nnext\r\n");
    assert!(folder.asmlab("cpm --fail-on ^0.oops job").succeeded().stdout.contains("went on"));
    assert!(
        !folder
            .asmlab("cpm --fail-on [1-9].oops job")
            .ended(1, "it printed `3 oops`")
            .stdout
            .contains("went on")
    );
    folder.asmlab("cpm cancel").ended(1, "deleted $$$.SUB");
}

#[test]
fn what_happens_within_the_bdos_is_put_at_the_line_that_led_there() {
    let folder = Folder::new();
    folder.write("p.z80", " org 100h\nagain: ld c,12\n call 5\n jr again\n");
    // After the call come two jumps, a `halt` and a `ret`.
    for steps in 2..=5 {
        let ran = folder.asmlab(&format!("run p.z80 --max-steps {steps}")).ended(124, "p.z80:3");
        assert!(ran.stderr.contains("within this call"), "{ran:?}");
    }
    folder.asmlab("asm p.z80 -o p.com").succeeded();
    folder.asmlab("cpm --max-steps 100 p").ended(124, "which has no source line");
    // The call leads to an `rst 38h`, whose own way back then lies on top.
    folder.write("p.z80", " org 100h\n ld a,0ffh\n ld (5),a\n call 5\n");
    folder.asmlab("run p.z80 --max-steps 9").ended(124, "p.z80:4");

    folder.write("p.z80", " org 100h\n ld a,'$'\n ld (110h),a\n ld de,text\n ld c,9\n jp 5\ntext: db 'Hi'\n");
    let ran = folder.asmlab("run p.z80 --check").ended(0, "p.z80:6");
    assert!(ran.stderr.contains("7 | text: db 'Hi'"), "{ran:?}");
}
