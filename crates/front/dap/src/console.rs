//! The debug console: the guest's output and input, and the debugger's commands.

use asmlab_commands::{COMMANDS, Reply};
use asmlab_core::encoding::{UTF_8, whole_characters};
use asmlab_core::{Colour, Stream, Wanted};
use asmlab_debug::{Debugger, Input};
use serde_json::json;

use crate::client::{Answer, Events};
use crate::debuggee::{Debuggee, Stage};
use crate::sources::NO_FOLDER;
use crate::variables::Evaluation;

/// The commands that make sense while the guest runs.
const FOR_INPUT: [&str; 3] = ["input", "eof", "press"];

pub(crate) struct Console {
    /// All that the guest is to read, unless a person types it.
    input: Option<Vec<u8>>,
    /// The first bytes of a character, on standard output and on standard error.
    begun: [Vec<u8>; 2],
    line_is_open: bool,
    has_explained_typing: bool,
}

impl Console {
    pub(crate) fn new(input: Option<Vec<u8>>) -> Self {
        Self { input, begun: Default::default(), line_is_open: false, has_explained_typing: false }
    }

    /// Passes on what the guest has written, and what the debugger has to say of it. Answers whether it has given input.
    pub(crate) fn attend(
        &mut self,
        debugger: &mut Debugger,
        wanted: Option<Wanted>,
        events: &mut Events,
    ) -> bool {
        for (stream, bytes) in debugger.take_output() {
            let is_error = stream == Stream::Error;
            let bytes = [&self.begun[usize::from(is_error)][..], &bytes].concat();
            let (text, begun) = whole_characters(UTF_8, &bytes);
            self.begun[usize::from(is_error)] = begun.to_vec();
            self.line_is_open = !bytes.ends_with(b"\n");
            events.output(if is_error { "stderr" } else { "stdout" }, &text);
        }
        debugger.take_notes().iter().for_each(|note| self.say(note, events));
        for warning in debugger.take_warnings() {
            self.say(&warning.render(&debugger.program().sources, Colour::Off), events);
        }
        let Some(input) =
            self.input.as_ref().filter(|_| wanted.is_some() && !debugger.host().input_has_ended())
        else {
            return false;
        };
        let rest = input.get(debugger.text_given() as usize..).unwrap_or_default();
        debugger.give(if rest.is_empty() { Input::End } else { Input::Text(rest.to_vec()) })
    }

    pub(crate) fn say(&mut self, text: &str, events: &mut Events) {
        events.say(&format!("{}{text}", if std::mem::take(&mut self.line_is_open) { "\n" } else { "" }));
    }

    pub(crate) fn note_waiting(&mut self, events: &mut Events) {
        if !std::mem::replace(&mut self.has_explained_typing, true) {
            self.say("The program waits for input. While it runs, it gets what you type here.", events);
        }
    }
}

impl Debuggee {
    pub(crate) fn take_typed_line(&mut self, typed: Evaluation) -> Answer {
        let (line, name) =
            (&typed.expression, typed.expression.trim_start().split([' ', '/']).next().unwrap_or_default());
        if matches!(self.stage, Stage::Moving(_)) && !self.debugger.is_stopped() && !FOR_INPUT.contains(&name)
        {
            return self.give_line(line).map(|()| result(""));
        }
        // `n` may be a variable, and `next` a label. Only a command's whole name comes before those.
        let is_command = COMMANDS.iter().any(|command| command.name() == name);
        let value = self.at_rest()?.evaluate(typed.clone());
        if value.is_ok() && !is_command {
            return value;
        }
        let is_alias = COMMANDS
            .iter()
            .any(|command| command.name().starts_with(name) || command.aliases.contains(&name));
        let frame = typed.frame();
        match self
            .may_move()
            .and_then(|()| self.debugger.in_frame(frame, |it| asmlab_commands::execute(it, line)))
        {
            Ok(reply) => self.heed(reply).map(|text| result(&text)),
            Err(cause) if is_alias => value.or(Err(cause)),
            Err(_) => value,
        }
    }

    fn give_line(&mut self, line: &str) -> Result<(), String> {
        let takes_keys = match self.player.waits_for {
            Some(wanted) => wanted != Wanted::Line,
            None => self.debugger.host().used_keyboard(),
        };
        let is_taken = match takes_keys {
            true => self.press(if line.is_empty() { "\r" } else { line })? == true,
            false => self.player.give(&mut self.debugger, Input::Text(format!("{line}\n").into_bytes())),
        };
        is_taken
            .then_some(())
            .ok_or("this is the past, which has had its input: pause, and `forget` what came after".into())
    }

    fn heed(&mut self, reply: Reply) -> Result<String, String> {
        match reply {
            Reply::Text(text) | Reply::Shown(text, _) => {
                self.sync_breakpoints();
                if self.stage == Stage::Stopped {
                    self.show_screen(true);
                }
                return Ok(text);
            }
            Reply::Screenshot(_) if self.places.folder.is_none() => return Err(NO_FOLDER.to_owned()),
            Reply::Screenshot(name) => {
                return asmlab_terminal::debug::save_screen(&self.debugger, &name)
                    .map_err(|error| format!("{error:#}"));
            }
            Reply::Moving => self.set_out_unasked(),
            Reply::Quit => self.terminate(),
        }
        Ok(String::new())
    }
}

fn result(text: &str) -> serde_json::Value {
    json!({ "result": text, "variablesReference": 0 })
}
