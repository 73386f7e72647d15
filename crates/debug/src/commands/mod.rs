//! The commands that every face takes, which are gdb's where gdb has one.

mod comments;
mod editing;
mod moving;
mod points;
mod showing;
mod table;

use asmlab_core::text::{printable, quoted};

pub use self::table::{COMMANDS, CommandHelp};
use crate::Debugger;

/// What a command has done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It is finished, and has these lines to show, which are safe for a terminal and may be none.
    Text(String),
    /// It has started a request. Call [`Debugger::work`] until that stops, and then show [`Debugger::report`].
    Moving,
    /// It asks the face to save the screen in a file of this name.
    Screenshot(String),
    /// It asks the face to close.
    Quit,
}

/// The error is a cause, for a message.
type Outcome = Result<Reply, String>;

fn say(text: impl AsRef<str>) -> Outcome {
    Ok(Reply::Text(printable(text.as_ref()).into_owned()))
}

impl Debugger {
    /// Carries out a line, which may be blank or a `#` comment. The error is a cause, for a message.
    pub fn command(&mut self, line: &str) -> Result<Reply, String> {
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
        // A search is somewhere in the past for a moment, and nothing must be changed there.
        if self.is_seeking() {
            self.pause();
        }
        while self.is_seeking() {
            self.work(None);
        }
        if rest.trim().is_empty() && command.needs_more() {
            return Err(format!("write it as `{}`", command.usage));
        }
        (command.run)(self, rest.trim()).map_err(|cause| printable(&cause).into_owned())
    }
}
