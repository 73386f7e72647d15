//! sjasmplus's names, numbers and separators.

use asmlab_asm::{Kind, Lexeme, Scan};

use crate::asm::{Tool, lexing};

pub(in crate::asm) fn scan(scan: &Scan) -> Option<Lexeme> {
    let Scan { rest, line_so_far, tokens } = *scan;
    Some(match *rest.as_bytes() {
        [b'a' | b'A', b'f' | b'F', b'\'', ..] => Lexeme::Token(Kind::Name, 3),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'@', ..] => name(rest),
        [b',' | b'(' | b')', ..] => Lexeme::Token(Kind::Punctuation, 1),
        [b'!', b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'@', ..]
            if is_label_place(line_so_far) && tokens.len() < 2 && tokens.iter().all(|it| it.text == ">") =>
        {
            name(rest)
        }
        [b'0'..=b'9', ..] | [b'$', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] => {
            Lexeme::Token(Kind::Number, digits(rest))
        }
        [b'#', ..] if rest[..digits(rest)].contains('\'') => Lexeme::Token(Kind::Number, digits(rest)),
        [b'#', b'l', b'i', b'n', b'e', b' ', ..] if line_so_far.is_empty() => {
            Lexeme::Ignored(rest.find('\n').unwrap_or(rest.len()))
        }
        [b'$', ..] => Lexeme::Token(Kind::Name, rest.bytes().take_while(|&byte| byte == b'$').count()),
        [b'?', ..] => Lexeme::Token(Kind::Punctuation, 1),
        [b'\\', b'\n', ..] => Lexeme::Ignored(2),
        [b':', ..] if tokens.is_empty() || !is_label_place(line_so_far) => Lexeme::Separator(1),
        [b':', ..] => Lexeme::Token(Kind::Punctuation, 1),
        _ => return lexing::scan(Tool::Sjasmplus, scan),
    })
}

/// Whether a line so far holds nothing but a label, which `>` may indent.
fn is_label_place(line: &str) -> bool {
    let label = line.trim_start().strip_prefix('>').unwrap_or(line);
    !label.bytes().rev().any(|byte| matches!(byte, b' ' | b'\t' | b':' | b'=' | b'/'))
}

fn name(rest: &str) -> Lexeme {
    let ends = |&(at, character): &(usize, char)| match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' | '?' | '#' | '@' => false,
        '!' => rest[at..].starts_with("!="),
        _ => !character.is_alphanumeric(),
    };
    Lexeme::Token(Kind::Name, rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at))
}

/// The length of a number, whose digits `'` and `_` may group.
fn digits(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let goes_on = |at: &usize| match bytes[*at..] {
        [b'\'' | b'_' | b'.', next, ..] => next.is_ascii_alphanumeric(),
        [digit, ..] => digit.is_ascii_alphanumeric(),
        [] => false,
    };
    1 + (1..bytes.len()).take_while(goes_on).count()
}
