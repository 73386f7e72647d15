//! Lexing rules. RARS has no expressions, so the operators are those of the GNU assembler.

use asmlab_asm::Operator::*;
use asmlab_asm::{Prefix, Syntax};

use super::literals;

pub(super) static SYNTAX: Syntax = Syntax {
    line_comments: &["#", "//"],
    block_comment: Some(("/*", "*/")),
    separator: Some(b';'),
    name_punctuation: b"_.$",
    scan: None,
    scans_everything: false,
    canonical: |name| name.into(),
    forgives_case: false,
    export_directive: Some(".globl"),
    here: ".",
    operators: &[
        &[("||", LogicalOr)],
        &[("&&", LogicalAnd)],
        &[
            ("==", Equal),
            ("!=", NotEqual),
            ("<>", NotEqual),
            ("<", Less),
            ("<=", LessOrEqual),
            (">", Greater),
            (">=", GreaterOrEqual),
        ],
        &[("+", Add), ("-", Subtract)],
        &[("|", Or), ("&", And), ("^", Xor)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder), ("<<", ShiftLeft), (">>", ShiftRightLogical)],
    ],
    prefixes: &[
        ("+", Prefix::Plus, Prefix::TIGHTEST),
        ("-", Prefix::Minus, Prefix::TIGHTEST),
        ("~", Prefix::Complement, Prefix::TIGHTEST),
        ("!", Prefix::LogicalNot, Prefix::TIGHTEST),
    ],
    is_16_bit: false,
    truth: -1,
    logical_truth: 1,
    number: literals::integer,
    character: literals::character,
};
