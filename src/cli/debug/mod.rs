//! `asmlab debug`.

mod commands;
mod screen;
mod script;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::Ending;
use asmlab_debug::{Debugger, Options, Reason};

use super::load::SourceOptions;
use super::output::OutputFile;
use super::run::{Booted, Keepsakes, RunOptions};
use super::{SUCCESS, Status, signals};

#[derive(clap::Args)]
#[command(mut_arg("trace", |flag| flag.hide(true)), mut_arg("record", |flag| flag.hide(true)))]
#[command(mut_arg("profile", |flag| flag.hide(true)))]
pub struct Arguments {
    /// The source files, which are linked in this order, or one memory image or Markdown page
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Take the commands from this file, or with - from standard input, and show no screen
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    source: SourceOptions,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let Arguments { files, script, run, source } = arguments;
    if let Some(flag) = run.flag_for_whole_runs() {
        anyhow::bail!("{flag} is for `asmlab run`, as a debugger's run goes back and forth");
    }
    let has_screen = script.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
    let commands = (!has_screen)
        .then(|| commands::Commands::open(script.as_deref().unwrap_or(Path::new("-"))))
        .transpose()?;
    let Booted { target, program, mut runner, folders: _folders } = Booted::from_files(files, source, run)?;
    let keepsakes = Keepsakes::create(run)?;
    signals::watch()?;
    if has_screen {
        runner.host.connect_keyboard();
    }
    let options = Options { checks: run.checks(target, runner.machine.as_ref()), ..Options::default() };
    let mut debugger = Debugger::new(target, program, runner, options);
    let status = match commands {
        Some(commands) => script::run(&mut debugger, commands)?,
        None => screen::run(&mut debugger).map(|()| Some(SUCCESS))?,
    };
    let ending = match debugger.reason() {
        Reason::Fault(fault) => Some(Ending::Fault(fault.clone())),
        _ => debugger.ending().cloned(),
    };
    keepsakes.finish(&debugger, ending, signals::received().or(status))
}

/// Carries out the `screenshot` command, and gives its answer.
fn save_screen(debugger: &Debugger, name: &str) -> Result<String> {
    ensure!(name != "-", "a picture needs a file");
    let advice = "the program has no screen: `--screen default` gives it one";
    let frame = debugger.machine().picture().context(advice)?;
    OutputFile::create(Path::new(name))?.finish_with(&frame.png()?)?;
    Ok(format!("saved {name}"))
}
