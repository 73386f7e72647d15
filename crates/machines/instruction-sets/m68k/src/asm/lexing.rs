//! Splitting lines into tokens, and the operators.
//!
//! An unmarked comment is split like everything else. The statement ignores what follows its operands.

use std::borrow::Cow;

use asmlab_asm::{Kind, Lexeme, Operator, Prefix, Scan, Syntax};

/// How many characters of a name count.
const SIGNIFICANT: usize = 33;
/// A comma that continues a macro's arguments on the next line.
pub(super) const CONTINUATION: &str = ",\n&";

/// For a source of asm-editor's whose names differ only in letter case.
pub(super) static CASE_SENSITIVE: Syntax =
    Syntax { canonical: |name| name.into(), forgives_case: true, ..SYNTAX };

pub(super) static SYNTAX: Syntax = Syntax {
    line_comments: &[";"],
    block_comment: None,
    separator: None,
    name_punctuation: b"_$",
    scan: Some(scan),
    scans_everything: false,
    canonical,
    forgives_case: false,
    includes_from_current_folder: false,
    export_directive: None,
    here: "*",
    operators: &[
        &[("+", Operator::Add), ("-", Operator::Subtract)],
        &[("*", Operator::Multiply), ("/", Operator::LongDivide), ("\\", Operator::LongRemainder)],
        &[("&", Operator::And), ("!", Operator::Or), ("|", Operator::Or), ("^", Operator::Xor)],
        &[("<<", Operator::ShiftLeft), (">>", Operator::LongShiftRight), ("**", Operator::Power)],
    ],
    prefixes: &[
        ("-", Prefix::Minus, Prefix::TIGHTEST),
        ("~", Prefix::Complement, Prefix::TIGHTEST),
        ("+", Prefix::Plus, Prefix::TIGHTEST),
    ],
    is_16_bit: false,
    truth: -1,
    logical_truth: -1,
    number,
    character: |_| Err("a character cannot stand here".to_owned()),
};

fn scan(scan: &Scan) -> Option<Lexeme> {
    let rest = scan.rest;
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let word = |from: usize| {
        let from =
            from + rest.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        rest[from..].find(|c| !is_word(c)).map_or(rest.len(), |length| from + length)
    };
    let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
    let (kind, length) = match rest.as_bytes() {
        [b'#' | b':', ..] => (Kind::Punctuation, 1),
        [b'*', ..] if scan.tokens.is_empty() => return Some(Lexeme::Ignored(line().len())),
        // Between two values `**` is a power; elsewhere one star is the current address.
        [b'*', b'*', ..] if word(2) > 2 || rest[2..].starts_with('(') => {
            let follows_value = scan.line_so_far.ends_with(|c| is_word(c) || c == ')');
            (Kind::Punctuation, 1 + usize::from(follows_value))
        }
        [b'*', ..] => (Kind::Punctuation, 1),
        [b'.', ..] if let length @ 2.. = word(1) => (Kind::Name, length),
        [b'$' | b'%' | b'@', ..] if let length @ 2.. = word(1) => (Kind::Number, length),
        [b'$', ..] => (Kind::Punctuation, 1),
        [b'0'..=b'9', ..] => (Kind::Number, word(0)),
        [quote @ (b'\'' | b'"'), ..] => match quotation(rest) {
            Some(length) if *quote == b'"' => (Kind::String, length),
            Some(length) => (Kind::Character, length),
            None => (Kind::Unclosed, line().len()),
        },
        _ if rest.starts_with(CONTINUATION) => (Kind::Punctuation, CONTINUATION.len()),
        _ => return None,
    };
    Some(Lexeme::Token(kind, length))
}

/// The length of the quotation that starts `text`, if it is closed. A doubled quote stands for one.
pub(super) fn quotation(text: &str) -> Option<usize> {
    let (bytes, mut length) = (text.as_bytes(), 1);
    loop {
        match (*bytes.get(length)?, bytes.get(length + 1)) {
            (b'\n', _) => return None,
            (byte, next) if byte == bytes[0] && next != Some(&byte) => return Some(length + 1),
            (byte, _) => length += 1 + usize::from(byte == bytes[0]),
        }
    }
}

/// A name with a dot is a local one behind its ordinary label, and is kept whole.
fn canonical(name: &str) -> Cow<'_, str> {
    let is_cut = name.len() > SIGNIFICANT && !name.contains('.');
    let end = is_cut.then(|| name.char_indices().nth(SIGNIFICANT)).flatten();
    let name = &name[..end.map_or(name.len(), |(index, _)| index)];
    if name.bytes().any(|b| b.is_ascii_lowercase()) { name.to_ascii_uppercase().into() } else { name.into() }
}

/// The value of a number, which wraps at 64 bits.
pub(super) fn number(text: &str) -> Result<i64, String> {
    let (digits, radix, name) = match text.as_bytes()[0] {
        b'$' => (&text[1..], 16, "a hexadecimal"),
        b'%' => (&text[1..], 2, "a binary"),
        b'@' => (&text[1..], 8, "an octal"),
        _ => (text, 10, "a decimal"),
    };
    let add = |value: i64, digit: char| {
        Some(value.wrapping_mul(radix.into()).wrapping_add(digit.to_digit(radix)?.into()))
    };
    let cause = || format!("{} is not {name} number", asmlab_core::text::quoted(text));
    digits.chars().filter(|&digit| digit != '_').try_fold(0, add).ok_or_else(cause)
}
