//! Whole numbers, as the tools read them.

/// A number of 32 bits, as [`decode_long`] reads it.
pub fn decode(text: &str) -> Option<i32> {
    decode_long(text)?.try_into().ok()
}

/// A number as Java's `decode` reads it: a sign, then decimal, `0x` or `#` hexadecimal, or `0` octal.
pub fn decode_long(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match ["0x", "0X", "#"].iter().find_map(|prefix| digits.strip_prefix(prefix)) {
        Some(digits) => (16, digits),
        None => (if digits.starts_with('0') { 8 } else { 10 }, digits),
    };
    let magnitude = i128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with(['-', '+']))?;
    (if text.starts_with('-') { -magnitude } else { magnitude }).try_into().ok()
}

/// The digits after `0x`, if there are just `count` of them.
pub fn hex_digits(text: &str, count: usize) -> Option<u64> {
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))?;
    u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == count && !digits.starts_with('+'))
}

/// Eight hexadecimal digits are a bit pattern, which may be negative.
pub fn pattern(text: &str) -> Option<i32> {
    hex_digits(text, 8).map(|bits| bits as i32)
}
