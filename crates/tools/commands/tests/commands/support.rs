use std::sync::Arc;

use asmlab_commands::{Reply, execute, report};
use asmlab_core::{AssembleOptions, BootOptions, MemoryLoader, Program, RawFile, Target, parse_key_script};
use asmlab_debug::{Debugger, Input, Status};
use asmlab_session::{MemoryFiles, QueueHost, Session};

/// A program, and what a run of it is given.
pub struct Guest {
    pub target: &'static dyn Target,
    pub program: Arc<Program>,
    pub boot: BootOptions,
    pub keys: &'static str,
    pub files: MemoryFiles,
}

impl Guest {
    pub fn new(machine: &str, name: &str, source: &str) -> Self {
        let (target, mut loader) = (asmlab_registry::named(machine).unwrap(), MemoryLoader::default());
        asmlab_registry::example_files().for_each(|file| loader.insert(file.raw()));
        let assembly = target.assemble(&[RawFile::new(name, source)], &loader, &AssembleOptions::default());
        assert!(!assembly.has_errors(), "{:?}", assembly.diagnostics);
        let (boot, keys, files) = Default::default();
        Self { target, program: Arc::new(assembly.program), boot, keys, files }
    }

    pub fn example(machine: &str, path: &str) -> Self {
        let file = asmlab_registry::example_files().find(|file| file.path == path).unwrap();
        Self::new(machine, file.name(), file.text)
    }

    pub fn session(&self) -> Session {
        let host = QueueHost::new(7, Box::new(self.files.clone()));
        let keys = if self.keys.is_empty() { Vec::new() } else { parse_key_script(self.keys).unwrap() };
        Session::boot(self.target, self.program.clone(), &self.boot, host).unwrap().scripted(&keys, None)
    }

    pub fn debugger(&self) -> Debugger {
        Debugger::new(self.session(), Debugger::HISTORY_BYTES)
    }
}

/// Works until the request is done. A guest that waits finds the end of its input.
pub fn finish(debugger: &mut Debugger) {
    loop {
        match debugger.work(None) {
            Status::Stopped => return,
            Status::Sleeping(until) => debugger.pass_time(until),
            Status::Waiting(_) => assert!(!debugger.host().input_has_ended() && debugger.give(Input::End)),
            Status::Running | Status::Seeking => {}
        }
    }
}

/// What a front end would show for some commands, which semicolons divide.
pub fn answers(debugger: &mut Debugger, commands: &str) -> String {
    let mut lines = Vec::new();
    for command in commands.split(';') {
        let answer = match execute(debugger, command) {
            Ok(Reply::Moving) => {
                finish(debugger);
                report(debugger)
            }
            Ok(Reply::Text(text) | Reply::Shown(text, _)) => text,
            Ok(other) => format!("{other:?}"),
            Err(cause) => format!("error: {cause}"),
        };
        lines.extend(debugger.take_notes());
        lines.extend(answer.lines().map(str::to_owned));
    }
    lines.join("\n")
}
