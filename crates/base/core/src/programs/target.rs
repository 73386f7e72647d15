//! A kind of machine: everything about it that needs no running instance.

use std::ops::Range;
use std::sync::Arc;

use crate::{
    Address, Anatomy, AssembleOptions, Assembly, BootOptions, Diagnostic, Facts, Loader, Machine, Program,
    RawFile,
};

/// A kind of machine, as the registry lists it.
pub trait Target: Vocabulary + Sync {
    fn facts(&self) -> &Facts;

    /// What it can do that not every machine can.
    fn abilities(&self) -> TargetAbilities<'_>;

    /// How much a source looks like this machine's assembly.
    fn recognise_source(&self, text: &str) -> Likeness;

    /// How much some bytes look like this machine's code.
    fn recognise_code(&self, _bytes: &[u8]) -> Likeness {
        Likeness::None
    }

    /// Assembles and links `files`.
    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly;

    /// Decodes the instruction at the start of `bytes`, which is not empty and lies at `address`.
    /// Bytes that are no instruction come back as a directive that makes them.
    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded;

    /// The statement that starts code at `address` in this machine's assembly.
    fn origin_directive(&self, address: Address) -> String {
        format!("org {}", self.facts().space.literal(address))
    }

    /// A machine about to run `program`. The error is a cause, for a message.
    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String>;
}

/// A board's way to do [`Target::boot`].
pub type Boot = fn(Arc<Program>, &BootOptions) -> Result<Box<dyn Machine>, String>;

/// A way to write something, and a line on what it does.
pub type Form = (String, String);

/// The words of a machine's assembly.
pub trait Vocabulary {
    /// The mnemonics of its tables, in any order.
    fn mnemonics(&self) -> Vec<&'static str>;

    /// The ways to write a mnemonic. A word that is none has none.
    fn instruction_help(&self, mnemonic: &str) -> Vec<Form>;

    /// The same, without those of another maker's spelling that its assembler also takes.
    fn own_forms(&self, mnemonic: &str) -> Vec<Form> {
        self.instruction_help(mnemonic)
    }

    /// The one spelling that a mnemonic and its aliases share, in lower case. A word that is none has none.
    fn usual_mnemonic(&self, word: &str) -> Option<String> {
        Some(word.to_lowercase()).filter(|word| !self.instruction_help(word).is_empty())
    }

    /// Every [`Vocabulary::usual_mnemonic`] of an instruction, given its bytes, what they decode to, and what
    /// [`Program::mnemonics`] has for it.
    fn mnemonics_of(&self, _bytes: &[u8], decoded: &Decoded, written: Option<&str>) -> Vec<String> {
        [decoded.mnemonic()].into_iter().chain(written).filter_map(|word| self.usual_mnemonic(word)).collect()
    }

    /// The usual name of the register that a word stands for.
    fn register_named(&self, word: &str) -> Option<&'static str>;
}

/// The traits that a [`Target`] opts into.
#[derive(Clone, Copy, Default)]
pub struct TargetAbilities<'t> {
    pub timing: Option<&'t dyn Timing>,
    pub anatomy: Option<&'t dyn Anatomy>,
    pub line_format: Option<&'t dyn LineFormat>,
    pub language: Option<&'t dyn Language>,
    pub own_formats: Option<&'t dyn OwnFormats>,
    pub image_limits: Option<&'t dyn ImageLimits>,
}

/// Instructions that take a known number of clock cycles.
pub trait Timing {
    /// The cycles of the instruction at the start of `bytes`.
    fn timing(&self, bytes: &[u8]) -> Option<String>;
}

/// Sources whose labels and comments need no mark.
pub trait LineFormat {
    /// What divides the lines of `text`, if it is such a source.
    fn fields_in(&self, text: &str) -> Option<fn(&str) -> Fields>;
}

/// Where the fields of a line lie.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    /// The label, which may be empty.
    pub label: Range<usize>,
    /// Where the comment starts, or else the line's length.
    pub comment: usize,
}

/// A language of bracketed forms that is compiled for the machine.
pub trait Language: Sync {
    /// Its name as a dialect, which is also the extension of its files.
    fn name(&self) -> &'static str;

    /// Whether a source with no telling extension is in this language.
    fn recognises(&self, text: &str) -> bool;

    /// The names of its forms and functions.
    fn words(&self) -> Vec<&'static str>;

    /// The ways to write one of its forms or functions.
    fn help(&self, word: &str) -> Vec<Form>;

    /// Compiles sources into one program.
    fn compile(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly;
}

/// Code that is no run of bytes, and so has file formats of its own in place of memory images.
pub trait OwnFormats {
    /// Their names, the usual one first.
    fn names(&self) -> &'static [&'static str];

    /// A program in one of them. The error is a cause, for a message.
    fn write(&self, program: &Program, format: &str) -> Result<String, String>;

    fn source(&self, program: &Program) -> String;

    /// What a program has at one address, as [`Target::disassemble`] takes it.
    fn code_at(&self, program: &Program, address: Address) -> Option<Vec<u8>>;
}

/// Programs that are more than the bytes of a memory image.
pub trait ImageLimits {
    /// What an image would lose of a program that was assembled with `options`.
    fn loss(&self, program: &Program, options: &AssembleOptions) -> Option<Diagnostic>;

    /// Adds to a program from an image what only `options` can say.
    fn complete(&self, program: &mut Program, options: &AssembleOptions);

    /// All that the machine needs of [`Program::own`], as lines for a format that has room for them.
    fn record(&self, program: &Program) -> Vec<String>;

    /// Takes one of those lines back. `None` if it is none.
    fn restore(&self, program: &mut Program, line: &str) -> Option<()>;
}

impl dyn Target + '_ {
    /// The name that `-m` takes.
    pub fn name(&self) -> &'static str {
        self.facts().name
    }

    /// The compiled language that `text` is in, if any.
    pub fn language_of(&self, text: &str) -> Option<&dyn Language> {
        self.abilities().language.filter(|language| language.recognises(text))
    }
}

/// How much a file looks like it is meant for a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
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
