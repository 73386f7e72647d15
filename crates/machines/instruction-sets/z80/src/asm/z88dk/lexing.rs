//! z80asm's names, numbers and separators.

use asmlab_asm::{Kind, Lexeme, Scan, Token};

use crate::asm::literals::number_in;
use crate::asm::{Tool, lexing};

pub(in crate::asm) fn scan(Scan { rest, tokens, .. }: &Scan) -> Option<Lexeme> {
    let word = |start: usize| {
        rest[start..].find(|c: char| !c.is_alphanumeric() && c != '_').map_or(rest.len(), |end| start + end)
    };
    let follows_value = tokens.len() > 1
        && tokens.last().is_some_and(|last| last.kind != Kind::Punctuation || matches!(last.text, ")" | "]"));
    let is_definition = tokens.first().is_some_and(|first| first.text.starts_with('#'));
    Some(match *rest.as_bytes() {
        [lexing::END_OF_FILE, ..] => Lexeme::Ignored(rest.len()),
        [b';', ..] => Lexeme::Ignored(rest.find('\n').unwrap_or(rest.len())),
        [b'#', b'#', ..] => Lexeme::Token(Kind::Punctuation, 2),
        [b'#', ..] if tokens.is_empty() => Lexeme::Token(Kind::Name, word(1)),
        // It may stand before a value, as in SDCC's output.
        [b'#', ..] => Lexeme::Ignored(1),
        [b'\\', b'\n', ..] => Lexeme::Ignored(2),
        [b'\\', ..] if is_definition => Lexeme::Token(Kind::Punctuation, 1),
        [b'\\', ..] => Lexeme::Separator(1),
        [b':', ..] if is_definition || ends_label(tokens) || is_in_choice(tokens) => {
            Lexeme::Token(Kind::Punctuation, 1)
        }
        [b':', ..] => Lexeme::Separator(1),
        [b'%' | b'@', b'"', ..]
            if let Some(length) = rest[2..]
                .find(|sign| sign != '-' && sign != '#')
                .filter(|&at| rest[2 + at..].starts_with('"')) =>
        {
            Lexeme::Token(Kind::Number, length + 3)
        }
        [b'\'' | b'"', ..] => lexing::quotation(Tool::Z88dk, rest),
        [b'a' | b'A', b'f' | b'F', b'\'', ..] => Lexeme::Token(Kind::Name, 3),
        [b'd' | b'D', b's' | b'S', b'.', size, ..] if size.is_ascii_alphabetic() => {
            Lexeme::Token(Kind::Name, 4)
        }
        [b'0'..=b'9', ..] | [b'@', b'0' | b'1', ..] | [b'$', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] => {
            Lexeme::Token(Kind::Number, word(1))
        }
        [b'%', b'0' | b'1', ..] if !follows_value => Lexeme::Token(Kind::Number, word(1)),
        [b'$', ..] => Lexeme::Token(Kind::Name, 1),
        _ => return None,
    })
}

fn ends_label(tokens: &[Token]) -> bool {
    matches!(tokens, [name] | [Token { text: ".", .. }, name] if name.kind == Kind::Name)
}

fn is_in_choice(tokens: &[Token]) -> bool {
    let count = |sign: &str| tokens.iter().skip(2).filter(|token| token.text == sign).count();
    count("?") > count(":")
}

/// Reads a number, which may also be `@101`, or a picture such as `@"#-#"`.
pub(in crate::asm) fn number(text: &str) -> Result<i64, String> {
    match text.strip_prefix(['@', '%']) {
        Some(digits) => {
            number_in(10, &format!("%0{}", digits.replace('"', "").replace('-', "0").replace('#', "1")))
        }
        None => number_in(10, text),
    }
}
