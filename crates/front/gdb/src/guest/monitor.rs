//! gdb's `monitor`, for those of the debugger's own commands that gdb lacks.

use std::io;

use asmlab_commands::{COMMANDS, Reply, execute};
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd, outputln};

use super::Guest;

/// None of these moves or changes the machine, which gdb would not notice.
const OFFERED: [&str; 6] = ["input", "eof", "press", "forget", "backtrace", "info"];

impl MonitorCmd for Guest<'_> {
    fn handle_monitor_cmd(&mut self, line: &[u8], mut out: ConsoleOutput<'_>) -> io::Result<()> {
        let line = String::from_utf8_lossy(line);
        if !line.split_whitespace().next().is_some_and(|name| OFFERED.contains(&name)) {
            outputln!(out, "These commands can follow `monitor`:");
            for command in COMMANDS.iter().filter(|command| OFFERED.contains(&command.name())) {
                outputln!(out, "  {:14} {}", command.usage, command.purpose);
            }
            return Ok(());
        }
        match execute(self.debugger, &line) {
            Ok(Reply::Text(text) | Reply::Shown(text, _)) | Err(text) if !text.is_empty() => {
                outputln!(out, "{text}")
            }
            _ => {}
        }
        Ok(())
    }
}
