//! Text as people really save it, and as it may safely be shown.

use std::borrow::Cow;

/// What Windows-1252 puts at 0x80 to 0x9f, where Latin-1 has only control codes.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Decodes a source file, with line feeds as the only line ending.
///
/// Takes UTF-8 and UTF-16, with or without a byte order mark. A byte that is not UTF-8 is read as
/// Windows-1252, so one old comment does not spoil the strings around it.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => decode_utf16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => decode_utf16(bytes, u16::from_be_bytes).into(),
        _ => str::from_utf8(bytes).map_or_else(|_| decode_bytes(bytes).into(), Cow::Borrowed),
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn decode_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(
            chunk
                .invalid()
                .iter()
                .map(|&byte| WINDOWS_1252.chars().nth(usize::from(byte & 0x7f)).unwrap_or(char::from(byte))),
        );
    }
    text
}

/// Whether a file is in an 8-bit character set. What follows CP/M's end-of-file mark does not count.
pub(crate) fn is_eight_bit(bytes: &[u8]) -> bool {
    !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        && str::from_utf8(bytes).is_err_and(|error| !bytes[..error.valid_up_to()].contains(&0x1a))
}

/// The byte of an 8-bit file that [`decode`] reads as `character`.
pub(crate) fn eight_bit_code(character: char) -> Option<u8> {
    let special = WINDOWS_1252.chars().position(|other| other == character);
    special.map(|index| 0x80 + index as u8).or(u8::try_from(character).ok())
}

/// Escapes the characters that would steer a terminal. Tabs and line feeds stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() && c != '\t' && c != '\n';
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// A user's text in backticks for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// What to say of a character that word processors put in place of a plain one.
pub fn pasting_advice(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' => "this is a curly quote from a word processor: type a straight `\"`",
        '‘' | '’' | '´' => "this is not the quote that assembly uses: type a straight `'`",
        '–' | '—' | '−' => "this is a dash from a word processor: type a plain `-`",
        '，' | '：' | '（' | '）' | '＃' => "this is a full-width character: type the plain one",
        _ => return None,
    })
}

/// A count with its noun, as in "1 byte" and "2 bytes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Reads a decimal number, or a hexadecimal one as `0x1f`, `$1f` or `1fh`.
pub fn parse_number(text: &str) -> Option<u64> {
    let suffixed =
        || text.strip_suffix(['h', 'H']).filter(|_| text.starts_with(|c: char| c.is_ascii_digit()));
    match ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix)).or_else(suffixed) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

/// The same with an optional minus, which gives the two's complement.
pub fn parse_signed(text: &str) -> Option<u64> {
    text.strip_prefix('-')
        .map_or_else(|| parse_number(text), |size| parse_number(size).map(u64::wrapping_neg))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let clean = "a: “é”\nb\n";
        let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{clean}").encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            "\u{feff}a: “é”\r\nb\r\n".as_bytes().to_vec(),
            b"a: \x93\xe9\x94\rb\r\x1a".to_vec(),
            b"a: \x93\xc3\xa9\x94\nb\n".to_vec(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes), clean, "{bytes:x?}");
        }
    }

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}"), "a\\u{1b}[2J\tb\\u{9b}");
    }
}
