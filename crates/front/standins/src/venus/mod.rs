//! `asmlab venus`: Venus's flags, reports and exit statuses.

mod checks;
mod flags;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use anyhow::{Context, Error, Result};
use asmlab_boards::{RISCV32, RISCV64};
use asmlab_core::{
    Address, AssembleOptions, BootOptions, Budget, Content, Line, Loader, Machine, Program, RawFile, Stream,
    Target,
};
use asmlab_project::{Project, Settings};
use asmlab_session::{Ending, Frontend, MemoryFiles, Progress, QueueHost, Remark, Session};
use asmlab_system::disk::{self, DiskLoader};
use asmlab_system::messages;
use asmlab_system::output::OutputFile;
use asmlab_watchers::Census;

use self::checks::Checks;
use self::flags::Flags;
use crate::SLICE_STEPS;
use crate::console::Console;
use crate::files::give_files;

const HELP: &str = include_str!("help.txt");
/// Java's status for -1.
const FAILURE: u8 = 255;

/// Does as `java -jar venus.jar` would with these words, and gives the exit status.
pub fn venus(words: &[String]) -> Result<u8> {
    let mut console = Console::new(false);
    let Some(flags) = Flags::parse(words)? else { return Ok(console.say(HELP).map(|()| 0)?) };
    if let Some(folder) = &flags.folder {
        std::env::set_current_dir(folder).with_context(|| format!("cannot work in {folder}"))?;
    }
    let target: &dyn Target = if flags.is_wide { &RISCV64 } else { &RISCV32 };
    let Some(program) = assemble(&flags, target)? else {
        console.say("Could not assemble program!\nHere are the errors which were produced:\n")?;
        return Ok(FAILURE);
    };
    if flags.dumps {
        let word = |(address, _)| {
            program.bytes_at(address).first_chunk().map(|&it| format!("{:#010X}\n", u32::from_le_bytes(it)))
        };
        return Ok(console.say(&instructions(&program).filter_map(word).collect::<String>()).map(|()| 0)?);
    }
    let coverage =
        flags.coverage.iter().map(|(path, is_json)| Ok((OutputFile::create(path.as_ref())?, *is_json)));
    let coverage = coverage.collect::<Result<Vec<_>>>()?;
    let options =
        BootOptions { arguments: flags.program[1..].to_vec(), as_original: true, ..BootOptions::default() };
    let host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    let mut session = Session::boot(target, Arc::new(program), &options, host)
        .map_err(Error::msg)?
        .scripted(&[], flags.most_steps);
    let project = project_folder(&session.program);
    let _report = give_files(&mut session, flags.program.iter().chain(&project))?;
    Checks::add_to(&mut session, &flags);
    if !coverage.is_empty() {
        session.watchers.add(Census::new(&session));
    }
    let mut run = Run(console);
    let ending = session.run(&mut run)?;
    coverage
        .into_iter()
        .try_for_each(|(file, is_json)| file.finish_with(covered(&session, is_json).as_bytes()))?;
    finish(&session, &ending, &flags, &mut run.0)
}

/// Says what Venus does after a run, and gives the exit status.
fn finish(session: &Session, ending: &Ending, flags: &Flags, console: &mut Console) -> Result<u8> {
    let (machine, checks) = (session.machine.as_ref(), session.watchers.get::<Checks>());
    let error = match ending {
        Ending::Limit(_) => Some(format!("Ran for more than the max allowed steps ({})!", machine.steps())),
        Ending::Fault(fault) => Some(fault.message.clone()),
        _ => checks.and_then(|checks| checks.fatal.clone()),
    };
    if let Some(error) = error {
        messages::plain(&format!("Venus ran into a simulator error!\n{error}\n"));
        return Ok(FAILURE);
    }
    if flags.counts {
        console.say(&machine.steps().to_string())?;
    }
    messages::plain(&checks.map(|checks| checks.summary(machine)).unwrap_or_default());
    Ok(match ending {
        _ if checks.is_some_and(|checks| checks.violations > 0) => FAILURE,
        Ending::Halt => machine.register("a0").map_or(0, |(value, _)| value as u8),
        _ => ending.status(),
    })
}

/// `None` after errors, which have been shown.
fn assemble(flags: &Flags, target: &'static dyn Target) -> Result<Option<Program>> {
    let files = flags.program[..1]
        .iter()
        .chain(&flags.libraries)
        .map(|name| Ok(flags.defined(disk::read_named(name.as_ref())?)));
    let settings = Settings { dialect: Some("venus".to_owned()), ..Settings::for_machine(target) };
    let project = Project { files: &files.collect::<Result<Vec<_>>>()?, loader: flags, settings: &settings };
    let options = AssembleOptions { as_original: true, ..AssembleOptions::default() };
    let build = project.build(options).map_err(|refusal| Error::msg(refusal.cause))?;
    build
        .diagnostics
        .iter()
        .filter(|it| it.is_error())
        .for_each(|error| messages::show(error, &build.program.sources));
    Ok((!build.has_errors()).then_some(build.program))
}

impl Loader for Flags {
    /// A name in angle brackets starts at the working folder, so that is tried second.
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let beside = DiskLoader.load(including, name);
        beside.or_else(|cause| DiskLoader.load("", name).or(Err(cause))).map(|file| self.defined(file))
    }
}

/// A course's tests lie in one folder, its sources in a second and its data in a third. This is the folder above,
/// if the program imports a file from there.
fn project_folder(program: &Program) -> Option<String> {
    let above = std::env::current_dir().ok()?.parent()?.canonicalize().ok()?;
    let real = |name: &String| std::path::Path::new(name).canonicalize().ok();
    let mut sources = program.sources.files().skip(1).filter_map(|(_, file)| real(&file.name));
    let here = real(&".".to_owned())?;
    sources.any(|path| path.starts_with(&above) && !path.starts_with(&here)).then(|| "..".to_owned())
}

/// The address of each instruction, with that of its statement.
fn instructions(program: &Program) -> impl Iterator<Item = (Address, Address)> {
    let code = program.placed.iter().filter(|placed| placed.content == Some(Content::Code));
    code.flat_map(|placed| {
        (placed.address..placed.address + placed.size).step_by(4).map(|address| (address, placed.address))
    })
}

/// Each instruction's address, its place in the sources, and how often it ran.
fn covered(session: &Session, is_json: bool) -> String {
    let counts: BTreeMap<_, _> =
        session.watchers.get::<Census>().into_iter().flat_map(Census::addresses).collect();
    let program = &session.program;
    let lines = instructions(program).map(|(address, statement)| {
        let place = Line::at(program, address).map(|line| line.place(program)).unwrap_or_default();
        (format!("{address:#010X}"), place, counts.get(&statement).copied().unwrap_or(0))
    });
    if !is_json {
        return lines.map(|(address, place, count)| format!("{address} {place} {count}\n")).collect();
    }
    let entry = |(address, place, count)| (address, serde_json::json!({ "location": place, "count": count }));
    serde_json::Value::Object(lines.map(entry).collect()).to_string()
}

struct Run(Console);

impl Frontend for Run {
    type Error = io::Error;

    fn budget(&self, _: &dyn Machine) -> Budget {
        Budget::steps(SLICE_STEPS)
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.0.write(stream, bytes)
    }

    fn remark(&mut self, remark: Remark) -> io::Result<()> {
        if let Remark::Line(line) = remark {
            messages::plain(&format!("{line}\n"));
        }
        Ok(())
    }

    fn attend(&mut self, session: &mut Session, _: &Progress) -> io::Result<Option<Ending>> {
        Ok(session.watchers.get::<Checks>().and_then(|checks| checks.fatal.as_ref()).map(|_| Ending::TimeUp))
    }
}
