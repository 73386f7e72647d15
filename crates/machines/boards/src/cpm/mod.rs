//! CP/M 2.2, with folders and images of disks for drives.
//!
//! No original code runs: the system's entry points hold a `halt`, and the call is done here.

mod bdos;
mod bios;
mod ccp;
pub(crate) mod console;
mod disk;
mod drives;
mod failures;
mod long_names;
pub(crate) mod memory_map;
mod name;
mod system;

use asmlab_core::{BootOptions, Machine, Program};
use asmlab_z80::{Cpu, Model, System};

pub use self::console::TerminalType;
pub use self::disk::Format;
pub use self::drives::DRIVES;
pub use self::failures::FailOn;
pub use self::memory_map::PROGRAM_START;
use self::system::Cpm;

/// How the system is put together.
#[derive(Clone, Debug)]
pub struct Setup {
    pub model: Model,
    /// From A: on.
    pub drives: [Option<Medium>; DRIVES],
    /// The terminal that programs think they have.
    pub terminal: TerminalType,
    /// What else makes a program fail, beside the messages of known tools.
    pub fail_on: Option<FailOn>,
    /// The name of the program that [`Start::Program`] runs, without its type, if it comes from a file.
    pub program_name: String,
}

/// What a drive holds, by its path on the host.
#[derive(Clone, Debug)]
pub enum Medium {
    Folder(String),
    Image(String, Format),
}

/// What the system does first.
#[derive(Clone, Copy, Debug)]
pub enum Start<'s> {
    /// It shows the prompt, and goes on until the input ends.
    Prompt,
    /// It carries out the command of this name, and ends.
    Command(&'s str),
    /// It runs this program, and ends.
    Program(&'s Program),
}

impl Setup {
    /// A system whose one drive is the current folder.
    pub fn new(model: Model, options: &BootOptions) -> Self {
        let drives = std::array::from_fn(|drive| (drive == 0).then(|| Medium::Folder(".".to_owned())));
        let terminal = if options.on_terminal { TerminalType::Adm3a } else { TerminalType::Ansi };
        Self { model, drives, terminal, fail_on: None, program_name: String::new() }
    }

    /// A machine with the arguments in `options` as its command tail. The error is a cause, for a message.
    pub fn boot(self, start: Start, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        let mut cpu = Cpu::new(self.model);
        let cpm = Cpm::boot(&mut cpu, self, start, options)?;
        Ok(Box::new(System::new(cpu, cpm, options)))
    }
}
