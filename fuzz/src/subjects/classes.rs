//! What a teacher downloads: a class's zip, and a roster. Nothing is unpacked to a disk, and nothing is compiled.

use std::io::{Cursor, Write};

use asmlab_core::{MemoryLoader, RawFile};
use asmlab_grade::class::{Class, Marks, Origin, Roster, System};
use asmlab_grade::{Choices, Spec};
use asmlab_project::Settings;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const SPEC: &str = "version=1\ntitle='Lab 2'\nmachine='riscv32'\nprogram='p.s'\n[[test]]\noutput=42\n";

fn spec() -> Spec {
    let file = RawFile::new("p.test.toml", SPEC);
    let spec = Spec::read(&file, &MemoryLoader::default(), &Settings::default(), &|_| Vec::new(), None);
    spec.map_err(|mistake| mistake.diagnostic.message).expect("the spec is sound")
}

fn class_of(spec: &Spec, marks: Vec<Marks>) -> Class {
    let mut class = Class::default();
    class.enter(spec, &Choices::default(), marks);
    class
}

/// A zip of the files in `listing`, so that damage gets past the checksums. A line `@NAME` starts a file.
/// The contents of a zip within it are listed in the same way, with the next mark.
pub fn zipped(listing: &[u8]) -> Vec<u8> {
    zipped_by(listing, b"@%^&")
}

fn zipped_by(listing: &[u8], marks: &[u8]) -> Vec<u8> {
    let [mark, inner_marks @ ..] = marks else { return listing.to_vec() };
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for file in listing.split(|byte| byte == mark).skip(1) {
        let (name, contents) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        let contents =
            if name.ends_with(b".zip") { zipped_by(contents, inner_marks) } else { contents.to_vec() };
        // The writer refuses a name that it has had.
        if writer.start_file(&*String::from_utf8_lossy(name), SimpleFileOptions::default()).is_ok() {
            writer.write_all(&contents).expect("memory can be written");
        }
    }
    writer.finish().expect("memory can be written").into_inner()
}

pub fn archive(zip: Vec<u8>) -> String {
    let (spec, choices, mut marks) =
        (spec(), Choices { max_steps: Some(super::STEPS), ..Choices::default() }, Vec::new());
    let read = asmlab_course::for_each_work(zip, &spec.program, |student, origin, work| {
        let suite = work.map_or_else(|cause| spec.refuse(&cause, &choices), |work| spec.test(work, &choices));
        marks.push(Marks::new(student, "class.zip", origin, suite));
    });
    let class = class_of(&spec, marks);
    let gradebook = class.gradebook().expect("memory can be written");
    drop((class.overview(&spec), Class::read(&gradebook, class.record().as_bytes())));
    read.map_or_else(|cause| cause, |()| gradebook.escape_ascii().to_string())
}

pub fn roster(file: &RawFile, column: Option<&str>) -> String {
    let spec = spec();
    let roster = match Roster::read(file, &spec.title, column) {
        Ok(roster) => roster,
        Err(message) => {
            assert!(message.starts_with(&file.name), "{message}");
            return message;
        }
    };
    let marks = |(student, system)| {
        let origin = Option::map(system, |system| Origin { system, id: "101".to_owned(), late: None });
        Marks::new(student, "class.zip", origin, spec.refuse("it is empty", &Choices::default()))
    };
    let students = [("ada", Some(System::Canvas)), ("Ada Lovelace", Some(System::Moodle)), ("jm", None)];
    class_of(&spec, students.map(marks).into()).upload(&roster).expect("the rows are of one length").summary
}
