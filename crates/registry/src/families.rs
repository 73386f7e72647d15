//! The machines that share their code. A browser loads one family at a time, so that a page gets no other.

use std::sync::OnceLock;

use asmlab_boards as boards;
use asmlab_core::{Program, Target};

type Targets = &'static [&'static dyn Target];

pub static RISCV: Targets = &[&boards::RISCV32, &boards::RISCV64];
pub static MIPS: Targets = &[&boards::MIPS];
pub static M68K: Targets = &[&boards::M68K];
/// Its module is the one without [`asmlab_core::has_tools`].
pub static Z80: Targets = &[&boards::Z80, &boards::I8080];
pub static CPM: Targets = &[&boards::Z80, &boards::I8080, &boards::CPM];
pub static SMALL: Targets = &[&asmlab_cardiac::Cardiac, &asmlab_lisp::GCC, &asmlab_lambdaman::GHC];

static LOADED: OnceLock<Targets> = OnceLock::new();

/// The name of the smallest family that will do for a program, which is also that of its WebAssembly module.
pub fn family_of(machine: &str, program: &Program, has_models: bool) -> Option<&'static str> {
    let all =
        [("riscv", RISCV), ("mips", MIPS), ("m68k", M68K), ("z80", Z80), ("cpm", CPM), ("small", SMALL)];
    let needs_tools = has_models || boards::z80_needs_tools(program);
    let mut fit = all.into_iter().filter(|&(name, _)| !needs_tools || name != "z80");
    fit.find(|(_, targets)| targets.iter().any(|it| it.name() == machine)).map(|(name, _)| name)
}

/// Says which machines a WebAssembly module has. The linker drops the others.
pub fn load(targets: Targets) {
    LOADED.get_or_init(|| targets);
}

/// The machines that are here: all of them, except in a browser.
pub fn targets() -> Targets {
    if cfg!(target_family = "wasm") { LOADED.get().copied().unwrap_or_default() } else { crate::TARGETS }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_machine_has_a_family() {
        for target in crate::TARGETS {
            assert!(
                super::family_of(target.name(), &Default::default(), true).is_some(),
                "{}",
                target.name()
            );
        }
    }
}
