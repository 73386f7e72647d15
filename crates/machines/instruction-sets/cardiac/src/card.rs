//! Numbers as people write them on cards and in listings.

use asmlab_core::text::quoted;

use crate::isa::{LARGEST_WORD, Word};

/// Whether a field is negative, and its digits, if it is a number. Word processors have their own minus signs.
pub(crate) fn signed_digits(field: &str) -> Option<(bool, &str)> {
    let negated = field.strip_prefix(['-', '−', '–']);
    let digits = negated.or_else(|| field.strip_prefix('+')).unwrap_or(field);
    is_digits(digits).then_some((negated.is_some(), digits))
}

pub(crate) fn is_digits(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// The word that a field spells. The error is a cause, for a message.
pub(crate) fn word(field: &str) -> Result<Word, String> {
    let (is_negative, digits) =
        signed_digits(field).ok_or_else(|| format!("{} is not a number", quoted(field)))?;
    match digits.parse::<Word>() {
        Ok(magnitude @ ..=LARGEST_WORD) => Ok(if is_negative { -magnitude } else { magnitude }),
        _ => Err(format!("{} has more than three digits", quoted(field))),
    }
}

/// The card on a line; `None` for a blank one. The error is a cause, for a message.
pub(crate) fn read(line: &str) -> Result<Option<Word>, String> {
    match fields(line).map(|(_, field)| field).take(2).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [field] => word(field).map(Some),
        _ => Err(format!("{} is not one number", quoted(line.trim()))),
    }
}

/// The fields of a line, each with its offset.
pub(crate) fn fields(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    let placed = |field| (str::as_ptr(field).addr() - line.as_ptr().addr(), field);
    line.split(is_gap).filter(|field| !field.is_empty()).map(placed)
}

/// A line up to its comment, in the forms that mark their comments.
pub(crate) fn without_comment(line: &str) -> &str {
    let start = crate::asm::COMMENT_MARKERS.iter().filter_map(|marker| line.find(marker)).min();
    &line[..start.unwrap_or(line.len())]
}
