//! One page on how a class did. It has no script, and asks for nothing else.

use std::collections::BTreeMap;

use asmlab_core::text::counted;
use asmlab_expect::visible;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::gradebook::inert;
use super::{Class, Explanation, Marks, Record};
use crate::Spec;

/// The class with what the page needs to look up.
struct Page<'p> {
    class: &'p Class,
    spec: &'p Spec,
    /// The rows that count, by their indices.
    current: BTreeMap<usize, &'p Record>,
    /// The rows that share their code, in groups.
    twins: Vec<Vec<usize>>,
}

impl Class {
    /// The page as HTML. It links to `feedback/STUDENT.txt`.
    pub fn overview(&self, spec: &Spec) -> String {
        let current: BTreeMap<_, _> = self
            .rows
            .iter()
            .enumerate()
            .filter_map(|(index, row)| Some((index, self.current(row)?)))
            .collect();
        let codes = current.iter().filter_map(|(&index, record)| Some((record.handed.code.as_ref()?, index)));
        let twins = groups(codes).into_iter().map(|(_, rows)| rows).collect();
        Page { class: self, spec, current, twins }.html()
    }
}

/// The rows that share a key with another, the largest group first.
fn groups<K: Ord>(rows: impl Iterator<Item = (K, usize)>) -> Vec<(K, Vec<usize>)> {
    let mut all: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    rows.for_each(|(key, row)| all.entry(key).or_default().push(row));
    let mut groups: Vec<_> = all.into_iter().filter(|(_, rows)| rows.len() > 1).collect();
    groups.sort_by_key(|(_, rows)| (std::cmp::Reverse(rows.len()), rows[0]));
    groups
}

impl Page<'_> {
    fn html(&self) -> String {
        let (title, style) = (escaped(&self.spec.title), include_str!("overview.css"));
        let summary = escaped(&self.class.summary().replace('\n', ". "));
        let tests: String = (0..self.spec.tests.len()).map(|index| self.test_row(index)).collect();
        let heading = |(number, name)| format!("<th title=\"{}\">{number}", escaped(name));
        let numbers: String = (1..).zip(self.spec.test_names()).map(heading).collect();
        let group_of = (1..)
            .zip(&self.twins)
            .flat_map(|(number, rows)| rows.iter().map(move |&row| (row, number)))
            .collect();
        let students: String =
            (0..self.class.rows.len()).map(|index| self.student_rows(index, &group_of)).collect();
        let (alike, twins) = (self.same_failures(), self.same_code());
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{style}</style>\n\
             <h1>{title}</h1>\n<p>{summary}. <a href=\"gradebook.csv\">Gradebook</a></p>\n\
             <h2>Tests</h2>\n<div class=\"wide\"><table>\n<tr><th><th>Test<th>Passed<th><th>Average\n{tests}</table></div>\n{alike}{twins}\
             <h2>Students</h2>\n<p>A name opens that student's failures and source.</p>\n\
             <table id=\"students\">\n<tr><th>Student<th>Points{numbers}<th>First problem\n{students}</table>\n</html>\n",
        )
    }

    fn points(&self, row: usize, test: usize) -> &str {
        self.class.rows[row].tests.get(&inert(&self.spec.tests[test].name)).map_or("", String::as_str)
    }

    fn test_row(&self, index: usize) -> String {
        let (test, size) = (&self.spec.tests[index], self.current.len());
        let passed = self.current.values().filter(|record| record.failures.get(index) == Some(&None)).count();
        let sum: f64 =
            self.current.keys().filter_map(|&row| self.points(row, index).parse::<f64>().ok()).sum();
        let (name, hidden) =
            (escaped(&test.name), if test.is_hidden() { " <small>hidden</small>" } else { "" });
        let (number, average, worth) = (index + 1, sum.abs() / size.max(1) as f64, test.worth());
        format!(
            "<tr><td>{number}<td>{name}{hidden}<td>{passed} of {size}<td><meter max=\"{size}\" value=\"{passed}\"></meter>\
             <td>{average:.2} of {worth}\n"
        )
    }

    /// Some students, each as a link that opens their work.
    fn links(&self, rows: &[usize]) -> String {
        let link =
            |&row: &usize| format!("<a href=\"#s{row}\">{}</a>", escaped(&self.class.rows[row].student));
        rows.iter().map(link).collect::<Vec<_>>().join(", ")
    }

    /// Students fail in the same way if one test fails with the same message, or neither program runs for one cause.
    fn same_failures(&self) -> String {
        let ways = self.current.iter().flat_map(|(&row, record)| {
            let unrun =
                (!record.has_run).then(|| record.explanations.first()?.details.lines().next()).flatten();
            let failed = record.failures.iter().enumerate().filter(|_| record.has_run);
            let failed = failed.filter_map(|(test, message)| Some((Some(test), message.as_deref()?)));
            failed.chain(unrun.map(|cause| (None, cause))).map(move |way| (way, row))
        });
        let group = |((test, message), rows): ((Option<usize>, &str), Vec<usize>)| {
            let test = test
                .and_then(|test| self.spec.tests.get(test))
                .map(|test| format!("<b>{}</b>: ", escaped(&test.name)));
            let (count, test) = (counted(rows.len() as u64, "student"), test.unwrap_or_default());
            format!(
                "<details><summary>{count}: {test}{}</summary><p>{}</p></details>\n",
                escaped(message),
                self.links(&rows)
            )
        };
        section("Failing in the same way", "", groups(ways).into_iter().map(group).collect())
    }

    fn same_code(&self) -> String {
        let group = |(number, rows): (usize, &Vec<usize>)| {
            let (count, links) = (counted(rows.len() as u64, "student"), self.links(rows));
            format!(
                "<details><summary>Group {number}: {count}</summary><p id=\"g{number}\">{links}</p></details>\n"
            )
        };
        let note = "<p>These assemble to the same code and data, so they are identical but for names, comments and layout. \
                    A short program or an unchanged starter may be so by itself.</p>\n";
        section("Identical code", note, (1..).zip(&self.twins).map(group).collect())
    }

    /// A student's row, and under it the one that a link to the student opens.
    fn student_rows(&self, index: usize, group_of: &BTreeMap<usize, usize>) -> String {
        let (row, record) = (&self.class.rows[index], self.current.get(&index));
        let cell = |test: usize| {
            let Some(failure) = record.and_then(|record| record.failures.get(test)) else {
                return "<td>".to_owned();
            };
            let (points, worth) = (self.points(index, test), self.spec.tests[test].worth());
            match failure.as_deref().map(escaped) {
                None => "<td class=\"passed\">✓".to_owned(),
                Some(message) if ["0", ""].contains(&points) => {
                    format!("<td class=\"failed\" title=\"{message}\">✗")
                }
                Some(message) => {
                    format!("<td class=\"partial\" title=\"{message}\">{}/{worth}", escaped(points))
                }
            }
        };
        let cells: String = (0..self.spec.tests.len()).map(cell).collect();
        let late = if row.origin().is_some_and(|origin| origin.late == Some(true)) {
            " <small>late</small>"
        } else {
            ""
        };
        let twin = group_of
            .get(&index)
            .map(|group| format!(" <a class=\"twin\" href=\"#g{group}\">identical code {group}</a>"));
        let (link, twin, width) = (self.links(&[index]), twin.unwrap_or_default(), self.spec.tests.len() + 3);
        let (points, note, work) =
            (escaped(&row.points), escaped(&self.class.note(row)), self.work(row, record.copied()));
        format!(
            "<tr id=\"s{index}\"><td>{link}{late}{twin}<td>{points}{cells}<td>{note}\n<tr class=\"work\"><td colspan=\"{width}\">{work}\n"
        )
    }

    fn work(&self, row: &Marks, record: Option<&Record>) -> String {
        let feedback = utf8_percent_encode(&row.student, NON_ALPHANUMERIC);
        let links =
            format!("<p><a href=\"feedback/{feedback}.txt\">Feedback</a> <a href=\"#closed\">Close</a></p>");
        let Some(record) = record else { return links };
        let failure = |Explanation { test, details, .. }: &Explanation| {
            let named = test.and_then(|test| {
                Some((&self.spec.tests.get(test)?.name, record.failures.get(test)?.as_ref()?))
            });
            let head =
                named.map(|(name, message)| format!("<h3>{}</h3><p>{}</p>", escaped(name), escaped(message)));
            format!("{}<pre>{}</pre>", head.unwrap_or_default(), coloured(details))
        };
        let mut failures: String = record.explanations.iter().map(failure).collect();
        if record.failures.iter().all(Option::is_none) {
            failures += "<p>Every test passed.</p>";
        }
        let sources: String =
            record.handed.sources.iter().map(|(name, text)| listing(name, text, record)).collect();
        format!("<div><section>{links}{failures}</section><section>{sources}</section></div>")
    }
}

fn section(heading: &str, note: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("<h2>{heading}</h2>\n{note}{body}") }
}

/// The details of a failure, with what was expected apart from what came.
fn coloured(details: &str) -> String {
    let line = |line: &str| match escaped(line) {
        html if line.starts_with('-') || line.starts_with("expected:") => {
            format!("<span class=\"passed\">{html}</span>\n")
        }
        html if line.starts_with('+') || line.starts_with("actual:") => {
            format!("<span class=\"failed\">{html}</span>\n")
        }
        html => html + "\n",
    };
    details.lines().map(line).collect()
}

/// A source with its line numbers, and a mark on each line that a failure blames.
fn listing(name: &str, text: &str, record: &Record) -> String {
    let places = record.explanations.iter().filter_map(|explanation| explanation.place.as_ref());
    let blamed: Vec<_> = places.filter(|(file, _)| *file == visible(name)).map(|&(_, line)| line).collect();
    let line = |(number, line): (usize, &str)| match format!("{number:4}    {}", escaped(line)) {
        html if blamed.contains(&number) => format!("<mark>{html}</mark>\n"),
        html => html + "\n",
    };
    format!("<h3>{}</h3><pre>{}</pre>", escaped(name), (1..).zip(text.lines()).map(line).collect::<String>())
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut html, &visible(text));
    html
}
