//! A kind of machine built around one of the two processors.

use std::sync::Arc;

use asmlab_core::{
    Address, AddressSpace, AssembleOptions, Assembly, Boot, BootOptions, Content, Decoded, Facts, Likeness,
    Loader, Machine, Program, RawFile, Target, TargetAbilities, Vocabulary,
};

use crate::asm::{self, Tool, zilog_register};
use crate::isa::timing::Timing;
use crate::isa::{Forms, instruction_help};
use crate::{Model, disasm, recognise};

/// A Z80 or an 8080 on a board.
pub struct Z80 {
    /// A source without `org` starts at `facts.origin`. Only a board whose origin is 0 is ever chosen by a file's
    /// contents.
    pub facts: Facts,
    pub model: Model,
    pub boot: Boot,
}

impl Z80 {
    /// The facts that hold on any board.
    pub const FACTS: Facts = Facts {
        source_extension: "asm",
        dialects: &Tool::DIALECTS,
        space: AddressSpace::BITS_16,
        cycle_name: "T-state",
        flags: Some(&crate::flag_names::Z80_FLAGS),
        is_z80_like: true,
        jumps_and_halts: &["halt", "hlt", "jp ", "jr ", "jmp ", "pchl", "ret", "reti", "retn"],
        ..Facts::USUAL
    };

    fn likeness(&self, found: Option<(Model, Likeness)>) -> Likeness {
        let own = found.filter(|&(model, _)| model == self.model && self.facts.origin == 0);
        own.map_or(Likeness::None, |(_, likeness)| likeness)
    }
}

/// Whether a program would only slide through zeroed memory, which is all `nop`.
fn has_nothing_to_run(program: &Program) -> bool {
    /// `jr`, `halt`, `jp`, `rst 0`, `ret`, `call` and `jp (hl)`, one of which any code that is written as data has.
    const WAYS_ON: [u8; 7] = [0x18, 0x76, 0xc3, 0xc7, 0xc9, 0xcd, 0xe9];
    let mut bytes = program.segments.iter().flat_map(|segment| &segment.bytes);
    if program.placed.is_empty() {
        // A machine that is only to be looked at is booted from a blank program, which is not made for this width.
        return program.space == AddressSpace::BITS_16 && bytes.all(|&byte| byte == 0);
    }
    program.placed.iter().all(|placed| placed.content != Some(Content::Code))
        && !bytes.any(|byte| WAYS_ON.contains(byte))
}

impl Target for Z80 {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn abilities(&self) -> TargetAbilities<'_> {
        TargetAbilities { timing: Some(self), ..TargetAbilities::default() }
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        self.likeness((self.facts.origin == 0).then(|| recognise::Signs::of(text).machine()).flatten())
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        self.likeness(recognise::code(bytes).map(|model| (model, Likeness::Family)))
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        asm::assemble(self.model, self.facts.origin as u16, files, loader, options)
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(self.model, bytes, address as u16)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("org {}", disasm::hex(address as u16, 4))
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        if has_nothing_to_run(&program) {
            return Err("the program has no instructions".to_owned());
        }
        (self.boot)(program, options)
    }
}

impl Vocabulary for Z80 {
    fn mnemonics(&self) -> Vec<&'static str> {
        Forms::of(self.model.mnemonics()).mnemonics().collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        instruction_help(mnemonic, &[self.model.mnemonics(), self.model.mnemonics().other()])
    }

    fn own_forms(&self, mnemonic: &str) -> Vec<(String, String)> {
        instruction_help(mnemonic, &[self.model.mnemonics()])
    }

    fn mnemonics_of(&self, bytes: &[u8], _: &Decoded, written: Option<&str>) -> Vec<String> {
        let named = |model| disasm::disassemble(model, bytes, 0).mnemonic().to_owned();
        let other = if self.model == Model::Z80 { Model::I8080 } else { Model::Z80 };
        let is_shared = bytes[0] == crate::isa::table::documented_on_8080(bytes[0]);
        // A word such as `cp`, which both makers use, means what this processor's maker means by it.
        let foreign = Some(named(other)).filter(|word| is_shared && self.own_forms(word).is_empty());
        [named(self.model)].into_iter().chain(foreign).chain(written.map(str::to_owned)).collect()
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        let intel_only = ["m", "psw"].into_iter().find(|name| name.eq_ignore_ascii_case(word));
        zilog_register(word).or(intel_only.filter(|_| self.model == Model::I8080))
    }
}

impl asmlab_core::Timing for Z80 {
    fn timing(&self, bytes: &[u8]) -> Option<String> {
        let Timing { plain, taken } = Timing::of(self.model, bytes)?;
        Some(if plain == taken { plain.to_string() } else { format!("{plain}/{taken}") })
    }
}
