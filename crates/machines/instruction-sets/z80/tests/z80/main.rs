//! Tests of the Z80 and the 8080.

mod assembling;
mod diagnostics;
mod dialects;
mod interrupts;
mod language;
mod robustness;
mod run_loop;
mod support;
mod transfers;
mod vectors;
