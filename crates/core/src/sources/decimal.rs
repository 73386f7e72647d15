//! Memories whose cells each hold a sign and three decimal digits.
//!
//! Such a cell has one address but two bytes: its sign and first digit, then its last two digits. Whatever
//! gives one byte for an address gives the first.

const NEGATIVE: u8 = 0x80;

/// A number as a cell or a card shows it: `007`, `-045`.
pub fn text(number: i64) -> String {
    format!("{}{:03}", if number < 0 { "-" } else { "" }, number.unsigned_abs())
}

/// The bytes of a cell, as [`crate::Target::disassemble`] takes them.
pub fn to_bytes(word: i16) -> [u8; 2] {
    let (sign, magnitude) = (if word < 0 { NEGATIVE } else { 0 }, word.unsigned_abs());
    [sign | (magnitude / 100 % 10) as u8, (magnitude % 100) as u8]
}

/// The cell at the start of `bytes`, if they are one. A missing second byte counts as 0.
pub fn from_bytes(bytes: &[u8]) -> Option<i16> {
    let (first, last) = (*bytes.first()?, bytes.get(1).copied().unwrap_or(0));
    let digit = first & !NEGATIVE;
    let magnitude = i16::from(digit) * 100 + i16::from(last);
    (digit < 10 && last < 100).then_some(if first == digit { magnitude } else { -magnitude })
}
