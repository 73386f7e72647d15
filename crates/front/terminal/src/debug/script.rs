//! The debugger on the standard streams: commands in, a transcript out, at full speed in virtual time.

use std::io::{self, IsTerminal};

use anyhow::Result;
use asmlab_commands::{Reply, execute, report};
use asmlab_core::text::printable;
use asmlab_core::{Diagnostic, Stream, Wanted};
use asmlab_debug::{Debugger, Status};
use asmlab_system::{is_closed_pipe, messages, signals};

use super::Supply;
use super::script_lines::Commands;
use crate::pipes::{Pipes, Streams};

/// The exit status after a command that was wrong.
const WRONG_CALL: u8 = 2;
const PROMPT: &str = "(asmlab) ";

/// Returns the exit status, if it is not to be the guest's.
pub(super) fn run(debugger: &mut Debugger, commands: Commands) -> Result<Option<u8>> {
    let supply = (!commands.is_standard_input).then(Supply::default);
    let mut script = Script { debugger, commands, supply, pipes: Pipes::default(), has_failed: false };
    match script.run() {
        Ok(()) => Ok(script.has_failed.then_some(WRONG_CALL)),
        Err(error) if signals::received().is_some() || error.downcast_ref().is_some_and(is_closed_pipe) => {
            Ok(Some(0))
        }
        Err(error) => Err(error),
    }
}

struct Script<'s> {
    debugger: &'s mut Debugger,
    commands: Commands,
    supply: Option<Supply>,
    pipes: Pipes,
    has_failed: bool,
}

impl Script<'_> {
    fn run(&mut self) -> Result<()> {
        self.pass_on_output()?;
        while let Some(line) = self.next_command()? {
            let reply = execute(self.debugger, &line);
            self.supply.iter_mut().for_each(|supply| supply.take_back(self.debugger));
            let answer = match reply {
                Ok(Reply::Quit) => break,
                Ok(Reply::Text(text) | Reply::Shown(text, _)) => Ok(text),
                Ok(Reply::Screenshot(name)) => {
                    super::save_screen(self.debugger, &name).map_err(|error| format!("{error:#}"))
                }
                Ok(Reply::Moving) => {
                    self.follow_motion()?;
                    continue;
                }
                Err(cause) => Err(cause),
            };
            match answer {
                Ok(text) => self.say(&text)?,
                Err(cause) => {
                    self.has_failed = true;
                    self.show(&Diagnostic::unplaced(format!("{}: {cause}", self.commands.place())))?;
                    // The rest of a file was written for a command that worked. A pipe's writer can react.
                    if !self.commands.is_standard_input {
                        break;
                    }
                }
            }
        }
        self.start_line()?;
        Ok(self.pipes.flush()?)
    }

    /// Also puts it in the transcript.
    fn next_command(&mut self) -> Result<Option<String>> {
        let is_echoed = self.commands.are_typed() && io::stdout().is_terminal();
        while signals::received().is_none() {
            self.start_line()?;
            if is_echoed {
                self.pipes.write(Stream::Output, PROMPT.as_bytes())?;
            }
            self.pipes.flush()?;
            let Some(line) = self.commands.next()? else { break };
            let command = line.trim();
            if is_echoed {
                self.pipes.note_typed_line();
            }
            if !command.is_empty() && !command.starts_with('#') {
                self.say(&if is_echoed { String::new() } else { format!("{PROMPT}{command}") })?;
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn follow_motion(&mut self) -> io::Result<()> {
        loop {
            if signals::received().is_some() {
                self.debugger.pause();
            }
            let status = self.debugger.work(None);
            self.pass_on_output()?;
            match status {
                Status::Stopped => break,
                Status::Sleeping(until) => self.debugger.pass_time(until),
                Status::Waiting(wanted) => self.give_input(wanted)?,
                Status::Running | Status::Seeking => self.pipes.flush_if_due()?,
            }
        }
        let report = report(self.debugger);
        self.say(&report)?;
        self.debugger.diagnostics().iter().try_for_each(|diagnostic| self.show(diagnostic))
    }

    fn give_input(&mut self, wanted: Wanted) -> io::Result<()> {
        self.pipes.flush()?;
        match &mut self.supply {
            Some(supply) if wanted == Wanted::Line && !self.debugger.host().input_has_ended() => {
                if supply.feed(self.debugger) && io::stdin().is_terminal() {
                    self.pipes.note_typed_line();
                }
            }
            _ if wanted == Wanted::Line => {
                self.debugger.pause_for("the program waits for a line: give it with `input TEXT`, or `eof`")
            }
            _ => self.debugger.pause_for("the program waits for a key: give it with `press KEY`"),
        }
        Ok(())
    }

    fn pass_on_output(&mut self) -> io::Result<()> {
        for (stream, bytes) in self.debugger.take_output() {
            self.pipes.write(stream, &bytes)?;
        }
        self.debugger.take_notes().iter().try_for_each(|note| self.say(note))?;
        self.debugger.take_warnings().iter().try_for_each(|warning| self.show(warning))
    }

    fn start_line(&mut self) -> io::Result<()> {
        if self.pipes.line_is_open() { self.pipes.write(Stream::Output, b"\n") } else { Ok(()) }
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.start_line()?;
        self.pipes.write(Stream::Output, format!("{}\n", printable(text)).as_bytes())
    }

    fn show(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.start_line()?;
        self.pipes.flush()?;
        messages::show(diagnostic, &self.debugger.program().sources);
        Ok(())
    }
}
