//! What a student must not be shown.

use super::{ASKS_42, RIGHT, holding, points, text};
use crate::support::Folder;

/// All that a student who hands in `sub/ada.*` can get to read.
fn shown(folder: &Folder, submission: &str) -> String {
    points(folder, "sub");
    let test = |flags: &str| {
        let ran = folder.asmlab(&format!("test p.test.toml --program {submission} {flags}"));
        ran.stdout + &ran.stderr
    };
    let reports =
        ["text", "json", "junit", "tap"].map(|format| test(&format!("--student --format {format}")));
    text(folder, "grades/feedback/ada.txt") + &reports.concat() + &test("--format gradescope")
}

#[test]
fn no_line_of_the_teachers_files_is_shown() {
    let include = ".include \"t.s\"\nm";
    for (key, teachers, own, test, told) in [
        ("link", "jal helper # SECRET", "f: ret", "", "`helper`"),
        ("link", "SECRET: ld a0,0(sp)", "f: ret", "", "line 1 of the teacher's `t.s`"),
        ("link", ".globl f\nf: nop # SECRET", ".globl f\nf: ret", "", "does not assemble"),
        ("link", "lw a0,0(zero) # SECRET", "f: ret", "", "it faulted"),
        ("link", "l: j l # SECRET", "f: ret", "max_steps=9", "the limit of"),
        ("link", "mv a0,t3 # SECRET\nli a7,1\necall", "f: ret", "check=true", "check: "),
        ("includes", ".macro m\nlw a0,0(zero) # SECRET\n.end_macro", include, "", "2 | m"),
        (
            "includes",
            ".macro m\nli a0,42 # SECRET\nli a7,1\necall\n.end_macro",
            include,
            "forbids='li'",
            "2 | m",
        ),
        (
            "includes",
            ".macro m\n.data\n.string \"\u{a0}\" # SECRET\n.text\nnop\n.end_macro",
            include,
            "",
            "non-breaking",
        ),
    ] {
        let spec = format!("{key}='t.s'\n{ASKS_42}{test}");
        let folder = holding(&[("p.test.toml", &spec), ("t.s", teachers), ("sub/ada.s", own)]);
        let shown = shown(&folder, "sub/ada.s");
        assert!(shown.contains(told) && !shown.contains("SECRET"), "{shown}");
        assert!(
            folder.asmlab("test p.test.toml --program sub/ada.s").stdout.contains("SECRET"),
            "{teachers}"
        );
    }
}

#[test]
fn a_program_cannot_print_the_teachers_source() {
    let program = " org 100h\n ld de,t\n ld c,9\n call 5\n ret\nt: incbin \"t.inc\"\n db '$'";
    let spec = "version=1\nmachine='cpm'\nincludes='t.inc'\n[[test]]\noutput=42";
    let folder = holding(&[("p.test.toml", spec), ("t.inc", "; SECRET"), ("sub/ada.z80", program)]);
    let shown = shown(&folder, "sub/ada.z80");
    assert!(shown.contains("no data") && !shown.contains("SECRET"), "{shown}");
}

#[test]
fn a_student_sees_no_line_of_the_reference_or_of_the_spec() {
    for (reference, test, status) in [
        ("lw a0,0(zero) # SECRET", "", 1),
        (".data\n.string \"\u{a0}\" # SECRET\n.text\nnop", "", 1),
        ("li a0 # SECRET", "", 65),
        (RIGHT, "hidden=true\nimput='SECRET'", 65),
    ] {
        let folder =
            holding(&[("p.test.toml", &format!("reference='r.s'\n{ASKS_42}{test}")), ("r.s", reference)]);
        let told = |arguments| {
            let ran = folder.asmlab(arguments).ended(status, "");
            (ran.stdout + &ran.stderr).contains("SECRET")
        };
        assert!(told("test") && !told("test --student"), "{reference}");
    }
}

#[test]
fn a_hidden_row_stays_hidden_among_open_ones() {
    let table = "version=1\nmachine='riscv32'\n[[test]]\ninput='{n}'\noutput='{square}'\nhidden='{secret}'\n\
        columns=['n','square','secret','p']\n";
    for (rest, told) in [
        ("partial=true\npoints='{p}'\nrows=[[1,1,false,1],[777,603729,true,9]]", "1 of 10 points"),
        ("partial=true\npoints=6\nrows=[[1,1,false,0],[777,603729,true,0],[0,0,false,0]]", "4 of 6 points"),
        ("rows=[[1,1,false,0],[777,603729,true,0]]", "a hidden case fails"),
        ("rows=[[777,603729,true,0],[2,4,false,0]]", "is `2`, but should be `4`"),
    ] {
        let folder = holding(&[
            ("p.test.toml", &format!("{table}{rest}")),
            ("sub/ada.s", "li a7,5\necall\nli a7,1\necall"),
        ]);
        points(&folder, "sub");
        let ran = folder.asmlab("test p.test.toml --program sub/ada.s --student --format json");
        let shown = text(&folder, "grades/feedback/ada.txt") + &ran.stdout;
        assert!(shown.contains(told) && !shown.contains("777") && !shown.contains("603729"), "{shown}");
        assert!(text(&folder, "grades/gradebook.csv").contains("603729"));
    }
}

#[test]
fn a_warning_from_a_hidden_run_is_not_passed_on() {
    let spec = "version=1\nprogram='p.x68'\n[[test]]\nhidden=true\ninput='SECRET'\nstatus=0";
    let program = " org $1000\ns moveq #4,d0\n trap #15\n simhalt\n end s";
    let folder = holding(&[("p.test.toml", spec), ("sub/ada.x68", program)]);
    assert!(!shown(&folder, "sub/ada.x68").contains("SECRET"));
    assert!(folder.asmlab("test p.test.toml --program sub/ada.x68").stdout.contains("`SECRET` is no number"));
}

#[cfg(unix)]
#[test]
fn a_link_reads_nothing_outside_itself() {
    let folder = holding(&[
        ("p.test.toml", ASKS_42),
        ("h.out", "SECRET answer"),
        ("sub/ada/p.s", RIGHT),
        ("sub/own/src/a.txt", RIGHT),
    ]);
    std::fs::create_dir(folder.path("sub/nested")).unwrap();
    for (target, link) in [
        ("../h.out", "mal.s"),
        ("ada/p.s", "eve.s"),
        ("ada", "twin"),
        ("../ada/p.s", "nested/p.s"),
        ("src/a.txt", "own/p.s"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(&format!("sub/{link}"))).unwrap();
    }
    for arguments in ["sub", "sub/ada/ sub/twin/", "sub/twin", "sub/ada/p.s sub/twin/p.s", "sub/mal.s"] {
        assert_eq!(points(&folder, arguments), "ada 1, eve 0, mal 0, nested 0, own 1, twin 0", "{arguments}");
    }
    let ran = folder.asmlab("test p.test.toml --program sub/mal.s").ended(1, "");
    assert!(!(ran.stdout + &text(&folder, "grades/feedback/mal.txt")).contains("SECRET"));
}
