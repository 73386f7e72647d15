//! The debugger on a terminal, or on a script.

mod screen;
mod script;
mod script_lines;
mod supply;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use asmlab_debug::Debugger;
use asmlab_session::{Ending, Session};
use asmlab_system::output::OutputFile;
use asmlab_system::signals;

use self::script_lines::Commands;
pub use self::supply::Supply;
use crate::run::{FinalFiles, Showing};

/// Debugs a run, and gives the exit status.
pub fn debug(mut session: Session, script: Option<&Path>, showing: &Showing) -> Result<u8> {
    let has_screen = script.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
    let commands = (!has_screen).then(|| Commands::open(script.unwrap_or(Path::new("-")))).transpose()?;
    if has_screen {
        session.host.connect_keyboard();
    }
    with_debugger(session, showing, |debugger| match commands {
        Some(commands) => script::run(debugger, commands),
        None => Ok(screen::run(debugger).map(|()| Some(0))?),
    })
}

/// Hands a run to a client of the debugger, which may give an exit status in place of the guest's. The files that
/// it leaves tell of the moment at which it is left.
pub fn with_debugger(
    mut session: Session,
    showing: &Showing,
    client: impl FnOnce(&mut Debugger) -> Result<Option<u8>>,
) -> Result<u8> {
    let files = FinalFiles::create(showing)?;
    signals::watch()?;
    showing.add_watchers(&mut session);
    let mut debugger = Debugger::new(session, Debugger::HISTORY_BYTES);
    let own_status = client(&mut debugger)?;
    let ending = debugger.ending_or_fault().unwrap_or(Ending::Interrupted(0));
    let status = signals::received().or(own_status).unwrap_or(ending.status());
    files.finish(debugger.session(), &ending, status, None, None).map(|()| status)
}

/// Carries out the `screenshot` command, and gives its answer.
pub fn save_screen(debugger: &Debugger, name: &str) -> Result<String> {
    ensure!(name != "-", "a picture needs a file");
    let advice = "the program has no screen: `--screen default` gives it one";
    let frame = debugger.machine().picture().context(advice)?;
    OutputFile::create(Path::new(name))?.finish_with(&frame.png()?)?;
    Ok(format!("saved {name}"))
}
