//! The folder of grades, in which a run replaces only what concerns its own students.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use asmlab_core::text::quoted;
use asmlab_grade::class::{Assignment, Class, Marks, Roster};
use asmlab_grade::report::Format;
use asmlab_grade::{Choices, Spec, Suite};
use asmlab_system::output::OutputFolder;
use asmlab_system::paths::file_name;

use super::students::Student;
use crate::archive;

pub const OVERVIEW: &str = "index.html";
const GRADEBOOK: &str = "gradebook.csv";
const RECORD: &str = ".asmlab-record.json";
const IMPORT: &str = "import.csv";
const FEEDBACK_ZIP: &str = "feedback.zip";
pub const FOLDERS: [&str; 2] = ["feedback", "reports"];

pub struct Results {
    path: PathBuf,
    folder: OutputFolder,
    class: Class,
    /// The reports of ours that are there for the students of this run.
    reports: BTreeSet<String>,
    had_import: bool,
}

/// The class that has been graded into a folder, which must have been for this assignment.
pub fn earlier(folder: &Path, assignment: &Assignment) -> Result<Class> {
    let mut class = read(folder)?;
    if let Some(earlier) = class.assignment.replace(assignment.clone()) {
        // The whole course's folder may have been moved.
        let old = Path::new(&earlier.path);
        let moved = Path::new(&assignment.path).with_file_name(old.file_name().unwrap_or_default());
        let is_gone = !old.exists() && (moved == Path::new(&assignment.path) || !moved.exists());
        ensure!(
            assignment.continues(&earlier, is_gone),
            "{} holds the marks of another assignment, {} from {}: give this one a folder of its own with `-o`",
            folder.display(),
            quoted(&earlier.title),
            file_name(old)
        );
    }
    Ok(class)
}

fn read(folder: &Path) -> Result<Class> {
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
    pub fn open(path: &Path, assignment: &Assignment, students: &[Student]) -> Result<Self> {
        let mut folder = OutputFolder::open(path, "grades")?;
        // Another run may have ended while this one waited for the folder.
        let class = earlier(path, assignment)?;
        let listed = folder.listed().cloned().unwrap_or_default();
        // What was to be uploaded would contradict the new marks.
        let stale = [IMPORT, FEEDBACK_ZIP];
        listed.iter().filter(|name| !stale.contains(&name.as_str())).for_each(|name| folder.keep(name));
        let had_import = listed.contains(IMPORT) && path.join(IMPORT).exists();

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
        Ok(Self { path: path.to_owned(), folder, class, reports, had_import })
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

    /// Enters the marks, changes all the files at once, and says how the class did.
    pub fn commit(
        mut self,
        spec: &Spec,
        choices: &Choices,
        marks: Vec<Marks>,
        roster: Option<&Roster>,
    ) -> Result<String> {
        self.class.enter(spec, choices, marks);
        self.folder.add(GRADEBOOK, self.class.gradebook()?);
        self.folder.add(RECORD, self.class.record());
        self.folder.add(OVERVIEW, self.class.overview(spec));
        let mut summary = self.class.summary();
        match roster {
            Some(roster) => summary += &self.add_upload(roster)?,
            None if self.had_import => {
                summary += &format!("\nThe old {IMPORT} is gone: `--roster` writes it again")
            }
            None => {}
        }
        self.folder.commit().map(|()| summary)
    }

    /// Writes what is to be uploaded, and says what that is.
    fn add_upload(&self, roster: &Roster) -> Result<String> {
        let upload = self.class.upload(roster)?;
        self.folder.add(IMPORT, upload.csv);
        let mut told = format!("\n{}\nUpload {}", upload.summary, self.path.join(IMPORT).display());
        if let Some(files) = upload.feedback {
            let text = |student: &str| {
                self.folder
                    .added(&feedback(student))
                    .or_else(|| fs::read(self.path.join(feedback(student))).ok())
            };
            let files = files.into_iter().filter_map(|(name, student)| Some((name, text(&student)?)));
            self.folder.add(FEEDBACK_ZIP, archive::pack(files)?);
            told += &format!(
                " as the grading worksheet, and {} as the feedback files",
                self.path.join(FEEDBACK_ZIP).display()
            );
        }
        Ok(told)
    }
}
