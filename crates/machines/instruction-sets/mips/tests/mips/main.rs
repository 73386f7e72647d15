//! MIPS through the traits of the core.

mod devices;
mod diagnostics;
mod fast_path;
mod faults;
mod robustness;
mod support;
#[path = "../../../../shared/risc/tests/support/watching.rs"]
mod watching;
