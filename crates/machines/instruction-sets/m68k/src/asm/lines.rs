//! The fields of a line, told without assembling: for colouring, recognising, and looking ahead.

use std::collections::BTreeMap;
use std::ops::Range;

use asmlab_core::Fields;

use super::lexing::quotation;

pub(crate) use super::keywords::{Directive, Keyword, register};

pub(crate) struct Line<'t> {
    label: Range<usize>,
    pub(crate) operation: &'t str,
    pub(crate) keyword: Option<Keyword>,
    pub(crate) operands: &'t str,
    comment: usize,
}

impl<'t> Line<'t> {
    pub(crate) fn of(text: &'t str) -> Self {
        let skip_space = |from: usize| text.len() - text[from..].trim_start().len();
        let word_at = |from: usize| {
            let rest = &text[from..];
            &rest[..rest.find(|c: char| !c.is_alphanumeric() && !"_.$\\@".contains(c)).unwrap_or(rest.len())]
        };
        let keyword = |word: &str| Keyword::named(word.split('.').next().unwrap_or_default());

        let start = skip_space(0);
        let first = word_at(start);
        let end = start + first.len();
        let second = word_at(skip_space(end));
        let is_alone = second.is_empty() && !text[skip_space(end)..].starts_with(['#', '(', '-', '%', '\'']);
        let after_second = text[skip_space(end) + second.len()..].trim_start();
        let is_last = after_second.is_empty() || after_second.starts_with([',', ';']);
        let is_label = match keyword(first) {
            _ if start > 0 => matches!(keyword(second), Some(Keyword::Directive(Directive::Equ))),
            Some(keyword) if is_alone => !keyword.is_bare_instruction(),
            // As in `bra end`.
            Some(Keyword::Instruction(_)) if is_last => {
                keyword(second).is_some_and(Keyword::is_bare_instruction)
            }
            Some(_) => keyword(second).is_some(),
            None => true,
        };
        let (label, at) = match text[end..].starts_with(':') {
            true => (start..end, skip_space(end + 1)),
            false if is_label => (start..end, skip_space(end)),
            false => (0..0, start),
        };
        let operation = word_at(at);
        let (keyword, from) = (keyword(operation), skip_space(at + operation.len()));
        let length = match keyword {
            _ if operation.is_empty() && text[from..].starts_with('*') => 0,
            Some(keyword) if keyword.is_bare_instruction() => 0,
            Some(Keyword::Control(_) | Keyword::Directive(Directive::Fail | Directive::Memory)) => {
                text[from..].find(';').unwrap_or(text.len() - from)
            }
            _ => operands_length(&text[from..]),
        };
        let operands = text[from..from + length].trim_end();
        Self { label, operation, keyword, operands, comment: skip_space(from + length) }
    }
}

fn operands_length(text: &str) -> usize {
    let (mut length, mut depth) = (0, 0);
    while let Some(next) = text[length..].chars().next() {
        let (before, rest) = text.split_at(length);
        length += match next {
            ';' => break,
            '\'' | '"' => quotation(rest).unwrap_or(rest.len()),
            _ if next.is_whitespace() => {
                let after = rest.trim_start();
                if depth <= 0 && !before.ends_with(',') && !after.starts_with(',') {
                    break;
                }
                rest.len() - after.len()
            }
            _ => next.len_utf8(),
        };
        depth += i32::from(next == '(') - i32::from(next == ')');
    }
    length
}

/// Where a line's label and comment lie.
pub fn fields(line: &str) -> Fields {
    let Line { label, comment, .. } = Line::of(line);
    Fields { label, comment }
}

pub(super) fn is_end(line: &str) -> bool {
    matches!(Line::of(line).keyword, Some(Keyword::Directive(Directive::End)))
}

/// Whether two labels differ only in letter case, which asm-editor allows.
pub(super) fn tells_cases_apart(text: &str) -> bool {
    let mut spellings = BTreeMap::new();
    let mut labels =
        text.lines().map(|line| &line[Line::of(line).label]).filter(|label| !label.starts_with('.'));
    labels.any(|label| *spellings.entry(label.to_ascii_uppercase()).or_insert(label) != label)
}

/// Where the last line that holds an instruction starts.
pub(super) fn last_instruction(text: &str) -> Option<usize> {
    let mut end = text.len() + 1;
    text.rsplit('\n').find_map(|line| {
        end -= line.len() + 1;
        matches!(Line::of(line).keyword, Some(Keyword::Instruction(_))).then_some(end)
    })
}
