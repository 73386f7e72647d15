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

use anyhow::{Result, bail};
use asmlab_core::{Machine, Target};

pub use self::booted::Booted;
pub use self::guest_files::GuestFiles;
pub use self::keepsakes::Keepsakes;
pub use self::options::{RunOptions, SessionOptions, clock_seed, number};
pub use self::pipes::{Pipes, Reader};
pub use self::session::{Launch, Pace};
use super::load::{Loaded, SourceOptions};
use super::{Status, book, first_given};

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
        arguments.run.refuse_for_page(&arguments.source)?;
        return blocks::run(&book::Shelf::open(path)?.read()?, &arguments.run);
    }
    run(
        arguments.source.with_start(arguments.run.start.is_some()).load_paths(&arguments.files)?,
        &arguments.run,
    )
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
        first_given([
            (self.session.trace, "--trace"),
            (self.session.profile, "--profile"),
            (self.record.is_some(), "--record"),
        ])
    }

    fn refuse_for_page(&self, source: &SourceOptions) -> Result<()> {
        match self.flag_for_setting_up().or(source.any_flag()) {
            Some(flag) => bail!("{flag} does not apply to a page, whose fences say how they run"),
            None => Ok(()),
        }
    }
}
