//! One page on how a class did. It has no script, and asks for nothing else.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Mark, Marks};
use crate::result::visible;
use crate::{Spec, Status};

/// The page as HTML. It links to `feedback/STUDENT.txt`.
pub fn overview(spec: &Spec, class: &[Marks]) -> String {
    let (title, style) = (escaped(&spec.title), include_str!("overview.css"));
    let tests: String =
        spec.tests.iter().enumerate().map(|(index, _)| test_row(spec, index, class)).collect();
    let numbers: String = (1..)
        .zip(spec.test_names())
        .map(|(number, name)| format!("<th title=\"{}\">{number}", escaped(name)))
        .collect();
    let students: String = class.iter().map(student_row).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{style}</style>\n\
         <h1>{title}</h1>\n<p>{summary}. <a href=\"gradebook.csv\">Gradebook</a></p>\n\
         <h2>Tests</h2>\n<div><table>\n<tr><th><th>Test<th>Passed<th>\n{tests}</table></div>\n\
         <h2>Students</h2>\n<div><table>\n<tr><th>Student<th>Points{numbers}<th>First problem\n{students}</table></div>\n\
         </html>\n",
        summary = super::summary(class),
    )
}

fn test_row(spec: &Spec, index: usize, class: &[Marks]) -> String {
    let (test, size) = (&spec.tests[index], class.len());
    let passed = class.iter().filter(|marks| marks.tests[index].status == Status::Passed).count();
    let hidden = if test.cases[0].hidden { " <small>hidden</small>" } else { "" };
    format!(
        "<tr><td>{}<td>{}{hidden}<td>{passed} of {size}<td><meter max=\"{size}\" value=\"{passed}\"></meter>\n",
        index + 1,
        escaped(&test.name)
    )
}

fn student_row(marks: &Marks) -> String {
    let cell = |mark: &Mark| match mark.status {
        Status::Passed => "<td class=\"passed\">✓".to_owned(),
        _ => format!("<td class=\"failed\" title=\"{}\">✗", escaped(&mark.message)),
    };
    format!(
        "<tr><td><a href=\"feedback/{}.txt\">{}</a><td>{}{}<td>{}\n",
        utf8_percent_encode(&marks.student, NON_ALPHANUMERIC),
        escaped(&marks.student),
        marks.score.0,
        marks.tests.iter().map(cell).collect::<String>(),
        escaped(marks.note()),
    )
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut html, &visible(text));
    html
}
