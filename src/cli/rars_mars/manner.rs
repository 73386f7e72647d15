//! Everything in which the two tools' command lines differ, apart from their instruction sets.

use std::ops::RangeInclusive;

use asmlab_mars::Tool;

const ANY_WORD: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;

pub(super) struct Manner {
    pub banner: &'static str,
    /// The words that only this tool has.
    pub own_words: &'static [&'static str],
    pub own_help: &'static str,
    /// What starts a word that can only be meant as a register.
    pub register_mark: char,
    /// What every register's name starts with. The command line may leave it out.
    pub register_prefix: &'static str,
    /// Whether a word that names both a file and a register is the file.
    pub files_come_first: bool,
    pub language: Language,
    pub stores_arguments_without_run: bool,

    /// What it says when the program exits, runs past its last instruction, or faults.
    pub on_exit: &'static str,
    pub on_cliff: &'static str,
    pub on_fault: &'static str,
    /// The load and the store that are misaligned for a word, and the load that is for a half.
    pub misaligned: [&'static str; 3],
    /// A jump to where no code can be, and one to an odd place. `PC` stands for the address.
    pub bad_fetch: [&'static str; 2],
    /// Whether it counts the instructions fetched from the text section, not those completed.
    pub counts_fetches: bool,
    /// Whether the end of a program that has printed closes standard output.
    pub closes_output: bool,

    pub before_registers: &'static str,
    /// Whether `b` leaves out the values of integer registers too.
    pub brief_hides_integers: bool,
    pub dumps_without_program: bool,
    pub listing_header: &'static str,
    /// The width of the column for the basic instruction.
    pub listing_width: usize,
}

/// The assembly language.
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

static RARS: Manner = Manner {
    banner: "RARS 1.6  Copyright 2003-2019 Pete Sanderson and Kenneth Vollmar",
    own_words: &["rv64", "g"],
    own_help: "  rv64       Use 64-bit registers and instructions\n",
    register_mark: 'x',
    register_prefix: "",
    files_come_first: true,
    language: Language {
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
    stores_arguments_without_run: true,
    on_exit: "\nProgram terminated by calling exit\n",
    on_cliff: "\nProgram terminated by dropping off the bottom.\n",
    on_fault: "Simulation terminated due to errors.",
    misaligned: [
        "Load address not aligned to word boundary ",
        "Store address not aligned to word boundary ",
        "Load address not aligned on halfword boundary ",
    ],
    bad_fetch: ["Instruction load access error", "Instruction load alignment error"],
    counts_fetches: false,
    closes_output: true,
    before_registers: "",
    brief_hides_integers: true,
    dumps_without_program: false,
    listing_header: "Address     Code        Basic                        Line Source",
    listing_width: 29,
};

static MARS: Manner = Manner {
    banner: "MARS 4.5  Copyright 2003-2014 Pete Sanderson and Kenneth Vollmar",
    own_words: &["db"],
    own_help: "  db         Give branches their delay slots\n",
    register_mark: '$',
    register_prefix: "$",
    files_come_first: false,
    language: Language {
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
    stores_arguments_without_run: false,
    on_exit: "",
    on_cliff: "",
    on_fault: "Processing terminated due to errors.",
    misaligned: [
        "fetch address not aligned on word boundary ",
        "store address not aligned on word boundary ",
        "fetch address not aligned on halfword boundary ",
    ],
    bad_fetch: ["invalid program counter value: PC"; 2],
    counts_fetches: true,
    closes_output: false,
    before_registers: "\n",
    brief_hides_integers: false,
    dumps_without_program: true,
    listing_header: " Address    Code        Basic                     Source",
    listing_width: 22,
};

impl Manner {
    pub(super) fn of(tool: Tool) -> &'static Self {
        match tool {
            Tool::Rars => &RARS,
            Tool::Mars => &MARS,
        }
    }
}
