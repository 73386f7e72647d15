//! The results of a whole class, for its teacher.
//!
//! The gradebook holds the marks, and a teacher may edit it. A record beside it says how each row came about.

mod assignment;
mod gradebook;
mod overview;
mod roster;
mod upload;

use std::collections::BTreeMap;

use asmlab_core::text::counted;
use serde::{Deserialize, Serialize};

pub use self::assignment::Assignment;
use self::gradebook::inert;
pub use self::roster::Roster;
pub use self::upload::Upload;
use crate::{Choices, Handed, Spec, Status, Suite};

/// Later failures of one student keep only their messages.
const MOST_EXPLAINED: usize = 30;

/// Of the record's format.
const VERSION: u32 = 1;

/// Everyone who has been graded into one folder, in this run or an earlier one.
#[derive(Default)]
pub struct Class {
    rows: Vec<Marks>,
    /// The headings of the columns for tests, and of those that the teacher has added after the note.
    tests: Vec<String>,
    remarks: Vec<String>,
    /// How the latest run judges.
    standard: Standard,
    /// How many of the rows that run has entered.
    entered: usize,
    /// What they have been graded for, if the record says.
    pub assignment: Option<Assignment>,
}

/// One student's row.
pub struct Marks {
    student: String,
    points: String,
    maximum: String,
    /// The points for each test, by its heading.
    tests: BTreeMap<String, String>,
    /// The first thing that went wrong.
    note: String,
    remarks: Vec<String>,
    /// `None` if the folder has no record of this row.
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
    #[serde(default)]
    explanations: Vec<Explanation>,
    #[serde(default)]
    handed: Handed,
    #[serde(default)]
    origin: Option<Origin>,
}

/// What follows the message of a failure.
#[derive(Clone, Deserialize, Serialize)]
struct Explanation {
    /// The index of the test, unless the program could not be run at all.
    test: Option<usize>,
    details: String,
    place: Option<(String, usize)>,
}

#[derive(Clone, Copy, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Canvas,
    Moodle,
}

/// What a download says of a student.
#[derive(Clone, Deserialize, Serialize)]
pub struct Origin {
    pub system: System,
    pub id: String,
    /// Whether the work came late, if the download tells that.
    pub late: Option<bool>,
}

impl Origin {
    /// What all of one student's downloads have in common.
    pub fn key(&self) -> (System, String) {
        (self.system, self.id.clone())
    }
}

#[derive(Default, Deserialize, Serialize)]
struct Records {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assignment: Option<Assignment>,
    students: BTreeMap<String, Record>,
}

impl Marks {
    fn origin(&self) -> Option<&Origin> {
        self.record.as_ref()?.origin.as_ref()
    }

    /// The marks in a student's results. `submission` says where the work lies.
    pub fn new(student: &str, submission: &str, origin: Option<Origin>, suite: Suite) -> Self {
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
                explanations: explanations(&suite),
                handed: suite.handed.clone(),
                origin,
            }),
        }
    }
}

fn explanations(suite: &Suite) -> Vec<Explanation> {
    let failed = suite.tests.iter().enumerate().filter(|(_, test)| test.status != Status::Passed);
    let explanation = |(index, test): (usize, &crate::TestResult)| Explanation {
        test: suite.problem.is_none().then_some(index),
        details: suite.problem.as_ref().unwrap_or(&test.details).clone(),
        place: test.place.clone(),
    };
    failed.take(if suite.problem.is_some() { 1 } else { MOST_EXPLAINED }).map(explanation).collect()
}

impl Class {
    /// The class in a gradebook and its record. The error is a cause, for a message.
    pub fn read(gradebook: &[u8], record: &[u8]) -> Result<Self, String> {
        // A later format need not parse as `Records`.
        let record: serde_json::Value = serde_json::from_slice(record).unwrap_or_default();
        if record["version"].as_u64() > Some(VERSION.into()) {
            return Err("a later release of asmlab has graded into this folder".to_owned());
        }
        // Without its record a row is merely of an unknown version.
        let records: Records = serde_json::from_value(record).unwrap_or_default();
        let class = gradebook::read(gradebook, records.students)?;
        Ok(Self { assignment: records.assignment.filter(|_| !class.rows.is_empty()), ..class })
    }

    /// The record that goes with [`Class::gradebook`].
    pub fn record(&self) -> String {
        let students = self.rows.iter().filter_map(|row| Some((row.student.clone(), row.record.clone()?)));
        let records =
            Records { version: VERSION, assignment: self.assignment.clone(), students: students.collect() };
        format!("{}\n", serde_json::json!(records))
    }

    /// Each student, and where their work lay if that is known.
    pub fn students(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.rows
            .iter()
            .map(|row| (row.student.as_str(), row.record.as_ref().map(|it| it.submission.as_str())))
    }

    /// Each student who came from a download.
    pub fn origins(&self) -> impl Iterator<Item = (&str, &Origin)> {
        self.rows.iter().filter_map(|row| Some((row.student.as_str(), row.origin()?)))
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
        let had_origins = self.origins().next().is_some();
        self.entered = marks.len();
        for mut new in marks {
            new.record.iter_mut().for_each(|record| record.standard = self.standard.clone());
            match places.get(&new.student).map(|&place: &usize| &mut self.rows[place]) {
                Some(old) => {
                    // A file that comes by mail is still that student's.
                    new.record
                        .iter_mut()
                        .for_each(|record| record.origin = record.origin.take().or(old.origin().cloned()));
                    *old = Marks { remarks: std::mem::take(&mut old.remarks), ..new };
                }
                None => self.rows.push(new),
            }
        }
        self.sort();
        self.fill_column("id", had_origins, |origin| Some(inert(&origin.id)));
        self.fill_column("late", had_origins, |origin| {
            origin.late.map(|late| if late { "yes" } else { "" }.to_owned())
        });
        let earlier = std::mem::replace(&mut self.tests, spec.test_names().map(inert).collect());
        for heading in earlier {
            if !self.tests.contains(&heading) && self.rows.iter().any(|row| row.tests.contains_key(&heading))
            {
                self.tests.push(heading);
            }
        }
    }

    /// Sorts as people do: letter case and accents hardly count, and numbers count as numbers.
    fn sort(&mut self) {
        let plain = |row: &Marks| deunicode::deunicode(&row.student).to_lowercase();
        let mut rows: Vec<_> = self.rows.drain(..).map(|row| (plain(&row), row)).collect();
        rows.sort_by(|(a, first), (b, second)| {
            alphanumeric_sort::compare_str(a, b).then_with(|| first.student.cmp(&second.student))
        });
        self.rows = rows.into_iter().map(|(_, row)| row).collect();
    }

    /// Fills a column from what the downloads say. It goes after all others, and apart from a teacher's of that name.
    fn fill_column(&mut self, heading: &str, is_ours: bool, cell: fn(&Origin) -> Option<String>) {
        if !self.origins().any(|(_, origin)| cell(origin).is_some()) {
            return;
        }
        let known = self.remarks.iter().rposition(|known| known == heading).filter(|_| is_ours);
        let width = self.rows.iter().map(|row| row.remarks.len()).fold(self.remarks.len(), usize::max);
        let column = known.unwrap_or_else(|| {
            self.remarks.resize(width, String::new());
            self.remarks.push(heading.to_owned());
            width
        });
        for row in &mut self.rows {
            if let Some(text) = row.origin().and_then(cell) {
                row.remarks.resize(row.remarks.len().max(column + 1), String::new());
                row.remarks[column] = text;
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

    /// How the class did, in a line, and in others how many rows are older and how many do not count.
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
        if let kept @ 1.. = self.rows.len().saturating_sub(self.entered) {
            summary += &format!("\n{} graded now, and {kept} kept from an earlier run", self.entered);
        }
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
