//! Integers, characters and strings.

use std::iter::Peekable;
use std::num::IntErrorKind;
use std::str::Chars;

use asmlab_asm::{Assembler, Parsed, Token};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;
use asmlab_risc::Tool;

use super::Flavour;

pub(super) fn integer(text: &str) -> Result<i64, String> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', _, ..] => (8, text),
        _ => (10, text),
    };
    u64::from_str_radix(digits, radix).map(|number| number as i64).map_err(|error| {
        let cause = if *error.kind() == IntErrorKind::PosOverflow {
            "does not fit in 64 bits"
        } else if text.parse::<u64>().is_ok() {
            "starts with 0, which makes it octal, but has a digit above 7"
        } else if text.parse::<f64>().is_ok() {
            "is not an integer"
        } else {
            "is not a number: write decimal as `255`, hexadecimal as `0xff`, binary as `0b101`"
        };
        format!("{} {cause}", quoted(text))
    })
}

/// The same where a leading zero means nothing.
pub(super) fn integer_without_octal(text: &str) -> Result<i64, String> {
    text.parse().or_else(|_| integer(text))
}

pub(super) fn character(text: &str) -> Result<i64, String> {
    let mut characters = text.chars().peekable();
    let code = match characters.next() {
        Some('\\') => numeric_escape(&mut characters).or_else(|| {
            let letter = characters.next()?;
            letter_escape(letter).or(matches!(letter, '\\' | '\'' | '"').then_some(letter)).map(u32::from)
        }),
        first => first.map(u32::from),
    };
    let code = code.filter(|&code| characters.next().is_none() && (code <= 0xff || !text.starts_with('\\')));
    code.map(i64::from)
        .ok_or_else(|| format!("{} is not one character; a string goes in double quotes", quoted(text)))
}

fn letter_escape(letter: char) -> Option<char> {
    Some(match letter {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\x08',
        'f' => '\x0c',
        '0' => '\0',
        _ => return None,
    })
}

/// Reads what follows the backslash of `\101` or `\x41`.
fn numeric_escape(characters: &mut Peekable<Chars>) -> Option<u32> {
    let mut ahead = characters.clone();
    let (radix, most) =
        if ahead.next_if(|c| matches!(c, 'x' | 'X')).is_some() { (16, usize::MAX) } else { (8, 3) };
    let digits = std::iter::from_fn(|| ahead.next_if(|c| c.is_digit(radix))?.to_digit(radix));
    let code = digits.take(most).reduce(|code, digit| code.saturating_mul(radix).saturating_add(digit))?;
    *characters = ahead;
    Some(code)
}

pub(super) fn string(asm: &mut Assembler, token: Token, tool: Tool, flavour: Flavour) -> Parsed<Vec<u8>> {
    let is_extended = !asm.keeps_accidents() || flavour == Flavour::Gnu;
    let mut bytes = Vec::with_capacity(token.text.len());
    let mut characters = token.contents().chars().peekable();
    while let Some(mut next) = characters.next() {
        if next == '\\' {
            let mut ahead = characters.clone();
            match numeric_escape(&mut ahead) {
                Some(0x100..) if is_extended => {
                    let error =
                        Diagnostic::error(token.span, "an escape in this string is too large for a byte");
                    let help = "`\\x` takes all the digits after it: write three octal ones, as in `\\033`";
                    return Err(error.with_help(help).into());
                }
                Some(code) if is_extended => {
                    bytes.push(code as u8);
                    characters = ahead;
                    continue;
                }
                _ => {}
            }
            next = match characters.next().unwrap_or('\\') {
                'u' if tool == Tool::Rars => {
                    let message = "`\\u` must be followed by a character's four hexadecimal digits";
                    unicode_escape(&mut characters, is_extended)
                        .ok_or_else(|| Diagnostic::error(token.span, message))?
                }
                'v' if is_extended => '\x0b',
                letter @ ('\\' | '\'' | '"' | '?') => letter,
                // The GNU assembler has no more of them.
                letter if flavour == Flavour::Gnu => letter_escape(letter).unwrap_or(letter),
                letter if flavour == Flavour::Other && letter_escape(letter).is_none() => {
                    bytes.push(b'\\');
                    letter
                }
                'a' if is_extended => '\x07',
                'e' if is_extended => '\x1b',
                letter => letter_escape(letter).unwrap_or_else(|| {
                    let message =
                        format!("`\\{letter}` is no escape to {}, which drops the backslash", tool.name());
                    let help = "write `\\\\` for a backslash, or leave it out";
                    asm.accident(Diagnostic::error(token.span, message).with_help(help));
                    letter
                }),
            };
        }
        // GNU as copies the file's bytes, and MARS stores one for each character of a Latin-1 file.
        if flavour == Flavour::Gnu || (tool == Tool::Mars && !is_extended) {
            asm.program().copy_character(token.span.file, next, &mut bytes);
        } else {
            bytes.extend_from_slice(next.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    Ok(bytes)
}

fn unicode_escape(characters: &mut Peekable<Chars>, joins_pairs: bool) -> Option<char> {
    let unit = |characters: &mut Peekable<Chars>| {
        (0..4).try_fold(0, |code, _| Some(code * 16 + characters.next()?.to_digit(16)? as u16))
    };
    let first = unit(characters)?;
    char::from_u32(first.into()).or_else(|| {
        if !joins_pairs {
            // Java stores half of a surrogate pair as a question mark.
            return Some('?');
        }
        characters.next_if_eq(&'\\').and_then(|_| characters.next_if_eq(&'u'))?;
        char::decode_utf16([first, unit(characters)?]).next()?.ok()
    })
}
