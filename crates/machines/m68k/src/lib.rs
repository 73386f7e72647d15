//! The Motorola 68000, as EASy68K has it.

pub mod asm;
pub mod cpu;
pub mod disasm;
pub mod isa;
pub mod recognise;
mod system;

use std::sync::Arc;

use asmlab_core::highlight::Fields;
use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Decoded, Likeness, Loader, Machine, Program, RawFile,
    Target,
};

/// The 68000 with EASy68K's tasks.
pub struct M68k;

impl Target for M68k {
    fn name(&self) -> &'static str {
        "m68k"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["x68", "s68"]
    }

    fn dialects(&self) -> &'static [&'static str] {
        &["easy68k"]
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::source(text)
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        recognise::code(bytes)
    }

    fn origin(&self) -> Address {
        0x1000
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        asm::assemble(files, loader, options)
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(bytes, address)
    }

    fn timing(&self, bytes: &[u8]) -> Option<String> {
        disasm::timing(bytes)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("org ${address:x}")
    }

    fn comment_marker(&self) -> &'static str {
        ";"
    }

    fn source_extension(&self) -> &'static str {
        "x68"
    }

    fn fields(&self, line: &str) -> Option<Fields> {
        Some(asm::fields(line))
    }

    fn mnemonics(&self) -> Vec<&'static str> {
        isa::forms().iter().map(|form| &*form.mnemonic).collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        isa::instruction_help(mnemonic)
    }

    fn usual_mnemonic(&self, word: &str) -> Option<String> {
        isa::usual_mnemonic(word)
    }

    fn mnemonics_of(&self, bytes: &[u8], address: Address, written: Option<&str>) -> Vec<String> {
        let Some(isa::Instruction { form, size, .. }) = isa::decode(bytes, address) else {
            return Vec::new();
        };
        let size = size.unwrap_or(form.sizing.default_size()).letter();
        let names = [form.mnemonic.as_str()].into_iter().chain(written);
        names.flat_map(|name| [name.to_owned(), format!("{name}.{size}")]).collect()
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        let word = if word.eq_ignore_ascii_case("sp") { "a7" } else { word };
        system::REGISTERS.into_iter().find(|name| name.eq_ignore_ascii_case(word))
    }

    fn converts_text(&self) -> bool {
        true
    }

    fn is_big_endian(&self) -> bool {
        true
    }

    fn opens_own_screen(&self) -> bool {
        true
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        Ok(Box::new(system::System::boot(program, options)?))
    }
}
