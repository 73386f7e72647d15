//! What the two processors have in common as machines of the registry.

use std::fmt::Display;
use std::marker::PhantomData;
use std::sync::Arc;

use asmlab_asm::{Assembler, Cursor, Parsed, SectionSpec, Token};
use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Decoded, Facts, Language, Likeness, Loader, Machine,
    OwnFormats, Program, RawFile, Target, TargetAbilities, Vocabulary, text,
};

use crate::asm;
use crate::code_store::{CodeStore, SPACE};

/// An instruction of one of the processors. It displays in the contest's plain syntax.
pub trait InstructionSet: Copy + Display {
    /// Its files' extension, which is also the machine's name, and then that of any language compiled for it.
    const EXTENSIONS: &'static [&'static str];
    /// The one section, for code.
    const SECTIONS: &'static [SectionSpec];
    /// The bytes of data memory that `.var` shares out.
    const DATA_SIZE: i64;
    /// Whether the contest's syntax lets instructions share a line.
    const SHARES_LINES: bool;
    /// See [`Facts::step_limit`].
    const STEP_LIMIT: Option<u64> = None;
    /// The mnemonics that no other machine has.
    const TELLTALES: &'static [&'static str];

    /// Each mnemonic with its operands and what it does, in the order of the opcodes.
    fn table() -> impl Iterator<Item = (&'static str, &'static str, &'static str)>;

    /// Reads the operands that follow `mnemonic`, which has this opcode.
    fn parse<'a>(
        opcode: u8,
        mnemonic: Token<'a>,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Parsed<Self>;

    /// Its record in a program's code store, with the opcode first.
    fn record(self) -> impl AsRef<[u8]>;

    fn from_record(record: &[u8]) -> Option<Self>;

    /// The usual name of a register.
    fn register_named(word: &str) -> Option<&'static str>;

    /// Checks the whole program.
    fn check(asm: &mut Assembler);

    /// A machine that runs `program` outside a game. The error is a cause, for a message.
    fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String>;

    /// The opcode of a mnemonic in any letter case.
    fn opcode(word: &str) -> Option<u8> {
        Self::table().position(|(mnemonic, ..)| mnemonic.eq_ignore_ascii_case(word)).map(|index| index as u8)
    }

    fn all_in(program: &Program) -> Vec<Self> {
        CodeStore::of(program).records().filter_map(Self::from_record).collect()
    }
}

/// The machine whose instructions are `I`.
pub struct ContestTarget<I> {
    facts: Facts,
    language: Option<&'static dyn Language>,
    instructions: PhantomData<fn() -> I>,
}

impl<I: InstructionSet> ContestTarget<I> {
    /// The machine, which takes sources in `language` as well as in assembly.
    pub const fn new(language: Option<&'static dyn Language>) -> Self {
        let (name, all) = (I::EXTENSIONS[0], I::EXTENSIONS);
        let facts = Facts {
            name,
            extensions: all,
            source_extension: name,
            dialects: all,
            space: SPACE,
            step_limit: I::STEP_LIMIT,
            jumps_and_halts: &["hlt", "stop", "rtn", "join", "tap ", "trap "],
            ..Facts::USUAL
        };
        Self { facts, language, instructions: PhantomData }
    }

    /// The program in the contest's syntax, with its labels in comments, and every address if `numbered`.
    fn plain(program: &Program, numbered: bool) -> String {
        let mut symbols = program.symbols.iter().peekable();
        let mut text = String::new();
        for (address, instruction) in (0..).zip(I::all_in(program)) {
            let here = std::iter::from_fn(|| symbols.next_if(|symbol| symbol.address <= address));
            let labels: String = here.flat_map(|symbol| [" ", &symbol.name]).collect();
            text += &match instruction.to_string() {
                plain if labels.is_empty() && !numbered => plain + "\n",
                plain => format!("{plain:19} ; {address}{}\n", text::printable(&labels)),
            };
        }
        text
    }
}

impl<I: InstructionSet> Target for ContestTarget<I> {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn abilities(&self) -> TargetAbilities<'_> {
        TargetAbilities { language: self.language, own_formats: Some(self), ..TargetAbilities::default() }
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        let is_ours = self.language.is_some_and(|language| language.recognises(text));
        if is_ours || asm::recognises::<I>(text) { Likeness::Unmistakable } else { Likeness::None }
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        let is_in = |language: &dyn Language, file: &RawFile| {
            let name = options.dialect.clone().unwrap_or_else(|| file.extension());
            name == language.name() || (options.dialect.is_none() && language.recognises(&file.text()))
        };
        match self.language.filter(|&language| files.iter().any(|file| is_in(language, file))) {
            Some(language) => language.compile(files, loader, options),
            None => asmlab_asm::assemble(&mut asm::Language::<I>::new(), files, loader, options),
        }
    }

    fn disassemble(&self, bytes: &[u8], _: Address) -> Decoded {
        let text = I::from_record(bytes).map_or_else(|| "?".to_owned(), |it| it.to_string());
        Decoded { text, size: 1, ..Decoded::default() }
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        I::boot(program, options)
    }
}

impl<I: InstructionSet> Vocabulary for ContestTarget<I> {
    fn mnemonics(&self) -> Vec<&'static str> {
        I::table().map(|(mnemonic, ..)| mnemonic).collect()
    }

    fn instruction_help(&self, word: &str) -> Vec<(String, String)> {
        let own = I::table().filter(|(mnemonic, ..)| mnemonic.eq_ignore_ascii_case(word));
        own.map(|(mnemonic, operands, effect)| {
            (format!("{mnemonic} {operands}").trim_end().to_owned(), effect.to_owned())
        })
        .collect()
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        I::register_named(word)
    }
}

impl<I: InstructionSet> OwnFormats for ContestTarget<I> {
    fn names(&self) -> &'static [&'static str] {
        &["plain"]
    }

    fn write(&self, program: &Program, _: &str) -> Result<String, String> {
        if program.entry != 0 {
            return Err("the contest's syntax cannot name a start: a program starts at 0".to_owned());
        }
        // The game drops a ghost whose file is empty, but not one that has only no instructions.
        Ok(Some(Self::plain(program, false)).filter(|text| !text.is_empty()).unwrap_or(";\n".to_owned()))
    }

    fn source(&self, program: &Program) -> String {
        Self::plain(program, true)
    }

    fn code_at(&self, program: &Program, address: Address) -> Option<Vec<u8>> {
        CodeStore::of(program).get(address).map(Vec::from)
    }
}
