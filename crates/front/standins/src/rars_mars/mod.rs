//! `asmlab rars` and `asmlab mars`: those tools' own words, messages, dumps and exit statuses.

mod dump;
mod faults;
mod habits;
mod run;
mod show;
mod source;
mod words;

use std::sync::Arc;

use anyhow::{Error, Result, bail};
use asmlab_boards::{MIPS, RISCV32, RISCV64};
use asmlab_core::{BootOptions, Machine, Target};
use asmlab_mars_dialect::check::Origins;
use asmlab_mars_dialect::original::Original;
use asmlab_risc::Examined;
use asmlab_risc::layout::Layout;
use asmlab_session::{MemoryFiles, QueueHost, Session};

use self::habits::Habits;
use self::words::Words;
use crate::console::Console;

const HELP: &str = include_str!("help.txt");

/// One call of the command.
struct Job {
    original: &'static dyn Original,
    habits: &'static Habits,
    target: &'static dyn Target,
    words: Words,
}

/// An assembled program in its machine.
struct Guest {
    session: Session,
    origins: Origins,
}

/// Does as `java -jar rars.jar` would with these words, and gives the exit status.
pub fn rars(words: &[String]) -> Result<u8> {
    stand_in(&asmlab_riscv::Rars, [&RISCV32, &RISCV64], words)
}

/// The same for `java -jar Mars.jar`.
pub fn mars(words: &[String]) -> Result<u8> {
    stand_in(&asmlab_mips::Mars, [&MIPS, &MIPS], words)
}

/// `targets` are the machines with 32 and with 64 bits.
fn stand_in(
    original: &'static dyn Original,
    targets: [&'static dyn Target; 2],
    arguments: &[String],
) -> Result<u8> {
    let habits = Habits::of(original.tool());
    let has = |word: &str| arguments.iter().any(|argument| argument.eq_ignore_ascii_case(word));
    let mut console = Console::new(has("me"));
    let command = original.tool().name().to_lowercase();
    if !has("nc") && !arguments.is_empty() {
        console.line(&format!("{}\n", habits.banner))?;
    }
    if matches!(arguments, [word] if matches!(word.as_str(), "h" | "-h" | "--help")) {
        console.say(&HELP.replace("TOOL", &command).replace("OWN\n", habits.own_help))?;
        return Ok(0);
    }
    let (words, complaints) = Words::parse(arguments, original, habits);
    if words.wants_window {
        bail!("there is no window: name a file to run, or see `asmlab {command} h` and `asmlab playground`");
    }
    for complaint in complaints {
        console.line(&complaint)?;
    }
    if words.are_wrong {
        return Ok(words.wrong_status);
    }
    Job { original, habits, target: targets[usize::from(words.is_wide)], words }.carry_out(&mut console)
}

impl Job {
    fn layout(&self) -> &'static Layout {
        Layout::numbered(self.words.layout)
    }

    fn examine<'m>(&self, machine: &'m dyn Machine) -> &'m dyn Examined {
        self.original.examine(machine).expect("the machine has the tool's instruction set")
    }

    fn carry_out(&self, console: &mut Console) -> Result<u8> {
        let guest = if self.words.files.is_empty() { None } else { self.load(console)? };
        let Some(mut guest) = guest else {
            if self.habits.dumps_without_program {
                dump::write_all(self, None, console)?;
            }
            return Ok(if self.words.files.is_empty() { 0 } else { self.words.assembly_status });
        };
        let status = if self.words.runs { run::run(self, &mut guest, console)? } else { 0 };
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
        let has_arguments = self.words.runs || self.habits.stores_arguments_without_run;
        let options = BootOptions {
            arguments: if has_arguments { self.words.arguments.clone() } else { Vec::new() },
            self_modifying: self.words.self_modifying,
            as_original: true,
            tracks_writes: self.words.dumps.iter().any(|dump| dump.segment != ".text"),
            ..BootOptions::default()
        };
        let host = QueueHost::new(asmlab_system::clock_seed(), Box::new(MemoryFiles::default()));
        Ok(Some(Guest {
            session: Session::boot(self.target, Arc::new(program), &options, host).map_err(Error::msg)?,
            origins,
        }))
    }
}
