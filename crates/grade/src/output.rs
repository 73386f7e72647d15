//! Comparing what a program printed with what it should have.

use asmlab_core::encoding::UTF_8;
use asmlab_core::text::{decode, quoted};
use asmlab_core::{Encoding, decimal};
use serde::Deserialize;
use similar::{ChangeTag, TextDiff};

use crate::spec::{Case, Text};
use crate::work::Built;

const CONTEXT_LINES: usize = 2;
/// The lines of each side that are compared for a diff, and the lines of it that are shown.
const COMPARED_LINES: usize = 200;
const SHOWN_LINES: usize = 20;
const SHOWN_IN_A_ROW: usize = 6;
const SHOWN_COLUMNS: usize = 120;

/// A byte that is no part of UTF-8 becomes the private character that lies this far above it.
const STRAY_BYTES: u32 = 0x10_fe00;

/// Bytes that may be text in another encoding than UTF-8.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Text")]
pub(crate) struct Printed {
    /// The bytes themselves, as [`as_text`] has them.
    pub(crate) exact: String,
    /// What they say in that other encoding.
    decoded: Option<String>,
}

impl From<Text> for Printed {
    fn from(text: Text) -> Self {
        Self::exactly(text.0.as_bytes())
    }
}

impl Printed {
    pub(crate) fn exactly(bytes: &[u8]) -> Self {
        Self { exact: as_text(bytes), decoded: None }
    }

    /// What a file of the teacher's holds.
    pub(crate) fn in_file(bytes: &[u8]) -> Self {
        let is_marked = Encoding::for_bom(bytes).is_some();
        match str::from_utf8(bytes) {
            Err(_) if !is_marked => Self { exact: as_text(bytes), decoded: Some(decode(bytes)) },
            _ => Text(decode(bytes)).into(),
        }
    }

    /// The text, if a person wrote it.
    pub(crate) fn text(&self) -> &str {
        self.decoded.as_ref().unwrap_or(&self.exact)
    }

    /// Each way to read it, the likelier first.
    pub(crate) fn readings(&self) -> impl Iterator<Item = &str> {
        [self.text()].into_iter().chain(self.decoded.as_ref().map(|_| self.exact.as_str()))
    }
}

impl Built {
    fn encoding(&self) -> &'static Encoding {
        self.program.encoding.unwrap_or(UTF_8)
    }

    /// What the program printed.
    pub(crate) fn printed(&self, bytes: &[u8]) -> Printed {
        if self.target.converts_text() { Printed::exactly(bytes) } else { self.written(bytes) }
    }

    /// What the program wrote, in the encoding of its strings.
    pub(crate) fn written(&self, bytes: &[u8]) -> Printed {
        let exact = as_text(bytes);
        let decoded = self.encoding().decode_without_bom_handling_and_without_replacement(bytes);
        Printed { decoded: decoded.map(|text| as_text(text.as_bytes())).filter(|text| *text != exact), exact }
    }

    /// The case with its input in the encoding of the program's strings, if that makes other bytes.
    pub(crate) fn recoded(&self, case: &Case) -> Option<Case> {
        let text =
            case.console_text.as_ref().filter(|_| self.has_encoded_text() && !self.target.converts_text())?;
        let (console, _, has_losses) = self.encoding().encode(text);
        (!has_losses && console != case.console).then(|| case.with_console(console.into()))
    }

    /// Whether an encoding has a part in what it reads and prints. Any other program is judged by bytes alone.
    fn has_encoded_text(&self) -> bool {
        self.target.converts_text() || self.program.sources.files().any(|(_, file)| !file.text.is_ascii())
    }

    /// What `differ` finds, unless the two are the same bytes or the same text.
    pub(crate) fn difference<T>(
        &self,
        expected: &Printed,
        actual: &Printed,
        differ: impl Fn(&str, &str) -> Option<T>,
    ) -> Option<T> {
        let as_written = expected.decoded.iter().filter(|_| self.has_encoded_text());
        let pairs = as_written
            .chain([&expected.exact])
            .flat_map(|wanted| actual.readings().map(move |found| (wanted, found)));
        pairs.map(|(wanted, found)| differ(wanted, found)).collect::<Option<Vec<T>>>()?.into_iter().next()
    }
}

/// A guest's bytes as text that keeps all of them apart, but with line feeds as line endings.
pub(crate) fn as_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in with_line_feeds(bytes).utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))));
    }
    text
}

/// The byte that a character from [`as_text`] stands for, if it is no part of UTF-8.
pub(crate) fn stray_byte(character: char) -> Option<u8> {
    u32::from(character).checked_sub(STRAY_BYTES)?.try_into().ok()
}

fn with_line_feeds(bytes: &[u8]) -> Vec<u8> {
    // A console that echoes a line ends it with more than one carriage return.
    let mut bytes = bytes.to_vec();
    bytes.dedup_by(|a, b| (*a, *b) == (b'\r', b'\r'));
    typed(&bytes)
}

/// Lines as they are typed, whichever line endings they were saved with.
pub(crate) fn typed(bytes: &[u8]) -> Vec<u8> {
    let line_feed = |(index, &byte): (usize, &u8)| match byte {
        b'\r' => (bytes.get(index + 1) != Some(&b'\n')).then_some(b'\n'),
        _ => Some(byte),
    };
    bytes.iter().enumerate().filter_map(line_feed).collect()
}

/// Text with each number as a decimal machine prints it, so that 7 means 007.
pub(crate) fn as_cards(text: &str) -> String {
    let padded = |word: &str| match word.trim_end().parse() {
        Ok(number @ -999..=999) => decimal::text(number) + &word[word.trim_end().len()..],
        _ => word.to_owned(),
    };
    text.split_inclusive(char::is_whitespace).map(padded).collect()
}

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
pub(crate) fn word_difference(expected: &str, actual: &str) -> Option<(String, String)> {
    let words = |text| str::split_whitespace(text).collect::<Vec<_>>();
    let (expected, actual) = (words(expected), words(actual));
    let index = first_difference(&expected, &actual)?;
    let near = |words: &[&str]| {
        let start = index.saturating_sub(5);
        let shown = words.iter().skip(start).take(15).copied().collect::<Vec<_>>().join(" ");
        cut(&if start == 0 { shown } else { format!("… {shown}") })
    };
    Some((
        format!("word {} of the output {}", index + 1, contrast(expected.get(index), actual.get(index), 0)),
        format!("expected: {}\nactual:   {}", near(&expected), near(&actual)),
    ))
}

/// The start of some text, under a heading.
pub(crate) fn excerpt(heading: &str, text: &str) -> String {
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

pub(crate) fn cut(line: &str) -> String {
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
