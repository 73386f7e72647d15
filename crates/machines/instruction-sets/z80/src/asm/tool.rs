//! The assemblers whose meanings can be followed, and the expression rules of each.

use std::borrow::Cow;

use asmlab_asm::Operator::{self, *};
use asmlab_asm::{Prefix, Syntax};

use asmlab_core::has_tools;

use super::{lexing, literals};
use crate::isa::Mnemonics;
use crate::recognise::Signs;

/// One of the assemblers that asmlab imitates. Where they differ, it decides what a line means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Maz,
    Pasmo,
    Sjasmplus,
    M80,
    /// Digital Research's ASM and MAC.
    Dri,
    /// The Telemark assembler.
    Tasm,
    /// z88dk's z80asm.
    Z88dk,
}

impl Tool {
    const ALL: &[Self] =
        &[Self::Maz, Self::Pasmo, Self::Sjasmplus, Self::M80, Self::Dri, Self::Tasm, Self::Z88dk];
    pub(crate) const DIALECTS: [&str; 7] = ["maz", "pasmo", "sjasmplus", "m80", "dri", "tasm", "z88dk"];

    pub(crate) fn named(dialect: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tool| tool.dialect() == dialect)
    }

    /// The tools that a source could be for, the likeliest first.
    pub(super) fn candidates(signs: &Signs, mnemonics: Mnemonics) -> &'static [Self] {
        match (Self::usual(signs, mnemonics), signs.tool) {
            (Self::M80, _) if signs.switches || signs.is_named_mac => &[Self::M80],
            _ if signs.may_be_tasm() && signs.has_hash_directive => &[Self::Tasm],
            (_, Some(tool)) => std::slice::from_ref(&Self::ALL[tool as usize]),
            (Self::M80, None) => &[Self::M80, Self::Dri],
            (Self::Dri, None) => &[Self::Dri, Self::M80],
            _ => &[Self::Maz, Self::Pasmo, Self::Sjasmplus],
        }
    }

    /// The tool that a source is taken to be for where no other is considered.
    pub(super) fn usual(signs: &Signs, mnemonics: Mnemonics) -> Self {
        let is_m80 = signs.has_m80_directive || signs.has_segments || (signs.is_linked && !signs.is_absolute);
        match mnemonics {
            _ if signs.switches || (signs.is_named_mac && !signs.has_separators) => Self::M80,
            Mnemonics::Zilog => Self::Maz,
            Mnemonics::Intel if is_m80 && !signs.has_separators => Self::M80,
            Mnemonics::Intel => Self::Dri,
        }
    }

    pub(super) fn dialect(self) -> &'static str {
        Self::DIALECTS[self as usize]
    }

    pub(super) fn title(self) -> &'static str {
        ["maz", "pasmo", "sjasmplus", "M80", "ASM", "TASM", "z80asm"][self as usize]
    }

    /// Whether it is one of the assemblers that ran under CP/M.
    pub(super) fn is_vintage(self) -> bool {
        matches!(self, Self::M80 | Self::Dri)
    }

    pub(super) fn syntax(self) -> &'static Syntax {
        [&MAZ, &PASMO, &SJASMPLUS, &M80, &DRI, &TASM, &Z88DK][self as usize]
    }
}

type Level = &'static [(&'static str, Operator)];

const EITHER: Level = &[("||", LogicalOr)];
const BOTH: Level = &[("&&", LogicalAnd)];
const OR: Level = &[("|", Or), ("or", Or)];
const XOR: Level = &[("^", Xor), ("xor", Xor)];
const OR_AND_XOR: Level = &[("|", Or), ("or", Or), ("^", Xor), ("xor", Xor)];
const AND: Level = &[("&", And), ("and", And)];
#[rustfmt::skip]
const COMPARISONS: Level = &[
    ("=", Equal), ("==", Equal), ("eq", Equal), ("!=", NotEqual), ("<>", NotEqual), ("ne", NotEqual),
    ("<", Less), ("lt", Less), ("<=", LessOrEqual), ("le", LessOrEqual),
    (">", Greater), ("gt", Greater), (">=", GreaterOrEqual), ("ge", GreaterOrEqual),
];
const SUMS: Level = &[("+", Add), ("-", Subtract)];
#[rustfmt::skip]
const PRODUCTS_AND_SHIFTS: Level = &[
    ("*", Multiply), ("/", Divide), ("%", Remainder), ("mod", Remainder),
    ("<<", ShiftLeft), ("shl", ShiftLeft), (">>", ShiftRightArithmetic), ("shr", ShiftRightArithmetic),
];
#[rustfmt::skip]
const SIGNED_PRODUCTS_AND_SHIFTS: Level = &[
    ("*", Multiply), ("/", ShortDivide), ("%", ShortRemainder), ("mod", ShortRemainder),
    ("<<", ShiftLeft), ("shl", ShiftLeft), (">>", ShiftRightLogical), ("shr", ShiftRightLogical),
];
const PRODUCTS: Level = PRODUCTS_AND_SHIFTS.split_at(4).0;
const LONG_PRODUCTS: Level =
    &[("*", Multiply), ("/", LongDivide), ("%", LongRemainder), ("mod", LongRemainder)];
const LONG_SHIFTS: Level = &[
    ("<<", ShiftLeft),
    ("shl", ShiftLeft),
    (">>>", LongShiftRight),
    (">>", LongShiftRightArithmetic),
    ("shr", LongShiftRightArithmetic),
];
const SHIFTS: Level = PRODUCTS_AND_SHIFTS.split_at(4).1;
const EQUALITIES: Level = COMPARISONS.split_at(6).0;
const ORDERINGS: Level = COMPARISONS.split_at(6).1;

const AS_IN_C: &[Level] = &[EITHER, BOTH, OR, XOR, AND, EQUALITIES, ORDERINGS, SHIFTS, SUMS, PRODUCTS];
const AS_AT_INTEL: &[Level] = &[EITHER, BOTH, OR_AND_XOR, AND, COMPARISONS, SUMS, PRODUCTS_AND_SHIFTS];
const C_COMPARISONS: usize = 5;
const INTEL_COMPARISONS: usize = 4;
const TIGHT: usize = Prefix::TIGHTEST;
const LOOSE: usize = 0;

/// The prefix operators, given how much the signs, the word `not`, and `high` and `low` take in.
const fn prefixes(signs: usize, not: (Prefix, usize), bytes: usize) -> [(&'static str, Prefix, usize); 7] {
    [
        ("+", Prefix::Plus, signs),
        ("-", Prefix::Minus, signs),
        ("~", Prefix::Complement, signs),
        ("!", Prefix::LogicalNot, signs),
        ("not", not.0, not.1),
        ("high", Prefix::HighByte, bytes),
        ("low", Prefix::LowByte, bytes),
    ]
}

/// pasmo and ASM ignore a `$` within a name, where it only separates words.
fn without_dollars(name: &str) -> Cow<'_, str> {
    if name.trim_start_matches('$').contains('$') { name.replace('$', "").into() } else { name.into() }
}

static MAZ: Syntax = Syntax {
    line_comments: &[";"],
    block_comment: None,
    separator: None,
    name_punctuation: b"_.$?@",
    scan: Some(|scan| lexing::scan(Tool::Maz, scan)),
    scans_everything: true,
    canonical: |name| name.into(),
    forgives_case: true,
    includes_from_current_folder: false,
    export_directive: Some("public"),
    here: "$",
    operators: AS_IN_C,
    prefixes: &prefixes(TIGHT, (Prefix::Not, C_COMPARISONS), TIGHT),
    is_16_bit: false,
    truth: 1,
    logical_truth: 1,
    number: literals::number,
    character: literals::plain_character,
};

static SJASMPLUS: Syntax = Syntax {
    scan: Some(|scan| {
        if has_tools() { super::sjasmplus::lexing::scan(scan) } else { lexing::scan(Tool::Sjasmplus, scan) }
    }),
    forgives_case: false,
    operators: &[
        EITHER,
        BOTH,
        OR,
        XOR,
        AND,
        EQUALITIES,
        ORDERINGS,
        &[("<?", Least), (">?", Greatest)],
        LONG_SHIFTS,
        SUMS,
        LONG_PRODUCTS,
    ],
    prefixes: &prefixes(TIGHT, (Prefix::LogicalNot, TIGHT), TIGHT),
    truth: -1,
    logical_truth: -1,
    ..MAZ
};

static PASMO: Syntax = Syntax {
    scan: Some(|scan| lexing::scan(Tool::Pasmo, scan)),
    canonical: without_dollars,
    operators: AS_AT_INTEL,
    prefixes: &prefixes(INTEL_COMPARISONS, (Prefix::Not, INTEL_COMPARISONS), LOOSE),
    is_16_bit: true,
    ..SJASMPLUS
};

/// TASM gives no operator precedence over another.
#[rustfmt::skip]
pub(super) static LEFT_TO_RIGHT: Syntax = Syntax {
    operators: &[&[
        ("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide), ("%", Remainder), ("<<", ShiftLeft),
        (">>", ShiftRightArithmetic), ("&", And), ("|", Or), ("^", Xor), ("=", Equal), ("==", Equal),
        ("!=", NotEqual), ("<", Less), ("<=", LessOrEqual), (">", Greater), (">=", GreaterOrEqual),
    ]],
    ..MAZ
};

static TASM: Syntax = Syntax { scan: Some(super::tasm::scan), forgives_case: false, ..LEFT_TO_RIGHT };

#[rustfmt::skip]
static Z88DK: Syntax = Syntax {
    name_punctuation: b"_@",
    scan: Some(|scan| has_tools().then(|| super::z88dk::lexing::scan(scan))?),
    forgives_case: false,
    includes_from_current_folder: true,
    operators: &[
        EITHER, BOTH, &[("|", Or), ("^", Xor)], &[("&", And)],
        &[("=", Equal), ("==", Equal), ("!=", NotEqual), ("<>", NotEqual), ("<", Less), ("<=", LessOrEqual), (">", Greater), (">=", GreaterOrEqual)],
        &[("<<", ShiftLeft), (">>", ShiftRightArithmetic)], SUMS, PRODUCTS.split_at(3).0, &[("**", Power)],
    ],
    prefixes: prefixes(TIGHT, (Prefix::Not, TIGHT), TIGHT).split_at(4).0,
    ..MAZ
};

static M80: Syntax = Syntax {
    scan: Some(|scan| lexing::scan(Tool::M80, scan)),
    canonical: |name| name.to_ascii_uppercase().into(),
    operators: &[EITHER, BOTH, OR_AND_XOR, AND, COMPARISONS, SUMS, SIGNED_PRODUCTS_AND_SHIFTS],
    prefixes: &prefixes(TIGHT, (Prefix::Not, INTEL_COMPARISONS), TIGHT),
    ..PASMO
};

static DRI: Syntax = Syntax {
    scan: Some(|scan| lexing::scan(Tool::Dri, scan)),
    canonical: |name| without_dollars(name).to_ascii_uppercase().into(),
    prefixes: &prefixes(AS_AT_INTEL.len() - 1, (Prefix::Not, INTEL_COMPARISONS), LOOSE),
    ..PASMO
};
