//! Grading a class into a folder.

mod results;
mod students;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::Result;
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Sources, Target};
use asmlab_grade::Choices;
use asmlab_grade::class::{Class, Marks};
use asmlab_grade::report::Format;
use asmlab_system::paths::file_name;
use asmlab_system::{messages, workers};
use rayon::prelude::*;

use self::results::Results;
use self::students::Student;
use crate::Judging;
use crate::plan::{Audience, Plan, add_commands};

pub struct Grading<'g> {
    pub spec: &'g Path,
    /// The folder for the gradebook, the feedback and the overview.
    pub output: &'g Path,
    /// That of each student's whole results, if they are wanted.
    pub format: Option<Format>,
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
        let earlier = results::earlier(self.output)?;
        let students = students::find(submissions, self.output, &plan, &earlier)?;
        plan.settle_on(self.machine(&plan, &students, &earlier)?)?;
        self.check_reference(&plan)?;

        let results = Results::open(self.output, &students)?;
        let bar = workers::progress_bar("grading", students.len())?;
        let grade = |student| {
            let marks = self.grade(&plan, student, &results);
            bar.inc(1);
            marks
        };
        let marks: Vec<Marks> = students.par_iter().with_max_len(1).map(grade).collect();
        bar.finish_and_clear();

        Ok(results.commit(&plan.spec, choices, marks)?.summary())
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
            let found = surviving(|| student.path().ok().and_then(|path| plan.machine_of(path)))??;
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

    /// A test that the teacher's own solution fails would cost the right answers their points.
    fn check_reference(&self, plan: &Plan) -> Result<()> {
        // `--check` asks more of the class than the spec does of its solution.
        let choices = Choices { check: false, ..self.judging.choices.clone() };
        let Some(suite) = plan.spec.test_reference(&choices) else { return Ok(()) };
        suite.warnings.iter().for_each(|warning| messages::plain(&format!("{warning}\n")));
        let Some(failed) = suite.tests.iter().find(|test| test.status != asmlab_grade::Status::Passed) else {
            return Ok(());
        };
        let error =
            Diagnostic::unplaced(format!("the reference solution fails the test {}", quoted(&failed.name)))
                .with_note(format!("{}\n{}", failed.message, failed.details).trim_end())
                .with_help(format!(
                    "mend that test in {}, or the solution; nobody has been graded",
                    self.spec.display()
                ));
        Err(messages::refuse(&error, &Sources::default()))
    }

    fn grade(&self, plan: &Plan, student: &Student, results: &Results) -> Marks {
        let choices = &self.judging.choices;
        let suite = student.path().and_then(|path| {
            surviving(|| plan.test_submission(path, choices)).ok_or("asmlab itself failed on this program")
        });
        let mut suite = suite.unwrap_or_else(|cause| plan.spec.refuse(cause, choices));

        let mut feedback = suite.without_secrets();
        let own = if student.place.is_dir() { ".".to_owned() } else { file_name(&student.place) };
        add_commands(&mut feedback, &self.judging.words(file_name(self.spec), Some(own)));
        results.add_feedback(&student.name, feedback);

        let (spec, own) = (self.spec.display().to_string(), student.place.display().to_string());
        add_commands(&mut suite, &self.judging.words(spec, Some(own)));
        results.add_reports(&student.name, &suite, self.format);
        Marks::new(&student.name, &student.source, &suite)
    }
}

/// Even a defect of ours that one program meets must not cost the class its results.
fn surviving<T>(act: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(act)).ok()
}
