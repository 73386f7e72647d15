//! Everything in which the two tools' command lines differ, apart from their instruction sets.

use asmlab_risc::Tool;

pub(super) struct Habits {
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

static RARS: Habits = Habits {
    banner: "RARS 1.6  Copyright 2003-2019 Pete Sanderson and Kenneth Vollmar",
    own_words: &["rv64", "g"],
    own_help: "  rv64       Use 64-bit registers and instructions\n",
    register_mark: 'x',
    register_prefix: "",
    files_come_first: true,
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

static MARS: Habits = Habits {
    banner: "MARS 4.5  Copyright 2003-2014 Pete Sanderson and Kenneth Vollmar",
    own_words: &["db"],
    own_help: "  db         Give branches their delay slots\n",
    register_mark: '$',
    register_prefix: "$",
    files_come_first: false,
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

impl Habits {
    pub(super) fn of(tool: Tool) -> &'static Self {
        match tool {
            Tool::Rars => &RARS,
            Tool::Mars => &MARS,
        }
    }
}
