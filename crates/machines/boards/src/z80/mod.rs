//! The machines with a Z80 or an 8080: the bare board, and the choice between it and CP/M.

mod chips;
mod computer;
mod typist;

use asmlab_core::{BootOptions, Facts, Hardware, Host, Machine, Program, Stop, Stream, has_tools};
use asmlab_z80::{Cpu, Firmware, Model, System, Z80 as Set};

use self::computer::Computer;
use crate::cpm::memory_map::DEFAULT_FCBS;
use crate::cpm::{PROGRAM_START, Setup, Start};

/// The Z80: under CP/M if the program starts at 100h, else on the bare board.
pub static Z80: Set = Set {
    facts: Facts { name: "z80", extensions: &["z80"], source_extension: "z80", ..Set::FACTS },
    model: Model::Z80,
    boot: |program, options| by_origin(Model::Z80, &program, options),
};

/// The 8080, likewise.
pub static I8080: Set = Set {
    facts: Facts { name: "8080", flags: Some(&asmlab_z80::I8080_FLAGS), ..Set::FACTS },
    model: Model::I8080,
    boot: |program, options| by_origin(Model::I8080, &program, options),
};

/// CP/M on a Z80.
pub static CPM: Set = Set {
    facts: Facts { name: "cpm", extensions: &["com"], origin: PROGRAM_START as u32, ..Set::FACTS },
    model: Model::Z80,
    boot: |program, options| under_cpm(Model::Z80, &program, options),
};

fn under_cpm(model: Model, program: &Program, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
    if !has_tools() {
        return Err(
            "a program at 100h runs under CP/M, which this page has not loaded: press Debug".to_owned()
        );
    }
    if hardware_of(program).is_some() {
        return Err("a serial port and ROM are for the bare board, not for CP/M: pass `-m z80`".to_owned());
    }
    Setup::new(model, options).boot(Start::Program(program), options)
}

/// Whether a program for the Z80 or the 8080 is assembled and run only in a build that [`has_tools`].
pub fn z80_needs_tools(program: &Program) -> bool {
    is_for_cpm(program) || program.own.get::<Hardware>().is_some() || asmlab_z80::is_in_large_dialect(program)
}

fn hardware_of(program: &Program) -> Option<&Hardware> {
    has_tools().then(|| program.own.get().filter(|&hardware| *hardware != Hardware::default()))?
}

fn is_for_cpm(program: &Program) -> bool {
    let lowest = program.segments.iter().map(|segment| segment.address).min();
    // A program may lay labels over its command line.
    let has_labels_below = program.entry == PROGRAM_START.into() && lowest >= Some(DEFAULT_FCBS[0] as u32);
    lowest == Some(PROGRAM_START.into()) || has_labels_below
}

fn by_origin(model: Model, program: &Program, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
    let hardware = hardware_of(program);
    if is_for_cpm(program) && hardware.is_none() {
        return under_cpm(model, program, options);
    }
    options
        .refuse_arguments("the bare board")
        .map_err(|cause| cause + ", or begin it with `org 100h` for CP/M")?;
    let mut cpu = Cpu::new(model);
    cpu.load(program)?;
    cpu.state.sp = STACK_POINTER;
    Ok(match hardware.map(|hardware| Computer::new(hardware, &cpu, options)) {
        Some(computer) => Box::new(System::new(cpu, computer, options)),
        None => Box::new(System::new(cpu, BareBoard, options)),
    })
}

const PRINTER: u8 = 1;
const STACK_POINTER: u16 = 0xdff0;

/// Memory, and one port that prints.
#[derive(Clone)]
struct BareBoard;

impl Firmware for BareBoard {
    fn halted(&mut self, _: &mut Cpu, _: &mut dyn Host) -> Option<Stop> {
        Some(Stop::Halt)
    }

    fn output(&mut self, port: u16, value: u8, host: &mut dyn Host) {
        if port as u8 == PRINTER {
            host.write(Stream::Output, &[value]);
        }
    }
}
