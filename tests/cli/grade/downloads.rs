//! Classes as Canvas, Moodle and Git deliver them.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ASKS_42, RIGHT, holding, points, text};
use crate::support::Folder;

pub const WRONG: &str = "li a0,41\nli a7,1\necall\n";

pub fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(contents.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Grades a download as a zip and unpacked, which must come to the same. Gives the gradebook's rows.
#[track_caller]
fn both_ways(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let folder = holding(&[("p.test.toml", ASKS_42)]);
    folder.write("class.zip", zipped(files));
    files.iter().for_each(|(name, contents)| folder.write(&format!("class/{name}"), contents));
    folder.asmlab("grade p.test.toml class.zip").succeeded();
    folder.asmlab("grade p.test.toml class -o unpacked").succeeded();
    let rows = text(&folder, "grades/gradebook.csv");
    assert_eq!(rows, text(&folder, "unpacked/gradebook.csv"));
    rows.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect()
}

#[track_caller]
fn assert_rows(rows: &[String], expected: &[(&str, &str, &str)]) {
    assert_eq!(rows.len(), expected.len(), "{rows:#?}");
    for (row, (start, note, end)) in rows.iter().zip(expected) {
        assert!(row.starts_with(start) && row.contains(note) && row.ends_with(end), "{row}\n{rows:#?}");
    }
}

#[test]
fn canvas_names_give_students_ids_and_lateness() {
    let rows = both_ways(&[
        ("lovelaceada_101_9001_p.s", RIGHT),
        ("lovelaceada_101_9002_report.pdf", "%PDF"),
        ("lovelaceada_101_9003_p.s~", WRONG),
        ("hoppergrace_LATE_102_9004_p-2.s", ".include \"body.inc\""),
        ("hoppergrace_LATE_102_9005_body-1.inc", RIGHT),
        ("liwei_103_9006_p.s", RIGHT),
        ("liwei_104_9007_p.s", WRONG),
        ("o'neil-smithjo_105_9008_my_lab_1_2.s", RIGHT),
        ("turingalan_106_9009_p.s", WRONG),
        ("turingalan_106_9010_p-1.s", RIGHT),
        ("__MACOSX/._liwei_103_9006_p.s", "junk"),
    ]);
    assert_rows(
        &rows,
        &[
            ("student,points,maximum,", "", ",note,id,late"),
            ("hoppergrace,1,", "", ",102,yes"),
            ("liwei (103),1,", "", ",103,"),
            ("liwei (104),0,", "should be `42`", ",104,"),
            ("lovelaceada,1,", "", ",101,"),
            ("o'neil-smithjo,1,", "", ",105,"),
            ("turingalan,1,", "", ",106,"),
        ],
    );
}

#[test]
fn moodle_names_come_as_folders_or_joined_and_typed_text_counts_without_a_file() {
    let typed =
        "<html><body><p>li&nbsp;a0,'*'</p><p># a &lt; b<br>li a7,1<br />\n<b>ecall</b></p></body></html>";
    let rows = both_ways(&[
        ("Ada Lovelace_11_assignsubmission_file_/p.s", RIGHT),
        ("Ada Lovelace_11_assignsubmission_onlinetext_/onlinetext.html", "<p>see my file</p>"),
        ("Émile Zola_12_assignsubmission_file/src/p.s", RIGHT),
        ("Bo van_Dijk_13_assignsubmission_file_p.s", WRONG),
        ("Cy Young_14_assignsubmission_onlinetext_onlinetext.html", typed),
        ("Cy Young_14_assignsubmission_file_notes.pdf", "%PDF"),
    ]);
    assert_rows(
        &rows,
        &[
            ("student,", "", ",note,id"),
            ("Ada Lovelace,1,", "", ",11"),
            ("Bo van_Dijk,0,", "", ",13"),
            ("Cy Young,1,", "", ",14"),
            ("Émile Zola,1,", "", ",12"),
        ],
    );
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    let good = zipped(&[("lab/p.s", RIGHT), ("__MACOSX/lab/._p.s", "junk")]);
    let mut encrypted = zipped(&[("p.s", RIGHT)]);
    // Bit 0 of the flags, in the file's own header and in the central directory.
    let central = encrypted.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    [6, central + 8].into_iter().for_each(|at| encrypted[at] |= 1);
    let nested = (0..4).fold(good.clone(), |inner, _| zipped(&[("more.zip", inner)]));
    let rows = both_ways(&[
        ("a_1_11_work.zip", good.clone()),
        ("b_2_12_work.zip", good[..good.len() / 2].to_vec()),
        ("c_3_13_work.zip", encrypted),
        ("d_4_14_work.zip", zipped(&[("p.s", vec![b'\n'; 5 << 20])])),
        ("e_5_15_work.zip", nested),
        ("f_6_16_work.zip", zipped(&[("inner.zip", good)])),
    ]);
    assert_rows(
        &rows[1..],
        &[
            ("a,1,", "", ""),
            ("b,0,", "is damaged", ""),
            ("c,0,", "is encrypted", ""),
            ("d,0,", "larger than 4 MiB", ""),
            ("e,0,", "lies within 3 other archives", ""),
            ("f,1,", "", ""),
        ],
    );
}

#[test]
fn no_path_of_an_archive_reaches_the_disk() {
    let folder = Folder::new();
    folder.write("in/p.test.toml", ASKS_42);
    let inner = zipped(&[("../../p.s", RIGHT)]);
    let files =
        [("../../out/p.s", RIGHT.as_bytes()), ("/root.s", RIGHT.as_bytes()), ("..\\back.zip", &inner)];
    folder.write("in/class.zip", zipped(&files));
    folder.asmlab("grade in/p.test.toml in/class.zip -o in/grades").succeeded();
    let listed = |path| {
        let mut names: Vec<_> =
            folder.path(path).read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
        names.sort();
        names
    };
    assert_eq!(listed(""), ["in"]);
    assert_eq!(listed("in"), ["class.zip", "grades", "p.test.toml"]);
    assert_eq!(listed("in/grades/feedback"), ["back.txt", "out.txt", "root.txt"]);
}

#[test]
fn a_damaged_download_is_refused() {
    let folder = holding(&[("p.test.toml", ASKS_42), ("class.zip", "PK\x03\x04 and no more")]);
    folder.asmlab("grade p.test.toml class.zip").ended(2, "class.zip is damaged");
    assert!(!folder.path("grades").exists());
}

#[test]
fn clones_and_numbered_files_are_no_download() {
    let folder = holding(&[
        ("p.test.toml", ASKS_42),
        ("clones/lab1-ada/.git/p.s", WRONG),
        ("clones/lab1-ada/src/p.s", RIGHT),
        ("clones/lab1-bob/.git/HEAD", ""),
        ("clones/lab1-bob/p.s", WRONG),
        ("numbered/lab_1_2_ann.s", RIGHT),
        ("numbered/lab_1_2_bob.s", WRONG),
    ]);
    assert_eq!(points(&folder, "clones"), "lab1-ada 1, lab1-bob 0");
    std::fs::remove_dir_all(folder.path("grades")).unwrap();
    assert_eq!(points(&folder, "numbered"), "lab_1_2_ann 1, lab_1_2_bob 0");
}

#[test]
fn a_later_download_replaces_rows_by_id() {
    let folder = holding(&[("p.test.toml", ASKS_42)]);
    folder.write(
        "first.zip",
        zipped(&[("liwei_1_11_p.s", WRONG), ("student10_3_13_p.s", WRONG), ("student9_4_14_p.s", WRONG)]),
    );
    folder
        .write("second.zip", zipped(&[("liwei_LATE_2_21_p.s", RIGHT), ("student9_LATE_4_22_p-1.s", RIGHT)]));
    points(&folder, "first.zip");
    assert_eq!(points(&folder, "second.zip"), "liwei 0, liwei (2) 1, student9 1, student10 0");
}

#[test]
fn a_zip_that_was_handed_in_again_replaces_the_first() {
    let rows = both_ways(&[
        ("again_101_9001_lab.zip", zipped(&[("old/p.s", WRONG)])),
        ("again_101_9002_lab-1.zip", zipped(&[("new/p.s", RIGHT)])),
        ("parts_102_9003_part-1.zip", zipped(&[("p.s", RIGHT)])),
        ("parts_102_9004_part-2.zip", zipped(&[("notes.md", "")])),
    ]);
    assert_rows(&rows[1..], &[("again,1,", "", ",101,"), ("parts,1,", "", ",102,")]);
}
