//! `asmlab run`.

mod blocks;
mod booted;
mod guest_files;
mod keepsakes;
mod options;
mod pipes;
mod recorder;
mod report;
mod session;
mod terminal;

use std::path::PathBuf;

use anyhow::Result;
use asmlab_core::{Machine, Target};

pub use self::booted::Booted;
pub use self::guest_files::GuestFiles;
pub use self::keepsakes::Keepsakes;
pub use self::options::{RunOptions, SessionOptions, clock_seed, number};
pub use self::pipes::{Pipes, Reader};
pub use self::session::{Launch, Pace};
use super::load::{Loaded, SourceOptions};
use super::{Status, book};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files, which are linked in this order, or one memory image or Markdown page
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    source: SourceOptions,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    if let [path] = &arguments.files[..]
        && book::is_page(path)
    {
        return blocks::run(&book::Shelf::open(path)?.read()?, &arguments.run);
    }
    run(arguments.source.load_paths(&arguments.files)?, &arguments.run)
}

pub fn run(loaded: Loaded, options: &RunOptions) -> Result<Status> {
    let Booted { target, program, runner, folders: _folders } = Booted::new(loaded, options)?;
    let (screenshot, recording) = (options.screenshot.as_deref(), options.record.as_deref());
    let launch = Launch {
        target,
        runner,
        program: &program,
        pace: Pace::OnTerminal,
        minds_limit: true,
        screenshot,
        recording,
    };
    Ok(launch.run(&options.session)?.0)
}

impl RunOptions {
    /// Whether `--check` was given and applies to this machine, with a note if it does not.
    pub fn checks(&self, target: &dyn Target, machine: &dyn Machine) -> bool {
        self.session.checks(target, machine)
    }

    /// A flag that was given and needs the run to go straight through.
    pub fn flag_for_whole_runs(&self) -> Option<&'static str> {
        let flags = [
            (self.session.trace, "--trace"),
            (self.session.profile, "--profile"),
            (self.record.is_some(), "--record"),
        ];
        flags.into_iter().find_map(|(is_given, flag)| is_given.then_some(flag))
    }
}
