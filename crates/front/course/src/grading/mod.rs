//! Grading a class into a folder.

mod download;
mod labels;
mod naming;
mod online_text;
mod places;
mod results;
mod students;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Sources, Target};
use asmlab_grade::Choices;
use asmlab_grade::class::{Assignment, Class, Marks, Roster};
use asmlab_grade::report::Format;
use asmlab_system::{disk, messages, workers};
use rayon::prelude::*;

pub use self::download::for_each_work;
pub(crate) use self::labels::without_counter;
use self::results::Results;
use self::students::Student;
use crate::plan::{Audience, Plan, add_commands};
use crate::submission::Submission;
use crate::{Judging, handout};

pub struct Grading<'g> {
    pub spec: &'g Path,
    /// The folder for the gradebook, the feedback and the overview.
    pub output: &'g Path,
    /// That of each student's whole results, if they are wanted.
    pub format: Option<Format>,
    /// Canvas's gradebook or Moodle's worksheet, to fill in for upload.
    pub roster: Option<&'g Path>,
    /// The roster's column for the marks, where the spec's title does not tell.
    pub column: Option<&'g str>,
    pub judging: &'g Judging,
}

impl Grading<'_> {
    /// The page on how the class did.
    pub const OVERVIEW: &'static str = results::OVERVIEW;

    /// Grades the submissions, and says in a line how the class did.
    pub fn run(&self, submissions: &[PathBuf]) -> Result<String> {
        let choices = &self.judging.choices;
        let mut plan = Plan::read(self.spec, Audience::Teacher, &self.judging.settings)?;
        plan.meet_rivals(Vec::new());
        let roster = self.roster.map(|path| self.read_roster(path, &plan)).transpose()?;
        let assignment =
            Assignment::new(&plan.spec, &self.spec.canonicalize().unwrap_or_else(|_| self.spec.to_owned()));
        let earlier = results::earlier(self.output, &assignment)?;
        let students = students::find(submissions, self.output, &plan, &earlier)?;
        plan.settle_on(self.machine(&plan, &students, &earlier)?)?;
        plan.check_reference(choices, "nobody has been graded")?;

        let results = Results::open(self.output, &assignment, &students)?;
        let bar = workers::progress_bar("grading", students.len())?;
        let grade = |student| {
            let marks = self.grade(&plan, student, &results);
            bar.inc(1);
            marks
        };
        let marks: Vec<Marks> = students.par_iter().with_max_len(1).map(grade).collect();
        bar.finish_and_clear();

        results.commit(&plan.spec, choices, marks, roster.as_ref())
    }

    fn read_roster(&self, path: &Path, plan: &Plan) -> Result<Roster> {
        Roster::read(&disk::read_named(path)?, &plan.spec.title, self.column).map_err(Error::msg)
    }

    /// The one machine for the class: the teacher's, that of the rows that stay, or the one that all agree on.
    fn machine(
        &self,
        plan: &Plan,
        students: &[Student],
        earlier: &Class,
    ) -> Result<Option<&'static dyn Target>> {
        let names: BTreeSet<_> = students.iter().map(|student| student.name.as_str()).collect();
        let as_before = || {
            let name = earlier.machine(&plan.spec, &self.judging.choices, |student| !names.contains(student));
            asmlab_registry::named(name?).ok()
        };
        if let Some(machine) = plan.own_machine().or_else(as_before) {
            return Ok(Some(machine));
        }
        let machine = |student: &Student| {
            let found = surviving(|| plan.machine_of(&student.submission))??;
            Some((found.name(), (found, student.name.clone())))
        };
        let found: Vec<_> = students.par_iter().filter_map(machine).collect();
        let machines: BTreeMap<_, _> = found.into_iter().rev().collect();
        if machines.len() > 1 {
            let each: Vec<_> = machines
                .iter()
                .map(|(machine, (_, student))| format!("{} is for {machine}", quoted(student)))
                .collect();
            let error = Diagnostic::unplaced(format!(
                "{} names no machine, and the submissions differ",
                self.spec.display()
            ))
            .with_note(each.join(", "))
            .with_help("give the spec a `machine`");
            return Err(messages::refuse(&error, &Sources::default()));
        }
        Ok(machines.into_values().next().map(|(machine, _)| machine))
    }

    fn grade(&self, plan: &Plan, student: &Student, results: &Results) -> Marks {
        let choices = &Choices { keeps_work: true, ..self.judging.choices.clone() };
        let suite = surviving(|| plan.test_submission(&student.submission, choices));
        let mut suite =
            suite.unwrap_or_else(|| plan.spec.refuse("asmlab itself failed on this program", choices));
        results.add_feedback(&student.name, handout::feedback(&suite, self.spec, self.judging));
        // No command can name a student's part of a download.
        if let Submission::Path(place) = &student.submission {
            let (spec, own) = (self.spec.display().to_string(), place.display().to_string());
            add_commands(&mut suite, &self.judging.words(spec, Some(own)));
        }
        results.add_reports(&student.name, &suite, self.format);
        Marks::new(&student.name, &student.source, student.origin.clone(), suite)
    }
}

/// Even a defect of ours that one program meets must not cost the class its results.
fn surviving<T>(act: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(act)).ok()
}
