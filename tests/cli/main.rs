//! Tests of the `asmlab` command, as a user would run it.

mod bare_board;
mod books;
mod cardiac;
mod cases;
mod checks;
mod cpm;
mod debug;
mod examples;
mod files;
mod grade;
mod images;
mod lambdaman;
mod m68k;
mod mips;
mod rars_mars;
mod reference;
mod reports;
mod run;
mod specs;
mod support;
#[cfg(unix)]
mod terminal;
mod wordle;
mod xorshift;
mod z80_assembly;
