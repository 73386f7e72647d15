//! `asmlab run`.

mod guest_files;
mod options;
mod pacer;
mod pictures;
mod pipes;
mod report;
mod session;
mod signals;
mod terminal;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use asmlab_core::text::quoted;
use asmlab_core::{Bitmap, Program};

pub use self::options::{RunOptions, SessionOptions};
pub use self::session::Launch;
use super::load::{Loaded, SourceOptions};
use super::{Status, messages};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files, which are linked in this order, or one memory image
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    source: SourceOptions,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    run(arguments.source.load_paths(&arguments.files)?, &arguments.run)
}

pub fn run(Loaded { target, mut program }: Loaded, options: &RunOptions) -> Result<Status> {
    set_up_screen(&mut program, options)?;
    if let Some(start) = &options.start {
        program.entry = program
            .address(start)
            .with_context(|| format!("--start: there is no label {}", quoted(start)))?;
    }
    let program = Arc::new(program);
    let launch = Launch {
        target,
        machine: target.boot(program.clone(), &options.boot()).map_err(Error::msg)?,
        program: &program,
        directories: std::iter::once(".".into()).chain(options.directories.clone()).collect(),
        directory_flag: "--dir",
        paces_pipes: false,
        screenshot: options.screenshot.as_deref(),
        recording: options.record.as_deref(),
    };
    launch.run(&options.session)
}

fn set_up_screen(program: &mut Program, options: &RunOptions) -> Result<()> {
    if let Some(settings) = &options.screen {
        let mut screen = program.screen.unwrap_or_default();
        if let Some(problem) = screen.configure(settings, program).first() {
            bail!("--screen: {}", problem.message);
        }
        program.screen = Some(screen);
    } else if program.screen.is_none() && (options.screenshot.is_some() || options.record.is_some()) {
        let help = "set it up with a `# @screen` comment or with `--screen`";
        messages::warning(
            "the program does not say where its screen is, so the picture is of the default one",
            help,
        );
        program.screen = Some(Bitmap::default());
    }
    Ok(())
}
