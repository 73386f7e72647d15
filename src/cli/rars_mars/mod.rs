//! `asmlab rars` and `asmlab mars`: those tools' own words, messages, dumps and exit statuses.

mod console;
mod dump;
mod faults;
mod manner;
mod run;
mod show;
mod source;
mod words;

use std::sync::Arc;

use anyhow::{Error, Result, bail};
use asmlab_core::{BootOptions, Machine, Program, Target};
use asmlab_mars::layout::Layout;
use asmlab_mars::original::Original;

use self::console::Console;
use self::manner::Manner;
use self::source::Origins;
use self::words::Words;
use super::{SUCCESS, Status};

const HELP: &str = include_str!("help.txt");

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    /// What would follow the jar's name
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

/// One call of the command.
struct Job {
    original: &'static dyn Original,
    manner: &'static Manner,
    target: &'static dyn Target,
    words: Words,
}

/// An assembled program in its machine.
struct Guest {
    machine: Box<dyn Machine>,
    program: Arc<Program>,
    origins: Origins,
}

pub fn main(original: &'static dyn Original, arguments: &Arguments) -> Result<Status> {
    let (manner, arguments) = (Manner::of(original.tool()), &arguments.words[..]);
    let has = |word: &str| arguments.iter().any(|argument| argument.eq_ignore_ascii_case(word));
    let mut console = Console::new(has("me"));
    let command = original.tool().name().to_lowercase();
    if !has("nc") && !arguments.is_empty() {
        console.line(&format!("{}\n", manner.banner))?;
    }
    if matches!(arguments, [word] if matches!(word.as_str(), "h" | "-h" | "--help")) {
        console.say(&HELP.replace("TOOL", &command).replace("OWN\n", manner.own_help))?;
        return Ok(SUCCESS);
    }
    let (words, complaints) = Words::parse(arguments, original, manner);
    if words.wants_window {
        bail!("there is no window: name a file to run, or see `asmlab {command} h` and `asmlab playground`");
    }
    for complaint in complaints {
        console.line(&complaint)?;
    }
    if words.are_wrong {
        return Ok(words.wrong_status);
    }
    Job { original, manner, target: original.target(words.is_wide), words }.carry_out(&mut console)
}

impl Job {
    fn layout(&self) -> &'static Layout {
        Layout::numbered(self.words.layout)
    }

    fn carry_out(&self, console: &mut Console) -> Result<Status> {
        let guest = if self.words.files.is_empty() { None } else { self.load(console)? };
        let Some(mut guest) = guest else {
            if self.manner.dumps_without_program {
                dump::write_all(self, None, console)?;
            }
            return Ok(if self.words.files.is_empty() { SUCCESS } else { self.words.assembly_status });
        };
        let status = if self.words.runs { run::run(self, &mut guest, console)? } else { SUCCESS };
        dump::write_all(self, Some(&guest), console)?;
        Ok(status)
    }

    /// Assembles the files and boots the machine. `None` after errors, which have been shown.
    fn load(&self, console: &mut Console) -> Result<Option<Guest>> {
        let (report, assembled) = source::assemble(self);
        if !report.is_empty() {
            console.line(&report)?;
        }
        let Some((program, origins)) = assembled else {
            console.line("Processing terminated due to errors.")?;
            return Ok(None);
        };
        let has_arguments = self.words.runs || self.manner.stores_arguments_without_run;
        let options = BootOptions {
            arguments: if has_arguments { self.words.arguments.clone() } else { Vec::new() },
            self_modifying: self.words.self_modifying,
            as_original: true,
            tracks_writes: self.words.dumps.iter().any(|dump| dump.segment != ".text"),
            ..BootOptions::default()
        };
        let program = Arc::new(program);
        let machine = self.target.boot(program.clone(), &options).map_err(Error::msg)?;
        Ok(Some(Guest { machine, program, origins }))
    }
}
