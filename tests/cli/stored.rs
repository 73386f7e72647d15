//! What each release stored opens whole. `tests/stored/README.md` says how the samples were made.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Folder, in_repository};

/// These fields are for people, so a release may word them otherwise.
const MESSAGES: [&str; 7] = ["message", "details", "problem", "help", "reason", "output", "reproduce"];

fn sample(release: &str, name: &str) -> PathBuf {
    in_repository("tests/stored").join(release).join(name)
}

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()))
}

fn releases() -> Vec<String> {
    entries(&sample("", "")).filter(|(_, path)| path.is_dir()).map(|(name, _)| name).collect()
}

/// Every file under `path`, named as if that were `name`.
fn files(name: &str, path: &Path) -> Vec<(String, Vec<u8>)> {
    if path.is_file() {
        return vec![(name.to_owned(), fs::read(path).unwrap())];
    }
    entries(path).flat_map(|(inner, path)| files(&format!("{name}/{inner}"), &path)).collect()
}

fn users_folder(release: &str) -> Folder {
    let folder = Folder::new();
    files(".", &sample(release, "files")).iter().for_each(|(name, bytes)| folder.write(name, bytes));
    fs::create_dir(folder.path("results")).unwrap();
    folder
}

/// A later release may add fields, and nothing else.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let place = format!("{place}/{key}");
                match (now.get(key).unwrap_or_else(|| panic!("{place} is gone")), then) {
                    (Value::String(now), Value::String(then)) if MESSAGES.contains(&key.as_str()) => {
                        assert_eq!(now.is_empty(), then.is_empty(), "{place}");
                    }
                    (now, then) => assert_holds(now, then, &place),
                }
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "the length of {place}");
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{place}/{index}"));
            }
        }
        // Windows has its own way to write a path.
        (Value::String(now), Value::String(then)) => assert_eq!(&now.replace('\\', "/"), then, "{place}"),
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// Makes the changes that the changelog announces.
fn upgraded(release: &str, name: &str, report: &[u8]) -> Value {
    let mut report = str::from_utf8(report).unwrap().to_owned();
    if (release, name) == ("0.1.0", "results/gradescope.json") {
        report = report.replace(r#""visibility": "hidden""#, r#""visibility": "after_published""#);
    }
    serde_json::from_str(&report).unwrap()
}

#[test]
fn this_release_has_samples() {
    assert!(releases().contains(&env!("CARGO_PKG_VERSION").to_owned()), "see tests/stored/README.md");
}

#[test]
fn the_files_of_every_release_give_the_reports_that_they_gave() {
    for release in releases() {
        let (folder, mut said) = (users_folder(&release), String::new());
        let commands = fs::read_to_string(sample(&release, "commands.sh")).unwrap();
        // The browser's tests compare the sites.
        for line in commands.lines().filter(|line| !line.starts_with("asmlab book build")) {
            let (command, saved) = line.split_once(" > ").map_or((line, None), |(a, b)| (a, Some(b)));
            let ran = folder.asmlab(command.strip_prefix("asmlab ").unwrap());
            said += &format!("{line}\n{}", ran.stderr);
            if let Some(name) = saved {
                folder.write(name, ran.bytes);
            }
        }
        for (name, then) in files("results", &sample(&release, "results")) {
            let place = format!("{release}/{name}");
            let now = || fs::read(folder.path(&name)).unwrap_or_else(|_| panic!("no {place}\n{said}"));
            if name.ends_with(".json") && !name.contains("/.") {
                let report = serde_json::from_slice(&now()).unwrap_or_else(|_| panic!("{place}\n{said}"));
                assert_holds(&report, &upgraded(&release, &name, &then), &place);
            } else if name.ends_with("/import.csv") || name.ends_with(".out") {
                assert_eq!(now(), then, "{place}");
            }
        }
    }
}

/// Grades one student again, in the folder of grades that a release wrote.
fn graded_again(release: &str, work: &str) -> Folder {
    let (folder, stored) = (users_folder(release), files("grades", &sample(release, "results/grades")));
    stored.iter().for_each(|(name, bytes)| folder.write(name, bytes));
    folder.asmlab(&format!("grade specs/largest.test.toml {work}")).succeeded();
    for (name, bytes) in stored.iter().filter(|(name, _)| name.contains("/bob.") || name.contains("/cy.")) {
        assert_eq!(&folder.read(name), bytes, "{name}");
    }
    folder
}

#[test]
fn grades_without_a_record_keep_their_rows_and_are_marked_as_outdated() {
    let folder = graded_again("0.1.0", "class/ada.s");
    let now = String::from_utf8(folder.read("grades/gradebook.csv")).unwrap();
    let mark = "OUTDATED: graded by an unknown version of the spec. ";
    assert_eq!(now.matches(mark).count(), 2, "{now}");
    let then = fs::read_to_string(sample("0.1.0", "results/grades/gradebook.csv")).unwrap();
    assert_eq!(now.replace(mark, ""), then);
}

#[test]
fn grades_with_a_record_and_a_manifest_stay_current() {
    let folder = graded_again("0.2.0", "class/ada_101_9001_largest.s");
    let then = |name: &str| fs::read(sample("0.2.0", "results").join(name)).unwrap();
    assert_eq!(
        String::from_utf8(folder.read("grades/gradebook.csv")),
        String::from_utf8(then("grades/gradebook.csv"))
    );
    let record: Value = serde_json::from_slice(&then("grades/.asmlab-record.json")).unwrap();
    let now = folder.json("grades/.asmlab-record.json");
    for student in ["bob", "cy"] {
        assert_holds(&now["students"][student], &record["students"][student], student);
    }
    // Only the manifest tells that this file is asmlab's to delete.
    assert!(!folder.path("grades/import.csv").exists());
}
