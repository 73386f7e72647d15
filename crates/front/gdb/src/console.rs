//! The guest's console, and our messages to whoever sits at gdb.

use std::io;

use asmlab_core::text::printable;
use asmlab_core::{Colour, Diagnostic, Program, Wanted};
use asmlab_debug::Debugger;
use asmlab_terminal::debug::Supply;
use asmlab_terminal::pipes::{Pipes, Streams};

pub(crate) struct Console {
    /// Our standard streams, unless gdb is on them.
    own: Option<(Pipes, Supply)>,
    for_gdb: Vec<u8>,
    /// Whether the guest has left a line open on gdb's console.
    line_is_open: bool,
}

impl Console {
    pub(crate) fn own() -> Self {
        Self { own: Some(Default::default()), ..Self::in_gdb() }
    }

    pub(crate) fn in_gdb() -> Self {
        Self { own: None, for_gdb: Vec::new(), line_is_open: false }
    }

    /// Takes what is to be shown on gdb's console.
    pub(crate) fn take_for_gdb(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.for_gdb)
    }

    /// Passes on what the guest has written, and what the debugger has to say of it.
    pub(crate) fn pass_on(&mut self, debugger: &mut Debugger) -> io::Result<()> {
        for (stream, bytes) in debugger.take_output() {
            if let Some((pipes, _)) = &mut self.own {
                pipes.write(stream, &bytes)?;
            } else {
                self.line_is_open = !bytes.ends_with(b"\n");
                self.for_gdb.extend(bytes);
            }
        }
        debugger.take_notes().iter().for_each(|note| self.say(note));
        debugger.take_warnings().iter().for_each(|warning| self.show(warning, debugger.program()));
        self.own.iter_mut().try_for_each(|(pipes, _)| pipes.flush_if_due())
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.own.iter_mut().try_for_each(|(pipes, _)| pipes.flush())
    }

    /// Waits a moment for the input that the guest wants. If none can come, it pauses the guest and says what to do.
    pub(crate) fn give_input(&mut self, debugger: &mut Debugger, wanted: Wanted) -> io::Result<()> {
        self.flush()?;
        match &mut self.own {
            Some((_, supply)) if !debugger.host().input_has_ended() => {
                supply.take_back(debugger);
                supply.feed(debugger);
            }
            _ if wanted == Wanted::Line => debugger.pause_for(
                "the program waits for a line: give it with `monitor input TEXT`, or `monitor eof`",
            ),
            _ => debugger.pause_for("the program waits for a key: give it with `monitor press KEY`"),
        }
        Ok(())
    }

    pub(crate) fn say(&mut self, text: &str) {
        let start = if std::mem::take(&mut self.line_is_open) { "\n" } else { "" };
        self.for_gdb.extend(format!("{start}{}\n", printable(text)).bytes());
    }

    pub(crate) fn show(&mut self, diagnostic: &Diagnostic, program: &Program) {
        self.say(&diagnostic.render(&program.sources, Colour::Off));
    }
}
