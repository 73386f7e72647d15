//! The Motorola 68000, with EASy68K's assembly language.

pub mod asm;
pub mod cpu;
pub mod disasm;
pub mod isa;
pub mod protection;
pub mod recognise;

use std::sync::Arc;

use asmlab_core::{
    Address, AssembleOptions, Assembly, Boot, BootOptions, Decoded, Facts, Fields, Likeness, LineFormat,
    Loader, Machine, Program, RawFile, Target, TargetAbilities, Timing, Vocabulary,
};

/// The names of the registers. The first sixteen are in the order of [`cpu::Cpu::registers`].
pub const REGISTERS: [&str; 20] = [
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "pc",
    "sr", "usp", "ssp",
];

/// The 68000 on a board.
pub struct M68k {
    pub facts: Facts,
    pub boot: Boot,
}

impl M68k {
    /// The facts that hold on any board.
    pub const FACTS: Facts = Facts {
        source_extension: "x68",
        dialects: &["easy68k"],
        origin: 0x1000,
        is_big_endian: true,
        jumps_and_halts: &["bra ", "jmp ", "rts", "rte", "rtr", "simhalt"],
        ..Facts::USUAL
    };
}

impl Target for M68k {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn abilities(&self) -> TargetAbilities<'_> {
        TargetAbilities { timing: Some(self), line_format: Some(self), ..TargetAbilities::default() }
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::source(text)
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        recognise::code(bytes)
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        asm::assemble(files, loader, options)
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(bytes, address)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("org ${address:x}")
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        (self.boot)(program, options)
    }
}

impl Vocabulary for M68k {
    fn mnemonics(&self) -> Vec<&'static str> {
        isa::forms().iter().map(|form| &*form.mnemonic).collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        isa::instruction_help(mnemonic)
    }

    fn usual_mnemonic(&self, word: &str) -> Option<String> {
        isa::usual_mnemonic(word)
    }

    fn mnemonics_of(&self, bytes: &[u8], _: &Decoded, written: Option<&str>) -> Vec<String> {
        let Some(isa::Instruction { form, size, .. }) = isa::decode(bytes, 0) else {
            return Vec::new();
        };
        let size = size.unwrap_or(form.sizing.default_size()).letter();
        let names = [form.mnemonic.as_str()].into_iter().chain(written);
        names.flat_map(|name| [name.to_owned(), format!("{name}.{size}")]).collect()
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        let word = if word.eq_ignore_ascii_case("sp") { "a7" } else { word };
        REGISTERS.into_iter().find(|name| name.eq_ignore_ascii_case(word))
    }
}

impl Timing for M68k {
    fn timing(&self, bytes: &[u8]) -> Option<String> {
        disasm::timing(bytes)
    }
}

impl LineFormat for M68k {
    fn fields_in(&self, _: &str) -> Option<fn(&str) -> Fields> {
        Some(asm::fields)
    }
}
