//! One page on how a class did. It has no script, and asks for nothing else.

use asmlab_expect::visible;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Class, Marks};
use crate::Spec;

impl Class {
    /// The page as HTML. It links to `feedback/STUDENT.txt`.
    pub fn overview(&self, spec: &Spec) -> String {
        let (title, style) = (escaped(&spec.title), include_str!("overview.css"));
        let tests: String = (0..spec.tests.len()).map(|index| self.test_row(spec, index)).collect();
        let numbers: String = (1..)
            .zip(spec.test_names())
            .map(|(number, name)| format!("<th title=\"{}\">{number}", escaped(name)))
            .collect();
        let students: String = self.rows.iter().map(|row| self.student_row(spec, row)).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{style}</style>\n\
             <h1>{title}</h1>\n<p>{summary}. <a href=\"gradebook.csv\">Gradebook</a></p>\n\
             <h2>Tests</h2>\n<div><table>\n<tr><th><th>Test<th>Passed<th>\n{tests}</table></div>\n\
             <h2>Students</h2>\n<div><table>\n<tr><th>Student<th>Points{numbers}<th>First problem\n{students}</table></div>\n\
             </html>\n",
            summary = escaped(&self.summary().replace('\n', ". ")),
        )
    }

    fn test_row(&self, spec: &Spec, index: usize) -> String {
        let records = || self.rows.iter().filter_map(|row| self.current(row));
        let (test, size) = (&spec.tests[index], records().count());
        let passed = records().filter(|record| record.failures.get(index) == Some(&None)).count();
        let hidden = if test.is_hidden() { " <small>hidden</small>" } else { "" };
        format!(
            "<tr><td>{}<td>{}{hidden}<td>{passed} of {size}<td><meter max=\"{size}\" value=\"{passed}\"></meter>\n",
            index + 1,
            escaped(&test.name)
        )
    }

    fn student_row(&self, spec: &Spec, row: &Marks) -> String {
        let cell = |failure: &Option<String>| match failure {
            None => "<td class=\"passed\">✓".to_owned(),
            Some(message) => format!("<td class=\"failed\" title=\"{}\">✗", escaped(message)),
        };
        let cells = match self.current(row) {
            Some(record) => record.failures.iter().map(cell).collect(),
            None => "<td>".repeat(spec.tests.len()),
        };
        format!(
            "<tr><td><a href=\"feedback/{}.txt\">{}</a><td>{}{cells}<td>{}\n",
            utf8_percent_encode(&row.student, NON_ALPHANUMERIC),
            escaped(&row.student),
            escaped(&row.points),
            escaped(&self.note(row)),
        )
    }
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut html, &visible(text));
    html
}
