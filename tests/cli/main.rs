//! Tests of the `asmlab` command, as a user would run it.

mod cases;
mod examples;
mod files;
mod images;
mod reference;
mod run;
mod support;
#[cfg(unix)]
mod terminal;
mod z80_assembly;
