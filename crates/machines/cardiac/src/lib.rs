//! The CARDIAC, Bell Labs' cardboard computer: a hundred decimal cells, an accumulator and two piles of cards.

mod asm;
mod card;
mod disasm;
mod flow;
mod forms;
mod isa;
mod load;
mod mistakes;
mod recognise;
mod system;

use std::sync::Arc;

use asmlab_core::{
    Address, AddressWidth, AssembleOptions, Assembly, BootOptions, Decoded, Likeness, Loader, Machine,
    Program, RawFile, Target,
};

/// The CARDIAC, as the registry lists it.
pub struct Cardiac;

impl Target for Cardiac {
    fn name(&self) -> &'static str {
        "cardiac"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["cardiac", "deck"]
    }

    fn dialects(&self) -> &'static [&'static str] {
        &recognise::Form::DIALECTS
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::likeness(text)
    }

    fn recognise_code(&self, _: &[u8]) -> Likeness {
        Likeness::None
    }

    fn origin(&self) -> Address {
        0
    }

    fn address_width(&self) -> AddressWidth {
        AddressWidth::Decimal2
    }

    fn decimal_cells(&self) -> Option<Address> {
        Some(isa::CELLS)
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        load::load(files, loader, options)
    }

    fn disassemble(&self, bytes: &[u8], _: Address) -> Decoded {
        disasm::cell(bytes)
    }

    fn disassemble_program(&self, program: &Program) -> Option<String> {
        Some(disasm::source(program))
    }

    fn own_formats(&self) -> &'static [&'static str] {
        &["listing", "deck"]
    }

    fn write(&self, program: &Program, format: &str) -> Result<String, String> {
        forms::write(program, format)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("ORG {address:02}")
    }

    fn comment_marker(&self) -> &'static str {
        ";"
    }

    fn source_extension(&self) -> &'static str {
        "cardiac"
    }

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

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        options.refuse_arguments("the CARDIAC")?;
        Ok(Box::new(system::System::boot(&program, options)?))
    }
}
