//! The way back into Canvas and Moodle.

use std::io::{Cursor, Read};

use super::downloads::{WRONG, zipped};
use super::{RIGHT, holding, text};
use crate::support::Folder;

const SPEC: &str = "version=1\ntitle='Lab 2'\nmachine='riscv32'\nprogram='p.s'\n\
    [[test]]\noutput=42\npoints=2\n[[test]]\noutput_pattern='4'\n";
const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (70),Lab 2 (71),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
\"Lovelace, Ada\",101,007,ada,A,5.00,,100
\"Müller, Jörg\",102,008,jm,A,4.00,,80
\"=Absent, Al\",103,009,al,B,3.00,2.50,60
";
const IMPORT: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (71)
    Points Possible,,,,,10
\"Lovelace, Ada\",101,007,ada,A,10
\"Müller, Jörg\",102,008,jm,A,3.33
\"'=Absent, Al\",103,009,al,B,2.5
";

fn canvas_class() -> Folder {
    let folder = holding(&[("p.test.toml", SPEC), ("roster.csv", CANVAS)]);
    let files =
        [("lovelaceada_101_1_p.s", RIGHT), ("müllerjörg_102_2_p.s", WRONG), ("gone_999_3_p.s", RIGHT)];
    folder.write("class.zip", zipped(&files));
    folder
}

#[test]
fn canvas_gets_scaled_marks_and_the_teacher_hears_who_has_none() {
    let folder = canvas_class();
    let told = folder.asmlab("grade p.test.toml class.zip --roster roster.csv").succeeded().stdout;
    assert_eq!(text(&folder, "grades/import.csv"), IMPORT);
    assert!(told.contains("no work, whose marks stay as they are:\n    =Absent, Al (103)\n"), "{told}");
    assert!(told.contains("Work with no student in the roster:\n    gone (999)\n"), "{told}");

    folder.asmlab("grade p.test.toml class.zip").succeeded();
    assert!(!folder.path("grades/import.csv").exists());
}

#[test]
fn the_teacher_hears_of_two_rows_that_fit_one_student() {
    let folder = canvas_class();
    folder.write("late/ada-lovelace.s", WRONG);
    folder.write("late/lovelace-ada.s", RIGHT);
    let told = folder.asmlab("grade p.test.toml late --roster roster.csv").succeeded().stdout;
    let both = "ada-lovelace, lovelace-ada";
    assert!(told.contains(&format!("all but one are deleted:\n    Lovelace, Ada (101): {both}\n")), "{told}");
    assert!(told.contains("0 of the roster's") && !told.contains("no student in the roster"), "{told}");

    let told = folder.asmlab("grade p.test.toml class.zip --roster roster.csv").succeeded().stdout;
    assert!(told.contains(&format!("from the download:\n    {both}, for Lovelace, Ada (101)\n")), "{told}");
    assert_eq!(text(&folder, "grades/import.csv"), IMPORT);
}

#[test]
fn a_number_above_the_row_of_points_possible_is_not_the_maximum() {
    let folder = canvas_class();
    folder.write("roster.csv", CANVAS.replace("Manual Posting", "3"));
    folder.asmlab("grade p.test.toml class.zip --roster roster.csv").succeeded();
    assert_eq!(text(&folder, "grades/import.csv"), IMPORT);
}

#[test]
fn a_roster_that_excel_has_saved_gives_the_same_import() {
    let folder = canvas_class();
    let european = CANVAS.replace(',', ";").replace("; ", ", ").replace('.', ",").replace('\n', "\r\n");
    let tabs = format!("\u{feff}{}", CANVAS.replace(',', "\t").replace("\t ", ", "));
    let saved = [
        format!("\u{feff}{CANVAS},,,,,,,\n").into_bytes(),
        european.chars().map(|latin1| latin1 as u8).collect(),
        format!("sep=;\r\n{european}").into_bytes(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for roster in saved {
        folder.write("roster.csv", roster);
        folder.asmlab("grade p.test.toml class.zip --roster roster.csv").succeeded();
        assert_eq!(text(&folder, "grades/import.csv"), IMPORT);
    }
}

#[test]
fn a_title_that_names_no_column_lists_them() {
    let folder = canvas_class();
    folder.write("p.test.toml", SPEC.replace("Lab 2", "Squares"));
    let command = "grade p.test.toml class.zip --roster roster.csv";
    folder.asmlab(command).ended(2, "Lab 1 (70)").ended(2, "`--column`");
    assert!(!folder.path("grades").exists());
    folder.asmlab(&format!("{command} --column 70")).succeeded();
    assert!(
        text(&folder, "grades/import.csv")
            .contains("Lab 1 (70)\n    Points Possible,,,,,5\n\"Lovelace, Ada\",101,007,ada,A,5\n")
    );
    folder.asmlab("grade p.test.toml class.zip --roster p.test.toml").ended(2, "p.test.toml is no roster");
}

#[test]
fn clones_are_matched_by_login() {
    let folder = holding(&[
        ("p.test.toml", SPEC),
        ("roster.csv", CANVAS),
        ("c/lab2-ada/p.s", RIGHT),
        ("c/lab2-jm/p.s", WRONG),
    ]);
    folder.asmlab("grade p.test.toml c --roster roster.csv").succeeded();
    assert_eq!(text(&folder, "grades/import.csv"), IMPORT);
}

#[test]
fn moodle_gets_its_worksheet_in_any_language_and_the_feedback_files() {
    let english = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments";
    let german = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Feedback als Kommentar";
    for (headings, word) in [(english, "Participant "), (german, "Teilnehmer/in")] {
        let sheet = |first: &str, second: &str| {
            format!(
                "{headings}\n{word}11,Li Wei,a@x.test,In,{first},60.00,Yes,\n\
                 {word}12,Li Wei,b@x.test,In,{second},60.00,Yes,- well\n{word}13,No Body,c@x.test,Out,,60.00,Yes,\n"
            )
        };
        let folder = holding(&[("p.test.toml", SPEC), ("roster.csv", &sheet("", ""))]);
        let files = [
            ("Li Wei_11_assignsubmission_file_/p.s", RIGHT),
            ("Li Wei_12_assignsubmission_file_/p.s", WRONG),
        ];
        folder.write("class.zip", zipped(&files));
        folder.asmlab("grade p.test.toml class.zip --roster roster.csv").succeeded();
        assert_eq!(text(&folder, "grades/import.csv"), sheet("60", "20"));

        let mut archive = zip::ZipArchive::new(Cursor::new(folder.read("grades/feedback.zip"))).unwrap();
        let mut feedback = String::new();
        archive
            .by_name("Li Wei_12_assignsubmission_file_feedback.txt")
            .unwrap()
            .read_to_string(&mut feedback)
            .unwrap();
        assert!(archive.len() == 2 && feedback.contains("1 of 3 points"), "{feedback}");
    }
}

#[test]
fn a_stranger_whose_login_ends_in_a_students_gives_no_mark() {
    let marks = |clones: &[(&str, &str)]| {
        let folder = holding(&[("p.test.toml", SPEC), ("roster.csv", CANVAS)]);
        clones.iter().for_each(|(login, source)| folder.write(&format!("c/cs-lab2-{login}/p.s"), source));
        folder.asmlab("grade p.test.toml c --roster roster.csv").succeeded();
        text(&folder, "grades/import.csv")
    };
    assert_eq!(marks(&[("ada", RIGHT), ("mary-ada", WRONG), ("jm", WRONG)]), IMPORT);
    for other in ["jm", "zed"] {
        assert!(marks(&[("mary-ada", RIGHT), (other, WRONG)]).contains(",ada,A,\n"));
    }
}

#[test]
fn an_assignment_that_is_worth_nothing_gets_the_points() {
    let folder = canvas_class();
    folder.write("roster.csv", CANVAS.replace("10.00", "0.00"));
    folder.asmlab("grade p.test.toml class.zip --roster roster.csv").succeeded();
    let expected = IMPORT.replace(",,10", ",,0").replace("A,10", "A,3").replace("3.33", "1");
    assert_eq!(text(&folder, "grades/import.csv"), expected);
}
