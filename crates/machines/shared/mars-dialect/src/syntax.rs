//! Lexing rules. RARS has no expressions, so the operators are those of the GNU assembler.

use asmlab_asm::Operator::*;
use asmlab_asm::{Kind, Lexeme, Operator, Prefix, Scan, Syntax};
use asmlab_risc::Simulator;

use super::literals;

pub(super) fn of(simulator: Simulator) -> &'static Syntax {
    match simulator {
        Simulator::Usual | Simulator::Fpgrars | Simulator::Virt => &USUAL,
        Simulator::Spim => &Syntax { operators: AS_IN_C, ..DECIMAL },
        Simulator::Ripes => &DECIMAL,
        Simulator::Venus => {
            &Syntax { scan: Some(|scan| hash_directive(scan, &["#define", "#undef"])), ..DECIMAL }
        }
        Simulator::QtRvSim => &Syntax {
            line_comments: &["#", "//", ";"],
            separator: None,
            scan: Some(|scan| hash_directive(scan, &["#include"])),
            operators: AS_IN_C,
            ..USUAL
        },
    }
}

/// One of these words at the start of a line, where it is no comment.
fn hash_directive(scan: &Scan, words: &[&str]) -> Option<Lexeme> {
    let word = words
        .iter()
        .find(|&word| scan.rest.strip_prefix(word).is_some_and(|rest| rest.starts_with([' ', '\t'])))?;
    scan.line_so_far.trim().is_empty().then_some(Lexeme::Token(Kind::Name, word.len()))
}

const AS_IN_C: &[&[(&str, Operator)]] = &[
    &[("|", Or)],
    &[("^", Xor)],
    &[("&", And)],
    &[("<<", ShiftLeft), (">>", ShiftRightLogical)],
    &[("+", Add), ("-", Subtract)],
    &[("*", Multiply), ("/", Divide), ("%", Remainder)],
];

pub(super) static PASTED: Syntax =
    Syntax { scan: Some(super::pasted::name), scans_everything: true, ..USUAL };

const DECIMAL: Syntax = Syntax { number: literals::integer_without_octal, ..USUAL };

const USUAL: Syntax = Syntax {
    line_comments: &["#", "//"],
    block_comment: Some(("/*", "*/")),
    separator: Some(b';'),
    name_punctuation: b"_.$",
    scan: None,
    scans_everything: false,
    canonical: |name| name.into(),
    forgives_case: false,
    includes_from_current_folder: false,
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
