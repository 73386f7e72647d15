//! RISC-V (RV32IMFD and RV64IMFD) as RARS has it.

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
use asmlab_mars::dialect::{Flavour, MarsDialect};
use asmlab_mars::memory::TEXT_BASE;

use crate::isa::{Xlen, registers};
pub use crate::original::Rars;

/// RISC-V at one register width.
pub struct RiscV(Xlen);

/// RV32IMFD.
pub static RISCV32: RiscV = RiscV(Xlen::Rv32);
/// RV64IMFD.
pub static RISCV64: RiscV = RiscV(Xlen::Rv64);

impl Target for RiscV {
    fn name(&self) -> &'static str {
        match self.0 {
            Xlen::Rv32 => "riscv32",
            Xlen::Rv64 => "riscv64",
        }
    }

    fn dialects(&self) -> &'static [&'static str] {
        &["rars", "gnu"]
    }

    fn layouts(&self) -> &'static [&'static str] {
        asmlab_mars::layout::NAMES
    }

    fn recognise_source(&self, text: &str) -> Likeness {
        recognise::source(self.0, text)
    }

    fn recognise_code(&self, bytes: &[u8]) -> Likeness {
        recognise::code(self.0, bytes)
    }

    fn origin(&self) -> Address {
        TEXT_BASE
    }

    fn assemble(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        let flavour = match options.dialect.as_deref() {
            Some("gnu") => Some(Flavour::Gnu),
            None if !options.strict => None,
            _ => Some(Flavour::Native),
        };
        let mut dialect = MarsDialect::new(asm::Instructions(self.0), flavour, options);
        let mut assembly = asmlab_asm::assemble(&mut dialect, files, loader, options);
        if options.machine_is_guessed
            && self.0 == Xlen::Rv64
            && let Some(problem) = recognise::guessed_rv64(&assembly.program.sources)
        {
            assembly.diagnostics.push(if options.strict { problem } else { problem.into_warning() });
        }
        assembly
    }

    fn disassemble(&self, bytes: &[u8], address: Address) -> Decoded {
        disasm::disassemble(self.0, bytes, address)
    }

    fn origin_directive(&self, address: Address) -> String {
        format!(".text {address:#010x}")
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
        asm::instruction_help(mnemonic, self.0)
    }

    fn register_named(&self, word: &str) -> Option<&'static str> {
        let integer = registers::integer(word).map(|number| registers::INTEGER[usize::from(number)]);
        integer.or_else(|| registers::float(word).map(|number| registers::FLOAT[usize::from(number)]))
    }

    fn boot(&self, program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        system::boot(self.0, program, options)
    }
}
