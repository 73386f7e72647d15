//! sjasmplus replaces a parameter or a `define` within a name too, between underscores: `who` in `who_hp`.

use asmlab_asm::{Kind, Token};

use crate::asm::names::LONGEST_NAME;

/// A name as tokens that touch, with each known part as one of them. `None` if it has no such part.
pub(in crate::asm) fn split<'a>(name: Token<'a>, is_known: impl Fn(&str) -> bool) -> Option<Vec<Token<'a>>> {
    let (text, bytes) = (name.text, name.text.as_bytes());
    let start = text.len() - text.trim_start_matches(['.', '@', '!']).len();
    if name.kind != Kind::Name || text.len() > LONGEST_NAME || (start == 0 && !text.contains('_')) {
        return None;
    }
    let is_bound =
        |&at: &usize| at == start || at == text.len() || (bytes[at] == b'_') != (bytes[at - 1] == b'_');
    let bounds: Vec<usize> = (start..=text.len()).filter(is_bound).collect();
    let mut cuts = vec![0];
    for &from in &bounds {
        let may_start = from >= cuts[cuts.len() - 1] && (from == start || bytes.get(from) != Some(&b'_'));
        // The shortest match wins.
        if let Some(&to) = bounds.iter().find(|&&to| may_start && to > from && is_known(&text[from..to])) {
            cuts.extend([from, to]);
        }
    }
    cuts.push(text.len());
    cuts.dedup();
    let piece = |&[from, to]: &[usize; 2]| match from {
        0 => Token { text: &text[..to], ..name },
        _ => Token { text: &text[from..to], spaced: false, in_margin: false, ..name },
    };
    (cuts.len() > 2).then(|| cuts.array_windows().map(piece).collect())
}
