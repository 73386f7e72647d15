//! Which file is tested, and on which machine.

#[cfg(unix)]
use super::text;
use super::{ASKS_42, RIGHT, holding, points};

const FOR_MIPS: &str = "li $a0,42\nli $v0,1\nsyscall\n";

#[test]
fn a_class_is_graded_on_one_machine() {
    let spec = ASKS_42.replace("machine='riscv32'", "");
    let folder =
        holding(&[("p.test.toml", &spec), ("sub/ada.s", RIGHT), ("sub/bob.s", "?"), ("late/mo.s", FOR_MIPS)]);
    folder.asmlab("grade p.test.toml sub/ada.s late/mo.s").ended(65, "`mo` is for mips");
    assert_eq!(points(&folder, "sub"), "ada 1, bob 0");
    assert_eq!(points(&folder, "late"), "ada 1, bob 0, mo 0");
    folder.write("p.s", FOR_MIPS);
    assert_eq!(points(&folder, "sub/ada.s late/mo.s"), "ada 0, bob 0, mo 1");
    folder.asmlab("test p.test.toml --program sub/ada.s").ended(1, "");
}

#[test]
fn one_file_does_not_answer_two_specs() {
    let [a, b] = ["a.s", "b.s"].map(|name| ASKS_42.replace("p.s", name));
    for (files, arguments, earned) in [
        (&["ada/a.s"][..], ". --program ada", "1 of 2"),
        (&["ada/a.asm"], ". --program ada", "1 of 2"),
        (&["ada/a.s"], ". --program ada/a.s", "1 of 2"),
        (&["ada/mine.s"], ". --program ada", "0 of 2"),
        (&["ada/mine.s"], ". --program ada/mine.s", "0 of 2"),
        (&["ada/a.s", "ada/mine.s"], ". --program ada", "2 of 2"),
        (&["ada/a.asm", "ada/B.asm"], ". --program ada", "2 of 2"),
        (&["ada/a.s"], "b.test.toml --program ada", "0 of 1"),
        (&["ada/mine.s"], "b.test.toml --program ada", "1 of 1"),
        (&["ada/mine.s"], "b.test.toml b.test.toml --program ada", "2 of 2"),
    ] {
        let folder = holding(&[("a.test.toml", &a), ("b.test.toml", &b)]);
        files.iter().for_each(|name| folder.write(name, RIGHT));
        let report = folder.asmlab(&format!("test {arguments}")).stdout;
        assert!(report.ends_with(&format!("{earned} points\n")), "{files:?} {arguments}\n{report}");
    }
    let folder =
        holding(&[("one/p.test.toml", ASKS_42), ("two/p.test.toml", ASKS_42), ("ada/one/p.s", RIGHT)]);
    assert!(folder.asmlab("test one two --program ada").stdout.ends_with("1 of 2 points\n"));
}

#[test]
fn the_reference_is_not_tested_in_place_of_a_program_with_a_near_name() {
    let spec = format!("reference='answer.s'\n{}", ASKS_42.replace("p.s", "largest.s"));
    for (name, status) in [
        ("largest.asm", 1),
        ("Largest.S", 1),
        ("largest.s.txt", 1),
        ("largest (1).s", 1),
        ("ada_largest.s", 1),
        ("lagrest.s", 1),
        ("smallest.s", 0),
    ] {
        let folder = holding(&[("p.test.toml", &spec), ("answer.s", RIGHT), (name, "li a0,0")]);
        let ran = folder.asmlab("test").ended(status, "");
        assert_eq!(ran.stderr.contains("testing the reference"), status == 0, "{name}");
    }
}

#[test]
fn a_lone_folder_that_could_be_either_is_refused() {
    let folder = holding(&[
        ("p.test.toml", ASKS_42),
        ("ada/p.s", ".include \"body.s\""),
        ("ada/body.s", RIGHT),
        ("ada/README.txt", "My work"),
    ]);
    assert_eq!(points(&folder, "ada"), "ada 1");
    for (name, contents) in [("bob.zip", "PK\x03\x04"), ("bob.txt", RIGHT)] {
        let folder =
            holding(&[("p.test.toml", ASKS_42), ("sub/p.s", RIGHT), (&format!("sub/{name}"), contents)]);
        folder.asmlab("grade p.test.toml sub").ended(2, "one student's or a class's");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf_8_cost_no_points_and_excel_reads_them() {
    use std::os::unix::ffi::OsStrExt;

    let folder = holding(&[("p.test.toml", ASKS_42), ("sub/eve/p.s", ".include \"gr\u{f6}sse.inc\"")]);
    for name in
        [&b"M\xfcller/p.s"[..], b"M\xf6ller.s", b"cy/\x9abung/p.s", b"di/gr\x94sste.s", b"eve/gr\x94sse.inc"]
    {
        let path = folder.path("sub").join(std::ffi::OsStr::from_bytes(name));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, RIGHT).unwrap();
    }
    for _ in 0..2 {
        assert_eq!(points(&folder, "sub"), "cy 1, di 1, eve 1, Möller 1, Müller 1");
        assert!(text(&folder, "grades/gradebook.csv").starts_with("\u{feff}student,"));
    }
}
