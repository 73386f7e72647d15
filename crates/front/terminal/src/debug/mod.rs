//! The debugger on a terminal, or on a script.

mod screen;
mod script;
mod script_lines;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use asmlab_debug::{Debugger, Reason};
use asmlab_session::{Ending, Session};
use asmlab_system::output::OutputFile;
use asmlab_system::signals;

use self::script_lines::Commands;
use crate::run::{FinalFiles, Showing};

/// Debugs a run, and gives the exit status. The files that it leaves tell of the moment at which it is left.
pub fn debug(mut session: Session, script: Option<&Path>, showing: &Showing) -> Result<u8> {
    let has_screen = script.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
    let commands = (!has_screen).then(|| Commands::open(script.unwrap_or(Path::new("-")))).transpose()?;
    let files = FinalFiles::create(showing)?;
    signals::watch()?;
    if has_screen {
        session.host.connect_keyboard();
    }
    showing.add_watchers(&mut session);
    let mut debugger = Debugger::new(session, Debugger::HISTORY_BYTES);
    let own_status = match commands {
        Some(commands) => script::run(&mut debugger, commands)?,
        None => screen::run(&mut debugger).map(|()| Some(0))?,
    };
    let ending = match debugger.reason() {
        Reason::Fault(fault) => Ending::Fault(fault.clone()),
        _ => debugger.ending().cloned().unwrap_or(Ending::Interrupted(0)),
    };
    let status = signals::received().or(own_status).unwrap_or(ending.status());
    files.finish(debugger.session(), &ending, status, None, None).map(|()| status)
}

/// Carries out the `screenshot` command, and gives its answer.
fn save_screen(debugger: &Debugger, name: &str) -> Result<String> {
    ensure!(name != "-", "a picture needs a file");
    let advice = "the program has no screen: `--screen default` gives it one";
    let frame = debugger.machine().picture().context(advice)?;
    OutputFile::create(Path::new(name))?.finish_with(&frame.png()?)?;
    Ok(format!("saved {name}"))
}
