//! `asmlab grade`.

mod again;
mod compiled;
mod downloads;
mod handout;
mod leeway;
mod marks;
mod models;
mod programs;
mod rosters;
mod secrets;
mod tolerance;

use crate::specs::DOUBLER;
use crate::support::Folder;

const SPEC: &str = "version = 1\ntitle = 'Twice <n>'\nprogram = 'twice.s'\nreference = 'solution.s'\n\
    [[test]]\nname = 'two'\ninput = 2\npoints = 2\nmax_steps = 2_000_000\n\
    [[test]]\nname = 'the secret case'\ninput = 31337\nhidden = true\nmax_steps = 2_000_000\n";

fn class(submissions: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("twice.test.toml", SPEC);
    folder.write("solution.s", DOUBLER);
    submissions.iter().for_each(|(name, source)| folder.write(&format!("class/{name}"), source));
    folder
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

/// Prints 42 on RISC-V.
const RIGHT: &str = "li a0,42\nli a7,1\necall\n";
const ASKS_42: &str = "version=1\nmachine='riscv32'\nprogram='p.s'\n[[test]]\noutput=42\n";

fn holding(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

/// Grades by `p.test.toml`, and gives the student and the points of each row.
#[track_caller]
fn points(folder: &Folder, arguments: &str) -> String {
    folder.asmlab(&format!("grade p.test.toml {arguments}")).succeeded();
    let start = |row: &str| row.split(',').take(2).collect::<Vec<_>>().join(" ");
    text(folder, "grades/gradebook.csv").lines().skip(1).map(start).collect::<Vec<_>>().join(", ")
}

fn gradebook(folder: &Folder, submissions: &str) -> Vec<String> {
    folder.asmlab(&format!("grade twice.test.toml {submissions}")).succeeded();
    text(folder, "grades/gradebook.csv").lines().map(str::to_owned).collect()
}

#[test]
fn each_bad_submission_loses_only_its_own_points() {
    let squarer = DOUBLER.replace("add", "mul");
    let folder = class(&[
        ("a-right.s", DOUBLER),
        ("b-wrong.s", &squarer),
        ("c-endless.s", "spin: j spin"),
        ("d-empty.s", ""),
        ("e-broken.s", "li a0"),
        ("f-flood.s", ".data\nt: .byte 65:999\n.text\nl: la a0, t\nli a7, 4\necall\nj l"),
        ("g-greedy.s", "l: li a0, 1000000\nli a7, 9\necall\nj l"),
        ("h-copier.s", ".include \"a-right.s\""),
        ("i-thief/twice.s", ".include \"../../solution.s\""),
        ("j-nested/lab 1/TWICE.S", ".include \"body.inc\""),
        ("j-nested/lab 1/body.inc", DOUBLER),
        ("k-nothing/notes.txt", "sorry"),
        ("l-renamed/mine.asm", DOUBLER),
        (
            "m-scribbler.s",
            ".data\nf: .asciz \"f\"\n.text\nl: la a0, f\nli a1, 1\nli a7, 1024\necall\nli a7, 57\necall\nj l",
        ),
        ("n-twins/a/twice.s", DOUBLER),
        ("n-twins/b/twice.s", DOUBLER),
        ("o-notepad/twice.s.txt", DOUBLER),
        ("p-shoveller.s", "l: li a0, 9\nli a1, 0x10010000\nli a2, 1000000\nli a7, 64\necall\nj l"),
        (".DS_Store", ""),
    ]);
    let rows = gradebook(&folder, "class");
    let expected = [
        ("student,points,maximum,two,the secret case,", "note"),
        ("a-right,3,3,2,1,", ""),
        ("b-wrong,2,3,2,0,", "should be `62674`"),
        ("c-endless,0,3,0,0,", "the limit of 2000000 steps"),
        ("d-empty,0,", "empty"),
        ("e-broken,0,", "does not assemble"),
        ("f-flood,0,", "MiB of output"),
        ("g-greedy,0,", "it faulted"),
        ("h-copier,0,", "a-right.s"),
        ("i-thief,0,", "outside the submission's folder"),
        ("j-nested,3,", ""),
        ("k-nothing,0,", "no file `twice.s`"),
        ("l-renamed,3,", ""),
        ("m-scribbler,0,", "to and from files"),
        ("n-twins,0,", "could be any of `a/twice.s, b/twice.s`"),
        ("o-notepad,3,", ""),
        ("p-shoveller,0,", "to and from files"),
    ];
    assert_eq!(rows.len(), expected.len(), "{rows:#?}");
    for (row, (start, note)) in rows.iter().zip(expected) {
        assert!(row.starts_with(start) && row.contains(note), "{row}");
    }

    folder.asmlab("grade twice.test.toml class --output again --jobs 1").succeeded();
    for name in ["gradebook.csv", "index.html", "feedback/c-endless.txt", "feedback/g-greedy.txt"] {
        assert_eq!(text(&folder, &format!("grades/{name}")), text(&folder, &format!("again/{name}")));
    }
}

#[test]
fn feedback_sums_up_hidden_tests_and_reports_hold_them() {
    let folder = class(&[("ada.s", &DOUBLER.replace("add", "mul"))]);
    gradebook(&folder, "class --format json");
    assert_eq!(
        text(&folder, "grades/feedback/ada.txt"),
        "FAILED hidden tests: 1 of 1 did not pass\n\nok     two\n1 passed, 1 failed; 2 of 3 points\n"
    );
    assert_eq!(folder.json("grades/reports/ada.json")["suites"][0]["tests"][1]["name"], "the secret case");
}

#[test]
fn students_are_named_after_their_files_or_folders() {
    let folder = class(&[("ada/twice.s", DOUBLER), ("bob/twice.s", DOUBLER), ("Ada.s", DOUBLER)]);
    let names = |submissions| -> Vec<String> {
        let _ = std::fs::remove_dir_all(folder.path("grades"));
        gradebook(&folder, submissions)[1..]
            .iter()
            .map(|row| row.split(',').next().unwrap().to_owned())
            .collect()
    };
    assert_eq!(names("class"), ["ada", "Ada.s", "bob"]);
    assert_eq!(names("class/bob/twice.s class/ada/twice.s"), ["ada", "bob"]);
    assert_eq!(names("class/bob"), ["bob"]);
    folder.asmlab("grade twice.test.toml class/eve").ended(2, "cannot read class/eve");
}

#[cfg(unix)]
#[test]
fn names_stay_text_and_links_reach_no_solution() {
    let folder = class(&[("=1+1.s", DOUBLER), ("<img src=x>#.s", DOUBLER), ("inner/notes.txt", "")]);
    for (target, link) in
        [("solution.s", "class/linked.s"), ("solution.s", "class/inner/twice.s"), ("", "class/whole")]
    {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    let rows = gradebook(&folder, "class");
    for (row, start) in
        rows[1..].iter().zip(["<img src=x>#,3,", "'=1+1,3,", "inner,0,", "linked,0,", "whole,0,"])
    {
        assert!(row.starts_with(start), "{rows:#?}");
    }
    let page = text(&folder, "grades/index.html");
    assert!(
        page.contains("feedback/%3Cimg%20src%3Dx%3E%23.txt\"") && page.contains(">&lt;img src=x&gt;#</a>"),
        "{page}"
    );
    assert!(page.contains("<h1>Twice &lt;n&gt;</h1>") && !page.contains("<img"));
}

#[test]
fn a_loose_file_with_the_programs_name_does_not_hide_the_class() {
    let folder = class(&[("ada/twice.s", DOUBLER), ("twice.s", DOUBLER)]);
    assert_eq!(gradebook(&folder, "class").len(), 3);
    assert_eq!(gradebook(&folder, "class/ada").len(), 3);
}

#[test]
fn a_report_replaces_nothing_that_the_tests_have_read() {
    let folder = class(&[("a.s", DOUBLER), ("a.in", "1"), ("a.out", "2")]);
    folder.write("twice.s", DOUBLER);
    for arguments in
        ["twice.test.toml -o twice.s", "twice.test.toml -o ./twice.test.toml", "class -o class/a.out"]
    {
        folder.asmlab(&format!("test {arguments}")).ended(2, "one of the sources");
    }
    assert_eq!(text(&folder, "class/a.out"), "2");
}

#[test]
fn a_class_of_loose_files_is_graded_from_sources_and_told_of_archives() {
    let folder = class(&[
        ("ada.s", DOUBLER),
        ("twice.s", DOUBLER),
        ("bob.zip", "PK\x03\x04"),
        ("cy/mine.s", DOUBLER),
        ("cy/mine.hex", ":00000001FF"),
    ]);
    let rows = gradebook(&folder, "class --check --max-steps 1000");
    for (row, start) in rows[1..].iter().zip(["ada,3,", "bob,0,", "cy,3,", "twice,3,"]) {
        assert!(row.starts_with(start), "{rows:#?}");
    }
    assert!(text(&folder, "grades/feedback/bob.txt").contains("`bob.zip` is damaged"));
}

#[test]
fn nobody_is_graded_by_a_test_that_the_reference_fails() {
    let folder = class(&[("ada.s", DOUBLER)]);
    folder.write("twice.test.toml", format!("{SPEC}[[test]]\nname = 'typo'\ninput = 1\noutput = 3\n"));
    folder.asmlab("grade twice.test.toml class").ended(65, "the reference solution fails the test `typo`");
    assert!(!folder.path("grades").exists());
}
