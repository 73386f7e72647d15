//! Tests of the `asmlab` command, as a user would run it.

mod accidents;
mod bare_board;
mod bare_metal;
mod books;
mod c;
mod cardiac;
mod cases;
mod checks;
mod cpm;
mod debug;
mod debug_c;
mod disks;
mod editors;
mod elf;
mod encodings;
mod examples;
mod files;
mod front_ends;
mod gdb;
mod grade;
mod images;
mod lambdaman;
#[cfg(target_os = "linux")]
mod limits;
mod linux;
mod long_sources;
mod m68k;
mod manual;
#[cfg(unix)]
mod manual_commands;
mod mips;
mod models;
mod new_board;
mod outputs;
mod rars_mars;
#[cfg(target_os = "linux")]
mod reader_limits;
mod reference;
mod reports;
mod robustness;
mod run;
mod saved_files;
mod serial;
mod settings;
mod simulators;
mod specs;
mod stored;
mod support;
#[cfg(unix)]
mod terminal;
mod watchers;
mod wordle;
mod xorshift;
mod z80_assembly;
mod z80_projects;
