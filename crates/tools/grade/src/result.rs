//! The one model of results, from which every report is written.

use std::time::Duration;

use asmlab_expect::visible;
use serde::{Deserialize, Serialize};

use crate::{FileCoverage, Handed, Totals};

/// How a test came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Everything was as expected.
    #[default]
    Passed,
    /// The program ran, and something was not.
    Failed,
    /// The program could not be run.
    Error,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
        }
    }
}

/// The result of one test. Its text holds no control character but tabs and line feeds.
#[derive(Clone, Debug, Default)]
pub struct TestResult {
    /// Unique within its suite.
    pub name: String,
    pub status: Status,
    pub points: f64,
    pub maximum: f64,
    /// Whether students must learn nothing of it.
    pub hidden: bool,
    /// What went wrong, in one line.
    pub message: String,
    /// The differences and the other failures.
    pub details: String,
    /// The file and line to blame.
    pub place: Option<(String, usize)>,
    /// The number of the first case that failed, if there are several.
    pub failed_case: Option<usize>,
    /// Its number among the open cases, which are all that a handout has. `None` if it is hidden.
    pub open_case: Option<usize>,
    /// The command that runs this failure again.
    pub reproduce: Option<String>,
    /// The instructions executed in all its cases.
    pub steps: u64,
    /// Their clock cycles, if a pipeline or the machine counts them.
    pub cycles: Option<u64>,
    /// What the models have counted in them.
    pub totals: Totals,
    /// Their virtual time, which unlike real time is the same on every run.
    pub duration: Duration,
}

impl TestResult {
    pub fn passed(name: &str, maximum: f64) -> Self {
        let name = asmlab_core::text::printable(name).into_owned();
        Self { name, points: maximum, maximum, ..Self::default() }
    }

    /// Takes its points away.
    pub fn fail(&mut self, status: Status, message: &str, details: &str) {
        (self.status, self.points) = (status, 0.0);
        self.message = visible(message).replace('\n', "\\n");
        self.details = visible(details.trim_end());
    }

    /// Everything about a failure, in lines.
    pub(crate) fn explanation(&self) -> String {
        let reproduce = self.reproduce.as_ref().map(|command| format!("reproduce: {command}"));
        let parts = [&self.message, &self.details].into_iter().chain(&reproduce);
        parts.filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("\n")
    }
}

/// When Gradescope shows students the hidden tests, in its own words.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Once the marks are published.
    #[default]
    AfterPublished,
    /// Once the assignment is due.
    AfterDueDate,
    Hidden,
    Visible,
}

/// The results of one spec for one program.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub name: String,
    /// Where the spec lies, which tells two of one name apart.
    pub path: String,
    /// Why the program could not be run at all.
    pub problem: Option<String>,
    /// The results, in the spec's order.
    pub tests: Vec<TestResult>,
    /// The lines executed, if that was asked for.
    pub coverage: Vec<FileCoverage>,
    /// The warnings about the program, each with its lines of source.
    pub warnings: Vec<String>,
    /// When a platform shows the hidden tests.
    pub hidden_visibility: Visibility,
    /// The same results without the teacher's lines, or the hidden rows of open tests.
    pub for_student: Option<Box<Suite>>,
    /// The program itself, if that was asked for.
    pub handed: Handed,
}

impl Suite {
    /// Adds a warning that is no secret.
    pub fn warn(&mut self, warning: &str) {
        self.warnings.push(visible(&format!("warning: {warning}")));
        self.for_student.iter_mut().for_each(|open| open.warn(warning));
    }

    /// The points earned, and those on offer.
    pub fn score(&self) -> (f64, f64) {
        score(&self.tests)
    }

    /// How many tests did not pass.
    pub fn failures(&self) -> usize {
        self.tests.iter().filter(|test| test.status != Status::Passed).count()
    }

    /// The results that a student may read, once the hidden tests are no secret any more.
    pub(crate) fn censored(&self) -> &Self {
        self.for_student.as_deref().unwrap_or(self)
    }

    /// The same results for a student's eyes, with one entry that sums up the hidden tests.
    pub fn without_secrets(&self) -> Self {
        let open = self.censored().clone();
        let (hidden, mut tests): (Vec<_>, Vec<_>) = open.tests.into_iter().partition(|test| test.hidden);
        if !hidden.is_empty() {
            let (points, maximum) = score(&hidden);
            let mut summary = TestResult::passed("hidden tests", maximum);
            let failed = hidden.iter().filter(|test| test.status != Status::Passed).count();
            if failed > 0 {
                summary.fail(Status::Failed, &format!("{failed} of {} did not pass", hidden.len()), "");
            }
            tests.push(TestResult { points, hidden: true, ..summary });
        }
        Self { tests, coverage: Vec::new(), ..open }
    }
}

/// The points that some tests earned, and those on offer.
pub(crate) fn score<'t>(tests: impl IntoIterator<Item = &'t TestResult>) -> (f64, f64) {
    let add = |(points, maximum), test: &TestResult| (points + test.points, maximum + test.maximum);
    let (points, maximum) = tests.into_iter().fold((0.0, 0.0), add);
    (rounded(points), rounded(maximum))
}

/// Points to the thousandth, so that sums print as people would write them.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}
