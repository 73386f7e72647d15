//! The RISC-V machine through its public interface.

mod devices;
mod diagnostics;
mod dialogs;
mod fast_path;
mod faults;
mod interrupts;
mod linking;
mod robustness;
mod self_modifying;
mod strict;
mod support;
#[path = "../../../../shared/risc/tests/support/watching.rs"]
mod watching;
