//! Where the assemblers of the two tools differ, apart from their instructions.

use std::ops::RangeInclusive;

use asmlab_risc::Tool;

const ANY_WORD: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;

pub(super) struct Language {
    /// The directives that only this tool has.
    pub own_directives: &'static [&'static str],
    /// The numbers that each kind of operand takes. An example stands for the first kind that holds it.
    pub fields: &'static [RangeInclusive<i64>],
    /// The kind of operand that has a message of its own for a number which would fit without a sign.
    pub sign_extended: Option<RangeInclusive<i64>>,
    /// Whether numbers have up to 64 bits. If not, a larger decimal number wraps round.
    pub has_long_numbers: bool,
    /// Whether it reads `%hi`, `%lo`, `@tag` and `Inf`.
    pub has_gnu_tokens: bool,
    pub reports_open_strings: bool,
    /// Whether a string holds one byte for each character, and not UTF-8.
    pub has_narrow_strings: bool,
    pub aligns_in_text: bool,
    /// Whether `.byte` and `.half` warn of a value that fits only without a sign.
    pub data_is_signed: bool,
}

impl Language {
    pub(super) const fn of(tool: Tool) -> Self {
        match tool {
            Tool::Rars => Language {
                own_directives: &[".asciz", ".string", ".dword", ".global", ".section"],
                fields: &[0..=31, 0..=64, -2048..=2047, -2048..=0xf_ffff, ANY_WORD, i64::MIN..=i64::MAX],
                sign_extended: Some(-2048..=2047),
                has_long_numbers: true,
                has_gnu_tokens: true,
                reports_open_strings: true,
                has_narrow_strings: false,
                aligns_in_text: true,
                data_is_signed: false,
            },
            Tool::Mars => Language {
                own_directives: &[".asciiz", ".ktext", ".kdata", ".set"],
                fields: &[0..=31, 0..=0xffff, -0x8000..=0x7fff, ANY_WORD],
                sign_extended: None,
                has_long_numbers: false,
                has_gnu_tokens: false,
                reports_open_strings: false,
                has_narrow_strings: true,
                aligns_in_text: false,
                data_is_signed: true,
            },
        }
    }
}
