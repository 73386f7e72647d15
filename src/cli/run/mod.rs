//! `asmlab run`.

mod blocks;
mod guest_files;
mod options;
mod pipes;
mod recorder;
mod report;
mod session;
mod terminal;
mod wall_clock;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error, Result};
use asmlab_core::{Bitmap, Program, Target};

pub use self::guest_files::GuestFiles;
pub use self::options::{RunOptions, SessionOptions, clock_seed, number};
pub use self::session::{Launch, Pace};
use super::load::{Loaded, SourceOptions, choose_start};
use super::{Status, book, messages};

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

pub fn run(Loaded { target, mut program }: Loaded, options: &RunOptions) -> Result<Status> {
    set_up_screen(target, &mut program, options)?;
    choose_start(&mut program, options.start.as_deref())?;
    let program = Arc::new(program);
    let machine = target.boot(program.clone(), &options.boot()).map_err(Error::msg)?;
    let directories = [&[".".into()], &options.directories[..]].concat();
    let (mut runner, _folders) = options.session.runner(machine, &directories, "--dir")?;
    runner.resumes = options.resume;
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

fn set_up_screen(target: &dyn Target, program: &mut Program, options: &RunOptions) -> Result<()> {
    if let Some(settings) = &options.screen {
        program.configure_screen(settings).map_err(Error::msg).context("--screen")?;
    } else if program.screen.is_none()
        && !target.opens_own_screen()
        && (options.screenshot.is_some() || options.record.is_some())
    {
        let help = "set it up with a `# @screen` comment or with `--screen`";
        messages::warning(
            "the program does not say where its screen is, so the picture is of the default one",
            help,
        );
        program.screen = Some(Bitmap::default());
    }
    Ok(())
}
