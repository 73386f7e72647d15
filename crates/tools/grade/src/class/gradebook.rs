//! The gradebook: a row for each student, and a column for each test.

use std::collections::BTreeMap;

use asmlab_core::text::decode;
use asmlab_expect::visible;

use super::{Class, Marks, OUTDATED, Record, UNKNOWN};

const FIRST_HEADINGS: [&str; 3] = ["student", "points", "maximum"];
const NOTE: &str = "note";

impl Class {
    pub fn gradebook(&self) -> std::io::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let [tests, remarks] =
            [&self.tests, &self.remarks].map(|headings| headings.iter().map(String::as_str));
        writer.write_record(FIRST_HEADINGS.into_iter().chain(tests).chain([NOTE]).chain(remarks))?;
        for row in &self.rows {
            let mut cells = vec![inert(&row.student), row.points.clone(), row.maximum.clone()];
            cells.extend(self.tests.iter().map(|test| row.tests.get(test).cloned().unwrap_or_default()));
            cells.push(inert(&self.note(row)));
            let width = cells.len() + self.remarks.len().max(row.remarks.len());
            cells.extend_from_slice(&row.remarks);
            cells.resize(width, String::new());
            writer.write_record(cells)?;
        }
        let text = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        // Excel takes a file for UTF-8 only if it has this mark, which trips some scripts.
        let mark = if text.is_ascii() { "" } else { "\u{feff}" };
        Ok([mark.as_bytes(), &text].concat())
    }
}

/// The rows of a gradebook, as a spreadsheet may have saved it. The error is a cause, for a message.
pub(super) fn read(bytes: &[u8], records: BTreeMap<String, Record>) -> Result<Class, String> {
    let text = decode(bytes);
    // Where the comma is the decimal sign, spreadsheets divide cells by semicolons.
    let delimiter = if text.starts_with("student;") { b';' } else { b',' };
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
    let headings: Vec<_> =
        reader.headers().map_err(|error| error.to_string())?.iter().map(str::to_owned).collect();
    let is_ours = headings.iter().take(FIRST_HEADINGS.len()).eq(FIRST_HEADINGS);
    let Some(note) = headings.iter().rposition(|heading| heading == NOTE).filter(|_| is_ours) else {
        return Err(
            "it does not start with the columns `student`, `points` and `maximum`, or lacks `note`".into()
        );
    };
    let mut records: BTreeMap<_, _> =
        records.into_iter().map(|(name, it)| (inert(&name), (name, it))).collect();
    let (tests, remarks) = (headings[FIRST_HEADINGS.len()..note].to_vec(), headings[note + 1..].to_vec());
    let mut rows = Vec::new();
    for cells in reader.records() {
        let cells = cells.map_err(|error| error.to_string())?;
        if cells.iter().all(str::is_empty) {
            continue;
        }
        let cell = |index| cells.get(index).unwrap_or_default();
        let (student, record) = records.remove(cell(0)).unzip();
        let unquoted = cell(0).strip_prefix('\'').filter(|name| inert(name) == cell(0)).unwrap_or(cell(0));
        let points = tests.iter().cloned().zip(cells.iter().skip(FIRST_HEADINGS.len()).map(str::to_owned));
        rows.push(Marks {
            student: student.unwrap_or_else(|| unquoted.to_owned()),
            points: cell(1).to_owned(),
            maximum: cell(2).to_owned(),
            tests: points.filter(|(_, points)| !points.is_empty()).collect(),
            note: cell(note).trim_start_matches(OUTDATED).trim_start_matches(UNKNOWN).trim_start().to_owned(),
            remarks: cells.iter().skip(note + 1).map(str::to_owned).collect(),
            record,
        });
    }
    Ok(Class { rows, tests, remarks, ..Class::default() })
}

/// Text that a spreadsheet will not take for a formula.
pub(super) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\n']);
    format!("{}{}", if is_formula { "'" } else { "" }, visible(text))
}
