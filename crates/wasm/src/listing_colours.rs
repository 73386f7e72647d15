//! The colours of a decimal machine's listings and decks, whose comments have no marker.

use std::ops::Range;

use asmlab_core::highlight::Piece;

/// No statement of assembly starts with a number.
pub(crate) fn is_listing(text: &str) -> bool {
    text.lines().filter_map(|line| line.split_whitespace().next()).any(is_number)
}

/// An address, a word and a comment, of which any may be missing.
pub(crate) fn pieces(line: &str) -> Vec<(Range<usize>, Piece)> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (field, piece) in line.split_whitespace().zip([Piece::Label, Piece::Number]) {
        if !is_number(field) {
            break;
        }
        let start = line.len() - line[done..].trim_start().len();
        done = start + field.len();
        pieces.push((start..done, piece));
    }
    pieces.extend((!line[done..].trim().is_empty()).then_some((done..line.len(), Piece::Comment)));
    pieces
}

fn is_number(field: &str) -> bool {
    field.parse::<i32>().is_ok()
}
