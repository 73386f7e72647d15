//! How a source is split, and how its numbers and operators are read.

use std::borrow::Cow;

use asmlab_asm::{Operator, Prefix, Syntax};
use asmlab_core::text::quoted;

pub(super) static SYNTAX: Syntax = Syntax {
    line_comments: &[";"],
    block_comment: None,
    separator: None,
    name_punctuation: b"_.$",
    scan: None,
    scans_everything: false,
    canonical: |name| Cow::Owned(name.to_lowercase()),
    forgives_case: false,
    includes_from_current_folder: false,
    export_directive: Some(".global"),
    here: "$",
    operators: &[
        &[("||", Operator::LogicalOr)],
        &[("&&", Operator::LogicalAnd)],
        &[("|", Operator::Or)],
        &[("^", Operator::Xor)],
        &[("&", Operator::And)],
        &[("==", Operator::Equal), ("!=", Operator::NotEqual)],
        &[
            ("<", Operator::Less),
            ("<=", Operator::LessOrEqual),
            (">", Operator::Greater),
            (">=", Operator::GreaterOrEqual),
        ],
        &[("<<", Operator::ShiftLeft), (">>", Operator::ShiftRightArithmetic)],
        &[("+", Operator::Add), ("-", Operator::Subtract)],
        &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
    ],
    prefixes: &[
        ("+", Prefix::Plus, Prefix::TIGHTEST),
        ("-", Prefix::Minus, Prefix::TIGHTEST),
        ("~", Prefix::Complement, Prefix::TIGHTEST),
        ("!", Prefix::LogicalNot, Prefix::TIGHTEST),
    ],
    is_16_bit: false,
    truth: 1,
    logical_truth: 1,
    number,
    character: |text| match text.as_bytes() {
        &[byte] => Ok(byte.into()),
        _ => Err("a character is one ASCII sign between two `'`".to_owned()),
    },
};

/// A number beyond 62 bits keeps its low ones, because `LDC` wraps, and stays too large for anything else.
fn number(text: &str) -> Result<i64, String> {
    const HUGE: u128 = 1 << 62;
    let lower = text.to_ascii_lowercase();
    let (radix, digits) = match lower.split_at_checked(2) {
        Some(("0x", digits)) if !digits.is_empty() => (16, digits),
        Some(("0b", digits)) if !digits.is_empty() => (2, digits),
        _ => (10, lower.as_str()),
    };
    let value = digits.chars().try_fold(0, |value: u128, digit| {
        let value = value * u128::from(radix) + u128::from(digit.to_digit(radix)?);
        Some(if value >= HUGE { HUGE + value % HUGE } else { value })
    });
    value.map(|value| value as i64).ok_or_else(|| format!("{} is not a number", quoted(text)))
}
