//! Grading into a folder that already holds grades.

use super::{ASKS_42, RIGHT, holding, points, text};
use crate::support::Folder;

fn class() -> Folder {
    holding(&[("p.test.toml", ASKS_42), ("sub/ada/p.s", "nop"), ("sub/bob.s", RIGHT)])
}

#[test]
fn one_student_again_or_a_late_one_leaves_the_others() {
    let folder = class();
    assert_eq!(points(&folder, "sub --format junit"), "ada 0, bob 1");
    let others =
        || ["feedback/bob.txt", "reports/bob.xml"].map(|name| text(&folder, &format!("grades/{name}")));
    let before = others();
    folder.write("sub/ada/p.s", RIGHT);
    folder.write("sub/ada/scratch.s", "nop");
    for again in ["sub/ada", "sub/ada/", "sub/ada/p.s"] {
        assert_eq!(points(&folder, again), "ada 1, bob 1");
    }
    assert!(text(&folder, "grades/reports/ada.xml").contains("failures=\"0\""));
    folder.write("late/cy.s", "nop");
    folder.write("sub/di/lab/p.s", RIGHT);
    assert_eq!(points(&folder, "late"), "ada 1, bob 1, cy 0");
    assert_eq!(points(&folder, "sub/di"), "ada 1, bob 1, cy 0, di 1");
    assert_eq!(others(), before);
    let page = text(&folder, "grades/index.html");
    assert!(
        page.contains("3 of 4") && page.contains("feedback/bob.txt") && !page.contains("OUTDATED"),
        "{page}"
    );
}

#[test]
fn a_student_takes_no_row_of_a_namesake() {
    let folder = holding(&[
        ("p.test.toml", ASKS_42),
        ("sub/ada.s", RIGHT),
        ("sub/ada.asm", "nop"),
        ("sub/bob.s", RIGHT),
    ]);
    assert_eq!(points(&folder, "sub"), "ada.asm 0, ada.s 1, bob 1");
    assert_eq!(points(&folder, "sub/ada.s"), "ada.asm 0, ada.s 1, bob 1");
    folder.write("sub/bob/p.s", "nop");
    assert_eq!(points(&folder, "sub/bob"), "ada.asm 0, ada.s 1, bob 1, bob (2) 0");
}

#[test]
fn rows_from_another_version_of_the_spec_are_marked() {
    let spec = "version=1\nprogram='p.s'\nreference='r.s'\n[[test]]\noutput_file='o'\n";
    let renamed = format!("{spec}name='new'");
    for (name, contents, flag) in [
        ("p.test.toml", renamed.as_str(), ""),
        ("o", "42\n", ""),
        ("body.inc", "li a7,1\nli a0,42\necall", ""),
        ("other", "", "--max-steps 99"),
        ("other", "", "--check"),
    ] {
        let folder = class();
        for (name, text) in [
            ("p.test.toml", spec),
            ("o", "42"),
            ("r.s", ".include \"body.inc\"\nli a0,0"),
            ("body.inc", RIGHT),
        ] {
            folder.write(name, text);
        }
        points(&folder, "sub");
        folder.write(name, contents);
        let marked = |arguments: &str| -> Vec<_> {
            points(&folder, &format!("{arguments} {flag}"));
            let rows = text(&folder, "grades/gradebook.csv");
            assert_eq!(text(&folder, "grades/index.html").contains("OUTDATED"), rows.contains("OUTDATED"));
            rows.lines().skip(1).map(|row| row.matches("OUTDATED").count()).collect()
        };
        assert_eq!(
            [marked("sub/ada"), marked("sub/ada"), marked("sub")],
            [[0, 1], [0, 1], [0, 0]],
            "{name} {flag}"
        );
        assert_eq!(text(&folder, "grades/gradebook.csv").lines().next().unwrap().split(',').count(), 5);
    }
}

#[test]
fn a_folder_of_the_first_release_keeps_its_students() {
    let folder = class();
    let feedback = "ok     test 1\n1 passed, 0 failed; 1 of 1 points\n";
    folder.write("grades/gradebook.csv", "student,points,maximum,test 1,note\n'=cy,1,1,1,\nada,1,1,1,\n");
    folder.write("grades/index.html", "<p>2. <a href=\"gradebook.csv\">Gradebook</a></p>\n<h2>Tests</h2>\n");
    ["ada", "=cy"]
        .into_iter()
        .for_each(|name| folder.write(&format!("grades/feedback/{name}.txt"), feedback));
    assert_eq!(points(&folder, "sub/ada"), "'=cy 1, ada 0");
    assert!(text(&folder, "grades/gradebook.csv").contains("'=cy,1,1,1,OUTDATED"));
    assert_eq!(text(&folder, "grades/feedback/=cy.txt"), feedback);
    folder.write("sub/=cy.s", "nop");
    assert_eq!(points(&folder, "sub"), "'=cy 0, ada 0, bob 1");
}

#[test]
fn a_teachers_edits_and_files_stay() {
    let folder = class();
    points(&folder, "sub");
    folder.write(
        "grades/gradebook.csv",
        "student,points,maximum,test 1,note,seen\r\nada,0,1,0,,yes\r\nbob,0.5,1,1,late,no\r\n",
    );
    points(&folder, "sub/ada");
    let rows = text(&folder, "grades/gradebook.csv");
    assert!(rows.ends_with(",yes\nbob,0.5,1,1,late,no\n"), "{rows}");
    for name in ["gradebook.csv", "index.html", "feedback/bob.txt"] {
        let folder = class();
        folder.write(&format!("grades/{name}"), "mine");
        folder.asmlab("grade p.test.toml sub").ended(2, name);
        assert_eq!(text(&folder, &format!("grades/{name}")), "mine");
    }
}

#[test]
fn grades_never_go_among_the_submissions() {
    let folder = class();
    for arguments in [
        "sub -o sub",
        "sub -o sub/ada",
        "sub -o sub/new/grades",
        "sub/ada sub/bob.s -o sub/ada/grades",
        "sub/ada sub/bob.s -o sub/grades",
        "sub/bob.s -o sub/ada",
        "sub/bob.s -o sub/../sub",
        ".",
    ] {
        folder.asmlab(&format!("grade p.test.toml {arguments}")).ended(2, "among the submissions");
    }
    assert_eq!(folder.path("sub").read_dir().unwrap().count(), 2);
    folder.write("cy.s", RIGHT);
    assert_eq!(points(&folder, "cy.s"), "cy 1");
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_the_old_results_whole() {
    use std::io::{BufRead, BufReader};

    let folder = class();
    points(&folder, "sub");
    let all = || {
        ["gradebook.csv", "index.html", "feedback/ada.txt", "feedback/bob.txt"]
            .map(|name| text(&folder, &format!("grades/{name}")))
    };
    let before = all();
    folder.write("sub/zed.s", "l: j l");
    // The warning shows that the run has begun.
    folder.write("r.s", format!(".data\n.string \"\u{a0}\"\n.text\n{RIGHT}"));
    folder.write("p.test.toml", format!("reference='r.s'\n{ASKS_42}points=7\nmax_steps=1_000_000_000_000"));
    let mut command = folder.command(crate::support::ASMLAB, "grade p.test.toml sub -j 1");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    // The shell has a `kill` of its own, and not every system has the program.
    assert!(folder.command("sh", "-c").arg(format!("kill -TERM {}", child.id())).status().unwrap().success());
    assert!(!child.wait().unwrap().success());
    assert_eq!(all(), before);
    assert_eq!(folder.path("grades/feedback").read_dir().unwrap().count(), 2);
}

#[test]
fn another_assignment_needs_another_folder_but_a_mended_or_renamed_spec_does_not() {
    let spec = |title: &str, program: &str| format!("title='{title}'\n{}", ASKS_42.replace("p.s", program));
    for (name, title, program, is_renamed, is_other) in [
        ("q.test.toml", "Lab 2", "p.s", false, true),
        ("q.test.toml", "Lab 1", "q.s", false, true),
        ("p.test.toml", "Lab 2", "q.s", false, true),
        ("q.test.toml", "Lab 2", "q.s", true, true),
        ("p.test.toml", "Lab one", "p.s", false, false),
        ("p.test.toml", "Lab 1", "q.s", false, false),
        ("q.test.toml", "Lab 1", "p.s", false, false),
        ("q.test.toml", "Lab one", "p.s", true, false),
    ] {
        let folder = class();
        folder.write("p.test.toml", spec("Lab 1", "p.s"));
        points(&folder, "sub");
        let edited = text(&folder, "grades/gradebook.csv").replace("bob,1,", "bob,0.5,");
        folder.write("grades/gradebook.csv", &edited);
        if is_renamed {
            std::fs::remove_file(folder.path("p.test.toml")).unwrap();
        }
        folder.write(name, spec(title, program));
        let ran = folder.asmlab(&format!("grade {name} sub"));
        assert_eq!(text(&folder, "grades/gradebook.csv") == edited, is_other, "{name} {title} {program}");
        if is_other {
            ran.ended(2, "`Lab 1` from p.test.toml").ended(2, "`-o`");
            folder.asmlab(&format!("grade {name} sub -o second")).succeeded();
        }
    }
}

#[test]
fn the_summary_tells_of_rows_from_an_earlier_run() {
    let folder = class();
    assert!(!folder.asmlab("grade p.test.toml sub").succeeded().stdout.contains("kept"));
    folder.write("late/cy.s", RIGHT);
    let summary = folder.asmlab("grade p.test.toml late").succeeded().stdout;
    assert!(summary.contains("\n1 graded now, and 2 kept from an earlier run\n"), "{summary}");
}

#[test]
fn a_folder_that_a_later_release_has_graded_into_is_left_alone() {
    let folder = class();
    folder.asmlab("grade p.test.toml sub").succeeded();
    folder.write("grades/.asmlab-record.json", r#"{"version": 2}"#);
    folder.asmlab("grade p.test.toml sub").ended(2, "a later release of asmlab");
    assert_eq!(folder.json("grades/.asmlab-record.json")["version"], 2);
}
