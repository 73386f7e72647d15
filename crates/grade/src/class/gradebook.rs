//! The gradebook: a row for each student, and a column for each test.

use super::Marks;
use crate::Spec;
use crate::result::visible;

/// The gradebook as CSV.
pub fn gradebook(spec: &Spec, class: &[Marks]) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = ["student", "points", "maximum"].into_iter().chain(spec.test_names()).chain(["note"]);
    writer.write_record(headings.map(inert))?;
    for marks in class {
        let numbers =
            [marks.score.0, marks.score.1].into_iter().chain(marks.tests.iter().map(|mark| mark.points));
        let numbers = numbers.map(|number| number.to_string());
        writer
            .write_record([inert(&marks.student)].into_iter().chain(numbers).chain([inert(marks.note())]))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Text that a spreadsheet will not take for a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\n']);
    format!("{}{}", if is_formula { "'" } else { "" }, visible(text))
}
