//! What the words of a source mean.

use std::ops::Range;

use asmlab_core::text::quoted;
use asmlab_core::{Form, Target};

use crate::Highlighter;

/// The words of `line` that have help, with their places in it. It is a line of `text`.
pub fn explained_words(target: &dyn Target, text: &str, line: &str) -> Vec<(Range<usize>, Vec<Form>)> {
    let mut highlighter = Highlighter::new(target, text);
    let language = highlighter.language;
    let words = match language {
        Some(_) => highlighter.pieces(line).into_iter().map(|(range, _)| range).collect(),
        None => plain_words(line),
    };
    let forms = |word| language.map_or_else(|| target.instruction_help(word), |language| language.help(word));
    let explained = words.into_iter().map(|range| (range.clone(), forms(&line[range])));
    explained.filter(|(_, forms)| !forms.is_empty()).collect()
}

/// Each way to write a word, and under it what that does. The error is a cause, for a message.
pub fn explanation(target: &dyn Target, word: &str) -> Result<String, String> {
    let mut forms = target.instruction_help(word);
    forms.extend(target.abilities().language.into_iter().flat_map(|language| language.help(word)));
    if forms.is_empty() {
        return Err(format!("{} has no instruction {}", target.name(), quoted(word)));
    }
    Ok(forms.iter().map(|(usage, effect)| format!("{usage}\n    {effect}\n")).collect())
}

/// Every word of a line, even in its comment, which is where a listing has its mnemonics.
fn plain_words(line: &str) -> Vec<Range<usize>> {
    let (mut words, mut start) = (Vec::new(), 0);
    let ends = line.match_indices(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c));
    for (end, separator) in ends.chain([(line.len(), "")]) {
        words.extend((start < end).then_some(start..end));
        start = end + separator.len();
    }
    words
}
