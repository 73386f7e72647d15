//! The results of a whole class, for its teacher.

mod gradebook;
mod overview;

pub use gradebook::gradebook;
pub use overview::overview;

use crate::{Status, Suite};

/// What is kept of one submission's results. It is small, as a class can be large.
pub struct Marks {
    student: String,
    score: (f64, f64),
    /// Why the program could not be run, in a line.
    problem: Option<String>,
    tests: Vec<Mark>,
}

struct Mark {
    status: Status,
    points: f64,
    message: String,
}

impl Marks {
    /// The marks in a student's results.
    pub fn new(student: &str, suite: &Suite) -> Self {
        let problem = suite.problem.as_ref().and_then(|problem| problem.lines().next()).map(str::to_owned);
        let mark = |test: &crate::TestResult| {
            let message = if problem.is_some() { String::new() } else { test.message.clone() };
            Mark { status: test.status, points: test.points, message }
        };
        let tests = suite.tests.iter().map(mark).collect();
        Self { student: student.to_owned(), score: suite.score(), problem, tests }
    }

    /// The points earned, and those on offer.
    pub fn score(&self) -> (f64, f64) {
        self.score
    }

    /// Whether the program could be run at all.
    pub fn has_run(&self) -> bool {
        self.problem.is_none()
    }

    /// Whether every test passed.
    pub fn is_perfect(&self) -> bool {
        self.tests.iter().all(|mark| mark.status == Status::Passed)
    }

    /// The first thing that went wrong.
    fn note(&self) -> &str {
        let first = self.tests.iter().find(|mark| mark.status != Status::Passed);
        self.problem.as_deref().or(first.map(|mark| mark.message.as_str())).unwrap_or_default()
    }
}

/// How a class did, in a line.
pub fn summary(class: &[Marks]) -> String {
    let count = |test: fn(&Marks) -> bool| class.iter().filter(|marks| test(marks)).count();
    let mean = class.iter().map(|marks| marks.score.0).sum::<f64>() / class.len().max(1) as f64;
    format!(
        "{}: {} with every test passed, {} that could not be run; {mean:.2} of {} points on average",
        asmlab_core::text::counted(class.len() as u64, "submission"),
        count(Marks::is_perfect),
        count(|marks| !marks.has_run()),
        class.first().map_or(0.0, |marks| marks.score.1),
    )
}
