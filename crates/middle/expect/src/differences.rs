//! Saying how two texts differ.

use asmlab_core::text::quoted;
use similar::{ChangeTag, TextDiff};

use crate::Tolerance;
use crate::tolerance::numbers;

const CONTEXT_LINES: usize = 2;
/// The lines of each side that are compared for a diff, and the lines of it that are shown.
const COMPARED_LINES: usize = 200;
const SHOWN_LINES: usize = 20;
const SHOWN_IN_A_ROW: usize = 6;
const SHOWN_COLUMNS: usize = 120;

/// The first difference in a line, and a diff. One line feed at the end makes none.
pub(crate) fn exact_difference(what: &str, expected: &str, actual: &str) -> Option<(String, String)> {
    let (expected, actual) = (lines(expected), lines(actual));
    let index = first_difference(&expected, &actual)?;
    let (wanted, found) = (expected.get(index), actual.get(index));
    let skipped = wanted.zip(found).map_or(0, |(wanted, found)| {
        wanted.chars().zip(found.chars()).take_while(|(a, b)| a == b).count().saturating_sub(30)
    });
    let mut message = format!("line {} of {what} {}", index + 1, contrast(wanted, found, skipped));
    if wanted.zip(found).is_some_and(|(wanted, found)| wanted.split_whitespace().eq(found.split_whitespace()))
    {
        message += " (the white space differs)";
    }
    let is_told = expected.len().max(actual.len()) == 1;
    Some((message, if is_told { String::new() } else { diff(&expected, &actual, index) }))
}

/// The same, with every run of white space alike.
pub(crate) fn word_difference(
    expected: &str,
    actual: &str,
    tolerance: Option<Tolerance>,
) -> Option<(String, String)> {
    let words = |text| str::split_whitespace(text).collect::<Vec<_>>();
    item_difference("word", &words(expected), &words(actual), tolerance)
}

/// The same, with all but the numbers left out.
pub(crate) fn number_difference(
    expected: &str,
    actual: &str,
    tolerance: Option<Tolerance>,
) -> Option<(String, String)> {
    let (message, details) = item_difference("number", &numbers(expected), &numbers(actual), tolerance)?;
    Some((message, format!("{details}\n{}", excerpt("its output", actual))))
}

fn item_difference(
    noun: &str,
    expected: &[&str],
    actual: &[&str],
    tolerance: Option<Tolerance>,
) -> Option<(String, String)> {
    let is_near = |index: usize| {
        let both = expected.get(index).zip(actual.get(index));
        both.is_some_and(|(a, b)| a == b || tolerance.is_some_and(|tolerance| tolerance.allows_word(a, b)))
    };
    let index = (0..expected.len().max(actual.len())).find(|&index| !is_near(index))?;
    let has_number = expected.get(index).is_some_and(|word| word.contains(|c: char| c.is_ascii_digit()));
    let within = within(tolerance.filter(|_| has_number));
    let near = |words: &[&str]| {
        let start = index.saturating_sub(5);
        let shown = words.iter().skip(start).take(15).copied().collect::<Vec<_>>().join(" ");
        cut(&if start == 0 { shown } else { format!("… {shown}") })
    };
    Some((
        format!(
            "{noun} {} of the output {}{within}",
            index + 1,
            contrast(expected.get(index), actual.get(index), 0)
        ),
        format!("expected: {}\nactual:   {}", near(expected), near(actual)),
    ))
}

/// The end of a message about a number.
pub(crate) fn within(tolerance: Option<Tolerance>) -> String {
    tolerance.map(|tolerance| format!(" ({tolerance})")).unwrap_or_default()
}

/// The start of some text, under a heading.
pub fn excerpt(heading: &str, text: &str) -> String {
    let lines = lines(text);
    let shown = lines.iter().take(SHOWN_LINES / 2).map(|line| format!("  {}", cut(line)));
    match lines[..] {
        [] => format!("{heading}: nothing"),
        [line] => format!("{heading}: {}", cut(line)),
        _ => {
            let more = (lines.len() > SHOWN_LINES / 2).then(|| "  …".to_owned());
            [format!("{heading}:")].into_iter().chain(shown).chain(more).collect::<Vec<_>>().join("\n")
        }
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.split_terminator('\n').collect()
}

fn first_difference(expected: &[&str], actual: &[&str]) -> Option<usize> {
    (0..expected.len().max(actual.len())).find(|&index| expected.get(index) != actual.get(index))
}

/// Two lines or words set against each other, without their first `skipped` characters.
fn contrast(wanted: Option<&&str>, found: Option<&&str>, skipped: usize) -> String {
    let shown = |text: &str| match text {
        "" => "empty".to_owned(),
        _ if skipped == 0 => quoted(text),
        _ => quoted(&format!("…{}", text.chars().skip(skipped).collect::<String>())),
    };
    let found = found.map_or("missing".to_owned(), |text| shown(text));
    format!("is {found}, but should be {}", wanted.map_or("absent".to_owned(), |text| shown(text)))
}

/// A line, cut short if it is long.
pub fn cut(line: &str) -> String {
    line.char_indices().nth(SHOWN_COLUMNS).map_or(line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

fn diff(expected: &[&str], actual: &[&str], first: usize) -> String {
    let start = first.saturating_sub(CONTEXT_LINES);
    let window = |lines: &[&str]| start..lines.len().min(start + COMPARED_LINES);
    let diff = TextDiff::from_slices(&expected[window(expected)], &actual[window(actual)]);
    let mut shown = vec!["--- expected".to_owned(), "+++ actual".to_owned()];
    for group in diff.grouped_ops(CONTEXT_LINES) {
        shown.push(format!("@@ line {}", start + group[0].old_range().start + 1));
        let changes: Vec<_> = group.iter().flat_map(|operation| diff.iter_changes(operation)).collect();
        for run in changes.chunk_by(|a, b| a.tag() == b.tag()) {
            let sign = match run[0].tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            };
            shown.extend(
                run.iter().take(SHOWN_IN_A_ROW).map(|change| format!("{sign}{}", cut(change.value()))),
            );
            shown.extend((run.len() > SHOWN_IN_A_ROW).then(|| format!("{sign}…")));
        }
    }
    if shown.len() > SHOWN_LINES {
        shown.truncate(SHOWN_LINES);
        shown.push("…".to_owned());
    }
    shown.join("\n")
}
