//! Assemble and run programs for small machines.
//!
//! ```
//! use asmlab::{Ending, Program, RunOptions};
//!
//! let source = "
//!     li   a7, 5      # read an integer
//!     ecall
//!     mul  a0, a0, a0
//!     li   a7, 1      # print it
//!     ecall
//!     li   a7, 10     # exit
//!     ecall
//! ";
//! let program = Program::assemble("riscv32", "square.s", source)?;
//! let outcome = program.run(&RunOptions::default().input("12\n").max_steps(1000))?;
//! assert_eq!(outcome.output, b"144");
//! assert_eq!(outcome.ending, Ending::Exit(0));
//! assert_eq!(outcome.steps, 7);
//! # Ok::<(), asmlab::Error>(())
//! ```

#![warn(missing_docs)]

use std::fmt;
use std::sync::Arc;

/// ```
/// use asmlab::builder::Builder;
///
/// let mut code = Builder::new();
/// let greeting = code.proc(|code| code.extend(["print", "return"]));
/// code.emit("halt");
/// let program = code.finish()?;
/// assert_eq!(program.instructions, ["halt", "print", "return"]);
/// assert_eq!(program.address(greeting), 1);
/// # Ok::<(), asmlab::builder::Error>(())
/// ```
#[doc(inline)]
pub use asmlab_asm::builder;
use asmlab_core::{AssembleOptions, BootOptions, Colour, KeyPress, MemoryLoader, RawFile, Target};
use asmlab_project::{Project, Settings};
use asmlab_session::{MemoryFiles, QueueHost, Session};

/// An assembled program.
#[derive(Clone)]
pub struct Program {
    target: &'static dyn Target,
    program: Arc<asmlab_core::Program>,
}

/// The input and limits of a run. A run starts with no files and keeps its own in memory, and the same options give the same outcome.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    input: Vec<u8>,
    keys: Vec<KeyPress>,
    seed: u64,
    max_steps: Option<u64>,
}

/// The result of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// What the guest wrote to its console.
    pub output: Vec<u8>,
    /// The instructions executed, the last one included.
    pub steps: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The guest ended itself with this status.
    Exit(i32),
    /// The guest halted, or ran past its last instruction.
    Halt,
    /// The guest made a fatal mistake, which this message explains.
    Fault(String),
    /// The step limit was reached.
    StepLimit,
}

/// Why a program cannot be assembled or started, in the words that the command line would use.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Program {
    /// Assembles `source` for the machine of this name. `file_name` is what messages call the source.
    pub fn assemble(machine: &str, file_name: &str, source: impl AsRef<[u8]>) -> Result<Self, Error> {
        let target = asmlab_registry::named(machine).map_err(Error)?;
        let files = [RawFile::new(file_name, source.as_ref())];
        let (loader, settings) = (MemoryLoader::default(), Settings::for_machine(target));
        let project = Project { files: &files, loader: &loader, settings: &settings };
        let build = project.build(AssembleOptions::default()).map_err(|refusal| Error(refusal.cause))?;
        if build.has_errors() {
            let messages =
                build.diagnostics.iter().map(|problem| problem.render(&build.program.sources, Colour::Off));
            return Err(Error(messages.collect::<Vec<_>>().join("\n\n")));
        }
        Ok(Self { target, program: Arc::new(build.program) })
    }

    /// Runs the program on a fresh machine, at full speed in virtual time.
    pub fn run(&self, options: &RunOptions) -> Result<Outcome, Error> {
        let mut host = QueueHost::new(options.seed, Box::new(MemoryFiles::default()));
        host.feed(&options.input);
        let session =
            Session::boot(self.target, self.program.clone(), &BootOptions::default(), host).map_err(Error)?;
        let mut session = session.scripted(&options.keys, options.max_steps);
        let (ending, output) = session.finished();
        let ending = match ending {
            asmlab_session::Ending::Exit(status) => Ending::Exit(status),
            asmlab_session::Ending::Fault(fault) => {
                Ending::Fault(fault.diagnostic(&self.program).render(&self.program.sources, Colour::Off))
            }
            asmlab_session::Ending::Limit(_) => Ending::StepLimit,
            _ => Ending::Halt,
        };
        Ok(Outcome { ending, output, steps: session.machine.steps() })
    }
}

impl RunOptions {
    /// Gives the guest this text on its console.
    pub fn input(self, input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into(), ..self }
    }

    /// Presses keys at virtual milliseconds, given as in `s@250,a@600`.
    pub fn keys(self, script: &str) -> Result<Self, Error> {
        Ok(Self { keys: asmlab_core::parse_key_script(script).map_err(Error)?, ..self })
    }

    /// Sets the seed of random numbers and the clock, which is otherwise 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends the run after this many instructions.
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self { max_steps: Some(max_steps), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
