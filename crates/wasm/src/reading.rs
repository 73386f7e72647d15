//! What an editor asks about a text: its colours, and what its words mean.

use std::ops::Range;

use asmlab_core::Target;
use asmlab_core::highlight::{Highlighter, Piece};
use serde_json::{Value, json};

use crate::editing::units;
use crate::listing_colours;

pub(crate) type Pieces = Vec<(Range<usize>, Piece)>;

pub(crate) fn highlight_source(target: &dyn Target, text: &str) -> Value {
    let is_listing = target.decimal_cells().is_some() && listing_colours::is_listing(text);
    let mut highlighter = Highlighter::new(target, text);
    highlight(text, |line| if is_listing { listing_colours::pieces(line) } else { highlighter.pieces(line) })
}

pub(crate) fn highlight(text: &str, mut pieces: impl FnMut(&str) -> Pieces) -> Value {
    let (mut highlights, mut offset) = (Vec::new(), 0);
    for line in text.split('\n') {
        let mut done = 0;
        for (range, piece) in pieces(line) {
            let from = offset + units(&line[done..range.start]);
            (offset, done) = (from + units(&line[range.clone()]), range.end);
            highlights.extend(piece.class().map(|kind| json!({ "from": from, "to": offset, "kind": kind })));
        }
        offset += units(&line[done..]) + 1;
    }
    highlights.into()
}

/// The words of a line that have help, with their places in it.
pub(crate) fn help(target: &dyn Target, text: &str, line_number: usize) -> Value {
    let line = text.split('\n').nth(line_number.saturating_sub(1)).unwrap_or_default();
    let mut highlighter = Highlighter::new(target, text);
    let is_lisp = highlighter.is_lisp();
    let words = if is_lisp {
        highlighter.pieces(line).into_iter().map(|(range, _)| range).collect()
    } else {
        plain_words(line)
    };
    let explained = words.into_iter().filter_map(|range| {
        let (from, word) = (units(&line[..range.start]), &line[range]);
        let forms = if is_lisp { target.language_help(word) } else { target.instruction_help(word) };
        let forms: Vec<Value> =
            forms.iter().map(|(usage, summary)| json!({ "usage": usage, "summary": summary })).collect();
        (!forms.is_empty()).then(|| json!({ "from": from, "to": from + units(word), "forms": forms }))
    });
    explained.collect()
}

/// Those in comments too, which is where a listing has its mnemonics.
fn plain_words(line: &str) -> Vec<Range<usize>> {
    let (mut words, mut start) = (Vec::new(), 0);
    let ends = line.match_indices(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c));
    for (end, separator) in ends.chain([(line.len(), "")]) {
        words.extend((start < end).then_some(start..end));
        start = end + separator.len();
    }
    words
}
