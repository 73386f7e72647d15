//! Lexing rules. RARS has no expressions, so the operators are those of the GNU assembler.

use asmlab_asm::Operator::*;
use asmlab_asm::Syntax;

use super::literals;

pub(super) static SYNTAX: Syntax = Syntax {
    line_comments: &["#", "//"],
    block_comment: Some(("/*", "*/")),
    separator: Some(b';'),
    name_punctuation: b"_.$",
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
    truth: -1,
    number: literals::integer,
    character: literals::character,
};
