//! `asmlab spim`: SPIM's flags, its banner, and what its handler prints of an exception.

use std::io;
use std::sync::Arc;

use anyhow::{Error, Result, bail};
use asmlab_boards::MIPS;
use asmlab_core::{AssembleOptions, BootOptions, Budget, Key, Machine, Stream};
use asmlab_mars_dialect::original::Original;
use asmlab_project::{Project, Settings};
use asmlab_risc::Trap;
use asmlab_session::{Ending, Frontend, MemoryFiles, Progress, QueueHost, Session};
use asmlab_system::disk::{self, DiskLoader};
use asmlab_system::{messages, programs};

use crate::SLICE_STEPS;
use crate::console::Console;
use crate::files::give_files;

const HELP: &str = include_str!("spim-help.txt");
/// Scripts drop these lines by their count or by their first words.
const BANNER: &str = "SPIM Version 8.0 of January 8, 2010
Copyright 1990-2010, James R. Larus.
All Rights Reserved.
See the file README for a full copyright notice.
";
const USUAL_HANDLER: &str = "/usr/lib/spim/exceptions.s";
/// A program that faults so often would go on for ever.
const MOST_EXCEPTIONS: usize = 1000;
/// The flags that size a segment, and are followed by a number.
const SIZES: [&str; 9] = ["stext", "sdata", "ldata", "sstack", "lstack", "sktext", "skdata", "lkdata", "st"];

#[derive(Default)]
struct Flags {
    /// `None` for no handler, and an empty name for SPIM's own.
    handler: Option<String>,
    delay_slots: bool,
    is_quiet: bool,
    maps_console: bool,
    /// The file, and then the program's arguments.
    program: Vec<String>,
}

/// Does as `spim` would with these words, and gives the exit status.
pub fn spim(words: &[String]) -> Result<u8> {
    let mut console = Console::new(false);
    if matches!(words, [word] if ["-h", "-help", "--help"].contains(&word.as_str())) {
        return Ok(console.say(HELP).map(|()| 0)?);
    }
    let flags = Flags::parse(words)?;
    console.say(BANNER)?;
    let own_handler = flags.handler.as_ref().filter(|name| !name.is_empty());
    if flags.handler.is_some() {
        console.line(&format!("Loaded: {}", own_handler.map_or(USUAL_HANDLER, String::as_str)))?;
    }
    let files =
        own_handler.into_iter().chain(&flags.program[..1]).map(|name| disk::read_named(name.as_ref()));
    let settings = Settings {
        dialect: Some("spim".to_owned()),
        delay_slots: flags.delay_slots,
        ..Settings::for_machine(&MIPS)
    };
    let project =
        Project { files: &files.collect::<Result<Vec<_>>>()?, loader: &DiskLoader, settings: &settings };
    let build =
        programs::build(project, AssembleOptions { as_original: true, ..AssembleOptions::default() })?;
    let options =
        BootOptions { arguments: flags.program[1..].to_vec(), as_original: true, ..BootOptions::default() };
    let host = QueueHost::new(asmlab_system::clock_seed(), Box::new(MemoryFiles::default()));
    let mut session = Session::boot(&MIPS, Arc::new(build.program), &options, host).map_err(Error::msg)?;
    let _report = give_files(&mut session, flags.program.iter())?;
    let mut run = Run { console, flags: &flags, exceptions: 0 };
    loop {
        let ending = session.run(&mut run)?;
        if !matches!(ending, Ending::Fault(_)) || !run.go_on(&mut session)? {
            let problem = ending.diagnostic(&session.program, session.machine.as_ref());
            problem.inspect(|problem| messages::show(problem, &session.program.sources));
            return Ok(ending.status());
        }
    }
}

impl Flags {
    fn parse(words: &[String]) -> Result<Self> {
        let (mut flags, mut words) = (Self { handler: Some(String::new()), ..Self::default() }, words.iter());
        while let Some(word) = words.next() {
            match word.strip_prefix('-') {
                Some(
                    "asm" | "a" | "pseudo" | "p" | "nopseudo" | "np" | "noquiet" | "nq" | "nomapped_io"
                    | "nmio",
                ) => {}
                Some("delayed_branches" | "db") => flags.delay_slots = true,
                Some("bare" | "b") => (flags.delay_slots, flags.is_quiet) = (true, true),
                // A program that leaves the slot after a load alone runs the same without it.
                Some("delayed_loads" | "dl") => {}
                Some("exception" | "e" | "trap") => flags.handler = Some(String::new()),
                Some("noexception" | "ne" | "notrap") => flags.handler = None,
                Some("exception_file" | "ef" | "trap_file") => flags.handler = words.next().cloned(),
                Some("quiet" | "q") => flags.is_quiet = true,
                Some("mapped_io" | "mio") => flags.maps_console = true,
                Some(size) if SIZES.contains(&size) => _ = words.next(),
                Some("file" | "f") => flags.program = words.by_ref().cloned().collect(),
                Some(_) => bail!("`{word}` is not among the flags that `asmlab spim -h` lists"),
                None => flags.program = [word].into_iter().chain(words.by_ref()).cloned().collect(),
            }
        }
        if flags.program.is_empty() {
            bail!(
                "there is no `(spim)` prompt: name a file with `-file`, or use `asmlab debug FILE --dialect spim`"
            );
        }
        Ok(flags)
    }
}

struct Run<'r> {
    console: Console,
    flags: &'r Flags,
    exceptions: usize,
}

impl Run<'_> {
    /// Tells of an exception as SPIM and its handler do, and skips the instruction. False if SPIM would not get on.
    fn go_on(&mut self, session: &mut Session) -> io::Result<bool> {
        let machine = session.machine.as_mut();
        let [cause, place, address] =
            ["cause", "epc", "vaddr"].map(|name| machine.register(name).map_or(0, |it| it.0));
        let trap = asmlab_mips::Mars.examine(machine).and_then(|it| it.post_mortem().trap.clone());
        let is_aligned = matches!(trap, Some(Trap::Access { address, size, .. }) if (address as usize).is_multiple_of(size.min(4)));
        let at = |what: &str| format!("  {what}: {address:#010x}\n");
        let (code, name, detail) = match cause >> 2 & 0x1f {
            _ if trap == Some(Trap::Fetch) || self.exceptions == MOST_EXCEPTIONS => return Ok(false),
            4 | 5 if is_aligned => (7, "Bad data address", at("Bad address in data/stack read")),
            4 => (4, "Address error in inst/data fetch", at("Unaligned address in inst/data fetch")),
            5 => (5, "Address error in store", at("Unaligned address in store")),
            8 if let Some((number @ (0 | 18..), _)) = machine.register("$v0") => {
                (0, "", format!("Unknown system call: {}\n", number as i32))
            }
            9 => (9, "Breakpoint", String::new()),
            10 => (10, "Reserved instruction", "  Reserved instruction execution\n".to_owned()),
            12 => (12, "Arithmetic overflow", "  Arithmetic overflow\n".to_owned()),
            13 => (13, "Trap", "  Trap\n".to_owned()),
            _ => return Ok(false),
        };
        if code == 0 {
            self.console.write(Stream::Error, detail.as_bytes())?;
        } else if self.flags.handler.is_none() {
            return Ok(false);
        } else {
            let told = if self.flags.is_quiet {
                String::new()
            } else {
                format!("Exception occurred at PC={place:#010x}\n{detail}")
            };
            self.console.write(Stream::Error, told.as_bytes())?;
            self.console.line(&format!("  Exception {code}  [{name}]  occurred and ignored"))?;
        }
        self.exceptions += 1;
        let status = machine.register("status").map_or(0, |it| it.0) & !2 | 1;
        Ok([("pc", place + 4), ("cause", 0), ("status", status)]
            .into_iter()
            .all(|(name, value)| machine.set_register(name, value).is_some()))
    }
}

impl Frontend for Run<'_> {
    type Error = io::Error;

    fn budget(&self, _: &dyn Machine) -> Budget {
        Budget::steps(if self.flags.maps_console { SLICE_STEPS / 64 } else { SLICE_STEPS })
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.console.write(stream, bytes)
    }

    fn attend(&mut self, session: &mut Session, progress: &Progress) -> io::Result<Option<Ending>> {
        match progress {
            Progress::Waiting(_) => self.console.feed(&mut session.host),
            Progress::Running
                if self.flags.maps_console
                    && session.host.used_keyboard()
                    && session.host.next_key().is_none() =>
            {
                self.console.next_byte().into_iter().for_each(|byte| {
                    session.host.press(if byte == b'\n' { Key::LineFeed } else { Key::Char(byte.into()) })
                });
            }
            _ => {}
        }
        Ok(None)
    }
}
