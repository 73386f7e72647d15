//! Users' text, as it may safely be shown.

use std::borrow::Cow;

pub use super::encoding::decode;

/// Escapes the characters that would steer a terminal. Tabs and line feeds stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() && c != '\t' && c != '\n';
    // A look at the bytes with no early way out is many times quicker, which a trace needs.
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\t' | b'\n');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) || !text.contains(steers) {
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

/// "did you mean ...?", if one of `candidates` could be what `word` was meant to be.
pub fn did_you_mean<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<String> {
    const LONGEST_WORD: usize = 100;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let tolerance = word.len().div_ceil(3).min(3);
    let lower = word.to_lowercase();
    let shared_start =
        |candidate: &str| candidate.bytes().zip(word.bytes()).take_while(|(a, b)| a == b).count();
    let (_, _, best) = (candidates.into_iter())
        .filter(|&candidate| candidate != word && candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance && distance < word.len())
        .map(|(distance, candidate)| (distance, std::cmp::Reverse(shared_start(candidate)), candidate))
        .min()?;
    Some(format!("did you mean {}?", quoted(best)))
}

/// A count with its noun, as in "1 byte" and "2 bytes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The same for a noun whose plural ends in "es", as in "1 miss" and "2 misses".
pub fn counted_with_es(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "es" })
}

/// Choices as in "a, b or c".
pub fn either(choices: &[impl AsRef<str>]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    match &choices[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

/// A line of a message with its prose, and the code between its backticks, each rewritten. If the backticks do not
/// pair up, as when the code has one of its own, all of the line is prose.
pub fn marked_up(line: &str, prose: &dyn Fn(&str) -> String, code: &dyn Fn(&str) -> String) -> String {
    let parts = Vec::from_iter(line.split('`'));
    if parts.len() % 2 == 0 || line.contains("``") {
        return prose(line);
    }
    parts.iter().enumerate().map(|(at, part)| if at % 2 == 0 { prose(part) } else { code(part) }).collect()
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

pub fn capitalised(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}"), "a\\u{1b}[2J\tb\\u{9b}");
    }
}
