//! The results of a whole class, for its teacher.
//!
//! The gradebook holds the marks, and a teacher may edit it. A record beside it says how each row came about.

mod gradebook;
mod overview;

use std::collections::BTreeMap;

use asmlab_core::text::counted;
use serde::{Deserialize, Serialize};

use self::gradebook::inert;
use crate::{Choices, Spec, Status, Suite};

/// Everyone who has been graded into one folder, in this run or an earlier one.
#[derive(Default)]
pub struct Class {
    rows: Vec<Marks>,
    /// The headings of the columns for tests, and of those that the teacher has added after the note.
    tests: Vec<String>,
    remarks: Vec<String>,
    /// How the latest run judges.
    standard: Standard,
}

/// One student's row. It is small, as a class can be large.
pub struct Marks {
    student: String,
    points: String,
    maximum: String,
    /// The points for each test, by its heading.
    tests: BTreeMap<String, String>,
    /// The first thing that went wrong.
    note: String,
    remarks: Vec<String>,
    /// The first release kept none.
    record: Option<Record>,
}

/// All that decides the marks, besides the submission.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
struct Standard {
    spec: String,
    machine: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Record {
    submission: String,
    #[serde(flatten)]
    standard: Standard,
    has_run: bool,
    /// For each test, its message if it did not pass.
    failures: Vec<Option<String>>,
}

#[derive(Default, Deserialize, Serialize)]
struct Records {
    version: u32,
    students: BTreeMap<String, Record>,
}

impl Marks {
    /// The marks in a student's results. `submission` says where the work lies.
    pub fn new(student: &str, submission: &str, suite: &Suite) -> Self {
        let problem = suite.problem.as_ref().and_then(|problem| problem.lines().next());
        let failure = |test: &crate::TestResult| {
            let message = if problem.is_some() { "" } else { &test.message };
            (test.status != Status::Passed).then(|| message.to_owned())
        };
        let failures: Vec<_> = suite.tests.iter().map(failure).collect();
        let first = failures.iter().flatten().next().map(String::as_str);
        let ((points, maximum), submission) = (suite.score(), submission.to_owned());
        Self {
            student: student.to_owned(),
            points: points.to_string(),
            maximum: maximum.to_string(),
            tests: suite.tests.iter().map(|test| (inert(&test.name), test.points.to_string())).collect(),
            note: problem.or(first).unwrap_or_default().to_owned(),
            remarks: Vec::new(),
            record: Some(Record {
                submission,
                standard: Standard::default(),
                has_run: problem.is_none(),
                failures,
            }),
        }
    }
}

impl Class {
    /// The class in a gradebook and its record. The error is a cause, for a message.
    pub fn read(gradebook: &[u8], record: &[u8]) -> Result<Self, String> {
        // Without its record a row is merely of an unknown version.
        let records: Records = serde_json::from_slice(record).unwrap_or_default();
        gradebook::read(gradebook, records.students)
    }

    /// The record that goes with [`Class::gradebook`].
    pub fn record(&self) -> String {
        let students = self.rows.iter().filter_map(|row| Some((row.student.clone(), row.record.clone()?)));
        format!("{:#}\n", serde_json::json!(Records { version: 1, students: students.collect() }))
    }

    /// Each student, and where their work lay if that is known.
    pub fn students(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.rows
            .iter()
            .map(|row| (row.student.as_str(), row.record.as_ref().map(|it| it.submission.as_str())))
    }

    /// The machine on which the students whose rows are kept were graded by this same spec.
    pub fn machine(&self, spec: &Spec, choices: &Choices, is_kept: impl Fn(&str) -> bool) -> Option<&str> {
        let version = spec.version(choices);
        let records =
            self.rows.iter().filter(|row| is_kept(&row.student)).filter_map(|row| row.record.as_ref());
        records.filter(|record| record.standard.spec == version).find_map(|it| it.standard.machine.as_deref())
    }

    /// Puts in the marks of a run, in place of those students' earlier ones.
    pub fn enter(&mut self, spec: &Spec, choices: &Choices, marks: Vec<Marks>) {
        let machine = spec.machine().map(|target| target.name().to_owned());
        self.standard = Standard { spec: spec.version(choices), machine };
        let places: BTreeMap<_, _> = self.rows.iter().map(|row| row.student.clone()).zip(0..).collect();
        for mut new in marks {
            new.record.iter_mut().for_each(|record| record.standard = self.standard.clone());
            match places.get(&new.student).map(|&place: &usize| &mut self.rows[place]) {
                Some(old) => *old = Marks { remarks: std::mem::take(&mut old.remarks), ..new },
                None => self.rows.push(new),
            }
        }
        self.rows.sort_by(|a, b| a.student.cmp(&b.student));
        let earlier = std::mem::replace(&mut self.tests, spec.test_names().map(inert).collect());
        for heading in earlier {
            if !self.tests.contains(&heading) && self.rows.iter().any(|row| row.tests.contains_key(&heading))
            {
                self.tests.push(heading);
            }
        }
    }

    /// A row's record, if the row was judged as the latest run judges.
    fn current<'r>(&self, row: &'r Marks) -> Option<&'r Record> {
        // A run that knows no machine has met no program that assembles, and so contradicts none.
        let is_alike = |Standard { spec, machine }: &Standard| {
            *spec == self.standard.spec
                && machine
                    .as_ref()
                    .zip(self.standard.machine.as_ref())
                    .is_none_or(|(own, other)| own == other)
        };
        row.record.as_ref().filter(|record| is_alike(&record.standard))
    }

    /// How the class did, in a line, and in another how many rows do not count.
    pub fn summary(&self) -> String {
        let current: Vec<_> = self.rows.iter().filter_map(|row| Some((row, self.current(row)?))).collect();
        let count = |test: fn(&Record) -> bool| current.iter().filter(|(_, record)| test(record)).count();
        let sum: f64 = current.iter().filter_map(|(row, _)| row.points.parse::<f64>().ok()).sum();
        let mut summary = format!(
            "{}: {} with every test passed, {} that could not be run; {:.2} of {} points on average",
            counted(current.len() as u64, "submission"),
            count(|record| record.failures.iter().all(Option::is_none)),
            count(|record| !record.has_run),
            sum / current.len().max(1) as f64,
            current.first().map_or("0", |(row, _)| &row.maximum),
        );
        if let outdated @ 1.. = self.rows.len() - current.len() {
            let rows = counted(outdated as u64, "row");
            summary += &format!("\nNot counted, and marked as outdated until they are graded again: {rows}");
        }
        summary
    }

    /// A row's note, which first says so if the row cannot be compared with the others.
    fn note(&self, row: &Marks) -> String {
        match (&row.record, self.current(row)) {
            (_, Some(_)) => row.note.clone(),
            (Some(_), None) => format!("{OUTDATED} {}", row.note).trim_end().to_owned(),
            (None, None) => format!("{UNKNOWN} {}", row.note).trim_end().to_owned(),
        }
    }
}

const OUTDATED: &str = "OUTDATED: graded by another version of the spec.";
const UNKNOWN: &str = "OUTDATED: graded by an unknown version of the spec.";
