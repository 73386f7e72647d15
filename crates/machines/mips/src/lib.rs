//! MIPS32, as MARS 4.5 has it.

mod asm;
mod cpu;
mod disasm;
mod isa;
mod original;
mod recognise;
mod system;

use std::sync::Arc;

use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Decoded, Likeness, Loader, Machine, Program, RawFile,
    Target,
};
use asmlab_mars::dialect::{Flavour, MarsDialect, has_pragma};
use asmlab_mars::layout::{self, Layout};
use asmlab_mars::memory::{KERNEL_TEXT, TEXT_BASE};

pub use crate::original::Mars;

/// Little-endian MIPS32 with both coprocessors.
pub struct Mips;

impl Target for Mips {
    fn name(&self) -> &'static str {
        "mips"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["mips"]
    }

    fn dialects(&self) -> &'static [&'static str] {
        &["mars"]
    }

    fn layouts(&self) -> &'static [&'static str] {
        layout::NAMES
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::source(text)
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        recognise::code(bytes)
    }

    fn origin(&self) -> Address {
        TEXT_BASE
    }

    fn has_delay_slots(&self) -> bool {
        true
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        let assemble = |delay_slots| {
            let is_compact = Layout::numbered(options.layout).is_compact();
            let instructions = asm::Instructions { delay_slots, is_compact };
            let mut dialect = MarsDialect::new(instructions, Some(Flavour::Native), options);
            let mut assembly = asmlab_asm::assemble(&mut dialect, files, loader, options);
            assembly.program.delay_slots = delay_slots;
            assembly
        };
        let assembly = assemble(options.delay_slots);
        // The comment serves where there are no flags, as in a book.
        let is_asked = !options.delay_slots && has_pragma(&assembly.program, "@delay-slots");
        if is_asked { assemble(true) } else { assembly }
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(bytes, address)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("{} {address:#010x}", if KERNEL_TEXT.contains(&address.into()) { ".ktext" } else { ".text" })
    }

    fn comment_marker(&self) -> &'static str {
        "#"
    }

    fn source_extension(&self) -> &'static str {
        "s"
    }

    fn mnemonics(&self) -> Vec<&'static str> {
        asm::mnemonics().collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        asm::instruction_help(mnemonic)
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        isa::registers::usual_name(word)
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        system::boot(program, options)
    }
}
