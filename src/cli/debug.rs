//! `asmlab debug`.

use std::path::PathBuf;

use anyhow::{Error, Result};
use asmlab_dap::Call;
use asmlab_gdb::Endpoint;
use asmlab_session::Session;
use asmlab_system::guest_files::RefusalReport;
use asmlab_system::programs;
use clap::{Args, FromArgMatches};

use super::Status;
use super::run::{RunOptions, pages};
use super::settings::SettingFlags;

#[derive(clap::Args)]
#[command(mut_arg("trace", |flag| flag.hide(true)), mut_arg("record", |flag| flag.hide(true)))]
#[command(mut_arg("profile", |flag| flag.hide(true)))]
pub struct Arguments {
    /// The source files, which are linked in this order, or one memory image or Markdown page [default: those of asmlab.toml]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Take the commands from this file, or with - from standard input, and show no screen
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    /// Let gdb do the debugging: on this port of loopback (0 picks one), or with stdio on the standard streams
    #[arg(long, value_name = "PORT|stdio", conflicts_with = "script")]
    gdb: Option<Endpoint>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    settings: SettingFlags,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let Arguments { files, script, gdb, run, settings } = arguments;
    if let Some(flag) = run.flag_for_whole_runs() {
        anyhow::bail!("{flag} is for `asmlab run`, as a debugger's run goes back and forth");
    }
    let (session, _refusals) = start(files, settings, run).map_err(|it| super::run::advised(it, files))?;
    match *gdb {
        Some(endpoint) => asmlab_gdb::serve(session, endpoint, &run.showing()),
        None => asmlab_terminal::debug::debug(session, script.as_deref(), &run.showing()),
    }
}

pub fn start_for_editor(Call { files, settings, words }: Call) -> Result<(Session, Option<RefusalReport>)> {
    let command = RunOptions::augment_args(clap::Command::new("launch").no_binary_name(true));
    let run = command.try_get_matches_from(words).and_then(|matches| RunOptions::from_arg_matches(&matches));
    // The lines after the first are about the command line.
    let cause =
        |error: clap::Error| error.to_string().lines().take(1).collect::<String>().replace("error: ", "");
    start(&files, &SettingFlags(settings), &run.map_err(|error| Error::msg(cause(error)))?)
}

fn start(
    files: &[PathBuf],
    settings: &SettingFlags,
    run: &RunOptions,
) -> Result<(Session, Option<RefusalReport>)> {
    if let Some(session) = pages::first_run(files, settings, run)? {
        return Ok((session, None));
    }
    let (session, refusals) = run.start(programs::load(files, &settings.0, Default::default())?)?;
    Ok((session, Some(refusals)))
}
