//! The one list of machines and their examples.

mod abi;
pub mod contest;
mod elf;
mod examples;
pub mod families;
mod glossary;

use asmlab_boards::{CPM, I8080, M68K, MIPS, RISCV32, RISCV64, Z80};
use asmlab_core::{RawFile, Target, text};

pub use self::elf::{ELF_KINDS, ElfKind};
pub use self::examples::{EXAMPLES, Example, ExampleFile, example_files};
pub use self::families::targets;
pub use self::glossary::{Calls, Glossary};

pub static TARGETS: &[&dyn Target] = &[
    &RISCV32,
    &RISCV64,
    &MIPS,
    &M68K,
    &Z80,
    &I8080,
    &CPM,
    &asmlab_cardiac::Cardiac,
    &asmlab_lisp::GCC,
    &asmlab_lambdaman::GHC,
];

/// The machine of this name, in any letter case. `riscv` is the first of `riscv32` and `riscv64`.
/// The error is a cause, for a message.
pub fn named(name: &str) -> Result<&'static dyn Target, String> {
    let lower = name.to_ascii_lowercase();
    let answers = |target: &&dyn Target| matches!(target.name().strip_prefix(&lower), Some("" | "32"));
    let found = targets().iter().copied().find(answers);
    found.ok_or_else(|| {
        format!("there is no machine {}: choose from {}", text::quoted(name), names(targets()))
    })
}

/// The machine that a file's extension stands for, whatever the file holds.
pub fn owner(file: &RawFile) -> Option<&'static dyn Target> {
    targets().iter().copied().find(|target| target.facts().extensions.contains(&file.extension().as_str()))
}

/// Some machines, for a message.
pub fn names(targets: &[&dyn Target]) -> String {
    targets.iter().map(|target| target.name()).collect::<Vec<_>>().join(", ")
}
