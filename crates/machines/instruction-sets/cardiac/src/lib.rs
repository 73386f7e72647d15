//! The CARDIAC, Bell Labs' cardboard computer: a hundred decimal cells, an accumulator and two piles of cards.

mod asm;
mod card;
mod decimal;
mod disasm;
mod flow;
mod forms;
mod isa;
mod load;
mod mistakes;
mod recognise;
mod system;

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Decoded, Facts, Fields, Likeness, LineFormat, Loader,
    Machine, OwnFormats, Program, RawFile, Target, TargetAbilities, Vocabulary,
};

pub use self::decimal::Contents;

/// The CARDIAC, as the registry lists it.
pub struct Cardiac;

impl Target for Cardiac {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "cardiac",
            extensions: &["cardiac", "deck"],
            source_extension: "cardiac",
            dialects: &recognise::Form::DIALECTS,
            space: decimal::SPACE,
            jumps_and_halts: &["jmp ", "hrs", "hrs ", "halt", "halt "],
            ..Facts::USUAL
        }
    }

    fn abilities(&self) -> TargetAbilities<'_> {
        TargetAbilities { own_formats: Some(self), line_format: Some(self), ..TargetAbilities::default() }
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::likeness(text)
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        load::load(files, loader, options)
    }

    fn disassemble(&self, bytes: &[u8], _: Address) -> Decoded {
        disasm::cell(bytes)
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        options.refuse_arguments("the CARDIAC")?;
        Ok(Box::new(system::System::boot(&program, options)?))
    }
}

impl Vocabulary for Cardiac {
    fn mnemonics(&self) -> Vec<&'static str> {
        isa::Operation::mnemonics().collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        isa::Operation::named(mnemonic).map(isa::Operation::help).into_iter().collect()
    }

    fn usual_mnemonic(&self, word: &str) -> Option<String> {
        isa::Operation::named(word).map(|operation| operation.mnemonic().to_lowercase())
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        ["acc", "pc"].into_iter().find(|name| name.eq_ignore_ascii_case(word))
    }
}

impl OwnFormats for Cardiac {
    fn names(&self) -> &'static [&'static str] {
        &["listing", "deck"]
    }

    fn write(&self, program: &Program, format: &str) -> Result<String, String> {
        forms::write(program, format)
    }

    fn source(&self, program: &Program) -> String {
        disasm::source(program)
    }

    fn code_at(&self, program: &Program, address: Address) -> Option<Vec<u8>> {
        Contents::of(program).cells.get(&address).map(|&word| decimal::to_bytes(word).into())
    }
}

impl LineFormat for Cardiac {
    /// A listing or a deck has an address, a word and a comment, of which any may be missing.
    fn fields_in(&self, text: &str) -> Option<fn(&str) -> Fields> {
        fn number_at(line: &str, from: usize) -> Option<Range<usize>> {
            let start = line.len() - line[from..].trim_start().len();
            let field = line[start..].split_whitespace().next()?;
            field.parse::<i32>().ok().map(|_| start..start + field.len())
        }
        let fields = |line: &str| {
            let label = number_at(line, 0).unwrap_or_default();
            Fields { comment: number_at(line, label.end).map_or(label.end, |word| word.end), label }
        };
        // No statement of assembly starts with a number.
        text.lines().any(|line| number_at(line, 0).is_some()).then_some(fields)
    }
}
