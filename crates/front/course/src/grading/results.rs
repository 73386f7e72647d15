//! The folder of grades, in which a run replaces only what concerns its own students.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use asmlab_grade::class::{Class, Marks};
use asmlab_grade::report::Format;
use asmlab_grade::{Choices, Spec, Suite};
use asmlab_system::output::OutputFolder;

use super::students::Student;

pub const OVERVIEW: &str = "index.html";
const GRADEBOOK: &str = "gradebook.csv";
const RECORD: &str = ".asmlab-record.json";
pub const FOLDERS: [&str; 2] = ["feedback", "reports"];

pub struct Results {
    path: PathBuf,
    folder: OutputFolder,
    class: Class,
    /// The reports of ours that are there for the students of this run.
    reports: BTreeSet<String>,
}

/// The class that has been graded into a folder.
pub fn earlier(folder: &Path) -> Result<Class> {
    let path = folder.join(GRADEBOOK);
    let class = match fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Class::default())
        }
        Err(error) => Err(error.into()),
        Ok(gradebook) => {
            Class::read(&gradebook, &fs::read(folder.join(RECORD)).unwrap_or_default()).map_err(Error::msg)
        }
    };
    class.with_context(|| {
        format!("cannot keep the rows of {}, so move it away or choose another folder", path.display())
    })
}

pub fn holds_grades(folder: &Path) -> bool {
    folder.join(GRADEBOOK).is_file()
}

fn feedback(student: &str) -> String {
    format!("{}/{student}.txt", FOLDERS[0])
}

fn report(student: &str, format: Format) -> String {
    format!("{}/{student}.{}", FOLDERS[1], format.extension())
}

impl Results {
    pub fn open(path: &Path, students: &[Student]) -> Result<Self> {
        let mut folder = OutputFolder::open(path, "grades")?;
        // Another run may have ended while this one waited for the folder.
        let class = earlier(path)?;
        let listed = folder.listed().cloned().unwrap_or_default();
        listed.iter().for_each(|name| folder.keep(name));

        // The first release wrote no manifest, so its files are known by their contents.
        let text = |name: &str| fs::read_to_string(path.join(name)).unwrap_or_default();
        [GRADEBOOK, RECORD].into_iter().for_each(|name| folder.adopt(name));
        if text(OVERVIEW).contains("<a href=\"gradebook.csv\">Gradebook</a></p>\n<h2>Tests</h2>") {
            folder.adopt(OVERVIEW);
        }
        let mut reports = BTreeSet::new();
        for Student { name, .. } in students {
            let is_tally = |line: &str| {
                line.contains(" passed, ") && line.contains(" failed; ") && line.ends_with(" points")
            };
            let was_graded = text(&feedback(name)).lines().last().is_some_and(is_tally);
            let own = Format::ALL.map(|(_, format)| report(name, format));
            reports.extend(
                own.into_iter().filter(|it| (was_graded || listed.contains(it)) && path.join(it).is_file()),
            );
            if was_graded {
                folder.adopt(&feedback(name));
            }
        }
        reports.iter().for_each(|name| folder.adopt(name));
        Ok(Self { path: path.to_owned(), folder, class, reports })
    }

    pub fn add_feedback(&self, student: &str, suite: Suite) {
        self.folder.add(&feedback(student), Format::Text.write(&[suite]));
    }

    /// Writes the report that is wanted, and renews those that would now contradict the gradebook.
    pub fn add_reports(&self, student: &str, suite: &Suite, wanted: Option<Format>) {
        let is_there = |format: &Format| {
            let name = report(student, *format);
            // Two formats are JSON.
            let is_for_gradescope = || {
                fs::read_to_string(self.path.join(&name))
                    .is_ok_and(|text| text.contains("\"stdout_visibility\":"))
            };
            self.reports.contains(&name)
                && (format.extension() != "json" || is_for_gradescope() == (*format == Format::Gradescope))
        };
        for format in Format::ALL.map(|(_, format)| format).into_iter().filter(is_there).chain(wanted) {
            self.folder.add(&report(student, format), format.write(std::slice::from_ref(suite)));
        }
    }

    /// Enters the marks, and changes all the files at once.
    pub fn commit(mut self, spec: &Spec, choices: &Choices, marks: Vec<Marks>) -> Result<Class> {
        self.class.enter(spec, choices, marks);
        self.folder.add(GRADEBOOK, self.class.gradebook()?);
        self.folder.add(RECORD, self.class.record());
        self.folder.add(OVERVIEW, self.class.overview(spec));
        self.folder.commit()?;
        Ok(self.class)
    }
}
