//! Telling from its messages that a tool has failed, as CP/M 2.2 has no exit status.

use std::fmt;
use std::sync::Arc;

/// The rest of a longer line is not looked at.
const LONGEST_LINE: usize = 256;

/// The names of some tools, and how their lines about errors start.
///
/// Letter case and runs of spaces do not count. `#` is a number above 0, `@` a file's name with its colon, and `*` any
/// text. `^` alone is a line that [`is_flagged`].
#[rustfmt::skip]
const TOOLS: [(&[&str], &[&str]); 14] = [
    (&["ASM", "MAC", "RMAC"], &["^", "no source file present", "no directory space", "output file write error"]),
    (&["M80", "BASCOM", "F80"], &["# fatal error", "?# fatal error", "?file not found", "?command error"]),
    (&["L80", "LD80"], &["# undefined global", "?*not found", "%mult. def. global", "?out of memory", "?loading error"]),
    (&["LOAD"], &["error:"]),
    (&["LINK"], &["undefined symbols:", "multiple definition", "no file:"]),
    (&["Z80ASM", "SLR180", "SLRMAC"], &["# error(s) detected"]),
    (&["CC", "CZ"], &["# errors", "@ #: *"]),
    (&["AS"], &["@ # errors", "error:"]),
    (&["LN"], &["undefined symbol"]),
    (&["C"], &["# error* in compilation"]),
    (&["CB80", "CBAS2", "CBASE2"], &["# error* detected"]),
    (&["MTPLUS"], &["errors: #", "last identifier read:"]),
    (&["PLI"], &["# error(s) in pass"]),
    (&["PASCAL48", "PASCAL54"], &["# compilation error"]),
];

/// The user's own test of a line of output.
#[derive(Clone)]
pub struct FailOn(pub Arc<dyn Fn(&str) -> bool + Send + Sync>);

impl fmt::Debug for FailOn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("FailOn")
    }
}

/// Reads the lines that programs print.
#[derive(Clone, Default)]
pub(crate) struct Failures {
    pub(crate) fail_on: Option<FailOn>,
    /// Those of the running program.
    patterns: &'static [&'static str],
    line: Vec<u8>,
    /// The first line that has told of an error.
    found: Option<String>,
}

impl Failures {
    /// `program` is its name in capitals, without a type.
    pub(crate) fn begin(&mut self, program: &[u8]) {
        let known = TOOLS.iter().find(|(names, _)| names.iter().any(|name| name.as_bytes() == program));
        (self.patterns, self.found) = (known.map_or(&[][..], |&(_, patterns)| patterns), None);
        self.line.clear();
    }

    pub(crate) fn see(&mut self, bytes: &[u8]) {
        if self.patterns.is_empty() && self.fail_on.is_none() {
            return;
        }
        for byte in bytes.iter().map(|byte| byte & 0x7f) {
            match byte {
                b'\r' | b'\n' => self.end_line(),
                b'\t' | b' '..=b'~' if self.line.len() < LONGEST_LINE => self.line.push(byte),
                _ => {}
            }
        }
    }

    fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
        if self.found.is_some() || line.is_empty() {
            return;
        }
        let plain = Vec::from_iter(line.split_whitespace()).join(" ").to_lowercase();
        let fits = |&pattern: &&str| {
            if pattern == "^" { is_flagged(&line) } else { starts_as(pattern.as_bytes(), plain.as_bytes()) }
        };
        if self.patterns.iter().any(fits) || self.fail_on.as_ref().is_some_and(|test| test.0(&line)) {
            self.found = Some(line.trim().to_owned());
        }
    }

    pub(crate) fn is_within_line(&self) -> bool {
        !self.line.is_empty()
    }

    /// The line by which the program that has ended told of a failure.
    pub(crate) fn take(&mut self) -> Option<String> {
        self.end_line();
        self.found.take()
    }
}

/// Digital Research's assemblers show a wrong line with a letter before its address, or before the blanks in its place.
fn is_flagged(line: &str) -> bool {
    let is_address = |field: &[u8]| field == b"    " || field.iter().all(u8::is_ascii_hexdigit);
    matches!(line.as_bytes(), [b'A'..=b'Z', rest @ ..] if rest.len() > 5 && is_address(&rest[..4]) && rest[4] == b' ')
}

fn starts_as(pattern: &[u8], text: &[u8]) -> bool {
    let run = |test: fn(&u8) -> bool| text.split_at(text.iter().take_while(|byte| test(byte)).count());
    match pattern {
        [] => true,
        [b'#', rest @ ..] => {
            let (digits, after) = run(u8::is_ascii_digit);
            digits.iter().any(|&digit| digit != b'0') && starts_as(rest, after)
        }
        [b'@', rest @ ..] => {
            let (word, after) = run(u8::is_ascii_graphic);
            word.ends_with(b":") && starts_as(rest, after)
        }
        [b'*', rest @ ..] => (0..=text.len()).any(|skipped| starts_as(rest, &text[skipped..])),
        [first, rest @ ..] => text.first() == Some(first) && starts_as(rest, &text[1..]),
    }
}
