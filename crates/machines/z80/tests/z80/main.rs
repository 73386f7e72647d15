//! Tests of the Z80 and the 8080.

mod interrupts;
mod run_loop;
mod support;
mod vectors;
