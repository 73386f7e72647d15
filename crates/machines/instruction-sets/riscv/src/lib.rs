//! RISC-V (RV32GC and RV64GC).

mod anatomy;
mod asm;
mod cpu;
mod disasm;
mod isa;
mod original;
mod recognise;
mod survey;
mod system;

use std::sync::Arc;

use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Decoded, Facts, Likeness, Loader, Machine, Program,
    RawFile, Target, TargetAbilities, Vocabulary,
};
use asmlab_interpreter::ram::TEXT_BASE;
use asmlab_mars_dialect::check::Rules;
use asmlab_mars_dialect::{Flavour, MarsDialect, simulator_shown_by};
use asmlab_risc::layout::VIRT;
use asmlab_risc::{BuildBoard, Details, Simulator};

use crate::isa::registers;

pub use crate::asm::toolchain;
pub use crate::isa::Xlen;

pub use crate::original::Rars;
pub use crate::survey::Survey;

/// RISC-V at one register width, on a board.
pub struct RiscV {
    pub facts: Facts,
    pub xlen: Xlen,
    pub board: BuildBoard,
}

impl RiscV {
    /// The facts that hold on any board.
    pub const FACTS: Facts = Facts {
        dialects: &["rars", "gnu", "venus", "ripes", "qtrvsim", "fpgrars", "virt"],
        layouts: asmlab_risc::layout::NAMES,
        comment_marker: "#",
        origin: TEXT_BASE,
        jumps_and_halts: &["j ", "jr ", "tail ", "ret", "mret", "uret"],
        system_call: Some("ecall"),
        halts_after_code: true,
        ..Facts::USUAL
    };
}

impl Target for RiscV {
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
        recognise::source(self.xlen, text)
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        recognise::code(self.xlen, bytes)
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        let flavour = match options.dialect.as_deref() {
            Some("gnu") => Some(Flavour::Gnu),
            None if !options.strict => None,
            _ => Some(Flavour::Native),
        };
        let assemble = |simulator| {
            let mut dialect =
                MarsDialect::new(asm::Instructions::new(self.xlen, simulator), simulator, flavour, options)
                    .for_files(files);
            asmlab_asm::assemble(
                &mut dialect,
                files,
                loader,
                &AssembleOptions {
                    strict: options.strict && simulator == Simulator::Usual,
                    ..options.clone()
                },
            )
        };
        let (named, mut assembly) = (Simulator::named_by(options), assemble(Simulator::named_by(options)));
        // Only now are the included files known.
        let sources = assembly.program.sources.files().filter(|_| flavour.is_none() && options.layout == 0);
        let shown = { sources }.find_map(|(_, file)| simulator_shown_by(&file.text));
        let may_be_bare = named == Simulator::Usual
            && flavour != Some(Flavour::Native)
            && !options.strict
            && options.layout == 0;
        // An address after `.text`, as a disassembly has, says most plainly which memory is meant.
        let &Details { machine_mode_at, text_origin, .. } = Details::of(&assembly.program);
        let is_bare =
            text_origin.map_or(machine_mode_at.is_some(), |origin| VIRT.text.contains(&origin.into()));
        let bare = (may_be_bare && is_bare).then_some(Simulator::Virt);
        if let Some(shown) = shown.or(bare) {
            assembly = assemble(shown);
        }
        let details = Details::of(&assembly.program);
        if let Some(address) = details.machine_mode_at
            && !matches!(details.simulator, Simulator::Virt | Simulator::QtRvSim)
            && !options.as_original
        {
            let error = |message| assembly.program.error_at(address, message);
            assembly.diagnostics.push(if may_be_bare && shown.is_none() {
                error("this needs machine mode, but the code lies on RARS's board, which lacks that")
                    .with_help("leave out the address after `.text`")
                    .into_warning()
            } else {
                error("this needs machine mode, which this dialect's board lacks")
                    .with_help("pass `--dialect virt`, or use `utvec`, `uret` and their kin as RARS does")
            });
        }
        if options.machine_is_guessed
            && self.xlen == Xlen::Rv64
            && let Some(problem) = recognise::guessed_rv64(&assembly.program.sources)
        {
            assembly.diagnostics.push(if options.strict { problem } else { problem.into_warning() });
        }
        let rules = Rules { original: &Rars, is_wide: self.xlen == Xlen::Rv64, basic_only: false };
        if named == Simulator::Usual {
            rules.enforce(&mut assembly, files, loader, options);
        }
        assembly
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(self.xlen, bytes, address)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!(".text {address:#010x}")
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        system::boot(self.xlen, self.board, program, options)
    }
}

impl Vocabulary for RiscV {
    fn mnemonics(&self) -> Vec<&'static str> {
        asm::mnemonics().collect()
    }

    fn instruction_help(&self, mnemonic: &str) -> Vec<(String, String)> {
        asm::instruction_help(mnemonic, self.xlen)
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        registers::usual_name(word)
    }
}
