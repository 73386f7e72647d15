//! The debugger's text commands, which are gdb's where gdb has one. They are one client of its typed interface.

mod editing;
mod frames;
mod hardware;
mod moving;
pub mod pictures;
mod points;
mod showing;
mod table;

use std::ops::{Deref, DerefMut};

use asmlab_core::Line;
use asmlab_core::text::{printable, quoted};
use asmlab_debug::{Debugger, Format};

pub use self::table::{COMMANDS, CommandHelp};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It is finished, and has these lines to show, which are safe for a terminal and may be none.
    Text(String),
    /// The same, where a screen should also point one of its panes at what is shown.
    Shown(String, Focus),
    /// It has started a request. Call [`Debugger::work`] until that stops, and then show [`report`].
    Moving,
    /// It asks the front end to save the screen in a file of this name.
    Screenshot(String),
    /// It asks the front end to close.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    Line(Line),
    Memory(Format, String),
    /// The list of commands.
    Help,
}

/// The debugger, while a command is carried out.
struct Client<'c>(&'c mut Debugger);

impl Deref for Client<'_> {
    type Target = Debugger;
    fn deref(&self) -> &Debugger {
        self.0
    }
}

impl DerefMut for Client<'_> {
    fn deref_mut(&mut self) -> &mut Debugger {
        self.0
    }
}

/// The error is a cause, for a message.
type Outcome = Result<Reply, String>;

fn say(text: impl AsRef<str>) -> Outcome {
    Ok(Reply::Text(printable(text.as_ref()).into_owned()))
}

fn show(text: &str, focus: Focus) -> Outcome {
    Ok(Reply::Shown(printable(text).into_owned(), focus))
}

/// Why and where it has stopped, and the displays, as lines that are safe for a terminal.
/// [`Debugger::diagnostics`] has more.
pub fn report(debugger: &mut Debugger) -> String {
    Client(debugger).report()
}

/// Carries out a line, which may be blank or a `#` comment. The error is a cause, for a message.
pub fn execute(debugger: &mut Debugger, line: &str) -> Result<Reply, String> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return say("");
    }
    let (name, rest) =
        line.split_at(line.find(|it: char| it.is_whitespace() || it == '/').unwrap_or(line.len()));
    let command = table::find(&name.to_lowercase()).ok_or_else(|| {
        let alike = COMMANDS.iter().filter(|it| it.name().starts_with(name)).map(CommandHelp::name);
        match alike.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => format!("{} is no command: `help` lists them", quoted(name)),
            names => format!("{} could be any of {names}", quoted(name)),
        }
    })?;
    debugger.end_search();
    if rest.trim().is_empty() && command.needs_more() {
        return Err(format!("write it as `{}`", command.usage));
    }
    (command.run)(&mut Client(debugger), rest.trim()).map_err(|cause| printable(&cause).into_owned())
}
