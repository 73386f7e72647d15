//! The machines with a Z80 or an 8080. They are defined here because each can run CP/M.

use asmlab_core::{BootOptions, Machine, Program};
use asmlab_z80::{Board, Model, boot_bare_board};

use crate::memory_map::DEFAULT_FCBS;
use crate::{PROGRAM_START, Setup, Start};

/// The Z80: under CP/M if the program starts at 100h, else on the bare board.
pub static Z80: Board =
    Board { name: "z80", model: Model::Z80, origin: 0, extensions: &["z80"], boot: by_origin };
/// The 8080, likewise.
pub static I8080: Board =
    Board { name: "8080", model: Model::I8080, origin: 0, extensions: &[], boot: by_origin };
/// CP/M on a Z80.
pub static CPM: Board =
    Board { name: "cpm", model: Model::Z80, origin: PROGRAM_START, extensions: &["com"], boot: under_cpm };

fn under_cpm(model: Model, program: &Program, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
    Setup::new(model, options).boot(Start::Program(program), options)
}

fn by_origin(model: Model, program: &Program, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
    let lowest = program.segments.iter().map(|segment| segment.address).min();
    // A program may lay labels over its command line.
    let has_labels_below = program.entry == PROGRAM_START.into() && lowest >= Some(DEFAULT_FCBS[0] as u32);
    if lowest == Some(PROGRAM_START.into()) || has_labels_below {
        return under_cpm(model, program, options);
    }
    options
        .refuse_arguments("the bare board")
        .map_err(|cause| cause + ", or begin it with `org 100h` for CP/M")?;
    boot_bare_board(model, program, options)
}
