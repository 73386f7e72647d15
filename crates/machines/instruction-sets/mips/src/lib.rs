//! MIPS32 release 2. A source runs as on MARS 4.5 or SPIM, and an executable as the architecture says.

mod anatomy;
mod asm;
mod cpu;
mod disasm;
mod isa;
mod original;
mod recognise;
mod system;

use std::sync::Arc;

use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Decoded, Facts, Likeness, Loader, Machine, Program,
    RawFile, Target, TargetAbilities, Vocabulary,
};
use asmlab_interpreter::ram::TEXT_BASE;
use asmlab_mars_dialect::check::Rules;
use asmlab_mars_dialect::{Flavour, MarsDialect, has_pragma};
use asmlab_risc::layout::{self, KERNEL_TEXT, Layout};
use asmlab_risc::{BuildBoard, Details, Simulator};

pub use crate::original::Mars;

/// MIPS32 with both coprocessors, on a board.
pub struct Mips {
    pub facts: Facts,
    pub board: BuildBoard,
}

impl Mips {
    /// The facts that hold on any board.
    pub const FACTS: Facts = Facts {
        dialects: &["mars", "spim"],
        layouts: layout::NAMES,
        comment_marker: "#",
        origin: TEXT_BASE,
        has_delay_slots: true,
        jumps_and_halts: &["j ", "jr ", "b ", "eret"],
        system_call: Some("syscall"),
        halts_after_code: true,
        ..Facts::USUAL
    };
}

impl Target for Mips {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn abilities(&self) -> TargetAbilities<'_> {
        TargetAbilities {
            anatomy: Some(self),
            image_limits: Some(&asmlab_risc::ImageLimits),
            ..TargetAbilities::default()
        }
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::source(text)
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        recognise::code(bytes)
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        let simulator = Simulator::named_by(options);
        let assemble = |delay_slots| {
            let is_compact = Layout::numbered(options.layout).is_compact();
            let instructions =
                asm::Instructions { delay_slots, is_compact, is_spim: simulator == Simulator::Spim };
            let mut dialect = MarsDialect::new(instructions, simulator, Some(Flavour::Native), options);
            let mut assembly = asmlab_asm::assemble(
                &mut dialect,
                files,
                loader,
                &AssembleOptions {
                    strict: options.strict && simulator == Simulator::Usual,
                    ..options.clone()
                },
            );
            assembly.program.own.edit::<Details>().delay_slots = delay_slots;
            assembly
        };
        let assembly = assemble(options.delay_slots);
        // The comment serves where there are no flags, as in a book.
        let is_asked = !options.delay_slots && has_pragma(&assembly.program, "@delay-slots");
        let mut assembly = if is_asked { assemble(true) } else { assembly };
        let rules = Rules { original: &Mars, is_wide: false, basic_only: false };
        if simulator == Simulator::Usual {
            rules.enforce(&mut assembly, files, loader, options);
        }
        assembly
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(bytes, address, self.facts.is_big_endian)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!("{} {address:#010x}", if KERNEL_TEXT.contains(&address.into()) { ".ktext" } else { ".text" })
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        system::boot(self, program, options)
    }
}

impl Vocabulary for Mips {
    fn mnemonics(&self) -> Vec<&'static str> {
        asm::mnemonics().collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        asm::instruction_help(mnemonic)
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        isa::registers::usual_name(word)
    }
}
