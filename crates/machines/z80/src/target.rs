//! A kind of machine built around one of the two processors.

use std::sync::Arc;

use asmlab_core::{
    Address, AddressWidth, AssembleOptions, Assembly, BootOptions, Content, Decoded, Likeness, Loader,
    Machine, Program, RawFile, Target,
};

use crate::asm::{self, Tool, zilog_register};
use crate::isa::timing::Timing;
use crate::isa::{Forms, instruction_help};
use crate::{Model, disasm, recognise};

/// Makes a machine that is about to run a program. The error is a cause, for a message.
pub type Boot = fn(Model, &Program, &BootOptions) -> Result<Box<dyn Machine>, String>;

/// A Z80 or an 8080 with its surroundings.
pub struct Board {
    /// The name that `-m` takes.
    pub name: &'static str,
    /// The processor.
    pub model: Model,
    /// Where a source without `org` starts, and a raw binary is loaded. Only a board whose origin is 0 is
    /// ever chosen by a file's contents.
    pub origin: u16,
    /// The file extensions that mean this machine.
    pub extensions: &'static [&'static str],
    /// How it starts.
    pub boot: Boot,
}

impl Board {
    fn likeness(&self, found: Option<(Model, Likeness)>) -> Likeness {
        found
            .filter(|&(model, _)| model == self.model && self.origin == 0)
            .map_or(Likeness::None, |(_, likeness)| likeness)
    }
}

/// Whether a program would only slide through zeroed memory, which is all `nop`.
fn has_nothing_to_run(program: &Program) -> bool {
    /// `jr`, `halt`, `jp`, `rst 0`, `ret`, `call` and `jp (hl)`, one of which any code that is written as data has.
    const WAYS_ON: [u8; 7] = [0x18, 0x76, 0xc3, 0xc7, 0xc9, 0xcd, 0xe9];
    let mut bytes = program.segments.iter().flat_map(|segment| &segment.bytes);
    if program.placed.is_empty() {
        // A machine that is only to be looked at is booted from a blank program, which is not made for this width.
        return program.address_width == AddressWidth::Bits16 && bytes.all(|&byte| byte == 0);
    }
    program.placed.iter().all(|placed| placed.content != Some(Content::Code))
        && !bytes.any(|byte| WAYS_ON.contains(byte))
}

impl Target for Board {
    fn name(&self) -> &'static str {
        self.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn has_timer_line(&self) -> bool {
        true
    }

    fn dialects(&self) -> &'static [&'static str] {
        &Tool::DIALECTS
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        self.likeness((self.origin == 0).then(|| recognise::Signs::of(text).machine()).flatten())
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        self.likeness(recognise::code(bytes).map(|model| (model, Likeness::Family)))
    }

    fn origin(&self) -> Address {
        self.origin.into()
    }

    fn address_width(&self) -> AddressWidth {
        AddressWidth::Bits16
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        asm::assemble(self.model, self.origin, files, loader, options)
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(self.model, bytes, address as u16)
    }

    fn timing(&self, bytes: &[u8]) -> Option<String> {
        let Timing { plain, taken } = Timing::of(self.model, bytes)?;
        Some(if plain == taken { plain.to_string() } else { format!("{plain}/{taken}") })
    }

    fn cycle_name(&self) -> &'static str {
        "T-state"
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("org {}", disasm::hex(address as u16, 4))
    }

    fn comment_marker(&self) -> &'static str {
        ";"
    }

    fn source_extension(&self) -> &'static str {
        if self.extensions.contains(&"z80") { "z80" } else { "asm" }
    }

    fn mnemonics(&self) -> Vec<&'static str> {
        Forms::of(self.model.mnemonics()).mnemonics().collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        instruction_help(mnemonic, &[self.model.mnemonics(), self.model.mnemonics().other()])
    }

    fn own_forms(&self, mnemonic: &str) -> Vec<(String, String)> {
        instruction_help(mnemonic, &[self.model.mnemonics()])
    }

    fn mnemonics_of(&self, bytes: &[u8], address: Address, written: Option<&str>) -> Vec<String> {
        let named = |model| disasm::disassemble(model, bytes, address as u16).mnemonic().to_owned();
        let other = if self.model == Model::Z80 { Model::I8080 } else { Model::Z80 };
        let is_shared = bytes[0] == crate::isa::table::documented_on_8080(bytes[0]);
        // A word such as `cp`, which both makers use, means what this processor's maker means by it.
        let foreign = Some(named(other)).filter(|word| is_shared && self.own_forms(word).is_empty());
        [named(self.model)].into_iter().chain(foreign).chain(written.map(str::to_owned)).collect()
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        let intel_only = ["m", "psw"]
            .into_iter()
            .find(|name| self.model == Model::I8080 && name.eq_ignore_ascii_case(word));
        zilog_register(word).or(intel_only)
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        if has_nothing_to_run(&program) {
            return Err("the program has no instructions".to_owned());
        }
        (self.boot)(self.model, &program, options)
    }
}
