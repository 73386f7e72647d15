//! A kind of machine: everything about it that needs no running instance.

use std::sync::Arc;

use crate::{Address, AddressWidth, Diagnostic, Loader, Machine, Program, RawFile};

/// A kind of machine, as the registry lists it.
pub trait Target: Sync {
    /// The name that `-m` takes.
    fn name(&self) -> &'static str;

    /// The file extensions that mean this machine whatever the file holds.
    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The names that [`AssembleOptions::dialect`] may hold.
    fn dialects(&self) -> &'static [&'static str];

    /// The names of its memory maps, the usual one first, if it has more than one.
    fn layouts(&self) -> &'static [&'static str] {
        &[]
    }

    /// How much a source looks like this machine's assembly.
    fn recognise_source(&self, text: &str) -> Likeness;

    /// How much some bytes look like this machine's code.
    fn recognise_code(&self, bytes: &[u8]) -> Likeness;

    /// Where a raw binary is loaded.
    fn origin(&self) -> Address;

    /// How wide its addresses are.
    fn address_width(&self) -> AddressWidth {
        AddressWidth::Bits32
    }

    /// How many cells its memory has, if they are few and each holds a signed decimal number.
    /// Its registers are then decimal too, and [`crate::Register::signed`] gives their values.
    fn decimal_cells(&self) -> Option<Address> {
        None
    }

    /// Whether its programs may ask for [`AssembleOptions::delay_slots`].
    fn has_delay_slots(&self) -> bool {
        false
    }

    /// Whether it heeds [`BootOptions::interrupt_hertz`].
    fn has_timer_line(&self) -> bool {
        false
    }

    /// Assembles and links `files`.
    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly;

    /// Decodes the instruction at the start of `bytes`, which is not empty and lies at `address`.
    /// Bytes that are no instruction come back as a directive that makes them.
    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded;

    /// A whole program as source, on a machine whose code is not a run of bytes.
    fn disassemble_program(&self, _program: &Program) -> Option<String> {
        None
    }

    /// The names of the file formats that it has instead of memory images, the usual one first.
    fn own_formats(&self) -> &'static [&'static str] {
        &[]
    }

    /// A program in one of [`Target::own_formats`]. The error is a cause, for a message.
    fn write(&self, _program: &Program, format: &str) -> Result<String, String> {
        Err(format!("{} has no format `{format}`", self.name()))
    }

    /// The clock cycles of the instruction at the start of `bytes`, on a machine that counts them.
    fn timing(&self, _bytes: &[u8]) -> Option<String> {
        None
    }

    /// What its manuals call a clock cycle.
    fn cycle_name(&self) -> &'static str {
        "cycle"
    }

    /// The statement that starts code at `address` in this machine's assembly.
    fn origin_directive(&self, address: Address) -> String;

    /// What starts a comment in this machine's assembly.
    fn comment_marker(&self) -> &'static str;

    /// How a line divides, in an assembly whose labels and comments need no mark.
    fn fields(&self, _line: &str) -> Option<crate::highlight::Fields> {
        None
    }

    /// The extension of a new source file.
    fn source_extension(&self) -> &'static str;

    /// The mnemonics of its tables, in any order.
    fn mnemonics(&self) -> Vec<&'static str>;

    /// The ways to write a mnemonic, each with a line on what it does. A word that is none has none.
    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)>;

    /// The same, without those of another maker's spelling that its assembler also takes.
    fn own_forms(&self, mnemonic: &str) -> Vec<(String, String)> {
        self.instruction_help(mnemonic)
    }

    /// The same for a form or a function of the language that is compiled for it, if one is.
    fn language_help(&self, _word: &str) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The one spelling that a mnemonic and its aliases share, in lower case. A word that is none has none.
    fn usual_mnemonic(&self, word: &str) -> Option<String> {
        Some(word.to_lowercase()).filter(|word| !self.instruction_help(word).is_empty())
    }

    /// Every [`Target::usual_mnemonic`] of the instruction at the start of `bytes`, given what
    /// [`Program::mnemonics`] has for it.
    fn mnemonics_of(&self, bytes: &[u8], address: Address, written: Option<&str>) -> Vec<String> {
        let decoded = self.disassemble(bytes, address);
        [decoded.mnemonic()].into_iter().chain(written).filter_map(|word| self.usual_mnemonic(word)).collect()
    }

    /// The usual name of the register that a word stands for in this machine's assembly.
    fn register_named(&self, word: &str) -> Option<&'static str>;

    /// Whether the bytes of a number lie in memory with the highest first.
    fn is_big_endian(&self) -> bool {
        false
    }

    /// Whether its console takes and gives UTF-8, whatever the character set of a program.
    fn converts_text(&self) -> bool {
        false
    }

    /// Whether its programs switch the screen on by drawing, and choose its size as they run.
    fn opens_own_screen(&self) -> bool {
        false
    }

    /// A machine about to run `program`. The error is a cause, for a message.
    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String>;
}

/// How much a file looks like it is meant for a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It is not.
    None,
    /// Nothing in it says either way.
    Possible,
    /// It uses instructions of the machine's family.
    Family,
    /// It uses something that only this member of the family has.
    Certain,
    /// Most of it is this machine's alone, which outweighs a line that another could read too.
    Overwhelming,
    /// No other machine could read it, although many of its lines look like theirs.
    Unmistakable,
}

/// Choices for [`Target::assemble`].
#[derive(Clone, Debug, Default)]
pub struct AssembleOptions {
    /// Refuse whatever the machine's reference tool refuses.
    pub strict: bool,
    /// Keep the reference tool's accidents, as `strict` does, but refuse nothing more.
    pub as_original: bool,
    /// The caller sets [`Program::entry`] itself, so the source need not say where to start.
    pub start_is_given: bool,
    /// One of [`Target::dialects`]; without it each file's contents decide.
    pub dialect: Option<String>,
    /// With no dialect named, take the usual one even where another would give other bytes, as a book does.
    pub assumes_usual_dialect: bool,
    /// The memory map, as an index into [`Target::layouts`].
    pub layout: usize,
    /// The machine was chosen by the files' contents, not by the user.
    pub machine_is_guessed: bool,
    /// Fill in [`Program::references`].
    pub records_references: bool,
    /// Fill in [`Program::mnemonics`].
    pub records_mnemonics: bool,
    /// Set [`Program::delay_slots`], on a machine that [`Target::has_delay_slots`].
    pub delay_slots: bool,
}

/// The result of [`Target::assemble`].
#[derive(Clone, Debug)]
pub struct Assembly {
    /// The program. After an error only its sources are of use.
    pub program: Program,
    /// The errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Assembly {
    /// Whether the program is unusable.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// One disassembled instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decoded {
    /// The text, up to the operand that `target` stands for.
    pub text: String,
    /// Where it jumps to, if its last operand is such an address.
    pub target: Option<Address>,
    /// How the machine's assembly writes that address, if not as `0x1f`.
    pub target_text: Option<String>,
    /// What the bytes do, where the text has to be a directive.
    pub meaning: Option<String>,
    /// The number of addresses that it takes up.
    pub size: usize,
    /// Its encoding in hexadecimal, grouped as the machine's manuals do.
    pub encoding: String,
}

impl Decoded {
    /// The first word of what the bytes do.
    pub fn mnemonic(&self) -> &str {
        self.meaning.as_ref().unwrap_or(&self.text).split_whitespace().next().unwrap_or_default()
    }

    /// The whole text, with the name that `label` has for the target, or else its address.
    pub fn text_with(&self, label: impl FnOnce(Address) -> Option<String>) -> String {
        let target = self.target.map(|target| {
            label(target).or_else(|| self.target_text.clone()).unwrap_or_else(|| format!("{target:#x}"))
        });
        format!("{}{}", self.text, target.unwrap_or_default())
    }
}

/// Choices for [`Target::boot`].
#[derive(Clone, Debug, Default)]
pub struct BootOptions {
    /// The guest's command-line arguments.
    pub arguments: Vec<String>,
    /// Clock ticks in a virtual second, if not the machine's usual number.
    pub hertz: Option<u64>,
    /// Let the guest read and write its code and run its data, on a machine that would refuse.
    pub self_modifying: bool,
    /// Behave as the reference tool does without its window, where devices are plain memory.
    pub as_original: bool,
    /// Keep track of the memory that is written, for [`Machine::is_blank`], even if that is slower.
    pub tracks_writes: bool,
    /// How often in a virtual second to interrupt a machine that has no timer of its own.
    pub interrupt_hertz: Option<u64>,
    /// How its code is run, on a machine that has a choice.
    pub engine: Engine,
    /// The console is a terminal, so the control codes of older ones are worth translating.
    pub on_terminal: bool,
}

impl BootOptions {
    /// For a machine, called `name`, whose programs have no way to read arguments.
    pub fn refuse_arguments(&self, name: &str) -> Result<(), String> {
        if self.arguments.is_empty() {
            return Ok(());
        }
        Err(format!("a program on {name} cannot take arguments: give it input instead"))
    }
}

/// A way to run code. A guest cannot tell them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// What is hot is translated to native code, where that can be done.
    #[default]
    Auto,
    /// Nothing is.
    Interpreter,
    /// Nearly everything is, which is slower. It is for tests.
    Eager,
}
